"""Boxes as LaTeX: plain ASCII, with packages that the smallest TeX installations have."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from string import ascii_letters

from hf_drs.drs.structure import DRS
from hf_drs.formats.drawing.layout import Frame, Layout, Row

HEADER = files(__package__).joinpath("preamble.tex").read_text("utf-8")
SEPARATOR = "\n\\filbreak\\bigskip\n"
# Without \null, a document of no DRSs would give no PDF.
FOOTER = "\n\\ifdim\\pagetotal=0pt\\null\\fi\n\\end{document}\n"

_PAGE_LINES, _FEWEST_LINES, _FRAME_LINES = 54, 8, 2
_CODE_COLUMNS = 8  # Of [U+4E2D].
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvdc", strict=True))
_CHARACTERS = {
    **{character: f"\\{character}" for character in "#%&_"},
    # The text fonts of plain LaTeX lack these, or would join them to a neighbour.
    **{character: f"\\texttt{{\\symbol{{{ord(character)}}}}}" for character in '"$<>\\^`{|}~'},
    # After a line break, these would be read as its options.
    **{character: f"{{{character}}}" for character in "[*"},
    **dict(zip("‘’“”–—", ("{`}", "{'}", "{``}", "{''}", "{--}", "{---}"), strict=True)),
    **{
        letter: f"{{\\{name}}}"
        for letter, name in zip("ßæÆœŒøØłŁı…", "ss ae AE oe OE o O l L i dots".split(), strict=True)
    },
    **{
        sign: f"$\\{name}$"
        for sign, name in zip("¬◇□⇒∨", "neg Diamond Box Rightarrow vee".split(), strict=True)
    },
    "\xa0": "~",
}
_SPECIAL = re.compile(r"[^A-Za-z0-9 .,:;()!?/+=@'\]-]|([-'])(?=\1)")
_QUOTED = re.compile(r'"([^"]*)"')


def render(drs: DRS, index: int | None = None) -> str:
    """The lines for one DRS, to stand between `HEADER` and `FOOTER`."""
    caption, warnings, rows = _LAYOUT(drs, index)
    lines = [f"\\drstext{{{_escaped(line)}}}" for line in caption]
    lines += [f"\\drstext{{\\textbf{{{_escaped(line)}}}}}" for line in warnings]
    lines += [f"\\drsrow{{{_row(part, '')}}}" for row in rows for part in _cut(row, _PAGE_LINES)]
    return "\n".join([*lines, ""])


def _escaped(text: str) -> str:
    text = _QUOTED.sub(r"“\1”", unicodedata.normalize("NFC", text))
    return _SPECIAL.sub(lambda match: match[1] + "{}" if match[1] else _character(match[0]), text)


@cache
def _character(character: str) -> str:
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    parts = unicodedata.normalize("NFD", character)
    if parts[0] in ascii_letters and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return f"\\drschar{{{ord(character):04X}}}"


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + (_CODE_COLUMNS - 1) * _escaped(text).count("\\drschar")


_LAYOUT = Layout(100, _columns)


def _row(row: str | Row, indent: str) -> str:
    if isinstance(row, str):
        return _escaped(row)
    return " ".join(_escaped(p) if isinstance(p, str) else _frame(p, indent) for p in row)


def _frame(frame: Frame, indent: str) -> str:
    indent += "  "
    rows = [_row(row, indent) for row in frame.rows]
    rows += [f"\\textit{{{_escaped(line)}}}" for line in frame.footnote]
    body = f" \\\\\n{indent}".join(rows)
    name, referents = _escaped(frame.name), " \\\\ ".join(map(_escaped, frame.referents))
    if not frame.referents and not frame.dashed:
        return f"\\sdrs{{{name}}}{{%\n{indent}{body}}}"
    return f"\\{'pdrs' if frame.dashed else 'drs'}{{{name}}}{{{referents}}}{{%\n{indent}{body}}}"


def _height(part: str | Row | Frame) -> int:
    if isinstance(part, str):
        return 1
    if isinstance(part, Frame):
        rows = sum(map(_height, part.rows))
        return _FRAME_LINES + len(part.referents) + rows + len(part.footnote)
    return max(map(_height, part))


def _cut(row: Row, lines: int) -> Iterator[Row]:
    """The row as several that each fit a page: TeX cannot break a box, nor hold a huge one."""
    if _height(row) <= lines:
        yield row
        return
    signs: Row = []
    for part in row:
        if isinstance(part, str):
            signs.append(part)
            continue
        for piece in _pieces(part, max(lines - _FRAME_LINES, _FEWEST_LINES)):
            yield [*signs, piece]
            signs = []
    if signs:
        yield signs


def _pieces(frame: Frame, lines: int) -> Iterator[Frame]:
    """The box, and its continuations."""
    rows = [
        part
        for row in frame.rows
        for part in ([row] if isinstance(row, str) else _cut(row, lines - 1))
    ]
    piece, room = frame._replace(referents=[], rows=[], footnote=[]), lines
    for part, contents in (
        ("referents", frame.referents),
        ("rows", rows),
        ("footnote", frame.footnote),
    ):
        for content in contents:
            if _height(content) > room and room < lines - 1:
                yield piece
                name = f"{frame.name} (continued)".lstrip()
                piece, room = frame._replace(name=name, referents=[], rows=[], footnote=[]), lines
            getattr(piece, part).append(content)
            room -= _height(content)
    yield piece
