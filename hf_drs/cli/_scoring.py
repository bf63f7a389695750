"""What ``score``, ``compare`` and ``report`` share: their options, and scoring files."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any

from hf_drs._util.collection import collection_paused
from hf_drs.cli._common import warn
from hf_drs.drs import ALL_RELEASES, DRS, Fault
from hf_drs.errors import FileError
from hf_drs.formats.clause_file import ClauseFile
from hf_drs.scoring import Score, SmatchScore, UnscorableError, score
from hf_drs.scoring.corpus import WORK_LIMIT
from hf_drs.scoring.pair import ILL_FORMED_POLICIES

_FAULTS_SHOWN = 5


class _File(ClauseFile):
    def __init__(self, text: str, **options: Any) -> None:
        super().__init__(text, **options)
        # The published SIM-SPAR starts so. Its headers are those of the DRSs that it copies.
        self.holds_copies = text.lstrip().startswith("%%% Sent ")


def whole_number(text: str) -> int:
    """An argument type: 0, 1, 2 and so on."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, not {text!r}")
    return int(text)


def add_scoring_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how to score")
    group.add_argument(
        "--release",
        choices=ALL_RELEASES,
        help="whose rules apply (default: any that the gold fits)",
    )
    group.add_argument(
        "-ill",
        "--ill-formed",
        choices=ILL_FORMED_POLICIES,
        default="dummy",
        help="an ill-formed prediction matches nothing (our default), is an error (counter.py's "
        "default), gives way to a fixed DRS, or is scored as it is. Smatch takes the first two",
    )
    group.add_argument(
        "-ic", "--keep-refs", "--include_ref", action="store_true", help="count every REF clause"
    )
    for flag, name in (("-dse", "sense"), ("-dr", "role"), ("-dc", "concept")):
        group.add_argument(
            flag,
            f"--ignore-{name}s",
            f"--default_{name}",
            dest="ignore",
            action="append_const",
            const=f"{name}s",
            default=[],
            help=f"give all {name}s one value",
        )
    group.add_argument(
        "-p",
        "--processes",
        "--parallel",
        type=whole_number,
        metavar="N",
        help="at most (default: all cores)",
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
    """Open a file of clauses, SBN or JSON lines that must hold some DRSs."""
    drss = _File.read(path, alignments=alignments)
    if not drss:
        raise FileError(path, "there are no DRSs in it.")
    return drss


def paired(
    path: str, predicted: Sequence[DRS], gold_path: str, gold: Sequence[DRS]
) -> tuple[Sequence[DRS], Sequence[DRS]]:
    """As many DRSs on each side. Blank lines that end a file of SBN are none, if none is due."""
    size = max(map(_without_blank_end, (predicted, gold)))
    if size > min(len(predicted), len(gold)):
        is_sbn = isinstance(predicted, ClauseFile) and predicted.is_sbn
        advice = (
            "Each prediction has a line, and an empty one has a blank line."
            if is_sbn
            else 'Blank lines separate DRSs; an empty prediction is the line "%%% no clauses".'
        )
        cause = f"it holds {len(predicted)} DRSs, but {gold_path} holds {len(gold)}. {advice}"
        raise FileError(path, cause)
    if not size:
        raise FileError(gold_path, "there are no DRSs in it.")
    return (
        (predicted, gold)
        if len(predicted) == len(gold) == size
        else (predicted[:size], gold[:size])
    )


def _without_blank_end(drss: Sequence[DRS]) -> int:
    size = len(drss)
    while size and (last := drss[size - 1]).release and last == DRS(()):
        size -= 1
    return size


def score_files(
    path: str, predicted: Sequence[DRS], gold_path: str, gold: Sequence[DRS], **options: Any
) -> Score:
    """Score what was read from two files. Errors and warnings name the file and line."""
    predicted, gold = paired(path, predicted, gold_path, gold)
    try:
        with collection_paused():
            result = score(predicted, gold, **options)
    except UnscorableError as error:
        culprit = gold_path if error.side == "gold" else path
        raise FileError(culprit, error.cause, error.line) from None
    _warn_of_faults(path, "predicted", predicted, [pair.fault for pair in result.pairs])
    if isinstance(result, SmatchScore):
        _warn_of_faults(gold_path, "gold", gold, [pair.gold_fault for pair in result.pairs])
    strays = [index for index, pair in enumerate(result.pairs) if pair.sentences_differ]
    if strays and not (isinstance(predicted, _File) and predicted.holds_copies):
        drs, reference = predicted[strays[0]], gold[strays[0]]
        cause = (
            f"{len(strays)} of {len(gold)} DRSs are for other sentences than those in {gold_path}. "
            f"DRS {strays[0] + 1} is for {drs.sentence!r:.100}, and its gold DRS for "
            f"{reference.sentence!r:.100}. Are these the right files, in the same order?"
        )
        warn(FileError(path, cause, drs.line_of()))
    if not result.exact:
        warn(FileError(path, f"not exact: {result.doubt}. A higher --work-limit searches on."))
    return result


def _warn_of_faults(
    path: str, side: str, drss: Sequence[DRS], verdicts: Sequence[Fault | None]
) -> None:
    faults = [(index, fault) for index, fault in enumerate(verdicts) if fault]
    for index, fault in faults[:_FAULTS_SHOWN]:
        cause = f"{side} DRS {index + 1} is ill-formed ({fault})."
        warn(FileError(path, cause, drss[index].line_of(fault.clause)))
    if len(faults) > _FAULTS_SHOWN:
        warn(FileError(path, f"{len(faults)} are ill-formed in all; `hf-drs check` lists them."))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print columns, the first flush left and the others flush right."""
    table = [header, *([str(cell) for cell in row] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for name, *cells in table:
        print(name.ljust(first), *map(str.rjust, cells, widths, strict=True), sep="  ")
