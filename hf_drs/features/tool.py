"""What the makers of features have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hf_drs.text import Word

Columns = dict[str, list[str]]
"""One text's `words`, and under each feature's name a label for each of them."""


class Text(NamedTuple):
    text: str
    words: Sequence[Word]


class Tool(Protocol):
    """Makes one feature, or several at once."""

    def identity(self, cached: Sequence[str]) -> str | None:
        """A folder's name that changes when the labels may, or None if they are not to be cached.

        `cached` has the identities in the cache, for a tool that is not installed.
        """

    def label(self, texts: Sequence[Text]) -> list[Columns]:
        """Each text's labels, by feature. Every text has at least one word."""
