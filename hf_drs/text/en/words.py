"""Splits English text into the words that a parser points at."""

import re
import unicodedata

from hf_drs.text.en.word_classes import OTHER_ABBREVIATIONS, TITLES
from hf_drs.text.words import Word

# `\w` leaves out combining marks and the soft hyphen, which belong to their word.
_MARKS = "\xad" + "".join(
    char for char in map(chr, range(0x300, 0x2100)) if unicodedata.category(char)[0] == "M"
)
_INVISIBLE = r"\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\ud800-\udfff"
_APOSTROPHE = "['’‘´`]"
_CLITIC = rf"(?i:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|m|d|re|ve|ll))\b"
_WORD = re.compile(
    rf"""
    (?=\S) (?:
      (?!(?i:cannot)) [A-Za-z]++ (?=[ ,?!]|\Z)  # A short cut for most words.
    | (?<=[^\W_]|\.){_CLITIC} | (?i:n{_APOSTROPHE}t)\b
    | (?i:can(?=not\b))
    | (?:[A-Za-z]\.){{2,}}(?:[A-Za-z]\b)? | (?i:[ap]\.m\b) | Ph\.D\. | (?<=\bet\ )al\.
    | (?i:{"|".join(sorted(TITLES | OTHER_ABBREVIATIONS))})\.
    | [A-HJ-Z]\.(?=\ [A-Za-z]|,|{_APOSTROPHE}s\b)
    | (?: \d{{1,3}}(?:,\d{{3}}){{1,9}}(?!\d)(?:\.\d+)? | \d+(?:[.:/]\d+)* | (?<![\w.])\.\d+ )
      (?: (?i:st|nd|rd|th)\b | (?<=0){_APOSTROPHE}?s\b )?
    | [^\W\d_] (?: (?!{_CLITIC}) (?: [^\W_] | [{_MARKS}] | {_APOSTROPHE}(?=[^\W\d_]) ) )*
    | \.{{2,}} | -{{2,}}
    | [^\s{_INVISIBLE}]
    )
    """,
    re.VERBOSE,
)


def split_words(text: str) -> list[Word]:
    """Splits off punctuation, hyphens and clitics; keeps numbers and abbreviations whole.

    >>> [word.text for word in split_words("Mr. Li can't pay 3,000.50 by mid-May.")]
    ['Mr.', 'Li', 'ca', "n't", 'pay', '3,000.50', 'by', 'mid', '-', 'May', '.']
    """
    return [Word(match[0], *match.span()) for match in _WORD.finditer(text)]
