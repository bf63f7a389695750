"""Reads numbers in digits and in words."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from hf_drs.text.constants import Certain, ConstantKind, Found
from hf_drs.text.en.context import is_plural
from hf_drs.text.en.word_classes import FUNCTION_WORDS
from hf_drs.text.words import CACHED_FORMS, form_at

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
}
_MULTIPLIERS = SCALES | {"dozen": 12} | {f"{word}th": value for word, value in SCALES.items()}
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | TENS
_ORDINALS = (
    {word: value for value, word in enumerate(_SMALL_ORDINALS.split())}
    | {f"{word[:-1]}ieth": value for word, value in TENS.items()}
    | {f"{word}th": value for word, value in SCALES.items()}
)
_WORDS = CARDINALS | _ORDINALS | _MULTIPLIERS
_DENOMINATORS = {"half": 2, "quarter": 4} | {
    word: value for word, value in _ORDINALS.items() if value > 2
}
_IMPLIED = {
    "once": "1", "single": "1", "twice": "2", "double": "2", "both": "2", "couple": "2",
    "pair": "2", "thrice": "3", "triple": "3", "half": "0.5", "quarter": "0.25", "nil": "0",
}  # fmt: skip
LONGEST_DIGITS = 18
_DIGITS = re.compile(
    rf"([0-9]{{1,{LONGEST_DIGITS}}}(?:\.[0-9]{{1,120}})?|\.[0-9]{{1,120}})(st|nd|rd|th)?"
)
_LONGEST_NUMBER = 24  # words
_TIME = re.compile(r"[0-9]{1,2}\.[0-5][0-9]")
_HALF = Decimal("0.5")


class Number(NamedTuple):
    value: Decimal
    last: int
    is_ordinal: bool = False

    def within(self, lowest: int, highest: int) -> bool:
        """Whether this is a whole number in that range."""
        return lowest <= self.value <= highest and self.value == int(self.value)


# The longest number that starts at each word where one does.
Numbers = dict[int, Number]


def next_word(forms: Sequence[str], index: int) -> int:
    """The index of the word after `index`, passing over a hyphen."""
    return index + 2 if form_at(forms, index + 1) == "-" else index + 1


@lru_cache(CACHED_FORMS)
def _single(form: str) -> tuple[Decimal, bool] | None:
    """One word's value, and whether it is an ordinal."""
    if form in _WORDS:
        return Decimal(_WORDS[form]), form in _ORDINALS
    digits = _DIGITS.fullmatch(form.replace(",", ""))
    return (Decimal(digits[1]), bool(digits[2])) if digits else None


def _after(forms: Sequence[str], index: int, *expected: str) -> int | None:
    """The index of the last of the `expected` words, if they follow `index`."""
    for word in expected:
        index = next_word(forms, index)
        if form_at(forms, index) != word:
            return None
    return index


def _decimals(forms: Sequence[str], point: int) -> tuple[Decimal, int]:
    """The value of the digits spelt out after "point", and the index of the last."""
    digits, last = "", point
    while (digit := CARDINALS.get(form_at(forms, next_word(forms, last)), 10)) < 10:
        digits, last = digits + str(digit), next_word(forms, last)
        if last - point >= _LONGEST_NUMBER:
            break
    return Decimal(f"0.{digits}"), last


def _room(value: Decimal, form: str) -> int:
    """What a word must be below to add to the word before: "twenty" takes "nine" but not "ten"."""
    return 10 if form in TENS else int(value) if form in SCALES else 0


def _longest(forms: Sequence[str], first: int, value: Decimal, is_ordinal: bool) -> Number:
    # "Two million three hundred" has two million closed, and three hundred open to a multiplier.
    closed, last, room = Decimal(0), first, _room(value, forms[first])
    while not is_ordinal and last - first < _LONGEST_NUMBER:
        at = next_word(forms, last)
        form = form_at(forms, at)
        if half := _after(forms, last, "and", "a", "half"):
            value, last, room = value + _HALF * _MULTIPLIERS.get(forms[last], 1), half, 0
            continue
        if form == "point" and (decimals := _decimals(forms, at))[1] > at:
            value, last, room = value + decimals[0], decimals[1], 0
            continue
        if form == "and" and room >= 100:
            at = next_word(forms, at)
            form = form_at(forms, at)
            # As in "between two hundred and three hundred".
            if form in _MULTIPLIERS or form_at(forms, at + 1) == forms[last]:
                break
        if form in _MULTIPLIERS:
            if value >= max(_MULTIPLIERS[form], 100):
                break
            value *= _MULTIPLIERS[form]
        elif 0 < _WORDS.get(form, 0) < room:
            if room >= 1000:
                closed, value = closed + value, Decimal(0)
            value += _WORDS[form]
        else:
            break
        last, room, is_ordinal = at, _room(Decimal(_WORDS[form]), form), form in _ORDINALS
    return Number(closed + value, last, is_ordinal)


