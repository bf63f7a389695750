"""The concepts that each word of a sentence may stand for."""

from collections.abc import Sequence
from functools import lru_cache

from hf_drs.text.concepts import ConceptCandidate, candidates_of
from hf_drs.text.en.lemmas import lemmas
from hf_drs.text.en.phrases import Phrase, phrases
from hf_drs.text.words import CACHED_FORMS, Word, normal_form


@lru_cache(CACHED_FORMS)
def _candidates(form: str, *longer: Phrase) -> tuple[ConceptCandidate, ...]:
    # Phrases come first, so that "sat down" keeps sit_down.v.01 and not its synonym sit.v.01.
    found = [*longer, *((one, 0) for one in lemmas(form))]
    return candidates_of(found)


def concept_candidates(words: Sequence[Word]) -> list[list[ConceptCandidate]]:
    """A list of candidates for each word. A concept of several words belongs to the first.

    >>> from hf_drs.text import ConceptKind, split_words
    >>> first = concept_candidates(split_words("He dozed off"))[1][0]
    >>> first.concept, ConceptKind(first.kind).name, first.last_word
    ('doze_off.v.01', 'ADJACENT_PARTICLE', 1)
    """
    forms = [normal_form(word.text) for word in words]
    return [list(_candidates(form, *phrases(words, forms, at))) for at, form in enumerate(forms)]
