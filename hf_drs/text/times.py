"""Finds dates and clock times, in the PMB's formats."""

import re
from collections.abc import Iterator, Sequence

from hf_drs.text.constant_kinds import ConstantKind, Found
from hf_drs.text.english import FUNCTION_WORDS, word_set
from hf_drs.text.numbers import TENS, Numbers, form_at, next_word

MONTH_NAMES = (
    "january february march april may june july august september october november december"
).split()
WEEKDAY_NAMES = word_set("monday tuesday wednesday thursday friday saturday sunday")
_MONTHS = {"sept": 9, "sept.": 9} | {
    spelling: month
    for month, name in enumerate(MONTH_NAMES, start=1)
    for spelling in (name, name[:3], f"{name[:3]}.")
}
_WEEKDAYS = {spelling: name for name in WEEKDAY_NAMES for spelling in (name, f"{name}s")}
_DECADES = {f"{word[:-1]}ies": f"19{value // 10}X" for word, value in TENS.items()}
_BEFORE_YEARS = word_set("in year ad a.d. since from until of")

_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_HALF_DAYS = {
    spelling: hours
    for letter, hours in (("a", 0), ("p", 12))
    for spelling in (f"{letter}m", f"{letter}.m", f"{letter}.m.")
}
_NAMED_MINUTES = {"half": 30, "quarter": 15}
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "till": -1, "til": -1, "before": -1, "of": -1}
_BEFORE_HOURS = word_set("at by until till before after around from since")
_AFTER_HOURS = FUNCTION_WORDS | word_set(
    "today tomorrow tonight yesterday last next sharp now already yet"
)
_MINUTES_A_DAY = 24 * 60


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


def _numbered_dates(forms: Sequence[str], numbers: Numbers, first: int) -> Iterator[Found]:
    number = numbers[first]
    value, last = int(number.value), number.last
    neighbours = (form_at(forms, at) for at in (first - 1, last + 1, last + 2))
    if number.within(1, 31) and (number.is_ordinal or any(form in _MONTHS for form in neighbours)):
        yield f"{value:02}", first, last, ConstantKind.DAY_OF_MONTH
    if number.is_ordinal:
        return
    if (number.within(1000, 2100) and "," not in forms[first]) or (
        number.within(100, 999) and form_at(forms, first - 1) in _BEFORE_YEARS
    ):
        yield f"{value:04}", first, last, ConstantKind.YEAR
    rest = numbers.get(next_word(forms, last))
    if rest and forms[first].isalpha() and number.within(11, 20) and rest.within(10, 99):
        yield f"{value}{int(rest.value)}", first, rest.last, ConstantKind.YEAR


def find_dates(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """Years, decades, months, days of the month and weekdays."""
    for at, form in enumerate(forms):
        if at in numbers:
            yield from _numbered_dates(forms, numbers, at)
        elif form in _MONTHS:
            yield f"{_MONTHS[form]:02}", at, at, ConstantKind.MONTH
        elif form in _WEEKDAYS:
            yield _WEEKDAYS[form], at, at, ConstantKind.WEEKDAY
        elif form in _DECADES:
            yield _DECADES[form], at, at, ConstantKind.DECADE
        elif form[:1].isdigit():
            yield from _digit_dates(form, at)


def _clock(forms: Sequence[str], hour: int, minutes: int, first: int, last: int) -> Iterator[Found]:
    """One time if the text says which half of the day it means, and otherwise both."""
    if form_at(forms, last + 1) in ("o'clock", "oclock"):
        last += 1
    half_day = _HALF_DAYS.get(form_at(forms, last + 1))
    if half_day is not None:
        hours, last = [(hour % 12 + half_day, ConstantKind.CLOCK)], last + 1
    elif forms[last] in _NAMED_HOURS or not 1 <= hour <= 12:
        hours = [(hour, ConstantKind.CLOCK)]
    else:
        hours = [(hour % 12, ConstantKind.CLOCK_AM), (hour % 12 + 12, ConstantKind.CLOCK_PM)]
    for full_hour, kind in hours:
        time = (60 * full_hour + minutes) % _MINUTES_A_DAY
        yield f"{time // 60:02}:{time % 60:02}", first, last, kind


def _relative_time(
    forms: Sequence[str], numbers: Numbers, minutes: int, first: int, last: int
) -> Iterator[Found]:
    """The time in "ten minutes to six", given the words that hold its minutes."""
    at = next_word(forms, last)
    if form_at(forms, at) in ("minute", "minutes"):
        at += 1
    if direction := _DIRECTIONS.get(form_at(forms, at)):
        at = next_word(forms, at)
        if form_at(forms, at) in _NAMED_HOURS:
            yield from _clock(forms, _NAMED_HOURS[forms[at]], direction * minutes, first, at)
        elif (hour := numbers.get(at)) and hour.within(1, 12):
            yield from _clock(forms, int(hour.value), direction * minutes, first, hour.last)


def _time_from_hour(forms: Sequence[str], numbers: Numbers, first: int) -> Iterator[Found]:
    hour = numbers[first]
    at = next_word(forms, hour.last)
    following = form_at(forms, at)
    lowest = 1 if following in ("oh", "o") else 10
    minutes = numbers.get(next_word(forms, at) if lowest == 1 else at)
    if minutes and minutes.within(lowest, 59):
        yield from _clock(forms, int(hour.value), int(minutes.value), first, minutes.last)
    elif (
        following in _HALF_DAYS
        or following in ("o'clock", "oclock")
        or form_at(forms, first - 1) in _BEFORE_HOURS
        or (hour.within(1, 12) and (following in _AFTER_HOURS or not following.isalnum()))
    ):
        yield from _clock(forms, int(hour.value), 0, first, hour.last)


def find_clock_times(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """Times of day, on the 24-hour clock."""
    for at, form in enumerate(forms):
        if form in _NAMED_HOURS:
            yield from _clock(forms, _NAMED_HOURS[form], 0, at, at)
        elif form in _NAMED_MINUTES:
            yield from _relative_time(forms, numbers, _NAMED_MINUTES[form], at, at)
        elif form[:1].isdigit() and (
            time := re.fullmatch("([01]?[0-9]|2[0-4])[:.]([0-5][0-9])(:[0-5][0-9])?", form)
        ):
            yield from _clock(forms, int(time[1]), int(time[2]), at, at)
        elif (number := numbers.get(at)) and not number.is_ordinal:
            if number.within(1, 59):
                yield from _relative_time(forms, numbers, int(number.value), at, number.last)
            if number.within(1, 24):
                yield from _time_from_hour(forms, numbers, at)
