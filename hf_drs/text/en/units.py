"""Finds units of measure, which the PMB writes in full and in the singular."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_drs.lexicon import wordnet
from hf_drs.text.constants import Certain, ConstantKind, Found
from hf_drs.text.en.lemmas import UNIT_SIGNS
from hf_drs.text.en.numbers import Numbers, next_word
from hf_drs.text.en.word_classes import FUNCTION_WORDS, MONTH_NAMES
from hf_drs.text.words import CACHED_FORMS, form_at

_CELSIUS, _FAHRENHEIT = "degree~celsius", "degree~fahrenheit"
_SYMBOLS = UNIT_SIGNS | {
    "°": _CELSIUS, "degree": _CELSIUS, "degrees": _CELSIUS, "bucks": "dollar", "pence": "penny",
}  # fmt: skip
_SPELLINGS = {
    "nanometer": "nm", "micrometer": "μm um", "millimeter": "mm", "centimeter": "cm CM",
    "meter": "m", "kilometer": "km kms Km KM", "inch": "in", "foot": "ft", "yard": "yd yds",
    "mile": "mi", "hectare": "ha", "nanogram": "ng", "microgram": "μg ug mcg",
    "milligram": "mg MG", "gram": "g gm", "kilogram": "kg kgs Kg KG", "tonne": "t",
    "pound": "lb lbs LB LBS", "ounce": "oz", "microliter": "μl μL ul uL",
    "milliliter": "ml mL ML cc",
    "centiliter": "cl", "deciliter": "dl dL", "liter": "l L", "gallon": "gal", "teaspoon": "tsp",
    "tablespoon": "tbsp", "nanosecond": "ns", "microsecond": "μs", "millisecond": "ms",
    "second": "s sec secs", "minute": "min mins", "hour": "h hr hrs", "week": "wk wks",
    "month": "mo mos", "year": "yr yrs", "kilobyte": "kb kB KB", "megabyte": "mb MB",
    "gigabyte": "gb GB", "terabyte": "tb TB", "hertz": "Hz", "kilohertz": "kHz",
    "megahertz": "MHz", "gigahertz": "GHz", "watt": "W", "milliwatt": "mW", "kilowatt": "kW",
    "megawatt": "MW", "gigawatt": "GW", "kilowatt~hour": "kWh", "volt": "V", "millivolt": "mV",
    "kilovolt": "kV", "milliampere": "mA", "kilojoule": "kJ", "calorie": "cal",
    "kilocalorie": "kcal", "mole": "mol", "millimole": "mmol", "micromole": "μmol",
    "kilopascal": "kPa", "decibel": "dB", "horsepower": "hp", "percent": "pct", "penny": "p",
}  # fmt: skip
UNIT_SYMBOLS = {symbol: unit for unit, symbols in _SPELLINGS.items() for symbol in symbols.split()}
PLURALS = {
    unit: unit if unit.endswith(("hertz", "power", "percent")) else f"{unit}s"
    for unit in _SPELLINGS
} | {"inch": "inches", "foot": "feet", "penny": "pence"}
_AFTER_NUMBERS = (
    {
        symbol.lower(): unit
        for symbol, unit in UNIT_SYMBOLS.items()
        if symbol not in ("in", "p", "s")
    }
    | {plural: unit for unit, plural in PLURALS.items()}
    | {"ft.": "foot", "c": _CELSIUS, "f": _FAHRENHEIT, "mmhg": "mmhg", "iu": "iu"}
    | {"kronor": "krona", "kroner": "krone", "bitcoins": "bitcoin"}
)
_TWO_WORDS = {
    **{
        (degree, scale): unit
        for degree in ("degree", "degrees", "°")
        for scales, unit in (
            (("celsius", "centigrade", "c"), _CELSIUS),
            (("fahrenheit", "f"), _FAHRENHEIT),
        )
        for scale in scales
    },
    ("per", "cent"): "percent",
    ("r", "$"): "real",
    **{
        (first, second + ending): f"{first}~{second}"
        for first, second in (("light", "year"), ("kilowatt", "hour"), ("nautical", "mile"))
        for ending in ("", "s")
    },
}
_STARTS = {*_SYMBOLS, *(first for first, _ in _TWO_WORDS)}
_UNIT_FILES = {23, 28}  # noun.quantity and noun.time


@lru_cache(CACHED_FORMS)
def _units(form: str) -> tuple[str, ...]:
    """The singulars of a word that can measure something, in both spellings of "metre"."""
    if form in FUNCTION_WORDS or form in MONTH_NAMES:
        return ()
    singulars = [
        lemma
        for lemma in wordnet.base_forms(form, "n") or [form]
        if not _UNIT_FILES.isdisjoint(wordnet.lexicographer_files(lemma, "n"))
    ]
    return (*singulars, *(re.sub("tre$", "ter", lemma) for lemma in singulars))


def find_units(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    counted = {next_word(forms, number.last) for number in numbers.values()}
    for at, form in enumerate(forms):
        if form in FUNCTION_WORDS and form not in _STARTS and at not in counted:
            continue
        following = form_at(forms, at + 1)
        if unit := _TWO_WORDS.get((form, following)):
            yield Certain(unit, at, at + 1, ConstantKind.UNIT)
        elif unit := _SYMBOLS.get(form) or (_AFTER_NUMBERS.get(form) if at in counted else None):
            yield unit, at, at, ConstantKind.UNIT
        elif form in ("square", "cubic"):
            for unit in _units(following)[-1:]:
                yield Certain(f"{form}~{unit}", at, at + 1, ConstantKind.UNIT)
        if at not in numbers:
            for unit in _units(form):
                # An uncounted singular, such as "May" or "head", is offered as a plain word.
                if unit != form or at in counted:
                    yield unit, at, at, ConstantKind.UNIT
