"""Clock times, dates and the spans between them."""

from collections.abc import Callable

from hf_drs.data.building import DatePiece, Referent
from hf_drs.data.composed.amounts import SMALL, spelled
from hf_drs.data.composed.sentence import Sentence, Word, comma, words
from hf_drs.text.en.word_classes import MONTH_NAMES, WEEK

_MONTHS = [name.title() for name in MONTH_NAMES]
_WEEKDAYS = [name.title() for name in WEEK]
Said = tuple[list[Word], list[DatePiece]]


def _piece(role: str, value: object, text: str) -> Said:
    word = Word(text)
    return [word], [DatePiece(role, str(value), word)]


def _join(*parts: Said | list[Word]) -> Said:
    said: Said = [], []
    for part in parts:
        said[0].extend(part[0] if isinstance(part, tuple) else part)
        said[1].extend(part[1] if isinstance(part, tuple) else [])
    return said


def _year(s: Sentence, year: int = 0) -> Said:
    year = year or s.random.randint(s.pick((1500, 1900, 1980)), 2035)
    in_words = 1910 <= year < 2030 and year % 100 >= 10 and s.chance(0.05)
    text = f"{spelled(year // 100)} {spelled(year % 100)}" if in_words else str(year)
    return _piece("YearOfCentury", year, text)


def _month(s: Sentence) -> Said:
    index = s.random.randrange(12)
    return _piece("MonthOfYear", index + 1, _MONTHS[index])


def _weekday(s: Sentence) -> Said:
    day = s.pick(_WEEKDAYS)
    return _piece("DayOfWeek", day.lower(), day)


def _month_and_year(s: Sentence) -> Said:
    return _join(_month(s), _year(s))


def _day(s: Sentence) -> Said:
    number = s.random.randint(1, s.pick((9, 28, 31)))
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number < 14 else number % 10, "th")
    is_ordinal = s.chance(0.25)
    day = _piece("DayOfMonth", number, f"{number}{suffix * is_ordinal}")
    if s.chance(0.55):
        date, before_year = _join(_month(s), day), [comma()]
    elif is_ordinal:
        date, before_year = _join(words("the"), day, words("of"), _month(s)), []
    else:
        date, before_year = _join(day, _month(s)), []
    if s.chance(0.6):
        date = _join(date, before_year, _year(s))
    return _join(_weekday(s), [comma()] * s.chance(0.8), date) if s.chance(0.25) else date


def _numeric_day(s: Sentence) -> Said:
    """The day is past the twelfth, so that the order is not in doubt."""
    day, month, year = (
        s.random.randint(13, 28),
        s.random.randint(1, 12),
        s.random.randint(1950, 2035),
    )
    d = _piece("DayOfMonth", day, str(day))
    m = _piece("MonthOfYear", month, f"{month:02}")
    y = _piece("YearOfCentury", year, str(year))
    mark, (first, second, third) = s.pick(
        (("/", (m, d, y)), ("/", (m, d, y)), ("/", (d, m, y)), ("-", (y, m, d)))
    )
    date = _join(first, words(mark), second, words(mark), third)
    for word in date[0][1:]:
        word.glued = True
    return date


def _time(hour: int, minute: int, text: str) -> Said:
    return _piece("ClockTime", f"{hour:02}:{minute:02}", text)


def _on_the_dial(hour: int, minute: int) -> str:
    return f"{(hour - 1) % 12 + 1}" + f":{minute:02}" * bool(minute)


def _half_day(s: Sentence, hour: int) -> str:
    return s.pick(("pm", "p.m.", "PM") if hour >= 12 else ("am", "a.m.", "AM"))


def _clock(s: Sentence) -> Said:
    hour, minute = (
        s.random.randint(1, 23),
        s.pick((0, 0, 0, 15, 30, 30, 45, s.random.randrange(60))),
    )
    if s.chance(0.4):
        minute = s.pick((minute, s.random.randrange(0, 60, 5)))
        return _time(hour, minute, f"{hour:02}:{minute:02}")
    if s.chance(0.1):
        return s.pick((_time(12, 0, "noon"), _time(0, 0, "midnight")))
    return _time(hour, minute, f"{_on_the_dial(hour, minute)} {_half_day(s, hour)}")


def _part_of_day(s: Sentence, event: Referent) -> list[Word]:
    part, first, last = s.pick(
        (("morning", 1, 11), ("morning", 1, 7), ("afternoon", 13, 17), ("evening", 18, 23))
    )
    hour, minute = s.random.randint(first, last), s.pick((0, 0, 0, 30))
    text = _on_the_dial(hour, minute)
    if not minute:
        text = s.pick((text, SMALL[hour % 12], SMALL[hour % 12])) + " o'clock" * s.chance(0.25)
    said, pieces = _time(hour, minute, text)
    time, word = s.builder.date(event, "Time", pieces), Word(part)
    whole = s.builder.referent(s.builder.presupposed(event.scope), f"{part}.n.01", word)
    s.builder.role(time, "PartOf", whole, word, scope=event.scope)
    return [Word("at"), *said, *words("in the"), word]


def _hours(s: Sentence) -> tuple[Said, Said]:
    """Two times, of which the first may leave "am" or "pm" to the second."""
    start = s.pick((s.random.randint(5, 10), s.random.randint(13, 21)))
    end = s.random.randint(start + 1, 11 if start < 12 and s.chance(0.6) else 23)
    if s.chance(0.25):
        return _time(start, 30, f"{start:02}:30"), _time(end, 0, f"{end:02}:00")
    first = _on_the_dial(start, 0)
    if start < 12 <= end or s.chance(0.25):
        first += f" {_half_day(s, start)}"
    return _time(start, 0, first), _time(end, 0, f"{_on_the_dial(end, 0)} {_half_day(s, end)}")


def _span(s: Sentence, event: Referent) -> list[Word]:
    if s.chance(0.4):
        start, end = _hours(s)
    elif s.chance(0.55):
        year = s.random.randint(1800, 2020)
        start, end = _year(s, year), _year(s, year + s.random.randint(1, 15))
    else:
        point = s.pick((_weekday, _month, _day, _month_and_year))
        start, end = point(s), point(s)
    s.builder.date(event, "Start", start[1])
    s.builder.date(event, "Finish", end[1])
    opening, middle = s.pick(
        (("from", "to"), ("from", "to"), ("from", "until"), ("between", "and"))
    )
    return [Word(opening), *start[0], Word(middle), *end[0]]


_POINTS: dict[tuple[str, Callable[[Sentence], Said]], float] = {
    ("at", _clock): 5, ("on", _day): 5, ("on", _numeric_day): 1.5, ("on", _weekday): 2,
    ("in", _year): 2.5, ("in", _month): 0.7, ("in", _month_and_year): 1,
}  # fmt: skip
_LIMITS = {"by": "Time", "until": "Finish", "before": "Finish", "since": "Start", "after": "Start"}


def when(s: Sentence, event: Referent) -> list[Word]:
    """Words that say when the event is."""
    if s.chance(0.2):
        return _span(s, event)
    if s.chance(0.1):
        return _part_of_day(s, event)
    (preposition, point), role = s.weighted(_POINTS), "Time"
    if s.chance(0.22):
        preposition = s.pick(("by", "until", *_LIMITS))
        role = _LIMITS[preposition]
    said = _join(words(preposition), point(s))
    if preposition == "on" and s.chance(0.25):
        clock = _join(words("at"), _clock(s))
        said = _join(said, clock) if s.chance(0.65) else _join(clock, said)
    s.builder.date(event, role, said[1])
    return said[0]
