"""Finds units of measure, which the PMB writes in full and in the singular."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_drs.lexicon import wordnet
from hf_drs.text.constant_kinds import ConstantKind, Found
from hf_drs.text.english import FUNCTION_WORDS
from hf_drs.text.numbers import Numbers, form_at, next_word
from hf_drs.text.words import CACHED_FORMS

_CELSIUS, _FAHRENHEIT = "degree~celsius", "degree~fahrenheit"
_SYMBOLS = {
    "$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "¢": "cent", "%": "percent",
    "°": _CELSIUS, "degree": _CELSIUS, "degrees": _CELSIUS, "bucks": "dollar", "pence": "penny",
}  # fmt: skip
_AFTER_NUMBERS = {
    "mm": "millimeter", "cm": "centimeter", "m": "meter", "km": "kilometer", "ft": "foot",
    "ft.": "foot", "mi": "mile", "mg": "milligram", "g": "gram", "kg": "kilogram", "lb": "pound",
    "lbs": "pound", "oz": "ounce", "ml": "milliliter", "l": "liter", "h": "hour", "hr": "hour",
    "hrs": "hour", "min": "minute", "sec": "second", "kb": "kilobyte", "mb": "megabyte",
    "gb": "gigabyte", "c": _CELSIUS, "f": _FAHRENHEIT,
}  # fmt: skip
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
    ("light", "year"): "light~year",
    ("light", "years"): "light~year",
}
_UNIT_FILES = (23, 28)  # noun.quantity and noun.time


@lru_cache(CACHED_FORMS)
def _units(form: str) -> tuple[str, ...]:
    """The singulars of a word that can measure something, in both spellings of "metre"."""
    if form in FUNCTION_WORDS:
        return ()
    singulars = [
        lemma
        for lemma in wordnet.base_forms(form, "n") or [form]
        if any(
            wordnet.lexicographer_file(sense.synset) in _UNIT_FILES
            for sense in wordnet.senses(lemma, "n")
        )
    ]
    return (*singulars, *(re.sub("tre$", "ter", lemma) for lemma in singulars))


def find_units(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    counted = {next_word(forms, number.last) for number in numbers.values()}
    for at, form in enumerate(forms):
        following = form_at(forms, at + 1)
        if unit := _TWO_WORDS.get((form, following)):
            yield unit, at, at + 1, ConstantKind.UNIT
        elif unit := _SYMBOLS.get(form) or (_AFTER_NUMBERS.get(form) if at in counted else None):
            yield unit, at, at, ConstantKind.UNIT
        elif form in ("square", "cubic"):
            for unit in _units(following):
                yield f"{form}~{unit}", at, at + 1, ConstantKind.UNIT
        if at not in numbers:
            for unit in _units(form):
                # An uncounted singular, such as "May" or "head", is offered as a plain word.
                if unit != form or at in counted:
                    yield unit, at, at, ConstantKind.UNIT
