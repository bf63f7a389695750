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

_POWERS = {
    "k": 3, "grand": 3, "lakh": 5, "lakhs": 5, "lac": 5, "m": 6, "mm": 6, "mn": 6, "mln": 6,
    "mil": 6, "crore": 7, "crores": 7, "cr": 7, "b": 9, "bn": 9, "bln": 9, "tn": 12, "trn": 12,
}  # fmt: skip
# Without a currency, these may be something else.
_DOUBTFUL_POWERS = word_set("k m mm b cr grand")
_POWER = f"(?ai:{'|'.join(_POWERS)})"
_SCALE = f"(?:{'|'.join(SCALES)})"
_NUMBER_WORD = f"(?ai:{'|'.join([*CARDINALS, *SCALES])})\\b"
_SPELT = rf"\b{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD}){{0,4}}"
_SIGN = f"[{CURRENCY_SIGNS}]"
_CURRENCIES = {
    "₹": "rupees", "₽": "rubles", "₩": "won", "₺": "lira", "₪": "shekels", "₴": "hryvnia",
    "₦": "naira", "₱": "pesos", "₫": "dong", "฿": "baht", "₿": "bitcoins", "BTC": "bitcoins",
    "USD": "dollars", "EUR": "euros", "GBP": "pounds", "JPY": "yen", "INR": "rupees",
    "AUD": "dollars", "CAD": "dollars", "NZD": "dollars", "HKD": "dollars", "SGD": "dollars",
    "CHF": "francs", "CNY": "yuan", "RMB": "yuan", "SEK": "kronor", "NOK": "kroner",
    "DKK": "kroner", "PLN": "zlotys", "MXN": "pesos", "ZAR": "rand", "KRW": "won", "RS": "rupees",
}  # fmt: skip
_CURRENCY = f"(?ai:{'|'.join(_CURRENCIES)})"
_AFTER_AMOUNTS = _CURRENCIES | {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}
_COMPARISONS = {
    "<": "less than", ">": "more than", "<=": "at most", "≤": "at most", "⩽": "at most",
    ">=": "at least", "≥": "at least", "⩾": "at least", "~": "about", "∼": "about", "≈": "about",
    "±": "plus or minus", "+/-": "plus or minus", "=": "",
}  # fmt: skip
_PARTS = {"half": "0.5", "quarter": "0.25", "three quarters": "0.75"}
_SCREENS = word_set("tv tvs video videos screen screens display monitor resolution camera")
_RACES = word_set("run runs race races walk")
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


def _value(written: str) -> Decimal:
    return Decimal(written.replace(",", "")) if written[0].isdigit() else spelt_value(written)


def _regrouped(match: Match) -> str:
    return f"{int(re.sub('[^0-9]', '', match[0])):,}"


def _continental(match: Match) -> str:
    return match[0].translate(str.maketrans(".,", ",."))


def _decimal_comma(match: Match) -> str:
    return match[0] if word_before(match) in _LISTED else _continental(match)


def _scientific(match: Match) -> str:
    return in_digits(_value(match[1] or "1").scaleb(int(match[2])))


def _power(match: Match) -> str:
    return in_digits(Decimal(int(match[1]) ** int(match[2])))


def _multiplied(match: Match) -> str:
    power, following = match["power"].lower(), word_after(match)
    if not match["money"] and power in _DOUBTFUL_POWERS:
        if power == "grand":
            is_meant = not following or following in FUNCTION_WORDS
        elif match["space"]:
            is_meant = False
        elif power == "k":
            if following in _RACES:
                return f"{match['amount']} km"
            is_meant = following not in _SCREENS and match["amount"] != "401"
        else:
            is_meant = match["power"] in "mMB" and is_plural(following) and following != "makes"
        if not is_meant:
            return match[0]
    return in_digits(_value(match["amount"]).scaleb(_POWERS[power]))


def _shared_scale(match: Match) -> str:
    """The first number of "5 to 10 million"."""
    if _value(match[0]) >= min(_value(match["other"]), 1000):
        return match[0]
    return match[0] + match["scale"]


def _with_fraction(whole: str | None, part: float) -> str:
    return f"{int(whole or 0) + part:.3f}".rstrip("0")


def _slashed(match: Match) -> str:
    whole, above, below = match.groups()
    return _with_fraction(whole, int(above) / int(below)) if int(above) < int(below) else match[0]


def _part_of_scale(match: Match) -> str:
    return in_digits(Decimal(_PARTS[match[1].lower().replace("-", " ")]) * SCALES[match[2]])


def _and_a_half(match: Match) -> str:
    return in_digits((_value(match[1] or "1") + Decimal("0.5")) * SCALES[match[2]])


def _range(match: Match) -> str:
    """The dash between two numbers, unless they are a score or a telephone number."""
    low, high = _value(match["low"]), _value(match["high"])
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
    return f"-{plain(_value(match[1]))}"


