"""Finds times of day, on the 24-hour clock."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hf_drs.text.constants import Certain, ConstantKind, Found
from hf_drs.text.en.context import CURRENCY_SIGNS, is_plural
from hf_drs.text.en.dates import is_month
from hf_drs.text.en.numbers import Numbers, next_word
from hf_drs.text.en.word_classes import FINITE_BE, FUNCTION_WORDS, WEEKDAY_NAMES
from hf_drs.text.words import form_at, word_set

_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
# The first of the twelve hours that each word allows.
_HALF_DAYS = {
    spelling: start
    for letter, start in (("a", 0), ("p", 12))
    for spelling in (f"{letter}m", f"{letter}.m", f"{letter}.m.")
}
_PARTS_OF_DAY = {"morning": 0, "afternoon": 12, "evening": 12, "night": 18, "tonight": 17}
_BEFORE_PARTS = WEEKDAY_NAMES | word_set(
    "in the at on this that every each tomorrow yesterday last next"
)
_NAMED_MINUTES = {"half": 30, "quarter": 15}
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "till": -1, "til": -1, "before": -1, "of": -1}
_BEFORE_HOURS = word_set("at by until till before after around from since between")
_AFTER_HOURS = FUNCTION_WORDS | word_set(
    "today tomorrow tonight yesterday last next sharp now already yet"
)
_BEFORE_COUNTS = word_set("than least most number page figure section article chapter table")
_RANGE_LINKS = word_set("to and or until till through -")
_DIGITAL = re.compile("([01]?[0-9]|2[0-4])([:.])([0-5][0-9])(:[0-5][0-9])?")
_MINUTES_A_DAY = 24 * 60
_REACH = 4  # words


class _Time(NamedTuple):
    """A time as it is said. The minutes are below zero in "ten to six"."""

    hour: int
    minutes: int
    first: int
    last: int
    is_certain: bool = False  # The words can be nothing but a time.
    start: int | None = None  # The first of the twelve hours that it lies in, if that is known.

    @property
    def full_hour(self) -> int:
        return self.hour if self.start is None else self.start + (self.hour - self.start) % 12


def _is_amount(forms: Sequence[str], first: int, last: int) -> bool:
    """Whether the number is a price, a count or a day of a month."""
    before, after = form_at(forms, first - 1), form_at(forms, next_word(forms, last))
    if before in tuple(CURRENCY_SIGNS) or is_month(before) or is_month(after):
        return True
    return is_plural(after) and after.removesuffix("s") not in _PARTS_OF_DAY


def _relative(
    forms: Sequence[str], numbers: Numbers, minutes: int, first: int, last: int
) -> _Time | None:
    """The time in "ten minutes to six", given the words that hold its minutes."""
    at = next_word(forms, last)
    has_unit = form_at(forms, at) in ("minute", "minutes")
    link, before = form_at(forms, at + has_unit), form_at(forms, first - 1)
    if link not in _DIRECTIONS:
        return None
    is_placed = before == "at" or (before in FINITE_BE and form_at(forms, first - 2) == "it")
    is_certain = link == "past" or (link != "of" and (forms[first] == "quarter" or is_placed))
    is_range = (
        before in ("from", "between") or minutes % 5 or minutes > 25 or forms[first].isdigit()
    )
    if is_range and not (
        has_unit or link in ("past", "after") or (is_certain and minutes % 5 == 0)
    ):
        return None
    at, minutes = next_word(forms, at + has_unit), minutes * _DIRECTIONS[link]
    if form_at(forms, at) in _NAMED_HOURS:
        return _Time(_NAMED_HOURS[forms[at]], minutes, first, at, True, _NAMED_HOURS[forms[at]])
    hour = numbers.get(at)
    if not hour or not hour.within(1, 12) or (not is_certain and _is_amount(forms, at, hour.last)):
        return None
    return _Time(int(hour.value), minutes, first, hour.last, is_certain)


def _from_hour(forms: Sequence[str], numbers: Numbers, first: int) -> _Time | None:
    hour, before = numbers[first], form_at(forms, first - 1)
    at = next_word(forms, hour.last)
    following = form_at(forms, at)
    lowest = 1 if following in ("oh", "o") else 10
    minutes = numbers.get(next_word(forms, at) if lowest == 1 else at)
    if minutes and minutes.within(lowest, 59) and not _is_amount(forms, first, minutes.last):
        return _Time(int(hour.value), int(minutes.value), first, minutes.last, before == "at")
    if before == "half" and form_at(forms, first - 2) in _BEFORE_HOURS:
        return _Time(int(hour.value), 30, first - 1, hour.last, True)
    is_marked = following in _HALF_DAYS or following in ("o'clock", "oclock")
    is_bare = (
        before not in _BEFORE_COUNTS
        and hour.within(1, 12)
        and (following in _AFTER_HOURS or not following.isalnum())
    )
    is_placed = (before in _BEFORE_HOURS or is_bare) and not _is_amount(forms, first, hour.last)
    is_placed = is_placed or (before in _RANGE_LINKS and following in ("", "."))
    return _Time(int(hour.value), 0, first, hour.last) if is_marked or is_placed else None


def _digital(forms: Sequence[str], at: int) -> _Time | None:
    time = _DIGITAL.fullmatch(forms[at])
    if not time or (time[2] == "." and (time[1] == "0" or _is_amount(forms, at, at))):
        return None
    start = 0 if time[1].startswith("0") else None
    is_certain = time[2] == ":" or start == 0
    return _Time(int(time[1]), int(time[3]), at, at, is_certain, start)


def _said_times(forms: Sequence[str], numbers: Numbers) -> Iterator[_Time | None]:
    covered = -1
    for at, form in enumerate(forms):
        if form in _NAMED_HOURS:
            yield _Time(_NAMED_HOURS[form], 0, at, at, start=_NAMED_HOURS[form])
        elif form in _NAMED_MINUTES:
            yield _relative(forms, numbers, _NAMED_MINUTES[form], at, at)
        elif form[:1].isdigit() and not form.isdigit():
            yield _digital(forms, at)
        elif at > covered and (number := numbers.get(at)) and not number.is_ordinal:
            covered = number.last
            if number.within(1, 59):
                yield _relative(forms, numbers, int(number.value), at, number.last)
            if number.within(1, 24):
                yield _from_hour(forms, numbers, at)


def _part_of_day(forms: Sequence[str], positions: range, passed: frozenset[str]) -> int | None:
    for at in positions:
        if (form := form_at(forms, at)).removesuffix("s") in _PARTS_OF_DAY:
            return _PARTS_OF_DAY[form.removesuffix("s")]
        if form not in passed:
            break
    return None


def _in_context(forms: Sequence[str], time: _Time) -> _Time:
    """With what the words around it say: "o'clock", "p.m.", "in the morning", "tonight at"."""
    if form_at(forms, time.last + 1) in ("o'clock", "oclock"):
        time = time._replace(last=time.last + 1, is_certain=True)
    if (start := _HALF_DAYS.get(form_at(forms, time.last + 1))) is not None:
        return time._replace(last=time.last + 1, is_certain=True, start=start)
    if time.hour > 12:
        return time._replace(start=12 if time.hour < 24 else 0)
    if time.start is not None:
        return time
    start = _part_of_day(forms, range(time.last + 1, time.last + 1 + _REACH), _BEFORE_PARTS)
    before = form_at(forms, time.first - 1)
    if start is None and before in _BEFORE_HOURS:
        positions = range(time.first - 2, time.first - 2 - _REACH, -1)
        start = _part_of_day(forms, positions, _BEFORE_HOURS | {","})
    # "I sold four in the morning" may be a count.
    is_placed = before in _BEFORE_HOURS or before in _RANGE_LINKS
    return time._replace(
        start=start, is_certain=time.is_certain or (start is not None and is_placed)
    )


def _ranged(forms: Sequence[str], times: list[_Time]) -> list[_Time]:
    """The ends of a range tell of each other: "from 9 to 11 a.m.", "from 5 to 10 miles"."""
    ending = {time.last: time for time in times}
    changed: dict[_Time, _Time] = {}
    for second in times:
        first = ending.get(second.first - 2)
        if not first or forms[second.first - 1] not in _RANGE_LINKS:
            continue
        if first.start is None and second.start is not None:
            changed[first] = first._replace(start=(second.full_hour - 11) % 24, is_certain=True)
        elif second.start is None and first.start is not None and first.is_certain:
            changed[second] = second._replace(start=first.full_hour, is_certain=True)
    return [changed.get(time, time) for time in times]


def _opens_amounts(forms: Sequence[str], numbers: Numbers, time: _Time) -> bool:
    other = numbers.get(time.last + 2) if form_at(forms, time.last + 1) in _RANGE_LINKS else None
    return other is not None and (other.value > 24 or _is_amount(forms, time.last + 2, other.last))


def find_clock_times(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """One time if the text says which half of the day it means, and otherwise both."""
    times = [_in_context(forms, time) for time in _said_times(forms, numbers) if time]
    for time in _ranged(forms, times):
        if not time.is_certain and _opens_amounts(forms, numbers, time):
            continue
        hours = {ConstantKind.CLOCK: time.full_hour}
        if time.start is None:
            hours = {
                ConstantKind.CLOCK_AM: time.hour % 12,
                ConstantKind.CLOCK_PM: time.hour % 12 + 12,
            }
        for kind, hour in hours.items():
            minutes = (60 * hour + time.minutes) % _MINUTES_A_DAY
            found = f"{minutes // 60:02}:{minutes % 60:02}", time.first, time.last, kind
            yield Certain(*found) if time.is_certain else found
