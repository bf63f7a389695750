"""A sentence's words and candidates, and the whole numbers that describe them to the model.

Rows of `input_ids`: the word's id, then its spelling features.
Rows of `constants`: first word, last word, kind.
The columns of `concepts` and of `word_labels` are named below.
"""

import functools
import re
import zlib
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hf_drs.errors import UnreadableError
from hf_drs.lexicon import glosses, wordnet
from hf_drs.text import (
    CONCEPT_KINDS,
    ConceptCandidate,
    ConstantCandidate,
    Language,
    Word,
    get_language,
)

if TYPE_CHECKING:
    from hf_drs.runtime.translation import Lookup

MAX_WORDS = 300
SPELLING_ROWS = 2048
_RANKS = 8
*_FEATURE_STARTS, CONCEPT_FEATURE_ROWS = accumulate(
    [CONCEPT_KINDS, len(wordnet.PARTS_OF_SPEECH), _RANKS, wordnet.LEXICOGRAPHER_FILES + 1],
    initial=0,
)
NOUN = _FEATURE_STARTS[1]
_LONG_RUN = re.compile(r"(\D)(?=\1\1)")
_SEEDS = [zlib.crc32(b"%d" % feature) for feature in range(6)]


class Concept:
    """The columns of `concepts`. A model of other languages has its evidence after them."""

    WORD, FURTHER_WORDS, SYNSET_FROM_1, SENSE_ID, GOLD_COUNT = range(5)
    # Of the sense in gold training data, and of the sense and of the lemma in SemCor.
    COUNTS = slice(GOLD_COUNT, GOLD_COUNT + 3)
    COLUMNS = COUNTS.stop + len(_FEATURE_STARTS)
    FEATURES = slice(COUNTS.stop, COLUMNS)
    PART_OF_SPEECH = FEATURES.start + 1


class WordLabel:
    """The columns of `word_labels`. `CONCEPT` is a row of `concepts`."""

    CONCEPT, IS_DICTIONARY_EXAMPLE, FIRST_TAG = range(3)
    COLUMNS = FIRST_TAG + 3


class Sentence(NamedTuple):
    text: str
    words: list[Word]
    concepts: list[list[ConceptCandidate]]
    constants: list[ConstantCandidate]
    lookups: Sequence["Lookup"] = ()
    """For each word of a language other than English."""
    evidence: Sequence[Sequence[Sequence[int]]] = ()
    """For each of those words' candidates."""


@functools.cache
def gloss_rows() -> np.ndarray:
    """The gloss vectors by `Concept.SYNSET_FROM_1`. Row 0 is for concepts that WordNet lacks."""
    return np.pad(glosses.gloss_vectors(), ((1, 0), (0, 0)))


def read_sentence(text: str, language: str = "en") -> Sentence:
    rules = get_language(language)
    words = rules.split_words(text)
    if not words:
        raise UnreadableError("The text has no words.")
    if len(words) > MAX_WORDS:
        raise UnreadableError(f"A sentence may have up to {MAX_WORDS} words, not {len(words):,}.")
    return Sentence(text, words, rules.concept_candidates(words), rules.constant_candidates(words))


def word_forms(sentence: Sentence, language: Language) -> list[str]:
    """What has a vector: another language's function words share those of their glosses."""
    if sentence.lookups:
        return language.glosses(sentence.words)
    return [word.text.lower().replace("\u2019", "'") for word in sentence.words]


@functools.lru_cache(maxsize=100_000)
def spelling_features(text: str) -> tuple[int, ...]:
    """Hashes of the word's shape, its start and its endings."""
    lower = text.lower()
    shape = _LONG_RUN.sub("", "".join(map(_class_of, text)))[:8]
    features = shape, lower[:3], lower[-1:], lower[-2:], lower[-3:], lower[-4:]
    return tuple(
        [
            zlib.crc32(feature.encode(errors="replace"), seed) % SPELLING_ROWS
            for feature, seed in zip(features, _SEEDS, strict=True)
        ]
    )


@functools.cache
def _class_of(letter: str) -> str:
    return (
        "A"
        if letter.isupper()
        else "a"
        if letter.isalpha()
        else "0"
        if letter.isdigit()
        else letter
    )


def concept_columns(candidate: ConceptCandidate, sense_id: int, gold_count: int) -> tuple[int, ...]:
    """All of a concept's row but its word."""
    _, synset, pos, rank, count, lemma_count, lexicographer_file, kind, last_word = candidate
    kinds, parts_of_speech, ranks, files = _FEATURE_STARTS
    return (
        last_word,
        synset + 1,
        sense_id,
        gold_count,
        count,
        lemma_count,
        kinds + kind,
        parts_of_speech + pos,
        ranks + min(rank, _RANKS - 1),
        files + lexicographer_file,
    )
