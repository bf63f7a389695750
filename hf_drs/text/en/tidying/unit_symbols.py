"""Writes out the symbols of units, as in "5kg", and feet and inches."""

from hf_drs.text.draft import Match, Rule, spaced
from hf_drs.text.en.context import START
from hf_drs.text.en.units import PLURALS, UNIT_SYMBOLS
from hf_drs.text.words import word_set

_SPEEDS = {"mph": "mi/h", "MPH": "mi/h", "kph": "km/h", "kmh": "km/h", "mpg": "mi/gal"}
_COUNTS = {
    "bpm": "beats per minute", "rpm": "revolutions per minute", "ppm": "parts per million",
    "y/o": "years old", "yo": "years old", "y.o.": "years old",
}  # fmt: skip
_SCALES = {"C": "Celsius", "F": "Fahrenheit"}
_SHAPES = dict.fromkeys(["2", "²", "sq"], "square ") | dict.fromkeys(["3", "³", "cu"], "cubic ")
_BEFORE_DURATIONS = word_set("for took takes take lasted after every within about")
_SYMBOL = "|".join(sorted(UNIT_SYMBOLS, key=len, reverse=True))
# The stop of "5 ft. tall" ends no sentence.
_STOP = r"(?:(?<=ft|in|lbs?|oz|mi|min|sec|hrs?|yrs?|yds?|mos?|tsp|tbsp|gal)\.(?= [a-z0-9]|,))?"
_AFTER_NUMBER = (
    r"(?<=[0-9n])(?<=(?:\b(?P<before>[A-Za-z]{1,12}) )?(?<![\w.,:/^$€£¥]|[A-Za-z]-)"
    r"(?P<number>[0-9.][0-9,.]{0,40})(?:| million| billion))"
)


def _name(symbol: str, is_plural: bool) -> str:
    singular = UNIT_SYMBOLS[symbol]
    return (PLURALS[singular] if is_plural else singular).replace("~", " ")


def _unit(match: Match) -> str:
    symbol, number, joint = match["symbol"], match["number"], match["joint"]
    before, after = (match["before"] or "").lower(), match.string[match.end() : match.end() + 3]
    # As in "her 30s", "5 in all", "1080p" and "12 W. Elm Street".
    is_doubtful = (
        (symbol == "s" and not joint and number.isdigit() and before not in _BEFORE_DURATIONS)
        or (symbol == "s" and len(number) == 4 and not joint)
        or (symbol == "in" and joint and not match["shape"] and not match[0].endswith("."))
        or (symbol == "p" and (joint or len(number) > 2))
        or (symbol in ("L", "V", "W") and joint and after[:2] == ". " and after[2:].isupper())
    )
    if is_doubtful or not number[-1].isdigit():
        return match[0]
    shape = _SHAPES.get(match["shape"] or "", "")
    name = _name(symbol, not (number == "1" or before in ("a", "an") or joint == "-"))
    return (joint or " ") + shape + name + " " * after[:1].isdigit()


def _per(match: Match) -> str:
    unit = _name(match[1], False) if match[1] in UNIT_SYMBOLS else match[1]
    return f" per {_SHAPES.get(match[2] or '', '')}{unit}"


def _height(match: Match) -> str:
    feet = f"{match[1]} {_name('ft', match[1] != '1')}"
    return f"{feet} {match[2]} {_name('in', match[2] != '1')}"


def _degrees(match: Match) -> str:
    return " degrees" + (f" {_SCALES[match[1].upper()]}" if match[1] else "")


UNIT_RULES = [
    # 6'2", and 6' or 12" where no quote is open
    Rule(
        "[0-9](?:'| ?f)",
        rf"{START}([1-9])(?:' ?| ?(?:ft\.?|foot|feet) ?)(1[01]|[0-9](?:\.5)?)"
        r"(?:\"|''| ?in\b(?! (?!tall|long|high|wide)\w)|(?= tall| and|[.,]?$|[.,] ))",
        _height,
    ),
    Rule("[0-9]'", r"'(?<=(?<![\w'\"])[0-9]{1,3}')(?= (?:tall|long|high|wide|deep)\b)", " feet"),
    Rule('[0-9]"', r'"(?<=^[^"]{0,300}(?<![\w.])[0-9.]{1,5}")(?![^"]{0,300}")', " inches"),
    Rule("°", r"(?<=[0-9]) ?°(?: ?([CFcf])\b|(?![ ]?[NSEW]\b|[0-9]))", _degrees),
    Rule("[0-9] ?[CF]", r"(?<=[0-9]\.[0-9]|(?<!\w)-[0-9]{1,2}) ?([CF])\b", _degrees),
    Rule(
        "[0-9] ?(?:[mk]p|MPH|kmh)",
        rf"(?<=[0-9] ?)(?:{'|'.join(_SPEEDS)})\b",
        lambda match: _SPEEDS[match[0]],
    ),
    Rule(
        "[0-9] ?(?:[brp]pm|y)",
        rf"(?<=[0-9] ?)(?:{'|'.join(_COUNTS).replace('.', '[.]')})(?!\w)",
        lambda match: spaced(match, _COUNTS[match[0]]),
    ),
    # 5kg and 20 m²
    Rule(
        "[0-9n][ -]?[A-Za-zμ]",
        rf"{_AFTER_NUMBER}(?P<joint>[ -]?)(?:(?P<shape>sq|cu)\.? ?(?=[ck]?m|ft|in|yd))?"
        rf"(?P<symbol>{_SYMBOL})"
        rf"(?:(?<=m|ft|mi)\^?(?P<shape>[23²³]))?(?![\p{{L}}'&]|\.\p{{L}}|-\p{{L}}(?<=\b.-.))"
        rf"(?:(?<=lbs?|h|hr|min)|(?![0-9])){_STOP}",
        _unit,
    ),
    # 5 mg/kg and $15/hour
    Rule(
        "/[a-zμL]",
        rf"/(?<=[0-9](?:[ ][a-z]{{1,15}}(?:/[A-Za-z]{{1,5}})?)?/)"
        rf"({_SYMBOL}|hour|day|night|week|month|year|minute|second|person|unit|share|mile)"
        r"([23²³])?(?!\w)",
        _per,
    ),
]
