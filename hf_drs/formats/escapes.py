"""Keeps a user's text from acting on the terminal that shows it."""

import re

# Control characters, those that reorder or break lines, and those that XML or UTF-8 forbids.
_UNSAFE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_WHITE_SPACE = re.compile("[\t\n\r]")


def visible(text: str) -> str:
    r"""The text on one line, with escapes for the characters that would act and not show.

    >>> print(visible("red\t\x1b[31m"))
    red \x1b[31m
    """
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _WHITE_SPACE.sub(" ", text))
