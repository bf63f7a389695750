"""Candidate concepts: the senses of the lemmas that a word may stand for."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from itertools import count, repeat
from typing import NamedTuple

from hf_drs.lexicon import wordnet
from hf_drs.text.words import CACHED_FORMS


class ConceptKind(IntEnum):
    """How a lemma was derived from the text. Trained models depend on these numbers."""

    AS_WRITTEN = 0
    PLURAL = 1
    THIRD_PERSON = 2
    PAST = 3
    GERUND = 4
    COMPARATIVE = 5
    SUPERLATIVE = 6
    SHORTENED = 7
    TWO_WORDS = 8
    MORE_WORDS = 9
    ADJACENT_PARTICLE = 10
    SEPARATED_PARTICLE = 11
    WITHOUT_NEGATION = 12
    DERIVED = 13
    RESPELLED = 14
    UNKNOWN = 15
    UNKNOWN_INFLECTED = 16
    UNKNOWN_COMPOUND = 17


class Lemma(NamedTuple):
    """A dictionary form that a word may stand for."""

    lemma: str
    pos: str
    kind: ConceptKind


class Entry(NamedTuple):
    """A lemma of another language than English, which covers `further_words` after its first."""

    lemma: str
    kind: ConceptKind
    further_words: int = 0
    is_open: bool = True
    """False for an auxiliary or a preposition."""


CONCEPT_KINDS = len(ConceptKind)
NO_SYNSET = -1


class ConceptCandidate(NamedTuple):
    """One sense that a word may have, with what is known about it before any context."""

    concept: str  # Such as "look_up.v.01".
    synset: int  # -1 if WordNet lacks the lemma.
    pos: int  # 0 to 3, for n, v, a and r.
    rank: int  # The sense number.
    count: int  # type: ignore[assignment]  # In SemCor. Hides tuple.count, which nothing needs.
    lemma_count: int  # In SemCor, over all senses of this lemma and part of speech.
    lexicographer_file: int  # 0 to 44, or 45 for none.
    kind: int  # A ConceptKind.
    last_word: int  # How many words after this one the concept's last word is.


# A third of the time of a call to the class.
_from_fields = partial(tuple.__new__, ConceptCandidate)
_SUFFIXES = {pos: [f".{pos}.{rank:02}" for rank in range(1, 100)] for pos in "nvar"}


def _senses(one: Lemma, last_word: int) -> list[ConceptCandidate]:
    lemma, pos, kind = one
    synsets, counts = wordnet.sense_columns(lemma, pos)
    place, derivation = wordnet.PARTS_OF_SPEECH.index(pos), int(kind)
    if not synsets:
        unknown = NO_SYNSET, place, 1, 0, 0, wordnet.LEXICOGRAPHER_FILES
        return [ConceptCandidate(f"{lemma}.{pos}.01", *unknown, derivation, last_word)]
    columns = zip(
        map(lemma.__add__, _SUFFIXES[pos]),
        synsets,
        repeat(place),
        count(1),
        counts,
        repeat(sum(counts)),
        map(wordnet.lexicographer_file, synsets),
        repeat(derivation),
        repeat(last_word),
    )
    return list(map(_from_fields, columns))


@lru_cache(CACHED_FORMS)
def candidate_of(concept: str, kind: ConceptKind, last_word: int = 0) -> ConceptCandidate:
    """For a concept that WordNet has."""
    return _senses(Lemma(concept[:-5], concept[-4], kind), last_word)[int(concept[-2:]) - 1]


def candidates_of(found: Iterable[tuple[Lemma, int]]) -> tuple[ConceptCandidate, ...]:
    """The senses of the lemmas, each given with how many more words it covers.

    Only the first is kept for each meaning: synonyms score alike, so they should not compete.
    """
    meanings: dict[int | str, ConceptCandidate] = {}
    for lemma, last_word in found:
        for one in _senses(lemma, last_word):
            meanings.setdefault(one.synset if one.synset != NO_SYNSET else one.concept, one)
    return tuple(meanings.values())


def find_concept(concept: str, candidates: Sequence[ConceptCandidate]) -> int | None:
    """Which candidate is the concept, or else a synonym of it."""
    for index, candidate in enumerate(candidates):
        if candidate.concept == concept:
            return index
    synset = wordnet.synset_of(concept)
    return next((index for index, one in enumerate(candidates) if one.synset == synset), None)


def is_false_sense(concept: str) -> bool:
    """Whether WordNet has the lemma but not this sense, as with the PMB's `event.v.01`."""
    known = any(wordnet.has_lemma(concept[:-5], pos) for pos in wordnet.PARTS_OF_SPEECH)
    return known and wordnet.synset_of(concept) is None
