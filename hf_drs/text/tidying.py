"""Turns text as people have it into text as the models learnt it, and maps the DRS back."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import replace

from hf_drs.drs import DRS, Token
from hf_drs.text.draft import Draft
from hf_drs.text.language import get_language
from hf_drs.text.stand_ins import StandIns


class Tidied:
    """`text` is what a model should read in the place of `source`, unless that is past `longest`.

    >>> Tidied("\\x1b[1mIDA PAID $2K.\\x1b[0m").text
    'Ida paid $2,000.'
    """

    def __init__(self, source: str, longest: float = math.inf, language: str = "en") -> None:
        if not isinstance(source, str):
            raise TypeError(f"Expected a text to parse, not {type(source).__name__}.")
        self.source = self.text = source
        rules = self.language = get_language(language)
        if len(source) <= longest and not rules.is_plain(source):
            self._draft, self._stand_ins = Draft(source), StandIns()
            rules.mend(self._draft, self._stand_ins)
            self.text = self._draft.text

    def restore[AnyDRS: DRS](self, drs: AnyDRS) -> AnyDRS:
        """The DRS of `text` as one of `source`: with its names, its tokens and its offsets."""
        if self.text == self.source:
            return drs
        restored = self._stand_ins.restore(drs.clauses)
        aligned = zip(restored, map(self._source_tokens, drs.alignments), strict=False)
        return replace(
            drs,
            clauses=tuple(clause for clauses in restored for clause in clauses),
            alignments=tuple(tokens for clauses, tokens in aligned for _ in clauses),
            unaligned=self._source_tokens(drs.unaligned),
            sentence=self.source,
        )

    def apply[AnyDRS: DRS](self, drs: AnyDRS) -> AnyDRS:
        """The DRS of `source` as one of `text`, to train on: the inverse of `restore`."""
        if self.text == self.source:
            return drs
        return replace(
            drs,
            clauses=self._stand_ins.apply(drs.clauses),
            alignments=tuple(map(self._tidied_tokens, drs.alignments)),
            unaligned=self._tidied_tokens(drs.unaligned),
            sentence=self.text,
        )

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `source[start:end]` lies in `text`. The span is empty if all of it was dropped.

        >>> Tidied("It’s $2k now").span(6, 8)
        (6, 11)
        """
        if self.text == self.source:
            return start, end
        first = bisect_right(self._draft.ends, start)
        written = self.text[first : bisect_left(self._draft.starts, end)]
        first += len(written) - len(written.lstrip())
        return first, first + len(written.strip())

    def source_of(self, start: int, end: int) -> str:
        """What `text[start:end]` stands for."""
        if self.text == self.source:
            return self.text[start:end]
        return self._source_tokens((Token("", start, end),))[0].text

    def _source_tokens(self, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        starts, ends = self._draft.starts, self._draft.ends
        spans = dict.fromkeys((starts[token.start], ends[token.end - 1]) for token in tokens)
        return tuple(Token(self.source[start:end], start, end) for start, end in spans)

    def _tidied_tokens(self, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        moved: dict[tuple[int, int], Token] = {}
        for token in tokens:
            start, end = self.span(token.start, token.end)
            if text := self.text[start:end]:
                # A token that disagreed with the source must not come to agree with the text.
                is_same = text == self.source[token.start : token.end]
                moved[start, end] = Token(token.text if is_same else text, start, end)
        return tuple(moved.values())
