"""What the finders of names, numbers and times return."""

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
