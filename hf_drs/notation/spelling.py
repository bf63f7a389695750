"""How each release spells a constant that is copied from the text."""

from collections.abc import Sequence

from hf_drs.text import ConstantCandidate, ConstantKind, Word
from hf_drs.text.words import touches_previous

INDEXICALS = frozenset(f'"{name}"' for name in "now speaker hearer here ? + -".split())
"""These are never copied, although a text may hold such a word."""
_WRITTEN = {
    ConstantKind.WORD,
    ConstantKind.NAME,
    ConstantKind.NAME_PART,
    ConstantKind.LINKED_NAME,
    ConstantKind.QUOTED,
}


def spelled(candidate: ConstantCandidate, words: Sequence[Word], is_sbn: bool) -> str:
    """Candidates are spelt as in release 2.2.0. In SBN, names keep their case."""
    value, first, last, kind = candidate
    if not is_sbn:
        return value
    if kind in (ConstantKind.MONTH, ConstantKind.DAY_OF_MONTH, ConstantKind.YEAR):
        return '"' + value[1:].lstrip("0")
    if kind in _WRITTEN:
        written = words[first].text + "".join(
            words[at].text if touches_previous(words, at) else f"~{words[at].text}"
            for at in range(first + 1, last + 1)
        )
        if written.lower() == value[1:-1]:
            return f'"{written}"'
    return value


def comparable(value: str) -> str:
    """A constant as Smatch compares it."""
    return value.lower().strip("\"'")
