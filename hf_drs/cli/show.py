"""``hf-drs show``: the DRSs of a file as pictures, or in another format."""

import argparse
import re
from collections.abc import Iterator, Sequence
from functools import partial

from hf_drs._util.files import atomic_write, refuse_to_replace
from hf_drs._util.parallel import map_indices
from hf_drs.cli._common import warn
from hf_drs.cli._scoring import read_drss
from hf_drs.drs import DRS, check_any, possible_releases
from hf_drs.errors import FileError, HfDrsError
from hf_drs.formats import FORMATS, format_of
from hf_drs.formats.escapes import visible

_HELD = 20_000  # DRSs whose output waits in memory.
_FAULTS_SHOWN = 5
_COST = 250  # Of one DRS, in the units of `map_indices`.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", help="clauses, SBN or JSON lines (default: standard input)"
    )
    parser.add_argument(
        "--format", choices=FORMATS, help="default: what the output's suffix says, or else boxes"
    )
    parser.add_argument(
        "--only", type=_ranges, metavar="N,M-K", help="the DRSs with these numbers, from 1"
    )
    parser.add_argument("-o", "--output", default="-", help="the file to write")


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(arguments.output, [arguments.file, f"{arguments.file}.raw"])
    drss = read_drss(arguments.file, alignments=True)
    ranges = arguments.only or [range(1, len(drss) + 1)]
    if (last := max(numbers[-1] for numbers in ranges)) > len(drss):
        raise FileError(arguments.file, f"it has no DRS {last}: the last is {len(drss)}.")
    numbers = [number for numbers in ranges for number in numbers]
    name = arguments.format or format_of(arguments.output) or "boxes"
    faults: list[FileError] = []

    def pieces() -> Iterator[str]:
        for start in range(0, len(numbers), _HELD):
            batch = numbers[start : start + _HELD]
            job = partial(_piece, name, arguments.file, drss, batch)
            for piece, fault in map_indices(job, [_COST] * len(batch), None):
                if fault:
                    faults.append(fault)
                yield piece

    with atomic_write(arguments.output) as output:
        output.writelines(FORMATS[name].document(pieces()))
    for fault in faults[:_FAULTS_SHOWN]:
        warn(fault)
    if faults:
        warn(f"ill-formed DRSs: {len(faults)} of {len(numbers)}. `hf-drs check` lists them.")


def _piece(
    name: str, path: str, drss: Sequence[DRS], numbers: list[int], at: int
) -> tuple[str, FileError | None]:
    number = numbers[at]
    drs = drss[number - 1]
    try:
        piece = FORMATS[name].render(drs, number if len(drss) > 1 else None)
    except HfDrsError as error:
        raise FileError(path, visible(str(error)), drs.line_of()) from None
    if not (fault := check_any(drs, possible_releases(drs))):
        return piece, None
    cause = visible(f"DRS {number} is ill-formed ({fault}).")
    return piece, FileError(path, cause, drs.line_of(fault.clause))


def _ranges(text: str) -> list[range]:
    ranges = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,12})(?:-([0-9]{1,12}))?\s*", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 0 < first <= last:
            raise argparse.ArgumentTypeError(f"expected numbers such as 2,5-7, not {text!r}")
        ranges.append(range(first, last + 1))
    return ranges
