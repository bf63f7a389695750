"""The English concepts that a word of another language may stand for, with the evidence for each.

They come from the language's tables, from what training data paired the word with, and from the
senses that are used most like it.
"""

import math
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hf_drs.lexicon import bilingual, wordnet
from hf_drs.lexicon.usages import is_concept, usages
from hf_drs.text.concepts import ConceptCandidate, ConceptKind, Entry, candidate_of

_LEMMAS_OPENED, _FIRST_SENSES = 8, 2
_MOST_PAIRED = 12
EVIDENCE = 19
"""Columns for each candidate: a number for its lemma, and then hundredths."""

Pairs = Mapping[str, Mapping[str, int]]
"""For a language and a lemma, as in ``de hund``: how often it gave each concept, or ``dog.n``."""


class Retrieved(NamedTuple):
    """For each word of a sentence: its vector, and the rows of `usages` that are nearest to it."""

    vectors: np.ndarray
    nearest: np.ndarray


class Lookup(NamedTuple):
    """What is known of a word before any training."""

    entries: Sequence[Entry]
    listed: Sequence[ConceptCandidate]
    lemmas: Sequence[Mapping[str, int]]
    """For each entry, its English lemmas with how sure they are."""
    vector: np.ndarray | None = None
    nearest: Sequence[str] = ()
    """Concepts and lemmas, the nearest first."""

    @property
    def is_open(self) -> bool:
        return any(entry.is_open for entry in self.entries)

    def likeness(self, name: str) -> float | None:
        """The cosine with a concept or a lemma, if both have a vector."""
        row = None if self.vector is None else usages().rows.get(name)
        return None if row is None else float(usages().vectors[row] @ self.vector)


def lookups(
    entries: Sequence[Sequence[Entry]],
    listed: Sequence[Sequence[ConceptCandidate]],
    retrieved: Retrieved | None,
    language: str,
) -> list[Lookup]:
    found = [
        Lookup(
            own,
            offered,
            [bilingual.lemmas(one.lemma, language) if one.is_open else {} for one in own],
        )
        for own, offered in zip(entries, listed, strict=True)
    ]
    if retrieved is None:
        return found
    names = usages().names
    return [
        one._replace(vector=vector, nearest=[names[row] for row in rows] if one.is_open else [])
        for one, vector, rows in zip(found, *retrieved, strict=True)
    ]


class Translator:
    def __init__(self, pairs: Pairs, gold_counts: Mapping[str, int]) -> None:
        self.pairs = pairs
        self._by_synset: dict[int, list[str]] = {}
        self._by_lemma: dict[str, list[str]] = {}
        for concept in gold_counts:
            if (synset := wordnet.synset_of(concept)) is not None:
                self._by_synset.setdefault(synset, []).append(concept)
                self._by_lemma.setdefault(concept[:-5], []).append(concept)

    def offers(
        self, lookup: Lookup, language: str, without: str | None = None
    ) -> tuple[list[ConceptCandidate], list[list[int]]]:
        """The candidates and their evidence. A training word goes `without` its own pair."""
        counts = [Counter(self.pairs.get(f"{language} {one.lemma}", ())) for one in lookup.entries]
        if without:
            counts = [one - Counter([without]) for one in counts]
        found: dict[str, ConceptCandidate] = {}
        for candidate in self._candidates(lookup, counts):
            found.setdefault(candidate.concept, candidate)
        candidates = list(found.values())
        return candidates, list(_evidence(candidates, lookup, counts))

    def _senses(
        self, lemma: str, parts_of_speech: str, first: int = _FIRST_SENSES
    ) -> Iterator[str]:
        """The first ones, and those that gold data has."""
        for pos in parts_of_speech:
            for rank, _ in enumerate(wordnet.senses(lemma, pos)[:first], 1):
                yield f"{lemma}.{pos}.{rank:02}"
        yield from (one for one in self._by_lemma.get(lemma, ()) if one[-4] in parts_of_speech)

    def _candidates(
        self, lookup: Lookup, counts: Sequence[Counter[str]]
    ) -> Iterator[ConceptCandidate]:
        for candidate in lookup.listed:
            # Smatch wants the very name, which is mostly the one that gold data uses.
            names = [candidate.concept, *self._by_synset.get(candidate.synset, ())]
            kind = ConceptKind(candidate.kind)
            yield from (candidate_of(name, kind, candidate.last_word) for name in names)
        for entry, paired in zip(lookup.entries, counts, strict=True):
            for name, _ in paired.most_common(_MOST_PAIRED):
                lemma = name[:-3] if is_concept(name) else name
                for concept in [name] * is_concept(name) + [*self._senses(lemma[:-2], lemma[-1])]:
                    yield candidate_of(concept, entry.kind, entry.further_words)
        offensive = bilingual.offensive_synsets()
        for entry, lemmas in zip(lookup.entries, lookup.lemmas, strict=True):
            for name, sureness in lemmas.items():
                for concept in self._senses(
                    name[:-2], name[-1], 1 + (sureness > 1) + sureness // 4
                ):
                    candidate = candidate_of(concept, entry.kind, entry.further_words)
                    if sureness > 5 or candidate.synset not in offensive:
                        yield candidate
        yield from (one for one in self._retrieved(lookup) if one.synset not in offensive)

    def _retrieved(self, lookup: Lookup) -> Iterator[ConceptCandidate]:
        opened: dict[str, str] = {}
        for name in lookup.nearest:
            if is_concept(name):
                yield candidate_of(name, ConceptKind.AS_WRITTEN)
                opened.setdefault(name[:-5], name[-4])
            else:
                opened.setdefault(name, wordnet.PARTS_OF_SPEECH)
        for lemma, parts_of_speech in list(opened.items())[:_LEMMAS_OPENED]:
            for concept in self._senses(lemma, parts_of_speech):
                yield candidate_of(concept, ConceptKind.AS_WRITTEN)


