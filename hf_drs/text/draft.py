"""A text that is being rewritten, and that remembers where each character came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import regex

Match = regex.Match[str]
Replacement = str | Callable[[Match], str]
# Where a piece starts and ends, and what takes its place.
Edit = tuple[int, int, str]
_WORD_OR_AMOUNT = re.compile(r"\w|[$€£¥.-][0-9]")


class Draft:
    """Character `i` of `text` stands for the source from `starts[i]` to `ends[i]`."""

    def __init__(self, source: str) -> None:
        self.text = source
        self.starts: Sequence[int] = range(len(source))
        self.ends: Sequence[int] = range(1, len(source) + 1)

    def rewrite(self, pattern: regex.Pattern[str], replacement: Replacement) -> None:
        """As `pattern.sub`, for a pattern that matches no empty string."""
        self.edit(
            (*match.span(), replacement if isinstance(replacement, str) else replacement(match))
            for match in pattern.finditer(self.text)
        )

    def edit(self, edits: Iterable[Edit]) -> None:
        """The pieces come in order, and are neither empty nor overlapping."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, new in edits:
            if new == self.text[start:end]:
                continue
            pieces += self.text[done:start], new
            starts += *self.starts[done:start], *[self.starts[start]] * len(new)
            ends += *self.ends[done:start], *[self.ends[end - 1]] * len(new)
            done = end
        if pieces:
            self.text = "".join(pieces) + self.text[done:]
            self.starts = [*starts, *self.starts[done:]]
            self.ends = [*ends, *self.ends[done:]]


class Rule:
    """A rewriting, for texts in which `sign` is found. Few texts need any, so it compiles late."""

    def __init__(self, sign: str, pattern: str, replacement: Replacement) -> None:
        self._sources, self._replacement = (sign, pattern), replacement

    @cached_property
    def _sign(self) -> re.Pattern[str]:
        return re.compile(self._sources[0])

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        return regex.compile(self._sources[1])

    def apply(self, draft: Draft) -> None:
        if self._sign.search(draft.text):
            draft.rewrite(self._pattern, self._replacement)


def spaced(match: Match, words: str) -> str:
    """The words for a match, with a space wherever they would run into a neighbour."""
    before = match.string[match.start() - 1 : match.start()]
    runs_on = _WORD_OR_AMOUNT.match(match.string, match.end())
    return " " * before.isalnum() + words + " " * bool(runs_on)
