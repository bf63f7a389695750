"""Breaks a DRS's boxes into rows that fit a width, for the terminal, SVG and LaTeX."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hf_drs.drs.boxes import nest
from hf_drs.drs.nester import Atom, NestedBox
from hf_drs.drs.structure import DRS
from hf_drs.formats.drawing import wording
from hf_drs.formats.escapes import visible

MARGIN = 2
"""The columns between a box's outer edge and its content."""
_NARROWEST = 24  # Deep boxes overflow the width before their text gets narrower than this.


class Frame(NamedTuple):
    """A box, laid out. Widths are in columns, and all text is safe to show."""

    name: str
    dashed: bool
    referents: list[str]
    """Lines. There are none if the box has no such part."""
    rows: list["str | Row"]
    footnote: list[str]
    width: int


Row = list[str | Frame]
"""Signs and boxes, side by side with a column between them."""


class Picture(NamedTuple):
    caption: list[str]
    warnings: list[str]
    rows: list[Row]


def columns(text: str) -> int:
    """How many columns of a terminal the text fills."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


class Layout:
    """Lays out DRSs within `width` columns, given how many a text takes."""

    def __init__(self, width: int, measure: Callable[[str], int] = columns) -> None:
        self.width, self.measure = max(width, _NARROWEST), measure

    def __call__(self, drs: DRS, index: int | None) -> Picture:
        nesting = nest(drs)
        caption = (wording.label(drs, index) + wording.sentence(drs)).rstrip()
        warnings = wording.warnings(drs, nesting)
        return Picture(
            self._lines(caption, self.width) if caption else [],
            [line for warning in warnings for line in self._lines(warning, self.width)],
            self._rows((("", box) for box in wording.outermost(drs, nesting)), self.width),
        )

    def width_of(self, row: str | Row) -> int:
        if isinstance(row, str):
            return self.measure(row)
        widths = (self.measure(part) if isinstance(part, str) else part.width for part in row)
        return sum(widths) + len(row) - 1

    def _frame(self, box: NestedBox, width: int) -> Frame:
        width = max(width - 2 * MARGIN, _NARROWEST)
        rows: list[str | Row] = []
        for condition in box.conditions:
            if isinstance(condition, Atom):
                text = f"{condition.predicate}({', '.join(condition.arguments)})"
                rows += self._lines(text, width)
            else:
                rows += self._rows(wording.operands(condition), width)
        name = self._name(box.name)
        referents = self._lines(" ".join(box.referents), width) if wording.has_universe(box) else []
        footnote = self._lines(note, width) if (note := wording.footnote(box)) else []
        widest = max(map(self.width_of, (f" {name} ", *referents, *rows, *footnote)))
        return Frame(name, box.presupposed, referents, rows, footnote, widest + 2 * MARGIN)

    def _name(self, name: str) -> str:
        first, *rest = self._lines(name, _NARROWEST)
        return f"{first}…" if rest else first

    def _rows(self, operands: Iterable[tuple[str, NestedBox | str]], width: int) -> list[Row]:
        rows: list[Row] = []
        room = 0
        for sign, box in operands:
            parts: Row = [self._name(sign)] if sign else []
            left = width - self.width_of(parts) - 1
            parts.append(self._name(box) if isinstance(box, str) else self._frame(box, left))
            needed = self.width_of(parts)
            if needed > room or not rows:
                rows.append([])
                room = width
            rows[-1] += parts
            room -= needed + 1
        return rows

    def _lines(self, text: str, width: int) -> list[str]:
        text = visible(text)
        if self.measure(text) <= width:
            return [text]
        lines: list[list[str]] = []
        room = -1
        for word in text.split(" "):
            for piece in self._pieces(word, width):
                if (needed := self.measure(piece)) > room:
                    lines.append([])
                    room = width
                lines[-1].append(piece)
                room -= needed + 1
        return [" ".join(line) for line in lines]

    def _pieces(self, word: str, width: int) -> Iterator[str]:
        """The word, cut only if it is wider than a line."""
        start = used = 0
        if self.measure(word) > width:
            for at, character in enumerate(word):
                needed = self.measure(character)
                if used + needed > width:
                    yield word[start:at]
                    start, used = at, 0
                used += needed
        yield word[start:]
