"""Rewrites dates and clock times in the forms that the models learnt from."""

from hf_drs.text.draft import Match, Rule, spaced
from hf_drs.text.en.context import END, START, is_plural, word_after, word_before
from hf_drs.text.en.dates import MONTHS
from hf_drs.text.en.numbers import CARDINALS, TENS, spelt_value
from hf_drs.text.en.word_classes import MONTH_NAMES, WEEKDAY_NAMES
from hf_drs.text.words import word_set

# Two digits from here on are a year of the 1900s.
_FIRST_OLD_YEAR = 35
_DAY = "(?:0?[1-9]|[12][0-9]|3[01])"
_MONTH = "(?:0?[1-9]|1[0-2])"
_YEAR = "[12][0-9]{3}"
_HOUR = "(?:[01]?[0-9]|2[0-4])"
_MINUTES = "[0-5][0-9]"
_APART = r"(?![\w/]|[.-][0-9])"
_MONTH_WORD = f"(?ai:{'|'.join(month for month in MONTHS if month.isalpha())})"
_SHORT_MONTH = "(?ai:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
_SHORT_DAY = "(?ai:mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
_WEEKDAY = f"(?ai:{'|'.join(sorted(WEEKDAY_NAMES))})"
_WEEKDAYS = {name[:3]: name.title() for name in WEEKDAY_NAMES}
_ALSO_WORDS = word_set("mon wed weds sat sun thu jan mar jun jul sep")
_BEFORE_DAYS = word_set("on next last this every until till since")
_BEFORE_MONTHS = word_set("in since until early late last next")
# The stop of an abbreviation goes with it, unless it may end the sentence too.
_STOP = rf"(?:\.(?=[,0-9-]| [a-z0-9(]| {_MONTH_WORD}\b))?"
_TEENS = [word for word, value in CARDINALS.items() if 10 <= value < 20]
_UNITS = f"(?:{'|'.join(word for word, value in CARDINALS.items() if 0 < value < 10)})"


def _full_year(digits: str) -> str:
    if len(digits) > 2:
        return digits
    return ("19" if int(digits) >= _FIRST_OLD_YEAR else "20") + digits


def _month(written: str) -> str:
    return MONTH_NAMES[(int(written) if written.isdigit() else MONTHS[written.lower()]) - 1].title()


def _date(match: Match) -> str:
    day = f"{_month(match['month'])} {int(match['day'])}"
    year = match.groupdict().get("year")
    return f"{day}, {_full_year(year)}" if year else day


def _short_month(match: Match) -> str:
    short = match["month"]
    is_sure = short.lower() not in _ALSO_WORDS or word_before(match) in _BEFORE_MONTHS
    is_dated = match["day"] or match["dated"]
    return (
        spaced(match, _month(short)) if is_dated or (is_sure and not short.isupper()) else match[0]
    )


def _short_day(match: Match) -> str:
    short, before = match[1], word_before(match)
    if short.lower() in _ALSO_WORDS and match["dated"] is None:
        # As in "on Sun Street" and "when he last sat".
        is_name = match.string[match.end() + 1 : match.end() + 2].isupper() and word_after(match)
        is_sure = before in (_BEFORE_DAYS if short.istitle() else ("on", "next", "until"))
        if is_name or not is_sure or (short == "sun" and word_after(match) not in ("", "at")):
            return match[0]
    return _WEEKDAYS[short[:3].lower()]


def _second_year(match: Match) -> str:
    """As in 1995-98 and 1999/00."""
    first, digits = int(match["first"]), int(match["digits"])
    if (years := (digits - first) % 100) > 1 and digits <= first % 100:
        return match[0]
    return f" to {first + years}"


def _spelt_year(match: Match) -> str:
    if word_before(match) == "at" or (is_plural(word_after(match)) and word_before(match) != "in"):
        return match[0]
    return f"{spelt_value(match[1])}{int(spelt_value(match[2])):02}"


