"""The English concepts and lemmas of other languages' lemmas.

The concepts are those of the Open Multilingual Wordnet. The lemmas come from Wiktionary.
"""

from functools import cache

from hf_drs.lexicon._tables import read_numbers, read_word_lists

_table = cache(read_word_lists)


def concepts(lemma: str, language: str) -> list[str]:
    """A lemma is in lower case, with `_` for a space.

    >>> "dog.n.01" in concepts("hund", "de")
    True
    """
    return _table(language).get(lemma, [])


def lemmas(lemma: str, language: str) -> dict[str, int]:
    """Each with its part of speech, and with how sure it is, from 1 to 9.

    >>> max((found := lemmas("äquator", "de")), key=found.get)
    'equator.n'
    """
    return {one[1:]: int(one[0]) for one in _table(f"{language}-lemmas").get(lemma, ())}


def is_known(lemma: str, language: str) -> bool:
    """Whether it has a concept, or a lemma that is more than a guess."""
    return bool(concepts(lemma, language)) or max(lemmas(lemma, language).values(), default=0) > 3


@cache
def offensive_synsets() -> frozenset[int]:
    """WordNet's slurs and obscenities, which no word should be given on a guess."""
    return frozenset(read_numbers("offensive", "I"))
