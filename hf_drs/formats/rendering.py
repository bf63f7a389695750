"""The formats that DRSs are written in. docs/formats.md shows each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hf_drs._util.files import StrPath
from hf_drs.drs import DRS, SBN_RELEASES, check
from hf_drs.errors import HfDrsError
from hf_drs.formats.clause_file import dumps
from hf_drs.formats.drawing import html, latex, svg, terminal
from hf_drs.formats.escapes import visible
from hf_drs.formats.json_lines import write_record
from hf_drs.formats.logic import formula
from hf_drs.formats.sbn import RELEASE, encode


class Format(NamedTuple):
    """Both functions can be sent to another process."""

    render: Callable[[DRS, int | None], str]
    """The piece for one DRS, given its number from 1, or None if it stands alone."""
    document: Callable[[Iterable[str]], Iterator[str]]
    """What to write, given the pieces in order. All but SVG pass each on as it comes."""


@dataclass(frozen=True)
class _Framed:
    header: str = ""
    separator: str = ""
    footer: str = ""

    def __call__(self, pieces: Iterable[str]) -> Iterator[str]:
        yield self.header
        for number, piece in enumerate(pieces):
            yield self.separator + piece if number else piece
        yield self.footer


def _clauses(drs: DRS, index: int | None) -> str:
    return dumps(drs)


def _sbn(drs: DRS, index: int | None) -> str:
    # A line of SBN has no comment to mark these with, so an empty line keeps their place.
    is_sbn = drs.release in SBN_RELEASES
    if drs.placeholder or not drs.clauses or (is_sbn and check(drs, RELEASE)):
        return "\n"
    if drs.release and not is_sbn:
        raise HfDrsError(f"A DRS of release {drs.release} cannot be written as SBN.")
    return visible(encode(drs)) + "\n"


def _logic(drs: DRS, index: int | None) -> str:
    return formula(drs) + "\n"


FORMATS = {
    "clauses": Format(_clauses, _Framed()),
    "sbn": Format(_sbn, _Framed()),
    "boxes": Format(terminal.render, _Framed(separator="\n")),
    "svg": Format(svg.render, svg.document),
    "html": Format(html.render, _Framed(html.HEADER, "", html.FOOTER)),
    "latex": Format(latex.render, _Framed(latex.HEADER, latex.SEPARATOR, latex.FOOTER)),
    "json": Format(write_record, _Framed()),
    "fol": Format(_logic, _Framed()),
}
_SUFFIXES = {
    ".clf": "clauses",
    ".sbn": "sbn",
    ".svg": "svg",
    ".htm": "html",
    ".html": "html",
    ".tex": "latex",
    ".json": "json",
    ".jsonl": "json",
    ".fol": "fol",
}


def format_of(path: StrPath) -> str | None:
    """The format that a file's suffix asks for, if any."""
    return _SUFFIXES.get(Path(path).suffix.lower())


def render(drss: DRS | Iterable[DRS], format: str = "boxes") -> str:
    """One whole document, of a DRS or of several, which pictures number.

    >>> render(DRS((("b1", "REF", "e1"), ("b1", "rain", '"v.01"', "e1"))), "fol")
    'exists e1.rain_v_01(e1)\\n'
    """
    if format not in FORMATS:
        raise HfDrsError(f"Unknown format {format!r}. Choose from {', '.join(FORMATS)}.")
    piece, document = FORMATS[format]
    numbered = [(None, drss)] if isinstance(drss, DRS) else enumerate(drss, 1)
    return "".join(document(piece(drs, index) for index, drs in numbered))
