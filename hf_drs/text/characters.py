"""Reads a text as a screen shows it, in the characters that the models learnt from."""

import unicodedata
from collections.abc import Callable

import regex

from hf_drs.text.draft import Draft
from hf_drs.text.markup import drop_markup
from hf_drs.text.words import PLAIN_PUNCTUATION

_HIDDEN_BREAK = regex.compile(r"\u200b(?<=\b(\p{L}{2,24})\u200b)(?=(\p{L}{2,24})\b)")
_UNSEEN = regex.compile(
    r"""
      (?: \x1b\[ | \x9b ) [0-?]*+ [ -/]*+ [@-~]     # Colours and cursor movements.
    | \x1b\] [^\x07\x1b]*+ (?: \x07 | \x1b\\ )      # Titles and links.
    | \x1b [(-/]? [0-~]
    | (?! \s | [\x1c-\x1f] ) [\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}\ufffc\ufffd]
    | (?<= \p{M}{8} ) \p{M}++                       # Normalising a pile of marks is quadratic.
    """,
    regex.VERBOSE,
)
# Raised digits after a word point to a footnote, but in km² they are a power.
_DECORATION = regex.compile(
    r"[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\u20e3•--°℃℉№‼⁉]++|(?<=\p{L}{3}|[.,]|[0-9]{4})[¹²³⁰⁴-⁹]++",
    regex.VERSION1,
)
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{Nd}]")
_RAISED = regex.compile("(?<=[0-9])[⁺⁻]?[¹²³⁰⁴-⁹]++|[₀-₉]")
# Normalising would make 1½ into 11/2, and 10² into 102.
_NOT_PLAIN = regex.compile(r"(?P<degree>[º˚](?=[CF]\b))|[\p{L}\p{Nd}]\p{M}++|[^\x00-\x7f\p{No}]")


def _plain(match: regex.Match[str]) -> str:
    if match["degree"]:
        return "°"
    if match[0].isdecimal():
        return str(int(match[0]))
    return unicodedata.normalize("NFKC", match[0].translate(PLAIN_PUNCTUATION))


def _on_the_line(match: regex.Match[str]) -> str:
    digits = unicodedata.normalize("NFKC", match[0])
    return digits if match[0] >= "₀" else f"^{digits}"


def mend_characters(draft: Draft, is_word: Callable[[str], bool]) -> None:
    """Drop what cannot be seen, markup and emoji; make quotes, digits, spaces and accents plain."""

    def space_between_words(match: regex.Match[str]) -> str:
        # A zero-width space may part two words, or lie inside one.
        left, right = match[1].lower(), match[2].lower()
        return " " if is_word(left) and is_word(right) and not is_word(left + right) else ""

    draft.rewrite(_HIDDEN_BREAK, space_between_words)
    draft.rewrite(_UNSEEN, "")
    drop_markup(draft)
    if draft.text.isascii():
        return
    # An entity may have stood for something unseen.
    draft.rewrite(_UNSEEN, "")
    if _ALPHANUMERIC.search(draft.text):
        draft.rewrite(_DECORATION, " ")
    draft.rewrite(_RAISED, _on_the_line)
    draft.rewrite(_NOT_PLAIN, _plain)
