"""Writes amounts, dates and contractions in the forms that the models learnt from."""

import unicodedata
from decimal import Decimal

import regex

from hf_drs.text.draft import Draft, Replacement
from hf_drs.text.english import BARE_CONTRACTIONS
from hf_drs.text.times import MONTH_NAMES

_POWERS = {"k": 3, "m": 6, "mn": 6, "b": 9, "bn": 9, "tn": 12}
_CURRENCIES = {
    "₹": "rupees", "₽": "rubles", "₩": "won", "₺": "lira", "₪": "shekels", "₴": "hryvnia",
    "₦": "naira", "₱": "pesos", "₫": "dong", "฿": "baht", "₿": "bitcoins",
    "USD": "dollars", "EUR": "euros", "GBP": "pounds", "JPY": "yen", "INR": "rupees",
}  # fmt: skip
_CURRENCY = f"(?ai:{'|'.join(_CURRENCIES)})"
_AMOUNT = r"[0-9]{1,3}(?:,?[0-9]{3}){0,5}(?:\.[0-9]{1,9})?"
_NOT_IN_NUMBER = r"(?<![\w.,:/])"


def _in_full(match: regex.Match[str]) -> str:
    return f"{Decimal(match[1].replace(',', '')).scaleb(_POWERS[match[2].lower()]):,f}"


def _decimal(match: regex.Match[str]) -> str:
    return f"{int(match[1] or 0) + unicodedata.numeric(match[2]):.3f}".rstrip("0")


def _date(match: regex.Match[str]) -> str:
    return f"{MONTH_NAMES[int(match[2]) - 1].title()} {int(match[3])}, {match[1]}"


def _compiled(*rules: tuple[str, Replacement]) -> list[tuple[regex.Pattern[str], Replacement]]:
    return [(regex.compile(pattern), replacement) for pattern, replacement in rules]


_NUMBERS = _compiled(
    # 10 000, and the Indian 1,00,000
    (
        rf"{_NOT_IN_NUMBER}(?<![0-9] )[1-9][0-9]{{0,2}}"
        r"(?:(?: [0-9]{3}){1,5}|(?:,[0-9]{2}){1,6},[0-9]{3})(?! ?[0-9])",
        lambda match: f"{int(regex.sub('[ ,]', '', match[0])):,}",
    ),
    (rf"(?<=(?:[$€£¥]|{_CURRENCY}) ?)({_AMOUNT})((?ai:{'|'.join(_POWERS)}))\b", _in_full),
    (rf"{_NOT_IN_NUMBER}(?:([0-9]{{1,9}}) ?)?([¼-¾⅐-⅞])", _decimal),
    (
        rf"(?<!\w)({_CURRENCY}) ?({_AMOUNT}(?: (?:thousand|[mb]illion|trillion))?)\b",
        lambda match: f"{match[2]} {_CURRENCIES[match[1].upper()]}",
    ),
    (rf"(?<=[0-9]) ?({_CURRENCY})(?!\w)", lambda match: f" {_CURRENCIES[match[1].upper()]}"),
    (r"(?<![\w/-])([12][0-9]{3})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])(?![\w-])", _date),
)
# "Cant" and "wont" are words of their own where no verb can follow.
_CONTRACTION = regex.compile(
    rf"(?<![\w'-])(?!IM|[cw][ao]nt(?! \w)|wont to\b)(?ai:{'|'.join(BARE_CONTRACTIONS)})(?![\w'-])"
)
_WITHOUT_STOPS = str.maketrans(",.?!", "    ")
# As in: Ann "Red" Lee
_NICKNAME = regex.compile(
    r'(?<=\b\p{Lu}\p{Ll}{1,30} )"(?=\p{Lu}\w*+(?: \p{Lu}\w*+)?" \p{Lu}\p{Ll})'
    r'|(?<=\b\p{Lu}\p{Ll}{1,30} "\p{Lu}\w{0,30}(?: \p{Lu}\w{0,30})?)"(?= \p{Lu}\p{Ll})'
)


def _with_apostrophe(match: regex.Match[str]) -> str:
    cut = BARE_CONTRACTIONS[match[0].lower()]
    return f"{match[0][:cut]}'{match[0][cut:]}"


def lacks_apostrophe(text: str) -> bool:
    """A quick test, for text with no other marks than commas and stops."""
    return not BARE_CONTRACTIONS.keys().isdisjoint(text.lower().translate(_WITHOUT_STOPS).split())


def spell_out(draft: Draft) -> None:
    for pattern, replacement in _NUMBERS:
        draft.rewrite(pattern, replacement)
    draft.rewrite(_CONTRACTION, _with_apostrophe)
    draft.rewrite(_NICKNAME, "")
