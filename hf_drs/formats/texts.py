"""The texts in a user's file: its lines, its paragraphs, all of it, or a table's column."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from hf_drs._util.files import StrPath, decode_lines_leniently, decode_text, read_bytes
from hf_drs.errors import FileError

UNITS = "lines", "paragraphs", "document"
_SUFFIXES = {".csv": "CSV", ".tsv": "TSV", ".jsonl": "JSON lines", ".ndjson": "JSON lines"}
_USUAL_COLUMNS = "text", "sentence"
_SAMPLE = 200
_HEADER = re.compile(r'"?\w[\w ]*"?([,;]"?\w[\w ]*"?)+|(,\w+)+')
_NUMBERED = re.compile(r"[\w/-]*\d[,;][^\d\s]")
_INNER_TAB = re.compile(r"\S *\t+ *\S")
_WRAPS = range(50, 133)  # The widths that editors wrap at.

_Rows = list[tuple[int, dict[str, Any]]]


class Text(NamedTuple):
    text: str
    line: int
    """Or the row, in Parquet."""
    id: str | None = None
    fault: str | None = None
    """Why there is no text."""


def read_texts(
    path: StrPath, unit: str | None = None, column: str | None = None, id_column: str | None = None
) -> list[Text]:
    """With no `unit`, a table is read as one, and any other file by lines unless it is wrapped."""
    data = read_bytes(path)
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return _column(_parquet(data, path), "Parquet", path, column, id_column)
    lines, faults = decode_lines_leniently(data, path)
    sample = [line for line in lines[:_SAMPLE] if line.strip()]
    kind = None if unit else _kind_of_table(path, sample, bool(column))
    if not kind and (column or id_column):
        raise FileError(path, "--column and --id-column are for CSV, TSV, JSON lines or Parquet.")
    if kind == "JSON lines":
        return _column(_objects(decode_text(data, path), path), kind, path, column, id_column)
    if kind:
        rows = _cells(decode_text(data, path), kind, path, not (column or "").isdecimal())
        return _column(rows, kind, path, column, id_column)
    if not unit and _is_wrapped(lines[:_SAMPLE]):
        raise FileError(
            path,
            "its sentences run over the ends of lines. Give --texts paragraphs, or else lines.",
        )
    if unit in (None, "lines"):
        return [Text(line, at + 1, None, faults.get(at)) for at, line in enumerate(lines)]
    if faults:
        raise FileError(path, faults[min(faults)], min(faults) + 1)
    paragraphs = [*_paragraphs(lines)]
    if unit == "document" and paragraphs:
        return [Text("\n\n".join(one.text for one in paragraphs), paragraphs[0].line)]
    return paragraphs


def _paragraphs(lines: Sequence[str]) -> Iterator[Text]:
    for has_words, run in groupby(enumerate(lines, 1), lambda one: bool(one[1].strip())):
        if has_words:
            numbers, own = zip(*run, strict=True)
            yield Text(" ".join(map(str.strip, own)), numbers[0])


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Many full lines break off, and the next goes on in lower case to a full stop."""
    lines = [line.strip() for line in lines]
    width = max(map(len, lines), default=0)
    broken = sum(
        len(one) + len(two.split()[0]) > 0.85 * width and one[-1] not in ".?!" and two[0].islower()
        for one, two in pairwise(lines)
        if one and two
    )
    has_stops = any(line.endswith((".", '."')) and line[0].islower() for line in lines)
    return width in _WRAPS and has_stops and 3 * broken >= sum(map(bool, lines))


def _kind_of_table(path: StrPath, sample: Sequence[str], is_expected: bool) -> str | None:
    if not sample:
        return None
    if re.match(r'\s*\{\s*"', sample[0]):
        return "JSON lines"
    tabs = [line.count("\t") for line in sample if _INNER_TAB.search(line)]
    if len(tabs) > 0.8 * len(sample) and tabs.count(tabs[0]) > 0.8 * len(tabs):
        return "TSV"
    if kind := _SUFFIXES.get(Path(path).suffix.lower()):
        return kind
    has_header = _HEADER.fullmatch(sample[0]) and all(re.search("[,;]", one) for one in sample)
    is_csv = is_expected or (has_header and sample[1:]) or all(map(_NUMBERED.match, sample))
    return "CSV" if is_csv else None


def _parquet(data: bytes, path: StrPath) -> _Rows:
    from pyarrow import ArrowException, BufferReader, parquet

    try:
        return list(enumerate(parquet.read_table(BufferReader(data)).to_pylist(), 1))
    except (ArrowException, OSError) as error:
        raise FileError(path, f"this Parquet file cannot be read ({error}).") from None


def _objects(text: str, path: StrPath) -> _Rows:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            row = json.loads(line) if line.strip() else {}
        except json.JSONDecodeError, RecursionError:
            row = None
        if not isinstance(row, dict):
            raise FileError(path, "this is not one whole JSON object.", number)
        rows += [(number, row)] * bool(line.strip())
    return rows


def _cells(text: str, kind: str, path: StrPath, has_header: bool) -> _Rows:
    first = text.lstrip().partition("\n")[0]
    delimiter = "\t" if kind == "TSV" else ";" if first.count(";") > first.count(",") else ","
    lines = text.split("\n")
    if kind == "TSV" and len({line.count("\t") for line in lines if line.strip()}) == 1:
        # Such files seldom escape their quotes, and one left open must not swallow rows.
        rows = [(at, [*map(_unquoted, one.split("\t"))]) for at, one in enumerate(lines, 1)]
    else:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise FileError(path, f"this is not valid {kind} ({error}).", reader.line_num) from None
    rows = [(line, cells) for line, cells in rows if any(map(str.strip, cells))]
    width = len(rows[0][1]) if rows else 0
    for line, cells in rows:
        if len(cells) != width:
            raise FileError(path, f"this row of {kind} has {len(cells)} fields, not {width}.", line)
    names = [str(number) for number in range(1, width + 1)]
    if has_header and rows:
        names = [name.strip() for name in rows.pop(0)[1]]
    # A header alone must still show its names.
    return [(line, dict(zip(names, cells, strict=True))) for line, cells in rows] or [
        (0, dict.fromkeys(names))
    ]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell


def _column(
    rows: _Rows, kind: str, path: StrPath, column: str | None, id_column: str | None
) -> list[Text]:
    names = list(dict.fromkeys(name for _, row in rows for name in row))
    known = {name.lower(): name for name in reversed(names)} | {name: name for name in names}

    def named(wanted: str | None, usual: Sequence[str]) -> str | None:
        if wanted and not (wanted in known or wanted.lower() in known):
            raise FileError(path, f"it has no column {wanted!r}, only {listed}.")
        options = [wanted, wanted.lower()] if wanted else usual
        return next((known[one] for one in options if one in known), None)

    listed = ", ".join(f"{name[:30]!r}" for name in names[:12])
    column, id_column = named(column, _USUAL_COLUMNS), named(id_column, ["id"])
    if rows and not column:
        numbered = ", or its number if there is no header" * (kind in ("CSV", "TSV"))
        raise FileError(
            path,
            f"this is {kind}, with the fields {listed}. Give --column with the texts' name"
            f"{numbered}. If it is prose, give --texts lines.",
        )
    texts = []
    for line, row in rows:
        text, id = row.get(column or ""), row.get(id_column) if id_column else None
        fault = None if isinstance(text, str) else f"Its {column} is not a text."
        texts.append(Text("" if fault else str(text), line, id if id is None else str(id), fault))
    return [text for text in texts if text.line]
