"""Boxes in line-drawing characters."""

import shutil

from hf_drs.drs.structure import DRS
from hf_drs.formats.drawing.layout import MARGIN, Frame, Layout, Row, columns

_WIDTH_ELSEWHERE = 100


def render(drs: DRS, index: int | None = None, width: int | None = None) -> str:
    """The picture, by default as wide as the terminal that standard output goes to.

    >>> print(render(DRS((("b1", "REF", "x1"), ("b1", "owl", '"n.01"', "x1")))), end="")
    ┌─ b1 ─────────┐
    │ x1           │
    ├──────────────┤
    │ owl.n.01(x1) │
    └──────────────┘
    """
    width = width or shutil.get_terminal_size((_WIDTH_ELSEWHERE, 0)).columns
    caption, warnings, rows = Layout(width)(drs, index)
    boxes = [line.rstrip() for row in rows for line in _row(row, centred=False)[0]]
    return "\n".join([*caption, *warnings, *boxes, ""])


def _row(row: Row, centred: bool = True) -> tuple[list[str], int]:
    """Lines of equal width, and that width."""
    blocks = [
        ([part], columns(part)) if isinstance(part, str) else (_frame(part), part.width)
        for part in row
    ]
    height = max(len(lines) for lines, _ in blocks)
    # Segments, which have no sign between them, hang from one line.
    centred = centred and any(isinstance(part, str) for part in row)
    padded = []
    for lines, width in blocks:
        above = (height - len(lines)) // 2 if centred else 0
        padded.append([" " * width] * above + lines + [" " * width] * (height - len(lines) - above))
    total = sum(width + 1 for _, width in blocks) - 1
    return list(map(" ".join, zip(*padded, strict=True))), total


def _frame(frame: Frame) -> list[str]:
    across, down = "╌╎" if frame.dashed else "─│"
    inner = frame.width - 2 * MARGIN

    def filled(text: str, width: int | None = None) -> str:
        return f"{down} {text}{' ' * (inner - (width or columns(text)))} {down}"

    title = f"{across} {frame.name} " if frame.name else across
    rule = across * (inner + 2)
    lines = [f"┌{title}{rule[columns(title[1:]) + 1 :]}┐", *map(filled, frame.referents)]
    if frame.referents:
        lines.append(f"├{rule}┤")
    for row in frame.rows:
        if isinstance(row, str):
            lines.append(filled(row))
        else:
            block, width = _row(row)
            lines += [filled(line, width) for line in block]
    return [*lines, *map(filled, frame.footnote), f"└{rule}┘"]