def _lemma_number(concept: str) -> int:
    return zlib.crc32(concept[:-5].encode()) >> 8


def _evidence(
    candidates: Sequence[ConceptCandidate], lookup: Lookup, counts: Sequence[Counter[str]]
) -> Iterator[list[int]]:
    # A separable verb's own pairs count for more than those of its stem.
    has_own = counts and counts[0]
    paired = counts[0] if has_own else max(counts, key=Counter.total, default=Counter())
    of_lemmas, of_synsets = Counter[str](), Counter[int | None]()
    for name, count in paired.items():
        of_lemmas[name[:-3] if is_concept(name) else name] += count
        of_synsets[wordnet.synset_of(name) if is_concept(name) else None] += count
    total = paired.total()
    synsets = {one.synset for one in lookup.listed}
    lemmas = {one.concept[:-5] for one in lookup.listed}
    sureness = Counter[str]()
    for own in lookup.lemmas:
        sureness |= Counter(own)
    leading = next(filter(None, lookup.lemmas), {})
    of_senses = [lookup.likeness(one.concept) for one in candidates]
    alone = {lemma: lookup.likeness(lemma) for lemma in {one.concept[:-5] for one in candidates}}
    nearest = {lemma: likeness or 0.0 for lemma, likeness in alone.items()}
    for one, likeness in zip(candidates, of_senses, strict=True):
        nearest[one.concept[:-5]] = max(nearest[one.concept[:-5]], likeness or 0.0)
    best = max(nearest.values(), default=0.0)
    for one, likeness in zip(candidates, of_senses, strict=True):
        lemma = one.concept[:-5]
        evidence = (
            1,
            one.synset in synsets,
            (one.synset in synsets) / len(synsets or "1") ** 0.5,
            lemma in lemmas,
            sureness[one.concept[:-3]] / 3,
            leading.get(one.concept[:-3], 0) / 3,
            alone[lemma] is None,
            math.log1p(paired[one.concept]),
            math.log1p(of_synsets[one.synset]),
            math.log1p(of_lemmas[one.concept[:-3]]),
            2 * of_lemmas[one.concept[:-3]] / (total + 1),
            0.5 * math.log1p(total),
            likeness is None,
            5 * (likeness - nearest[lemma]) if likeness is not None else 0,
            5 * (nearest[lemma] - best) if nearest[lemma] else 0,
            5 * ((alone[lemma] or best) - best),
            3 * best,
            any(entry.lemma[:4] == lemma[:4] for entry in lookup.entries),
        )
        yield [_lemma_number(one.concept), *(round(100 * value) for value in evidence)]
