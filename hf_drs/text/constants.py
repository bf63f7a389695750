"""The constants that a sentence may give rise to."""

from collections.abc import Iterator, Sequence
from itertools import chain

from hf_drs.text.clock import find_clock_times
from hf_drs.text.constant_kinds import Certain, ConstantCandidate, ConstantKind, Found
from hf_drs.text.names import find_names, find_single_words
from hf_drs.text.numbers import find_numbers, read_numbers
from hf_drs.text.times import find_dates
from hf_drs.text.units import find_units
from hf_drs.text.words import Word, normal_form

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
    for one in sorted(certain, key=lambda one: one.first - one.last):
        for at in range(one.first, one.last + 1):
            rulers.setdefault(at, one)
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


def constant_candidates(words: Sequence[Word]) -> list[ConstantCandidate]:
    """Names, numbers, units, dates and times, in the order of their words.

    >>> from hf_drs.text import split_words
    >>> [found.value for found in constant_candidates(split_words("at 7 p.m."))]
    ['"19:00"']
    """
    forms = [normal_form(word.text) for word in words]
    numbers = read_numbers(forms)
    # Where two finders agree on a value and its words, the earlier one names the kind.
    found = chain(
        find_dates(forms, numbers),
        find_clock_times(forms, numbers),
        find_numbers(forms, numbers),
        find_units(forms, numbers),
        find_names(words, forms),
        find_single_words(words, forms),
    )
    kinds: dict[tuple[int, int, str], int] = {}
    for value, first, last, kind in _not_ruled_out(list(found)):
        if safe := safe_value(value):
            kinds.setdefault((first, last, safe), int(kind))
    return [
        ConstantCandidate(f'"{value}"', first, last, kind)
        for (first, last, value), kind in sorted(kinds.items())
    ]
