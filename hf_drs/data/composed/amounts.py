"""Numbers, their bounds, and measures."""

from typing import Literal

from hf_drs.data.building import Bound, Constant, Referent, Scope
from hf_drs.data.composed.inflection import plural
from hf_drs.data.composed.sentence import Sentence, Word, spelling, words

Relation = Literal["about", "more", "less", "at least", "at most"]
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_POWERS = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_BOUNDS: dict[str, Relation] = {
    "about": "about", "around": "about", "roughly": "about", "approximately": "about",
    "more than": "more", "over": "more", "fewer than": "less", "less than": "less", "under": "less",
    "almost": "less", "nearly": "less", "at least": "at least", "at most": "at most",
    "up to": "at most",
}  # fmt: skip
_CUES = [*_BOUNDS, "about", *["more than", "fewer than", "at least", "at most", "at most"] * 2]
# Each unit, and how it is abbreviated.
UNITS = {
    "money": {"dollar.n.01": "$", "euro.n.01": "€", "pound.n.02": "£", "yen.n.02": "¥"},
    "length": {
        "meter.n.01": "m", "centimeter.n.01": "cm", "millimeter.n.01": "mm", "foot.n.02": "ft",
        "inch.n.01": "", "micrometer.n.01": "", "nanometer.n.01": "", "yard.n.01": "",
    },
    "distance": {"mile.n.01": "", "kilometer.n.01": "km", "meter.n.01": "m"},
    "weight": {
        "kilogram.n.01": "kg", "gram.n.01": "g", "milligram.n.01": "mg", "pound.n.01": "lbs",
        "ton.n.01": "", "ounce.n.01": "oz",
    },
    "volume": {"liter.n.01": "", "milliliter.n.01": "ml", "gallon.n.01": ""},
    "duration": dict.fromkeys(
        ("minute.n.01", "hour.n.01", "day.n.01", "week.n.01", "month.n.02", "year.n.01"), ""
    ),
    "age": {"year.n.01": ""},
    "share": {"percent.n.01": "%"},
    "temperature": {"degree_celsius.n.01": ""},
}  # fmt: skip


def spelled(number: int) -> str:
    """A number under 100 in words.

    >>> spelled(42)
    'forty-two'
    """
    tens, ones = divmod(number, 10)
    return SMALL[number] if number < 20 else _TENS[tens - 2] + f"-{SMALL[ones]}" * bool(ones)


def _number(s: Sentence, *, digits: bool, fraction: bool, large: bool) -> tuple[float, str]:
    """A value and its text."""
    if fraction and s.chance(0.2):
        whole = s.random.randint(1, s.pick((9, 9, 99)))
        if not digits and s.chance(0.25):
            return whole + 0.5, f"{spelled(whole)} and a half"
        part = s.pick(("5", "5", "25", "75", "2", "8", "3", "99"))
        return float(f"{whole}.{part}"), f"{whole}.{part}"
    if not large or s.chance(0.5):
        value = s.random.randint(2, s.pick((10, 12, 30, 99)))
        return value, str(value) if digits or s.chance(0.5) else spelled(value)
    if s.chance(0.25):
        power, factor = s.pick(list(_POWERS)), s.pick((1, 1, *range(1, 10)))
        if power.endswith("illion") and s.chance(0.55):
            tenths = s.random.randint(11, 400)
            return tenths * _POWERS[power] // 10, f"{tenths / 10:g} {power}"
        if power == "million" and not digits and s.chance(0.4):
            text = "a million and a half" if factor == 1 else f"{SMALL[factor]} and a half million"
            return (factor + 0.5) * _POWERS[power], text
        if not digits:
            return factor * _POWERS[power], f"{'a' if factor == 1 else SMALL[factor]} {power}"
    if s.chance(0.25):  # A count that looks like a year.
        value = s.random.randint(1500, 2050)
        return value, str(value)
    value = s.random.randint(10, s.pick((30, 99, 999))) * 10 ** s.pick((0, 1, 1, 2, 3, 4))
    return value, f"{value:,}" if s.chance(0.75) else str(value)


def _constant(value: float, text: str) -> tuple[Word, Constant]:
    word = Word(text)
    return word, Constant(f"{value:.15g}", word)


def quantity(
    s: Sentence, *, dimension: str = "", digits: bool = False, plain: bool = False
) -> tuple[list[Word], list[Bound]]:
    """The words of a number, bound or range, and what they say. `plain` asks for a number."""
    large = dimension in ("", "money", "distance", "weight")
    value, text = _number(s, digits=digits, fraction=dimension not in ("", "age"), large=large)
    if dimension == "temperature" and s.chance(0.4):
        value, text = -value, s.pick(("-", "minus ")) + text if text.isdigit() else f"minus {text}"
    word, number = _constant(value, text)
    if plain or s.chance(0.55):
        return [word], [Bound("exactly", number)]
    if s.chance(0.78):
        cue = Word(s.pick(_CUES))
        if dimension:
            cue.text = cue.text.replace("fewer", "less")
        return [cue, word], [Bound(_BOUNDS[cue.text], number, cue)]
    step = s.pick((1, 1, 5, 10, 100))
    low = s.random.randint(1, 9) * step
    high = low + s.random.randint(1, 9) * step
    in_words = high < 100 and not digits and s.chance(0.3)
    (first, lowest), (last, highest) = (
        _constant(each, spelled(each) if in_words else str(each)) for each in (low, high)
    )
    opening, middle = s.pick((("between", "and"), ("between", "and"), ("", "to")))
    said = [*words(opening), first, Word(middle), last]
    return said, [Bound("at least", lowest), Bound("at most", highest)]


def measure(
    s: Sentence, scope: Scope, dimension: str, *, unit: str = "", plain: bool = False
) -> tuple[list[Word], Referent]:
    unit = unit or s.pick(list(UNITS[dimension]))
    short = UNITS[dimension][unit] if s.chance(0.55) else ""
    is_prefix = bool(short) and dimension == "money"
    said, bounds = quantity(s, dimension=dimension, digits=bool(short), plain=plain)
    if is_prefix and len(bounds) == 1:
        said[-1].glued = True
        said.insert(-1, word := Word(short))
    elif short and not is_prefix:
        said.append(word := Word(short, glued=short == "%" or s.chance(0.3)))
    else:
        noun = spelling(unit).split()[0]
        said.append(word := Word(noun if noun in ("percent", "yen") else plural(noun)))
    referent = s.builder.measure(scope, unit, word)
    s.builder.quantity(referent, *bounds)
    return said, referent


def feet_and_inches(s: Sentence, scope: Scope) -> tuple[list[Word], list[Referent]]:
    said, measures = [], []
    in_words = s.chance(0.6)
    for unit, largest in (("foot.n.02", 7), ("inch.n.01", 11)):
        value = s.random.randint(2, largest)
        word, number = _constant(value, spelled(value) if in_words else str(value))
        said += [word, Word(plural(spelling(unit)))]
        measures.append(s.builder.measure(scope, unit, said[-1]))
        s.builder.quantity(measures[-1], Bound("exactly", number))
    return said, measures
