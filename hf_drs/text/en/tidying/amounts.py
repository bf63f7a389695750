"""Rewrites numbers, ranges and comparisons in the forms that the models learnt from."""

import re
import unicodedata
from decimal import Decimal

from hf_drs.text.concepts import ConceptKind
from hf_drs.text.draft import Match, Rule, spaced
from hf_drs.text.en.context import (
    AMOUNT,
    CURRENCY_SIGNS,
    END,
    START,
    is_plural,
    word_after,
    word_before,
)
from hf_drs.text.en.lemmas import known_lemmas
from hf_drs.text.en.numbers import CARDINALS, LONGEST_DIGITS, SCALES, plain, spelt_value
from hf_drs.text.en.word_classes import FUNCTION_WORDS
from hf_drs.text.words import word_set

SCALE = f"(?:{'|'.join(SCALES)})"
NUMBER_WORD = f"(?ai:{'|'.join([*CARDINALS, *SCALES])})\\b"
_SPELT = rf"\b{NUMBER_WORD}(?:[ -]{NUMBER_WORD}){{0,4}}"
SIGN = f"[{CURRENCY_SIGNS}]"
_COMPARISONS = {
    "<": "less than", ">": "more than", "<=": "at most", "≤": "at most", "⩽": "at most",
    ">=": "at least", "≥": "at least", "⩾": "at least", "~": "about", "∼": "about", "≈": "about",
    "±": "plus or minus", "+/-": "plus or minus", "=": "",
}  # fmt: skip
_PARTS = {"half": "0.5", "quarter": "0.25", "three quarters": "0.75"}
_LISTED = word_set("pages chapters sections lines items figures tables steps numbers rooms")
_RANGE_OPENERS = word_set("from between aged ages age about around pages pp sections chapters")
_RESULTS = word_set(
    "won lost win wins lose loses loss defeat victory lead led draw score voted vote"
)
_COUNT_OPENERS = word_set(
    "about some over than nearly almost approximately roughly least most only exactly just with "
    "has have had are were"
)


def in_digits(value: Decimal) -> str:
    """With commas, but for a number so long that it needs a stand-in."""
    return plain(value) if value >= 10**LONGEST_DIGITS else f"{value.normalize():,f}"


def value_of(written: str) -> Decimal:
    return Decimal(written.replace(",", "")) if written[0].isdigit() else spelt_value(written)


def _regrouped(match: Match) -> str:
    return f"{int(re.sub('[^0-9]', '', match[0])):,}"


def _continental(match: Match) -> str:
    return match[0].translate(str.maketrans(".,", ",."))


def _decimal_comma(match: Match) -> str:
    return match[0] if word_before(match) in _LISTED else _continental(match)


def _scientific(match: Match) -> str:
    return in_digits(value_of(match[1] or "1").scaleb(int(match[2])))


def _power(match: Match) -> str:
    return in_digits(Decimal(int(match[1]) ** int(match[2])))


def _with_fraction(whole: str | None, part: float) -> str:
    return f"{int(whole or 0) + part:.3f}".rstrip("0")


def _slashed(match: Match) -> str:
    whole, above, below = match.groups()
    return _with_fraction(whole, int(above) / int(below)) if int(above) < int(below) else match[0]


def _part_of_scale(match: Match) -> str:
    return in_digits(Decimal(_PARTS[match[1].lower().replace("-", " ")]) * SCALES[match[2]])


def _and_a_half(match: Match) -> str:
    return in_digits((value_of(match[1] or "1") + Decimal("0.5")) * SCALES[match[2]])


def _range(match: Match) -> str:
    """The dash between two numbers, unless they are a score or a telephone number."""
    low, high = value_of(match["low"]), value_of(match["high"])
    before, after = (match["before"] or "").lower(), (match["after"] or "").lower()
    is_telephone = (len(match["low"]), len(match["high"])) == (3, 4) and low % 50
    is_counted = after and after not in FUNCTION_WORDS
    are_years = len(match["low"]) == len(match["high"]) == 4
    is_range = before in _RANGE_OPENERS or is_counted or match["sign"] or are_years
    if low >= high or is_telephone or not is_range or _RESULTS & {before, after}:
        return match[0]
    return " and " if before == "between" else " to "


def _compared(match: Match) -> str:
    words = _COMPARISONS[match["sign"]]
    if match["variable"] and "plus" not in words:
        words = f"is {words}".strip()
    return spaced(match, words) if words else match[0]


def _count(match: Match) -> str:
    """A comma keeps "about 1990 people" from being a year."""
    before = word_before(match)
    follows_verb = any(one.kind == ConceptKind.PAST for one in known_lemmas(before))
    is_count = before in _COUNT_OPENERS or follows_verb or not match.start()
    return _regrouped(match) if is_count and is_plural(word_after(match)) else match[0]


def _negative(match: Match) -> str:
    return f"-{plain(value_of(match[1]))}"