NUMBER_RULES = [
    # 10 000, the Swiss 10'000 and the Indian 1,00,000
    Rule(
        "[0-9][ ,'][0-9]",
        rf"{START}(?<![0-9] )[1-9][0-9]{{0,2}}"
        r"(?:(?:[ '][0-9]{3}){1,5}|(?:,[0-9]{2}){1,6},[0-9]{3})(?! ?[0-9])",
        _regrouped,
    ),
    Rule(
        r"\.[0-9]{3}[.,]",
        rf"{START}[1-9][0-9]{{0,2}}(?:(?:\.[0-9]{{3}}){{1,5}},[0-9]{{1,2}}"
        rf"|(?:\.[0-9]{{3}}){{2}}){END}",
        _continental,
    ),
    Rule(
        "[0-9],[0-9]",
        rf"{START}(?:0,[0-9]{{1,9}}|[0-9]{{1,9}},[0-9]{{1,2}}){END}(?! (?:and|or) [0-9]++{END})",
        _decimal_comma,
    ),
    Rule(
        r"10(?:\^|\*\*)",
        rf"{START}(?:({AMOUNT}) ?[x×*·⋅] ?)?10(?:\^|\*\*)"
        rf"[({{]?([-+]?[0-9]{{1,2}}){END}(?:(?<=[({{].{{1,3}})[)}}])?",
        _scientific,
    ),
    Rule("[0-9][eE]", rf"{START}({AMOUNT})[eE]([-+]?[0-9]{{1,2}}){END}\b", _scientific),
    Rule(r"\^", rf"{START}([0-9]{{1,2}})\^([0-9]|1[0-3]|(?<=\b2\^)[1-6][0-9]){END}", _power),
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
    Rule(
        "(?i)half|quarter",
        rf"\b(?:[Aa] )?((?ai:half|(?:three[ -])quarters|quarter))(?: of)?[ -]a[ -]({_SCALE})\b",
        _part_of_scale,
    ),
    Rule(
        "and a half", rf"(?:\b[Aa]|({_SPELT}|{START}{AMOUNT})) ({_SCALE}) and a half\b", _and_a_half
    ),
]
MONEY_RULES = [
    Rule(r"[A-Z]\$", r"\b(?:US|U\.S\.|AU?|CA?|NZ|HK|S)\$", "$"),
    Rule(
        "[0-9](?:-| to | and | or )",
        rf"{START}{AMOUNT}(?=(?:-| to | and | or ){_SIGN}?(?P<other>{AMOUNT})"
        rf"(?P<scale> {_SCALE}|[kK]|bn|(?<={_SIGN}[^$]{{1,20}})[mM])\b)",
        _shared_scale,
    ),
    Rule(
        f"[0-9] ?{_POWER}\\b",
        rf"(?:(?<=(?P<money>{_SIGN}|(?<!\w){_CURRENCY}\.?) ?"
        rf"(?:[0-9][0-9,.]{{0,20}}[a-z]{{0,2}}(?:-| to ))?)"
        rf"|{START})(?P<amount>{AMOUNT})"
        rf"(?P<space> )?(?P<power>{_POWER})\b(?!/[sh]\b)",
        _multiplied,
    ),
    Rule(
        _CURRENCY,
        rf"(?<!\w)({_CURRENCY})(?:(?<=Rs)\.)? ?({AMOUNT}(?:-{AMOUNT})?(?: {_SCALE})?)\b",
        lambda match: f"{match[2]} {_CURRENCIES[match[1].upper()]}",
    ),
    Rule(
        f"[0-9] ?(?:{_CURRENCY}|{_SIGN})",
        rf"(?<=[0-9]) ?({_CURRENCY}|{_SIGN}(?! ?[0-9.]?[0-9]))(?!\w|/[A-Z])",
        lambda match: f" {_AFTER_AMOUNTS[match[1].upper()]}",
    ),
    # Contracts say a number twice: thirty (30) days.
    Rule(
        r"\(.?[0-9]",
        rf" \({_SIGN}?{AMOUNT}%?\)"
        rf"(?<={_NUMBER_WORD}(?: (?i:dollars|euros|pounds|percent))? \([^(]{{1,30}})",
        "",
    ),
]
RANGE_RULES = [
    Rule(
        "[0-9%nd] ?- ?.?[0-9]",
        rf" ?- ?(?<=(?:\b(?P<before>[A-Za-z]{{1,12}})\.? )?(?<![\w.,:/-])(?P<sign>{_SIGN})?"
        rf"(?P<low>[0-9][0-9,.]{{0,20}})(?:%| {_SCALE})?(?:-| - ))"
        rf"(?={_SIGN}?(?P<high>{AMOUNT}){END}(?!-[0-9])(?: ?(?P<after>[A-Za-zμ%°]++))?)",
        _range,
    ),
    Rule(
        "[<>≤≥⩽⩾~∼≈±=]|\\+/-",
        r"(?<![-=<>])(?<=(?P<variable>(?<![\w'&?])(?:[A-HJ-Zb-hj-z]|pH) ?)?)"
        r"(?P<sign>[<>]=?|[≤≥⩽⩾~∼≈±=]|\+/-)"
        rf"(?<!\w~)(?= ?-?{_SIGN}?\.?[0-9])(?!(?<=<)3$|(?<=\b[Ii] <)3 )",
        _compared,
    ),
    Rule(
        r"[0-9]\+",
        rf"{START}(?<![-+])({_SIGN}?{AMOUNT})\+(?! ?[0-9+])(?!\w)",
        lambda match: f"{'at' if match.start() else 'At'} least {match[1]}",
    ),
    Rule("[0-9] ?[x×]", r"(?<=[1-9][0-9]{0,8}) ?[x×] ?(?=[0-9])", " by "),
    Rule("[0-9][x×]", rf"[x×](?<={START}[0-9.]{{1,9}}.)(?!\w)", " times"),
    Rule("[12][0-9]{3} ", rf"{START}(?:1[0-9]{{3}}|20[0-9]{{2}}|2100)(?= [a-z])", _count),
    Rule(
        "(?i)minus|negative",
        rf"(?<!(?:[0-9%]|{_NUMBER_WORD}|plus or) )\b(?i:minus|negative)"
        rf" ({AMOUNT}{END}|{_SPELT}(?! point))",
        _negative,
    ),
    Rule(
        "below zero",
        rf"({START}{AMOUNT}|{_SPELT})( degrees?)? below zero\b",
        lambda match: _negative(match) + (match[2] or ""),
    ),
]
