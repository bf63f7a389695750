"""`hf-drs parse`: a DRS for each text of a file, or for one text."""

import argparse
import gc
import math
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from hf_drs._util.collection import collection_paused
from hf_drs._util.files import atomic_write, refuse_to_replace
from hf_drs.cli import _guidance
from hf_drs.cli._common import add_model, load_parser, warn
from hf_drs.drs import get_release
from hf_drs.errors import FileError, HfDrsError
from hf_drs.formats import FORMATS, Format, format_of
from hf_drs.formats.escapes import visible
from hf_drs.formats.texts import UNITS, Text, read_texts
from hf_drs.pretrained import SBN_RELEASE, SHIPPED
from hf_drs.text import get_language

if TYPE_CHECKING:
    from hf_drs.parsing import Parse

_TOKENS = Format(lambda parse, _: " ".join(getattr(parse, "tokens", ())) + "\n", iter)
_MOST_MESSAGES = 20
_MOST_WARNED = 5


class _Written(NamedTuple):
    line: int
    piece: str
    status: str
    reason: str | None
    warnings: tuple[str, ...]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", help="prose or a table (default: standard input)")
    source.add_argument("--text", help="a text to parse instead of a file")
    parser.add_argument("--texts", choices=UNITS, help="what gets one DRS (default: lines)")
    parser.add_argument(
        "--column",
        help="of CSV, TSV, JSON lines or Parquet: the name of the texts' column (default: text or "
        "sentence), or its number if there is no header",
    )
    parser.add_argument("--id-column", metavar="COLUMN", help="whose values to keep (default: id)")
    add_model(parser)
    parser.add_argument("--beams", type=int, help="the width of the search (default: the model's)")
    parser.add_argument(
        "--format",
        choices=(*FORMATS, "tokens"),
        help="default: what the output's suffix says, boxes on a terminal, or else the release's "
        f"notation. sbn chooses release {SBN_RELEASE} of a shipped model. tokens is the best "
        "hypothesis as the model wrote it",
    )
    parser.add_argument("-o", "--output", default="-", help="the file to write")
    _guidance.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(arguments.output, [arguments.file, *arguments.library])
    if arguments.language:
        get_language(arguments.language)  # A refusal need not wait for the model.
    source, alone = arguments.file or "-", arguments.text is not None
    launched = "LOCAL_RANK" in os.environ and os.environ.get("WORLD_SIZE", "1") != "1"
    if launched and source == "-" and not alone:
        raise HfDrsError("Several processes cannot share standard input. Give them a file.")
    if source == "-" and not alone and sys.stdin.isatty():
        print("Type one text a line, then Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    layout = arguments.texts, arguments.column, arguments.id_column
    if alone and any(layout):
        raise HfDrsError("--texts, --column and --id-column are for a file, not for --text.")
    rows = [Text(arguments.text, 1)] if alone else read_texts(source, *layout)
    texts = [row.text for row in rows]
    if not texts:
        warn(FileError(source, "it is empty."))
    on_terminal = arguments.output == "-" and sys.stdout.isatty()
    asked = arguments.format or format_of(arguments.output) or ("boxes" if on_terminal else None)
    if asked == "sbn" and arguments.model in SHIPPED:
        arguments.release = arguments.release or SBN_RELEASE

    writes = not launched or os.environ["RANK"] == "0"
    with atomic_write(arguments.output if writes else os.devnull) as output:
        with collection_paused():
            guidance = _guidance.from_arguments(arguments)
            if launched:
                from hf_drs.integrations import launching

            parser = load_parser(arguments, launching.device() if launched else None)
            gc.freeze()  # Or the next collection, and the last, would visit all that was imported.
        release = get_release(parser.codec.release)
        if asked == "sbn" and not release.is_sbn:
            raise HfDrsError(
                f"SBN cannot hold DRSs of release {release.name}. Choose another format, or a "
                f"model of release {SBN_RELEASE}."
            )
        parser.guidance, parser.keep_tokens = guidance, asked == "tokens"
        render, document = FORMATS.get(asked or release.notation, _TOKENS)

        def write(parse: "Parse", index: int) -> _Written:
            if (row := rows[index]).fault or row.id:
                parse = replace(parse, id=row.id, reason=row.fault or parse.reason)
            if alone and parse.reason:
                raise HfDrsError(parse.reason)
            piece = render(parse, index + 1 if len(texts) > 1 else None)
            return _Written(row.line, piece, parse.status, parse.reason, parse.warnings)

        if launched:
            results = launching.map_in_turns(parser, write, texts, arguments.beams)
        else:
            results = parser.map(write, texts, arguments.beams)
        pieces = _reported(
            results, len(texts), None if alone else source, bar=writes and not on_terminal
        )
        output.writelines(document(pieces) if texts else ())


def _reported(
    results: Iterable[_Written], total: int, source: str | None, bar: bool
) -> Iterator[str]:
    """The pieces, with a progress bar, and messages about what is refused, mended or left out."""
    from tqdm import tqdm

    def tell(line: int, message: str) -> None:
        message = visible(message)  # It may quote the text.
        tqdm.write(str(FileError(source, message, line)) if source else message, sys.stderr)

    warned = 0
    statuses: Counter[str] = Counter()
    hidden = None if bar else True
    # Results come in bursts, so only the mean rate says anything. Drawn by the clock, the bar would
    # show a burst's first text alone, and promise hours.
    pace = {
        "smoothing": 0,
        "mininterval": 0,
        "maxinterval": math.inf,
        "miniters": max(1, total // 100),
    }
    shown = tqdm(results, total=total, unit=" texts", delay=2, disable=hidden, leave=False, **pace)
    for line, piece, status, reason, warnings in shown:
        statuses[status] += 1
        if reason and statuses[status] <= _MOST_MESSAGES:
            tell(line, f"{reason} A placeholder keeps its place.")
        warned += bool(warnings)
        if warned <= _MOST_WARNED:
            for warning in warnings[:_MOST_WARNED]:
                tell(line, warning)
            if more := len(warnings[_MOST_WARNED:]):
                tell(line, f"And {more:,} more. --format json gives them all.")
        yield piece
    if warned > _MOST_WARNED:
        print(
            f"In all, {warned:,} of {total:,} DRSs have warnings. --format json gives them all.",
            file=sys.stderr,
        )
    if statuses["refused"] > _MOST_MESSAGES:
        print(f"In all, {statuses['refused']:,} of {total:,} texts were refused.", file=sys.stderr)
    for status, outcome in (("repaired", "were repaired"), ("fallback", "are placeholders")):
        if statuses[status]:
            print(
                f"{statuses[status]:,} of {total:,} DRSs {outcome}: the search found none that "
                "was well-formed.",
                file=sys.stderr,
            )
