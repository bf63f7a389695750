"""What the tagger knows of a word before any context: its spelling, and what WordNet offers."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hf_drs.lexicon import glosses, wordnet
from hf_drs.text import (
    CONCEPT_KINDS,
    ConceptCandidate,
    Word,
    concept_candidates,
    constant_candidates,
)
from hf_drs.text.words import CACHED_FORMS, normal_form, touches_previous

_KINDS = len(wordnet.PARTS_OF_SPEECH) * CONCEPT_KINDS
_CLASSES = wordnet.LEXICOGRAPHER_FILES + 1
PROFILE_SIZE = _KINDS + _CLASSES + glosses.DIMENSIONS

_gloss_vectors = functools.cache(glosses.gloss_vectors)


class Clues(NamedTuple):
    """For each word, some names such as "suffix ed", and a row of `profiles`."""

    names: list[list[str]]
    profiles: np.ndarray


def read_clues(words: Sequence[Word]) -> Clues:
    names, profiles = [], []
    constants: list[set[str]] = [set() for _ in words]
    for _, first, last, kind in constant_candidates(words):
        for index in range(first, last + 1):
            constants[index].add(f"constant {kind}")
    for index, (word, concepts) in enumerate(zip(words, concept_candidates(words), strict=True)):
        lemmas, profile = _meanings(tuple(concepts))
        kinds = sorted(constants[index])
        attached = ["attached"] if touches_previous(words, index) else []
        names.append([*_spelling(word.text, index == 0), *lemmas, *kinds, *attached])
        profiles.append(profile)
    return Clues(names, np.stack(profiles))


@functools.lru_cache(CACHED_FORMS)
def _spelling(word: str, first: bool) -> list[str]:
    form = normal_form(word)
    shape = "".join(
        "9" if char.isdigit() else "A" if char.isupper() else "a" if char.isalpha() else char
        for char in word
    )
    shape = re.sub(r"([Aa])\1+", r"\1\1", shape)
    suffixes = [f"suffix {form[-size:]}" for size in (1, 2, 3) if len(form) > size + 1]
    return [f"word {form}", f"shape {shape} {first}", *suffixes]


@functools.lru_cache(CACHED_FORMS)
def _meanings(concepts: tuple[ConceptCandidate, ...]) -> tuple[list[str], np.ndarray]:
    """The likeliest lemma, and the senses' inflections, classes and glosses, by likelihood."""
    profile = np.zeros(PROFILE_SIZE, np.float32)
    if not concepts:
        return [], profile
    weights = np.array([one.count + 1 / one.rank for one in concepts])
    weights /= weights.sum()
    for weight, one in zip(weights, concepts, strict=True):
        profile[one.pos * CONCEPT_KINDS + one.kind] += weight
        profile[_KINDS + one.lexicographer_file] += weight
    np.sqrt(profile, out=profile)
    synsets = np.array([one.synset for one in concepts])
    profile[_KINDS + _CLASSES :] = 0.25 * (weights * (synsets >= 0)) @ _gloss_vectors()[synsets]
    likeliest = concepts[weights.argmax()]
    # An inflected form shares the row of its lemma.
    return [f"word {likeliest.concept.rsplit('.', 2)[0]}"] if likeliest.kind else [], profile