NUMBER_RULES = [
    # 10 000, the Swiss 10'000 and the Indian 1,00,000
    Rule(
        "[0-9][ ,'][0-9]",
        rf"{START}(?<![0-9] )[1-9][0-9]{{0,2}}"
        r"(?:(?:[ '][0-9]{3}){1,5}|(?:,[0-9]{2}){1,6},[0-9]{3})(?! ?[0-9])",
        _regrouped,
    ),
    # 1.234,56
    Rule(
        r"\.[0-9]{3}[.,]",
        rf"{START}[1-9][0-9]{{0,2}}(?:(?:\.[0-9]{{3}}){{1,5}},[0-9]{{1,2}}"
        rf"|(?:\.[0-9]{{3}}){{2}}){END}",
        _continental,
    ),
    # 4,50, but not "1,2 and 3"
    Rule(
        "[0-9],[0-9]",
        rf"{START}(?:0,[0-9]{{1,9}}|[0-9]{{1,9}},[0-9]{{1,2}}){END}(?! (?:and|or) [0-9]++{END})",
        _decimal_comma,
    ),
    # 3 × 10^8, 3e8 and 2^10
    Rule(
        r"10(?:\^|\*\*)",
        rf"{START}(?:({AMOUNT}) ?[x×*·⋅] ?)?10(?:\^|\*\*)"
        rf"[({{]?([-+]?[0-9]{{1,2}}){END}(?:(?<=[({{].{{1,3}})[)}}])?",
        _scientific,
    ),
    Rule("[0-9][eE]", rf"{START}({AMOUNT})[eE]([-+]?[0-9]{{1,2}}){END}\b", _scientific),
    Rule(r"\^", rf"{START}([0-9]{{1,2}})\^([0-9]|1[0-3]|(?<=\b2\^)[1-6][0-9]){END}", _power),
    # 1½ and 3 1/2
    Rule(
        "[¼-¾⅐-⅞]",
        rf"{START}(?:([0-9]{{1,9}}) ?)?([¼-¾⅐-⅞])",
        lambda match: _with_fraction(match[1], unicodedata.numeric(match[2])),
    ),
    Rule(
        "[0-9]/",
        rf"{START}(?:([0-9]{{1,3}})(?:[ -]| and ))?([1-9][0-9]?)"
        rf"/([2348]|16|(?(1)(?:[56]|10|32)|(?!))){END}(?:(?:th|rd)?s?\b)?",
        _slashed,
    ),
    # Half a million, and a million and a half
    Rule(
        "(?i)half|quarter",
        rf"\b(?:[Aa] )?((?ai:half|(?:three[ -])quarters|quarter))(?: of)?[ -]a[ -]({SCALE})\b",
        _part_of_scale,
    ),
    Rule(
        "and a half", rf"(?:\b[Aa]|({_SPELT}|{START}{AMOUNT})) ({SCALE}) and a half\b", _and_a_half
    ),
]
RANGE_RULES = [
    # 5-10 mg
    Rule(
        "[0-9%nd] ?- ?.?[0-9]",
        rf" ?- ?(?<=(?:\b(?P<before>[A-Za-z]{{1,12}})\.? )?(?<![\w.,:/-])(?P<sign>{SIGN})?"
        rf"(?P<low>[0-9][0-9,.]{{0,20}})(?:%| {SCALE})?(?:-| - ))"
        rf"(?={SIGN}?(?P<high>{AMOUNT}){END}(?!-[0-9])(?: ?(?P<after>[A-Za-zμ%°]++))?)",
        _range,
    ),
    # < 5, p=0.05 and 50+
    Rule(
        "[<>≤≥⩽⩾~∼≈±=]|\\+/-",
        r"(?<![-=<>])(?<=(?P<variable>(?<![\w'&?])(?:[A-HJ-Zb-hj-z]|pH) ?)?)"
        r"(?P<sign>[<>]=?|[≤≥⩽⩾~∼≈±=]|\+/-)"
        rf"(?<!\w~)(?= ?-?{SIGN}?\.?[0-9])(?!(?<=<)3$|(?<=\b[Ii] <)3 )",
        _compared,
    ),
    Rule(
        r"[0-9]\+",
        rf"{START}(?<![-+])({SIGN}?{AMOUNT})\+(?! ?[0-9+])(?!\w)",
        lambda match: f"{'at' if match.start() else 'At'} least {match[1]}",
    ),
    # 3x4 and 3x
    Rule("[0-9] ?[x×]", r"(?<=[1-9][0-9]{0,8}) ?[x×] ?(?=[0-9])", " by "),
    Rule("[0-9][x×]", rf"[x×](?<={START}[0-9.]{{1,9}}.)(?!\w)", " times"),
    Rule("[12][0-9]{3} ", rf"{START}(?:1[0-9]{{3}}|20[0-9]{{2}}|2100)(?= [a-z])", _count),
    Rule(
        "(?i)minus|negative",
        rf"(?<!(?:[0-9%]|{NUMBER_WORD}|plus or) )\b(?i:minus|negative)"
        rf" ({AMOUNT}{END}|{_SPELT}(?! point))",
        _negative,
    ),
    Rule(
        "below zero",
        rf"({START}{AMOUNT}|{_SPELT})( degrees?)? below zero\b",
        lambda match: _negative(match) + (match[2] or ""),
    ),
]