def read_numbers(forms: Sequence[str]) -> Numbers:
    """The longest number that starts at each word."""
    return {
        first: _longest(forms, first, *single)
        for first, form in enumerate(forms)
        if (single := _single(form))
    }


def plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def spelt_value(words: str) -> Decimal:
    """The value of the first number among the words."""
    return next(iter(read_numbers(re.split("[ -]", words.lower())).values())).value


def _fraction(numerator: int, denominator: int, first: int, last: int) -> Iterator[Found]:
    yield f"{numerator}/{denominator}", first, last, ConstantKind.FRACTION
    # 120/80 and 24/7 are no fractions.
    if numerator < denominator:
        yield plain(Decimal(f"{numerator / denominator:.3f}")), first, last, ConstantKind.FRACTION


def _other_amounts(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """Amounts that do not begin with a number: "twice", "half a dozen", "a third", "3/4"."""
    for first, form in enumerate(forms):
        if first > 2 and _after(forms, first - 3, "and", "a", "half"):
            continue
        if form in _IMPLIED:
            yield _IMPLIED[form], first, first, ConstantKind.NUMBER
            whole = numbers.get(next_word(forms, _after(forms, first, "a") or first))
            if form == "half" and whole:
                half = plain(whole.value * _HALF), first, whole.last, ConstantKind.NUMBER
                yield Certain(*half) if forms[whole.last] in _MULTIPLIERS else half
        elif form in ("a", "an") and _after(forms, first + 1, "and", "a", "half"):
            if first + 1 not in numbers:
                yield "1.5", first, first, ConstantKind.NUMBER
        elif form in _DENOMINATORS and form_at(forms, first - 1) == "a":
            yield from _fraction(1, _DENOMINATORS[form], first, first)
        elif "/" in form and (parts := re.fullmatch("([0-9]{1,4})/([1-9][0-9]{0,3})", form)):
            yield from _fraction(int(parts[1]), int(parts[2]), first, first)
        elif ":" in form and re.fullmatch("[0-9]{1,2}:[0-9]", form):
            yield form.replace(":", "-"), first, first, ConstantKind.SCORE


def _built_on(forms: Sequence[str], numbers: Numbers, first: int) -> Iterator[Found]:
    """What a cardinal makes with its neighbours: "minus two", "two thirds", "two to one"."""
    number = numbers[first]
    value, following = plain(number.value), form_at(forms, number.last + 1)
    sign, earlier = form_at(forms, first - 1), form_at(forms, first - 2)
    is_hyphen = sign == "-" and earlier.isalnum() and earlier not in FUNCTION_WORDS
    if sign in ("minus", "-") and first - 2 not in numbers and earlier != "or" and not is_hyphen:
        yield f"-{value}", first - 1, number.last, ConstantKind.NUMBER_PART
    at = next_word(forms, number.last)
    denominator = _DENOMINATORS.get(form_at(forms, at).removesuffix("s"))
    if denominator and number.within(1, denominator - 1):
        yield from _fraction(int(number.value), denominator, first, at)
    if _after(forms, number.last + 1, "and", "a", "half"):
        yield plain(number.value + _HALF), first, number.last, ConstantKind.NUMBER
    other = numbers.get(number.last + 2)
    if following == "all":
        yield f"{value}-{value}", first, number.last + 1, ConstantKind.SCORE
    elif not other or following not in ("-", "to", "or", "and"):
        return
    elif (scale := SCALES.get(forms[other.last])) and number.value * scale < other.value:
        # As in "two or three hundred".
        yield plain(number.value * scale), first, number.last, ConstantKind.NUMBER
    elif (
        following in ("-", "to")
        and number.within(0, 999)
        and not (form_at(forms, first - 1) == "from" or is_plural(form_at(forms, other.last + 1)))
    ):
        yield f"{value}-{plain(other.value)}", first, other.last, ConstantKind.SCORE


def find_numbers(forms: Sequence[str], numbers: Numbers) -> Iterator[Found]:
    """Cardinals, ordinals, fractions and scores."""
    covered = -1
    for first, number in numbers.items():
        if first > covered:
            kind = ConstantKind.ORDINAL if number.is_ordinal else ConstantKind.NUMBER
            whole = plain(number.value), first, number.last, kind
            is_compound = number.last > first or "," in forms[first] or "." in forms[first]
            # The longest reading can be wrong, as in "twenty five-cent coins" or "a 3.30 train".
            is_doubtful = form_at(forms, number.last + 1) == "-" or _TIME.fullmatch(forms[first])
            yield (
                Certain(*whole) if is_compound and not (is_doubtful or number.is_ordinal) else whole
            )
            if not number.is_ordinal:
                yield from _built_on(forms, numbers, first)
            covered = number.last
        if single := _single(forms[first]):
            yield plain(single[0]), first, first, ConstantKind.NUMBER_PART
    yield from _other_amounts(forms, numbers)
