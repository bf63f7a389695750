"""``hf-drs score``: COUNTER, with the official tool's flags and summary lines, or Smatch."""

import argparse
import json
from collections.abc import Mapping
from dataclasses import replace

from hf_drs._util.files import atomic_write, read_text, refuse_to_replace
from hf_drs.cli._scoring import (
    add_scoring_arguments,
    print_table,
    read_drss,
    score_files,
    scoring_options,
    whole_number,
)
from hf_drs.drs import RELEASES, signature
from hf_drs.errors import FileError, HfDrsError
from hf_drs.scoring import Counts, Score, SmatchScore, by_name, by_type
from hf_drs.scoring.breakdown import as_dicts

_IGNORED = "ignored: an exact search has no use for it"
_REFUSED = {
    "-m": ("max_clauses", "leaves out large DRSs"),
    "-st": ("stats", "stores statistics"),
    "-coda": ("codalab", "writes files for CodaLab"),
    "-pa": ("partial", "matches parts of clauses"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("predicted", nargs="?", help="a file of clauses or SBN, or - for standard input")
    add("gold", nargs="?", help="a file with as many DRSs")
    add("--json", action="store_true", help="print one JSON object")
    add("-prin", "--by-type", action="store_true", help="also score each type of clause or triple")
    add(
        "-ds",
        "--by-name",
        "--detailed_stats",
        type=whole_number,
        default=0,
        metavar="N",
        help="also score each operator, role and concept that occurs N times",
    )
    add("-ms", "--per-pair", action="store_true", help="also score each pair")
    add("-b", "--baseline", action="store_true", help="score one DRS against every gold DRS")
    add(
        "-sig",
        "--digits",
        "--significant",
        type=whole_number,
        default=4,
        metavar="N",
        help="default: 4",
    )
    add_scoring_arguments(parser)
    add = parser.add_argument_group("for scripts written for the official tool").add_argument
    add("-f1", metavar="PREDICTED")
    add("-f2", metavar="GOLD")
    add(
        "-g",
        "--signature",
        metavar="YAML",
        help="a release's signature file, in place of --release",
    )
    add("-ms_file", metavar="FILE", help="write each pair's F, one a line")
    add(
        "-al",
        "--all_idv",
        action="store_true",
        help="with -ms_file: write matched, predicted and gold instead",
    )
    add("-r", "--restarts", type=whole_number, metavar="N", help=_IGNORED)
    add("-s", "--smart", choices=("no", "conc"), help=_IGNORED)
    add("-mem", "--mem_limit", type=whole_number, metavar="N", help=_IGNORED)
    add("-runs", "--runs", type=whole_number, metavar="N", help=_IGNORED)
    add("-nm", "--no_mapping", action="store_true", help=_IGNORED)
    for flag, (name, _) in _REFUSED.items():
        add(flag, f"--{name}", nargs="?", const=True, help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> None:
    for flag, (name, purpose) in _REFUSED.items():
        if getattr(arguments, name) is not None:
            raise HfDrsError(f"counter.py's {flag} (--{name}), which {purpose}, is not supported.")
    files = [name for name in (arguments.predicted, arguments.gold) if name is not None]
    if arguments.f1 is not None:
        files.insert(0, arguments.f1)
    if arguments.f2 is not None:
        files.append(arguments.f2)
    if len(files) != 2:
        raise HfDrsError("Give two files: hf-drs score PREDICTED GOLD")
    if arguments.ms_file:
        refuse_to_replace(arguments.ms_file, files)
    options = scoring_options(arguments)
    if arguments.signature and not arguments.release:
        options["release"] = _release_of(arguments.signature)
    predicted, gold = map(read_drss, files)
    if arguments.baseline:
        if len(predicted) != 1:
            raise FileError(files[0], f"a baseline is one DRS, but it holds {len(predicted)}.")
        predicted = [replace(predicted[0], sentence=None)] * len(gold)
    details = arguments.by_type or arguments.by_name > 0 or (arguments.per_pair and arguments.json)
    result = score_files(files[0], predicted, files[1], gold, details=details, **options)

    if arguments.ms_file:
        _write_pairs(result, arguments.ms_file, arguments.all_idv, arguments.digits)
    tables = by_name(result, arguments.by_name) if arguments.by_name else {}
    types = by_type(result) if arguments.by_type else {}
    if arguments.json:
        output = result.to_dict()
        if types:
            output["by_type"] = as_dicts(types)
        if tables:
            output["by_name"] = {family: as_dicts(table) for family, table in tables.items()}
        if arguments.per_pair:
            output["pairs"] = [pair.to_dict() for pair in result.pairs]
        print(json.dumps(output, ensure_ascii=False))
        return
    pairs = {str(n): pair for n, pair in enumerate(result.pairs, 1)} if arguments.per_pair else {}
    sections: dict[str, Mapping[str, Counts]] = {"pair": pairs, **tables, "type": types}
    for title, table in sections.items():
        if table:
            _print_counts(title, table, arguments.digits)
    _print_summary(result, arguments.digits)


def _release_of(path: str) -> str:
    """The release whose operators an official signature file lists."""
    import yaml

    try:
        listed = {
            name: types
            for types, groups in yaml.safe_load(read_text(path)).items()
            if types != "c"  # Units of measure, which are no operators.
            for names in groups.values()
            for name in names
        }
    except yaml.YAMLError, AttributeError, TypeError:
        raise FileError(path, "this is not a signature file. Use --release instead.") from None
    for release in RELEASES:
        known = signature(release)
        implied = {name + "Of" for name in listed}
        if listed.items() <= known.items() and known.keys() <= listed.keys() | implied:
            return release
    raise FileError(
        path, f"its operators are not those of {', '.join(RELEASES)}. Use --release instead."
    )


def _write_pairs(result: Score, path: str, counts: bool, digits: int) -> None:
    with atomic_write(path) as file:
        for pair in result.pairs:
            row = (pair.matched, pair.predicted, pair.gold) if counts else (round(pair.f1, digits),)
            print(*row, file=file)


def _print_counts(title: str, table: Mapping[str, Counts], digits: int) -> None:
    digits = min(digits, 17)  # A float has no more.
    print_table(
        (title, "predicted", "gold", "matched", "precision", "recall", "F"),
        (
            [name, row.predicted, row.gold, row.matched]
            + [f"{value:.{digits}f}" for value in (row.precision, row.recall, row.f1)]
            for name, row in table.items()
        ),
    )
    print()


def _print_summary(result: Score, digits: int) -> None:
    # Scripts search for the first six lines, so they are spelled as the official tool's are.
    unit = "triples" if isinstance(result, SmatchScore) else "clauses"
    print(f"{unit.title()} prod : {result.predicted}")
    print(f"{unit.title()} gold : {result.gold}")
    print(f"Matching {unit}: {result.matched}")
    print(f"Precision: {round(result.precision, digits)}")
    print(f"Recall   : {round(result.recall, digits)}")
    print(f"F-score  : {round(result.f1, digits)}")
    if isinstance(result, SmatchScore):
        print(f"Macro F  : {round(result.macro_f1, digits)}")
        print(f"Official F: {round(result.official_f1, digits)}")
    print(f"Ill-formed: {result.ill_formed} of {len(result.pairs)}")
    print(f"Exact    : {'yes' if result.exact else f'no, {result.doubt}'}")
    print(f"Signature: {result.signature}")
