"""``hf-drs compare``: means, confidence intervals and significance tests."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from hf_drs.cli._scoring import (
    add_scoring_arguments,
    print_table,
    read_drss,
    score_files,
    scoring_options,
    whole_number,
)
from hf_drs.errors import HfDrsError
from hf_drs.scoring.significance import Comparison, Interval, compare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: hf-drs compare --gold dev.txt -s old old/*.txt -s new new/*.txt"
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="the output of a system with one run")
    add("--gold", required=True, metavar="FILE", help="the gold DRSs, as clauses or SBN")
    add(
        "-s",
        "--system",
        nargs="+",
        action="append",
        default=[],
        metavar=("NAME", "FILE"),
        help="a system's name, then the output of each of its runs",
    )
    add("--resamples", type=whole_number, default=1000, metavar="R", help="default: 1000")
    add("--seed", type=whole_number, default=0, metavar="N", help="default: 0")
    add("--json", action="store_true", help="print one JSON object")
    add_scoring_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    files: dict[str, list[str]] = {}
    for name, *paths in [[path, path] for path in arguments.files] + arguments.system:
        if not paths:
            raise HfDrsError(f"--system {name} has no file. Write --system NAME FILE [FILE ...]")
        if name in files:
            raise HfDrsError(f"Two systems are named {name}. Give each its own name.")
        if name != paths[0] and Path(name).is_file():
            raise HfDrsError(f"--system takes a name first, but {name} is a file.")
        files[name] = paths
    if not files:
        raise HfDrsError("Give the systems' output, as files or as --system NAME FILE [FILE ...]")
    gold, options = list(read_drss(arguments.gold)), scoring_options(arguments)
    systems = {
        name: [
            score_files(path, read_drss(path), arguments.gold, gold, **options) for path in paths
        ]
        for name, paths in files.items()
    }
    comparison = compare(systems, resamples=arguments.resamples, seed=arguments.seed)
    if arguments.json:
        print(json.dumps(asdict(comparison), ensure_ascii=False))
    else:
        _print(comparison)


def _print(comparison: Comparison) -> None:
    header = "system", "runs", "precision", "recall", "F", "sd"
    official = ["official F"] if comparison.systems[0].official_f1 is not None else []
    print_table(
        (*header, "95% over runs", "95% over sentences", *official),
        (
            (
                system.name,
                len(system.runs),
                *map(_percent, (system.precision, system.recall, system.f1, system.deviation)),
                _interval(system.interval_over_runs),
                _interval(system.interval_over_sentences),
                *[_percent(system.official_f1) for _ in official],
            )
            for system in comparison.systems
        ),
    )
    if comparison.differences:
        print()
        print_table(
            ("difference", "F", "95%", "p bootstrap", "wins", "losses", "p randomisation"),
            (
                (
                    f"{gap.first} - {gap.second}",
                    _percent(gap.f1),
                    _interval(gap.interval),
                    f"{gap.p_bootstrap:.3g}",
                    gap.wins,
                    gap.losses,
                    f"{gap.p_randomisation:.3g}",
                )
                for gap in comparison.differences
            ),
        )
    print(f"\nSignature: {comparison.signature}")


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.2f}"


def _interval(interval: Interval | None) -> str:
    return "-" if interval is None else " to ".join(map(_percent, interval))
