"""The lemmas that WordNet writes with a capital: people, places, groups and their adjectives."""

from functools import cache

from hf_drs.lexicon._tables import read_lines


@cache
def _spellings() -> dict[str, str]:
    return {name.lower(): name for name in read_lines("names")}


def spelling(lemma: str) -> str | None:
    """The lemma with its capitals, unless it is more often a common word, as "nice" is.

    >>> spelling("new_york"), spelling("nato"), spelling("nice")
    ('New_York', 'NATO', None)
    """
    return _spellings().get(lemma)
