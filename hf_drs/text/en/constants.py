"""The constants that a sentence may give rise to."""

from collections.abc import Sequence
from itertools import chain

from hf_drs.text.constants import ConstantCandidate, candidates_of
from hf_drs.text.en.clock import find_clock_times
from hf_drs.text.en.dates import find_dates
from hf_drs.text.en.names import find_names, find_single_words
from hf_drs.text.en.numbers import find_numbers, read_numbers
from hf_drs.text.en.units import find_units
from hf_drs.text.words import Word, normal_form


def constant_candidates(words: Sequence[Word]) -> list[ConstantCandidate]:
    """Names, numbers, units, dates and times, in the order of their words.

    >>> from hf_drs.text import split_words
    >>> [found.value for found in constant_candidates(split_words("at 7 p.m."))]
    ['"19:00"']
    """
    forms = [normal_form(word.text) for word in words]
    numbers = read_numbers(forms)
    found = chain(
        find_dates(forms, numbers),
        find_clock_times(forms, numbers),
        find_numbers(forms, numbers),
        find_units(forms, numbers),
        find_names(words, forms),
        find_single_words(words, forms),
    )
    return candidates_of(found)
