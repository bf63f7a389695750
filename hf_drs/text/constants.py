"""Candidate constants: what the finders of names, numbers and times return."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple


class ConstantKind(IntEnum):
    """How a constant was derived from the text. Trained models depend on these numbers."""

    WORD = 0
    NAME = 1
    NAME_PART = 2
    LINKED_NAME = 3
    QUOTED = 4
    PLACE_OF_ORIGIN = 5
    UNIT = 6
    NUMBER = 7
    NUMBER_PART = 8
    ORDINAL = 9
    FRACTION = 10
    YEAR = 11
    DECADE = 12
    MONTH = 13
    DAY_OF_MONTH = 14
    WEEKDAY = 15
    CLOCK = 16
    CLOCK_AM = 17
    CLOCK_PM = 18
    SCORE = 19
    LETTER = 20


CONSTANT_KINDS = len(ConstantKind)


class ConstantCandidate(NamedTuple):
    """A constant that the words from `first` to `last`, both included, may stand for."""

    value: str  # With its quotes, as in a clause file.
    first: int
    last: int
    kind: int  # A ConstantKind.


# A candidate whose value is not yet quoted.
Found = tuple[str, int, int, ConstantKind]


class Certain(NamedTuple):
    """A `Found` that rules out every other reading of its words, and of their parts."""

    value: str
    first: int
    last: int
    kind: ConstantKind


# A quote would end the constant, and a per cent sign starts a comment for some readers.
_UNSAFE = str.maketrans("", "", '"%')
_HALF_DAYS = {ConstantKind.CLOCK_AM, ConstantKind.CLOCK_PM}
_MOMENTS = {*_HALF_DAYS, ConstantKind.CLOCK, ConstantKind.DAY_OF_MONTH}
# A name may hold a number, as "Twenty One Pilots" does.
_NAMES = (ConstantKind.NAME, ConstantKind.LINKED_NAME)


def safe_value(value: str) -> str:
    """The value without what a constant cannot hold."""
    return value.translate(_UNSAFE)


def _not_ruled_out(found: list[Found]) -> Iterator[Found]:
    # For each word, the first certain reading among the longest that cover it.
    rulers: dict[int, Certain] = {}
    certain = [one for one in found if isinstance(one, Certain)]
    for reading in sorted(certain, key=lambda one: one.first - one.last):
        for at in range(reading.first, reading.last + 1):
            rulers.setdefault(at, reading)
    for one in found:
        ruler = rulers.get(one[1]) or rulers.get(one[2])
        if not ruler or _can_stand_beside(one, ruler):
            yield one


def _can_stand_beside(found: Found, ruler: Certain) -> bool:
    value, first, last, kind = found
    if (first, last) == (ruler.first, ruler.last) and kind != ConstantKind.QUOTED:
        return value == ruler.value or {kind, ruler.kind} == _HALF_DAYS
    is_name = kind in _NAMES and first < last and ruler.kind not in _MOMENTS
    return is_name or kind == ConstantKind.QUOTED


def candidates_of(found: Iterable[Found]) -> list[ConstantCandidate]:
    """In the order of their words. Where two agree on value and words, the first names the kind."""
    kinds: dict[tuple[int, int, str], int] = {}
    for value, first, last, kind in _not_ruled_out(list(found)):
        if safe := safe_value(value):
            kinds.setdefault((first, last, safe), int(kind))
    return [
        ConstantCandidate(f'"{value}"', first, last, kind)
        for (first, last, value), kind in sorted(kinds.items())
    ]
