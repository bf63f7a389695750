"""Boxes as SVG. A picture brings its own light background, so it reads on a dark page too."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from hf_drs.drs.structure import DRS
from hf_drs.formats.drawing.layout import MARGIN, Frame, Layout, Row, columns

_LAYOUT = Layout(110)
# In pixels. A column of the usual monospace fonts is at most 0.61 of their size.
_FONT, _COLUMN, _LINE, _BASELINE, _GAP, _BORDER = 13, 8, 19, 14, 5, 14
_INK, _SOFT, _WARNING, _PAPER = "#1c2330", "#586274", "#b3261e", "#fff"
_FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_SIGN = ' font-family="sans-serif" font-size="16" text-anchor="middle"'
_SIZE = re.compile(r'width="(\d+)" height="(\d+)"')
_BEYOND_LATIN = re.compile("[^ -\u024f\u2010-\u2026]")


def render(drs: DRS, index: int | None = None) -> str:
    """One ``<svg>`` element, which is also a whole file."""
    caption, warnings, rows = _LAYOUT(drs, index)
    shapes, y = [], _BORDER
    for lines, style in ((caption, ' font-weight="bold"'), (warnings, f' fill="{_WARNING}"')):
        for line in lines:
            shapes.append(_text(line, _BORDER, y, style))
            y += _LINE
    for row in rows:
        drawn, height = _row(row, _BORDER, y + _GAP)
        shapes.append(drawn)
        y += height + _GAP
    widths = [*map(columns, caption + warnings), *map(_LAYOUT.width_of, rows)]
    width = max(widths, default=0) * _COLUMN
    return (
        f"{_opening(width + 2 * _BORDER, y + _BORDER)}"
        f'<g font-family="{_FONTS}" font-size="{_FONT}" fill="{_INK}">\n'
        f"{''.join(shapes)}</g></svg>\n"
    )


def document(pictures: Iterable[str]) -> Iterator[str]:
    """One file with the pictures from top to bottom. It starts with its size, so it must wait."""
    pictures = list(pictures)
    if len(pictures) == 1:
        yield pictures[0]
        return
    sizes = [tuple(map(int, next(_SIZE.finditer(picture)).groups())) for picture in pictures]
    yield _opening(max((size[0] for size in sizes), default=1), sum(s[1] for s in sizes) or 1)
    y = 0
    for picture, (_, height) in zip(pictures, sizes, strict=True):
        yield picture.replace("<svg ", f'<svg y="{y}" ', 1)
        y += height
    yield "</svg>\n"


def _opening(width: int, height: int) -> str:
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">\n'
        f'<rect {size} rx="8" fill="{_PAPER}"/>\n'
    )


def _text(text: str, x: int, y: int, style: str = "") -> str:
    if len(text) > 1 and not text.isascii() and _BEYOND_LATIN.search(text):
        # Other fonts will stand in, and their widths must not push the text out of its box.
        style += f' textLength="{columns(text) * _COLUMN}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x}" y="{y + _BASELINE}"{style}>{escape(text, quote=False)}</text>\n'


def _row(row: Row, x: int, y: int) -> tuple[str, int]:
    """The shapes and their height."""
    parts = []
    for part in row:
        if isinstance(part, str):
            shift, style = (_COLUMN // 2, _SIGN) if len(part) == 1 else (0, "")
            parts.append((_text(part, x + shift, y, style), _LINE))
        else:
            parts.append(_frame(part, x, y))
        x += (_LAYOUT.width_of([part]) + 1) * _COLUMN
    tallest = max(height for _, height in parts)
    if all(isinstance(part, Frame) for part in row):
        return "".join(shapes for shapes, _ in parts), tallest
    centred = (
        f'<g transform="translate(0 {(tallest - height) // 2})">\n{shapes}</g>\n'
        for shapes, height in parts
    )
    return "".join(centred), tallest


def _frame(frame: Frame, x: int, top: int) -> tuple[str, int]:
    # The name stands on the upper edge, and the sides run through the margins' outer columns.
    left, width = x + _COLUMN // 2, (frame.width - 1) * _COLUMN
    x += MARGIN * _COLUMN
    edge = top + _LINE // 2
    y = top + _LINE - 2
    shapes, rule = [], ""
    for line in frame.referents:
        shapes.append(_text(line, x, y))
        y += _LINE
    if frame.referents:
        rule = f"M{left} {y + 2}h{width}"
        y += _GAP
    for row in frame.rows:
        drawn, height = (_text(row, x, y), _LINE) if isinstance(row, str) else _row(row, x, y)
        shapes.append(drawn)
        y += height
    for line in frame.footnote:
        shapes.append(_text(line, x, y, f' fill="{_SOFT}" font-style="italic"'))
        y += _LINE
    y += _GAP
    opening = _COLUMN
    if frame.name:
        shapes.append(_text(frame.name, x, top, f' fill="{_SOFT}"'))
        opening += (columns(frame.name) + 1) * _COLUMN
    outline = f"M{left + _COLUMN} {edge}H{left}V{y}h{width}V{edge}H{left + opening}{rule}"
    dashes = ' stroke-dasharray="4 3"' if frame.dashed else ""
    path = f'<path d="{outline}" fill="none" stroke="{_INK}"{dashes}/>\n'
    return path + "".join(shapes), y + _GAP - top
