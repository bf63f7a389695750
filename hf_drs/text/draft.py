"""A text that is being rewritten, and that remembers where each character came from."""

from collections.abc import Callable, Sequence

import regex

Replacement = str | Callable[[regex.Match[str]], str]


class Draft:
    """Character `i` of `text` stands for the source from `starts[i]` to `ends[i]`."""

    def __init__(self, source: str) -> None:
        self.text = source
        self.starts: Sequence[int] = range(len(source))
        self.ends: Sequence[int] = range(1, len(source) + 1)

    def rewrite(self, pattern: regex.Pattern[str], replacement: Replacement) -> None:
        """As `pattern.sub`, for a pattern that matches no empty string."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = replacement if isinstance(replacement, str) else replacement(match)
            if new == match[0]:
                continue
            start, end = match.span()
            pieces += self.text[done:start], new
            starts += *self.starts[done:start], *[self.starts[start]] * len(new)
            ends += *self.ends[done:start], *[self.ends[end - 1]] * len(new)
            done = end
        if pieces:
            self.text = "".join(pieces) + self.text[done:]
            self.starts = [*starts, *self.starts[done:]]
            self.ends = [*ends, *self.ends[done:]]
