"""Finds dates, in the PMB's formats."""

import re
from collections.abc import Iterator, Sequence

from hf_drs.text.constants import Certain, ConstantKind, Found
from hf_drs.text.en.context import is_plural
from hf_drs.text.en.numbers import TENS, Numbers, next_word
from hf_drs.text.en.word_classes import MONTH_NAMES, WEEKDAY_NAMES
from hf_drs.text.words import form_at, word_set

MONTHS = {"sept": 9, "sept.": 9} | {
    spelling: month
    for month, name in enumerate(MONTH_NAMES, start=1)
    for spelling in (name, name[:3], f"{name[:3]}.")
}
_WEEKDAYS = {spelling: name for name in WEEKDAY_NAMES for spelling in (name, f"{name}s")}
_DECADES = {f"{word[:-1]}ies": f"19{value // 10}X" for word, value in TENS.items()}
_BEFORE_YEARS = word_set("in year ad a.d. since from until of")


def is_month(form: str) -> bool:
    """Whether the word, beside a number, is a month and not a verb."""
    return form in MONTHS and form != "may"


def _digit_dates(form: str, at: int) -> Iterator[Found]:
    if decade := re.fullmatch("([0-9]{2})?([0-9])0'?s", form):
        yield f"{decade[1] or 19}{decade[2]}X", at, at, ConstantKind.DECADE
        if decade[1] and decade[2] == "0":
            yield f"{decade[1]}XX", at, at, ConstantKind.DECADE
    elif date := re.fullmatch(r"([0-9]{1,2})[./]([0-9]{1,2})[./]([0-9]{4})", form):
        yield date[3], at, at, ConstantKind.YEAR
        # Either part may be the month.
        for part in map(int, date.groups()[:2]):
            kind = ConstantKind.MONTH if part <= 12 else ConstantKind.DAY_OF_MONTH
            yield f"{part:02}", at, at, kind


def _is_beside_month(forms: Sequence[str], first: int, last: int) -> bool:
    before, after = form_at(forms, first - 1), form_at(forms, last + 1)
    if before in MONTHS:
        # As in "in June 6 people died" and "may one ask".
        return not is_plural(after) and (before != "may" or forms[first][0].isdigit())
    if after == "of" and forms[last][-2:] in ("st", "nd", "rd", "th"):
        return form_at(forms, last + 2) in MONTHS
    is_dated = form_at(forms, last + 2)[:1].isdigit() or before == "on"
    return (is_month(after) and forms[first][0].isdigit()) or (after == "may" and is_dated)


def _numbered_dates(forms: Sequence[str], numbers: Numbers, first: int) -> Iterator[Found]:
    number = numbers[first]
    value, last = int(number.value), number.last
    if number.within(1, 31):
        day = f"{value:02}", first, last, ConstantKind.DAY_OF_MONTH
        if _is_beside_month(forms, first, last):
            yield Certain(*day)
        elif (
            number.is_ordinal
            or any(form_at(forms, at) in MONTHS for at in (first - 1, last + 1, last + 2))
            or any(
                form_at(forms, at) in ("to", "and", "or", "-")
                and at + step in numbers
                and form_at(forms, at + 2 * step) in MONTHS
                for at, step in ((first - 1, -1), (last + 1, 1))
            )
        ):
            yield day
    if number.is_ordinal:
        return
    if (number.within(1000, 2100) and "," not in forms[first]) or (
        number.within(100, 999) and form_at(forms, first - 1) in _BEFORE_YEARS
    ):
        yield f"{value:04}", first, last, ConstantKind.YEAR
    rest = numbers.get(next_word(forms, last))
    if rest and forms[first].isalpha() and number.within(11, 20) and rest.within(10, 99):
        year = f"{value}{int(rest.value)}", first, rest.last, ConstantKind.YEAR
        is_counted = (
            is_plural(form_at(forms, rest.last + 1)) or form_at(forms, rest.last + 1) == "-"
        )
        is_certain = value > 12 and form_at(forms, first - 1) != "at" and not is_counted
        yield Certain(*year) if is_certain else year


def find_dates(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """Years, decades, months, days of the month and weekdays."""
    for at, form in enumerate(forms):
        if at in numbers:
            yield from _numbered_dates(forms, numbers, at)
        elif form in MONTHS:
            yield f"{MONTHS[form]:02}", at, at, ConstantKind.MONTH
        elif form in _WEEKDAYS:
            yield _WEEKDAYS[form], at, at, ConstantKind.WEEKDAY
        elif form in _DECADES:
            yield _DECADES[form], at, at, ConstantKind.DECADE
        elif form[:1].isdigit():
            yield from _digit_dates(form, at)
