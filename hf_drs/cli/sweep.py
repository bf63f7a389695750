"""`hf-drs sweep`: the cells of one of the paper's tables, times seeds."""

import argparse
import json
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

from hf_drs.cli._scoring import print_table, whole_number
from hf_drs.errors import HfDrsError
from hf_drs.experiments.baselines import DEFAULT_VECTORS
from hf_drs.experiments.sweep import Row, sweep
from hf_drs.experiments.tables import TABLES, Cell, table_cells
from hf_drs.training.command import nested_overrides


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run the same command again to resume. Tables share the runs in one folder."
    add = parser.add_argument
    add("table", choices=TABLES, type=str.lower, help="of van Noord, Toral and Bos (2019)")
    add("-o", "--output-dir", default="runs/sweep", metavar="DIR", help="default: %(default)s")
    add("--seeds", type=whole_number, default=5, metavar="N", help="default: %(default)s")
    add("--cells", nargs="+", metavar="NAME", help="only these cells")
    add("--list", action="store_true", help="print the cells' names, and run nothing")
    add("--add", nargs="+", default=[], metavar="FEATURE", help="rows for your own, in Table 4")
    add("--split", choices=("dev", "test"), default="dev", help="default: %(default)s")
    add("--data-dir", metavar="PATH", help="a folder or zip file of the PMB (default: download it)")
    add("--labelled-file", metavar="FILE", help="model-labelled DRSs, in place of the silver data")
    add("--vectors", default=DEFAULT_VECTORS, help="for SIM-SPAR (default: %(default)s)")
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting in every recipe, as in epochs=3 or model.dropout=0.3",
    )
    add("--runs-per-device", type=whole_number, default=1, metavar="N", help="default: 1")
    add("--json", action="store_true", help="print a JSON object for each cell")


def run(arguments: argparse.Namespace) -> None:
    if not (arguments.seeds and arguments.runs_per_device):
        raise HfDrsError("--seeds and --runs-per-device must be at least 1.")
    if arguments.add and arguments.table == "5":
        raise HfDrsError("--add makes rows for Table 4. Choose 4a, 4b, 4c or 4d.")
    for setting in arguments.set:
        if "=" not in setting:
            raise HfDrsError(f"Write --set NAME=VALUE, not --set {setting}.")
    overrides = nested_overrides([f"--{setting}" for setting in arguments.set])
    for name in "data_dir", "labelled_file":
        if path := getattr(arguments, name):
            overrides[name] = path
    cells = _chosen(arguments, model_labelled="labelled_file" in overrides)
    if arguments.list:
        print(*(cell.name for cell in cells), sep="\n")
        return
    rows = sweep(
        cells,
        Path(arguments.output_dir),
        partial(print, file=sys.stderr),
        seeds=arguments.seeds,
        split=arguments.split,
        overrides=overrides,
        runs_per_device=arguments.runs_per_device,
        vectors=arguments.vectors,
    )
    if arguments.json:
        for row in rows:
            paper = _paper(row, arguments.split)
            figures = {"paper_f1": paper and round(paper / 100, 3), **asdict(row.summary)}
            print(json.dumps({**figures, "gain": row.gain and asdict(row.gain)}))
    else:
        _print(rows, arguments.split)


def _chosen(arguments: argparse.Namespace, model_labelled: bool) -> list[Cell]:
    cells = {one.name: one for one in table_cells(arguments.table, arguments.add, model_labelled)}
    for name in arguments.cells or ():
        if name not in cells:
            raise HfDrsError(f"Table {arguments.table} has no {name}, only {', '.join(cells)}.")
    return [cell for name, cell in cells.items() if name in (arguments.cells or cells)]


def _paper(row: Row, split: str) -> float | None:
    return row.cell.paper_dev if split == "dev" else row.cell.paper_test


def _print(rows: list[Row], split: str) -> None:
    def fields(row: Row) -> list[object]:
        summary, gain, interval = row.summary, row.gain, row.summary.interval_over_runs
        return [
            summary.name,
            len(summary.runs),
            *(f"{100 * one:.1f}" for one in (summary.precision, summary.recall, summary.f1)),
            f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}" if interval else "-",
            _paper(row, split) or "-",
            f"{100 * gain.f1:+.1f}" if gain else "-",
            f"{gain.p_randomisation:.3f}" if gain else "-",
        ]

    header = "cell", "runs", "precision", "recall", "F", "95% over runs", "paper", "gain", "p"
    print_table(header, map(fields, rows))
    print(
        f"\nScores on {split}. The gain is over the same data without features, and p is its "
        "approximate randomisation test."
    )
    if any(row.cell.system == "labelled" for row in rows):
        print("The labelled cells used model-labelled sentences in place of the silver data.")