def _half_day(match: Match) -> str:
    return f" {match[1].lower()}.m."


def _clock(match: Match) -> str:
    return f"{match['hour']}:{match['minutes'] or '00'}"


def _to(match: Match) -> str:
    return " and " if match["between"] else " to "


TIME_RULES = [
    # The T and the Z of 2021-03-09T14:30Z
    Rule("[0-9]T[0-9]", rf"(?<=-[0-9]{{2}})T(?={_HOUR}:{_MINUTES})", " at "),
    Rule(
        ":[0-9]{2}[Z.]",
        rf"(?<= at {_HOUR}:{_MINUTES}(?::{_MINUTES})?)(?:\.[0-9]{{1,9}})?Z\b",
        " UTC",
    ),
    Rule(
        "[0-9][-/.][0-9]",
        rf"(?<![\w/.-])(?:(?P<year>{_YEAR})(?P<mark>[-/.])(?P<month>{_MONTH})"
        rf"(?P=mark)(?P<day>{_DAY})"
        # The month comes first where it can, but not before a full stop.
        rf"|(?P<month>{_MONTH})(?P<mark>[-/])(?P<day>{_DAY})(?P=mark)"
        rf"(?P<year>{_YEAR}|(?<=/)[0-9]{{2}})"
        rf"|(?P<day>{_DAY})(?P<mark>[-/.])(?P<month>{_MONTH})(?P=mark)"
        rf"(?P<year>{_YEAR}|(?<=/|[0-9]{{2}}\.[0-9]{{2}}\.)[0-9]{{2}})"
        rf"|(?P<month>{_MONTH})\.(?P<day>{_DAY})\.(?P<year>{_YEAR})){_APART}",
        _date,
    ),
    # 31-Oct-2026
    Rule(
        "[0-9][-/]?[A-Za-z]{3}",
        rf"{START}(?P<day>{_DAY})(?P<mark>[-/]?)(?P<month>{_MONTH_WORD})(?P=mark)"
        rf"(?P<year>{_YEAR}|[0-9]{{2}})\b",
        _date,
    ),
    # on 10/31
    Rule(
        "[0-9]/",
        rf"(?<=\b(?i:on|due|dated|until|since|(?:{_WEEKDAY}|{_SHORT_DAY}\.?),?) )(?!9/11|24/7)"
        rf"(?:(?P<month>{_MONTH})/(?P<day>{_DAY})|(?P<day>{_DAY})/(?P<month>{_MONTH}))"
        rf"{_APART}(?! of\b)",
        _date,
    ),
    Rule(
        "[0-9]{4}[-/]",
        rf"[-/](?<={START}(?P<first>{_YEAR}).)(?P<digits>[0-9]{{2}}){_APART}",
        _second_year,
    ),
    # 10/2026 and 2026-10
    Rule(
        "[0-9][-/][0-9]",
        rf"(?<![\w/.-])(?:(?P<month>0[1-9]|1[0-2])/(?P<year>(?:19|20)[0-9]{{2}})"
        rf"|(?P<year>(?:19|20)[0-9]{{2}})-(?P<month>0[1-9]|1[0-2])){_APART}",
        lambda match: f"{_month(match['month'])} {match['year']}",
    ),
    # '90s and '98
    Rule(
        "'[0-9]0'?s",
        r"(?<![\w'])'([0-9]0)'?s\b",
        lambda match: f"{'20' if match[1] < '20' else '19'}{match[1]}s",
    ),
    Rule(
        "'[0-9]",
        rf"(?<![\w'])'([0-9]{{2}}){END}(?![\w'%]| [^']{{1,30}}'(?!\w))",
        lambda match: _full_year(match[1]),
    ),
    Rule(
        "(?i)teen|twenty",
        rf"(?ai)\b(?<!-)({'|'.join(_TEENS[3:])}|twenty)[ -](oh[ -]{_UNITS}|{'|'.join(_TEENS)}"
        rf"|(?:{'|'.join(TENS)})(?:[ -]{_UNITS})?+)\b(?!-| hundred| thousand)",
        _spelt_year,
    ),
    # Oct. 31
    Rule(
        f"\\b{_SHORT_MONTH}\\b",
        rf"\b(?<=(?P<day>\b{_DAY}(?:st|nd|rd|th)?(?: of)? )?)(?P<month>{_SHORT_MONTH})\b{_STOP}"
        rf"(?=(?P<dated> (?:{_DAY}(?:st|nd|rd|th)?|{_YEAR})\b"
        rf"(?! (?!at|and|to|in|or|for|is|was)[a-z]{{2,20}}s\b))?)",
        _short_month,
    ),
    # Thurs., and Sat where it can only be a day
    Rule(
        f"\\b{_SHORT_DAY}\\b",
        rf"\b({_SHORT_DAY})\b(?!')(?:(?<=(?:{_SHORT_DAY}|day)\.?"
        rf"(?P<dated>-| to | and | or | through )\w{{3,5}}))?{_STOP}"
        rf"(?=(?P<dated>,? (?:{_DAY}(?:st|nd|rd|th)? {_MONTH_WORD}|{_MONTH_WORD} [0-9])"
        rf"|(?:-| to | and | or | through ){_SHORT_DAY}\b)?)",
        _short_day,
    ),
    Rule(" day of ", rf"(?<=[0-9](?:st|nd|rd|th)) day(?= of {_MONTH_WORD}\b)", ""),
    # 930am and 9.30pm
    Rule(
        "[0-9][0-9] ?(?i:[ap]\\.?m)",
        rf"{START}(?P<hour>{_MONTH})\.?(?P<minutes>{_MINUTES})(?= ?(?i:[ap]\.?m)\b)",
        _clock,
    ),
    Rule(
        "[0-9] ?(?i:[ap]\\.? ?m)",
        rf"(?<={START}{_HOUR}(?::{_MINUTES}){{0,2}}) ?(?i:([ap])(?:\. ?m\b\.?|m\b(?:\.$)?))",
        _half_day,
    ),
    # 14h30, 1800 hrs and 0640
    Rule(
        "[0-9]h|[0-9]{4}",
        rf"(?<=\b(?i:at|from|until|till|before|after|by|to) )"
        rf"(?P<hour>{_HOUR})h(?P<minutes>{_MINUTES})\b"
        rf"|(?<=\b(?i:at) )(?P<hour>{_HOUR})(?:h"
        rf"|(?<=[0-9]{{2}})(?P<minutes>{_MINUTES}) ?(?:hours|hrs|h))\b"
        rf"|(?<=\b(?i:at|from|until|till|by) )(?P<hour>0[0-9])(?P<minutes>{_MINUTES})"
        rf"(?: ?(?:hours|hrs|h))?{_APART}",
        _clock,
    ),
    Rule(":[0-9]{2} ?h", rf"(?<=\b[0-9]{{2}}:{_MINUTES}) ?(?:hours|hrs|h)\b", ""),
    Rule("12 [nm]", rf"{START}12 (?=noon|midnight|midday)", ""),
    # 9-11 a.m., Monday-Friday and June 6-8
    Rule(
        "-",
        rf" ?- ?(?:(?<=(?P<between>[Bb]etween )?{START}{_HOUR}(?::{_MINUTES})?"
        rf"(?: [ap]\.m\.)?(?: ?- ?))"
        rf"(?={_HOUR}(?::{_MINUTES}| [ap]\.m\.)|noon|midnight)"
        rf"|(?<=\b{_WEEKDAY} ?- ?)(?={_WEEKDAY}\b)"
        rf"|(?<=\b{_MONTH_WORD}(?: {_DAY})? ?- ?)(?={_MONTH_WORD}\b|(?<=[0-9] ?- ?){_DAY}\b))",
        _to,
    ),
]
