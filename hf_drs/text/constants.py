"""The constants that a sentence may give rise to."""

from collections.abc import Sequence
from itertools import chain

from hf_drs.text.constant_kinds import ConstantCandidate
from hf_drs.text.names import find_names, find_single_words
from hf_drs.text.numbers import find_numbers, read_numbers
from hf_drs.text.times import find_clock_times, find_dates
from hf_drs.text.units import find_units
from hf_drs.text.words import Word, normal_form

# A quote would end the constant, and a per cent sign starts a comment for some readers.
_UNSAFE = str.maketrans("", "", '"%')


def safe_value(value: str) -> str:
    """The value without what a constant cannot hold."""
    return value.translate(_UNSAFE)


def constant_candidates(words: Sequence[Word]) -> list[ConstantCandidate]:
    """Names, numbers, units, dates and times, in the order of their words.

    >>> from hf_drs.text import split_words
    >>> [found.value for found in constant_candidates(split_words("at 7 p.m."))]
    ['"7"', '"19:00"', '"p.m."']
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
    for value, first, last, kind in found:
        if safe := safe_value(value):
            kinds.setdefault((first, last, safe), int(kind))
    return [
        ConstantCandidate(f'"{value}"', first, last, kind)
        for (first, last, value), kind in sorted(kinds.items())
    ]
