"""A word of a text, its normal form, and how it stands to its neighbours."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# How many word forms each cache of this package remembers.
CACHED_FORMS = 1 << 16


class Word(NamedTuple):
    """A word and where it stands: `text` is the source's `[start:end]`."""

    text: str
    start: int
    end: int


PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("’‘´`ʼ′", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | {"\xad": "", "⁄": "/"}
)


@lru_cache(CACHED_FORMS)
def normal_form(text: str) -> str:
    """The word in lower case, with plain quotes and hyphens, and without white space."""
    plain = unicodedata.normalize("NFKC", text.translate(PLAIN_PUNCTUATION))
    return "".join(plain.lower().replace("⁄", "/").split())


def touches_previous(words: Sequence[Word], index: int) -> bool:
    """Whether there is a word at `index`, with no space between it and the one before."""
    return 0 < index < len(words) and words[index - 1].end == words[index].start


def continues_word(words: Sequence[Word], index: int) -> bool:
    """Whether the word at `index` and the one before are written as one."""
    return touches_previous(words, index) and (words[index - 1].text + words[index].text).isalpha()


def is_inner_hyphen(words: Sequence[Word], index: int) -> bool:
    """Whether the word at `index` is a hyphen that joins its neighbours."""
    return (
        touches_previous(words, index + 1)
        and touches_previous(words, index)
        and normal_form(words[index].text) == "-"
    )


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def form_at(forms: Sequence[str], index: int) -> str:
    return forms[index] if 0 <= index < len(forms) else ""
