"""Writes out currencies, and the short forms of thousands and millions."""

from decimal import Decimal

from hf_drs.text.draft import Match, Rule
from hf_drs.text.en.context import (
    AMOUNT,
    START,
    is_plural,
    word_after,
)
from hf_drs.text.en.tidying.amounts import NUMBER_WORD, SCALE, SIGN, in_digits, value_of
from hf_drs.text.en.word_classes import FUNCTION_WORDS
from hf_drs.text.words import word_set

_POWERS = {
    "k": 3, "grand": 3, "lakh": 5, "lakhs": 5, "lac": 5, "m": 6, "mm": 6, "mn": 6, "mln": 6,
    "mil": 6, "crore": 7, "crores": 7, "cr": 7, "b": 9, "bn": 9, "bln": 9, "tn": 12, "trn": 12,
}  # fmt: skip
# Without a currency, these may be something else.
_DOUBTFUL_POWERS = word_set("k m mm b cr grand")
_POWER = f"(?ai:{'|'.join(_POWERS)})"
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
_SCREENS = word_set("tv tvs video videos screen screens display monitor resolution camera")
_RACES = word_set("run runs race races walk")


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
    return in_digits(value_of(match["amount"]).scaleb(_POWERS[power]))


def _shared_scale(match: Match) -> str:
    """The first number of "5 to 10 million"."""
    if value_of(match[0]) >= min(value_of(match["other"]), Decimal(1000)):
        return match[0]
    return match[0] + match["scale"]


MONEY_RULES = [
    Rule(r"[A-Z]\$", r"\b(?:US|U\.S\.|AU?|CA?|NZ|HK|S)\$", "$"),
    Rule(
        "[0-9](?:-| to | and | or )",
        rf"{START}{AMOUNT}(?=(?:-| to | and | or ){SIGN}?(?P<other>{AMOUNT})"
        rf"(?P<scale> {SCALE}|[kK]|bn|(?<={SIGN}[^$]{{1,20}})[mM])\b)",
        _shared_scale,
    ),
    # $2bn and 20k
    Rule(
        f"[0-9] ?{_POWER}\\b",
        rf"(?:(?<=(?P<money>{SIGN}|(?<!\w){_CURRENCY}\.?) ?"
        rf"(?:[0-9][0-9,.]{{0,20}}[a-z]{{0,2}}(?:-| to ))?)"
        rf"|{START})(?P<amount>{AMOUNT})"
        rf"(?P<space> )?(?P<power>{_POWER})\b(?!/[sh]\b)",
        _multiplied,
    ),
    # USD 30 and 30€
    Rule(
        _CURRENCY,
        rf"(?<!\w)({_CURRENCY})(?:(?<=Rs)\.)? ?({AMOUNT}(?:-{AMOUNT})?(?: {SCALE})?)\b",
        lambda match: f"{match[2]} {_CURRENCIES[match[1].upper()]}",
    ),
    Rule(
        f"[0-9] ?(?:{_CURRENCY}|{SIGN})",
        rf"(?<=[0-9]) ?({_CURRENCY}|{SIGN}(?! ?[0-9.]?[0-9]))(?!\w|/[A-Z])",
        lambda match: f" {_AFTER_AMOUNTS[match[1].upper()]}",
    ),
    # Contracts say a number twice: thirty (30) days.
    Rule(
        r"\(.?[0-9]",
        rf" \({SIGN}?{AMOUNT}%?\)"
        rf"(?<={NUMBER_WORD}(?: (?i:dollars|euros|pounds|percent))? \([^(]{{1,30}})",
        "",
    ),
]
