"""The concepts that each word of a sentence may stand for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hf_drs.lexicon import wordnet
from hf_drs.text.lemmas import ConceptKind, Reading, readings
from hf_drs.text.phrases import Phrase, phrases
from hf_drs.text.words import CACHED_FORMS, Word, normal_form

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


def _senses(reading: Reading, last_word: int) -> list[ConceptCandidate]:
    lemma, pos, kind = reading
    senses = wordnet.senses(lemma, pos) or [wordnet.Sense(NO_SYNSET, 0)]
    lemma_count = sum(count for _, count in senses)
    return [
        ConceptCandidate(
            f"{lemma}.{pos}.{rank:02}",
            synset,
            wordnet.PARTS_OF_SPEECH.index(pos),
            rank,
            count,
            lemma_count,
            wordnet.lexicographer_file(synset) if synset >= 0 else wordnet.LEXICOGRAPHER_FILES,
            int(kind),
            last_word,
        )
        for rank, (synset, count) in enumerate(senses, start=1)
    ]


def _distinct(candidates: Iterable[ConceptCandidate]) -> tuple[ConceptCandidate, ...]:
    """The first candidate for each meaning: synonyms score alike, so they should not compete."""
    meanings: dict[int | str, ConceptCandidate] = {}
    for candidate in candidates:
        meaning = candidate.synset if candidate.synset != NO_SYNSET else candidate.concept
        meanings.setdefault(meaning, candidate)
    return tuple(meanings.values())


@lru_cache(CACHED_FORMS)
def _candidates(form: str, *longer: Phrase) -> tuple[ConceptCandidate, ...]:
    # Phrases come first, so that "sat down" keeps sit_down.v.01 and not its synonym sit.v.01.
    found = [*longer, *((reading, 0) for reading in readings(form))]
    return _distinct(sense for reading, last_word in found for sense in _senses(reading, last_word))


def concept_candidates(words: Sequence[Word]) -> list[list[ConceptCandidate]]:
    """A list of candidates for each word. A concept of several words belongs to the first.

    >>> from hf_drs.text import split_words
    >>> first = concept_candidates(split_words("He dozed off"))[1][0]
    >>> first.concept, ConceptKind(first.kind).name, first.last_word
    ('doze_off.v.01', 'ADJACENT_PARTICLE', 1)
    """
    forms = [normal_form(word.text) for word in words]
    return [list(_candidates(form, *phrases(words, forms, at))) for at, form in enumerate(forms)]
