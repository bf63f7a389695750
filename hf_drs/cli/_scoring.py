"""What ``score``, ``compare`` and ``report`` share: their options, and scoring files."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any

from hf_drs.cli._common import warn
from hf_drs.drs import DRS, RELEASES
from hf_drs.errors import FileError
from hf_drs.formats.clause_file import ClauseFile
from hf_drs.scoring import Score, UnscorableError, score
from hf_drs.scoring.counter import WORK_LIMIT
from hf_drs.scoring.pair import ILL_FORMED_POLICIES

_FAULTS_SHOWN = 5


def whole_number(text: str) -> int:
    """An argument type: 0, 1, 2 and so on."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, not {text!r}")
    return int(text)


def add_scoring_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how to score")
    group.add_argument(
        "--release", choices=RELEASES, help="whose rules apply (default: any that the gold fits)"
    )
    group.add_argument(
        "-ill",
        "--ill-formed",
        choices=ILL_FORMED_POLICIES,
        default="dummy",
        help="an ill-formed prediction counts as one wrong clause (the default), is an error, "
        "gives way to the SPAR baseline, or is scored as it is",
    )
    group.add_argument("-ic", "--keep-refs", action="store_true", help="count every REF clause")
    for flag, name in (("-dse", "senses"), ("-dr", "roles"), ("-dc", "concepts")):
        group.add_argument(
            flag,
            f"--ignore-{name}",
            dest="ignore",
            action="append_const",
            const=name,
            default=[],
            help=f"give all {name} one value",
        )
    group.add_argument(
        "-p", "--processes", type=whole_number, metavar="N", help="at most (default: all cores)"
    )
    group.add_argument(
        "--work-limit",
        type=whole_number,
        default=WORK_LIMIT,
        metavar="N",
        help="steps of search for one pair (default: %(default)s, some seconds)",
    )


def scoring_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `score`."""
    names = ("release", "ill_formed", "keep_refs", "ignore", "processes", "work_limit")
    return {name: getattr(arguments, name) for name in names}


def read_drss(path: str, *, alignments: bool = False) -> Sequence[DRS]:
    """Open a clause file that must hold some DRSs."""
    drss = ClauseFile.read(path, alignments=alignments)
    if not drss:
        raise FileError(path, "there are no DRSs in it.")
    return drss


def score_files(
    path: str, predicted: Sequence[DRS], gold_path: str, gold: Sequence[DRS], **options: Any
) -> Score:
    """Score what was read from two files. Errors and warnings name the file and line."""
    if len(predicted) != len(gold):
        raise FileError(
            path,
            f"it holds {len(predicted)} DRSs, but {gold_path} holds {len(gold)}. Blank lines "
            'separate DRSs; write an empty prediction as the line "%%% no clauses".',
        )
    try:
        result = score(predicted, gold, **options)
    except UnscorableError as error:
        culprit = gold_path if error.side == "gold" else path
        raise FileError(culprit, error.cause, error.line) from None
    faults = [(index, pair.fault) for index, pair in enumerate(result.pairs) if pair.fault]
    for index, fault in faults[:_FAULTS_SHOWN]:
        cause = f"predicted DRS {index + 1} is ill-formed ({fault})."
        warn(FileError(path, cause, predicted[index].line_of(fault.clause)))
    if len(faults) > _FAULTS_SHOWN:
        warn(FileError(path, f"{len(faults)} are ill-formed in all; `hf-drs check` lists them."))
    if not result.exact:
        cause = (
            f"not exact. The search stopped at {result.matched} matching clauses, and up to "
            f"{result.upper_bound} may match. A higher --work-limit searches on."
        )
        warn(FileError(path, cause))
    return result


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print columns, the first flush left and the others flush right."""
    table = [header, *([str(cell) for cell in row] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for name, *cells in table:
        print(name.ljust(first), *map(str.rjust, cells, widths), sep="  ")
