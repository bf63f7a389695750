"""``hf-drs skeleton-experiment``: the SkeletonScore paper's tables and figure, for our parsers."""

import argparse
import json
import sys
from dataclasses import asdict
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from hf_drs._util.files import atomic_write, refuse_to_replace
from hf_drs.cli._common import add_model, load_parser
from hf_drs.cli._skeleton import fraction, read_items, similarity_name
from hf_drs.data import read_documents, read_split
from hf_drs.errors import FileError
from hf_drs.experiments.guidance.cells import (
    RANGES,
    THRESHOLDS,
    Experiment,
    run_experiment,
    variants,
)
from hf_drs.experiments.guidance.tables import markdown
from hf_drs.scoring import UnscorableError
from hf_drs.scoring.skeleton.similarity import SIMILARITIES, check_guiding_range


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each text is guided by the gold DRSs of all the others."
    add = parser.add_argument
    add_model(parser)
    corpus = parser.add_mutually_exclusive_group().add_argument
    corpus("--data-dir", metavar="PATH", help="the PMB, for its dev set (default: download it)")
    corpus("--gold", metavar="FILE", help="a clause file instead, with its texts in FILE.raw")
    add("--library", action="append", default=[], metavar="FILE", help="further gold examples")
    add(
        "--similarities",
        nargs="+",
        choices=SIMILARITIES,
        type=similarity_name,
        default=list(SIMILARITIES),
        help="default: all",
    )
    for name, default in (("thresholds", THRESHOLDS), ("ranges", RANGES)):
        shown = f"default: {' '.join(map(str, default))}"
        add(f"--{name}", nargs="+", type=fraction, default=default, metavar="X", help=shown)
    add(
        "-o",
        "--output-dir",
        type=Path,
        metavar="DIR",
        help="also write tables.md, results.json and figure.svg there",
    )


def run(arguments: argparse.Namespace) -> None:
    check_guiding_range(max(arguments.ranges))
    rows = variants(arguments.similarities, arguments.thresholds)
    settings = list(product(rows, sorted(set(arguments.ranges))))
    examples = read_items(arguments.library)
    documents = read_documents(arguments.gold) if arguments.gold else None
    if arguments.output_dir:
        for name in "tables.md", "results.json", "figure.svg":
            refuse_to_replace(arguments.output_dir / name)
        arguments.output_dir.mkdir(parents=True, exist_ok=True)
        if not find_spec("matplotlib"):
            print("hf-drs: note: figure.svg needs `pip install matplotlib`.", file=sys.stderr)

    from tqdm import tqdm

    parser = load_parser(arguments)
    if documents is None:
        documents = read_split(parser.codec.release, "dev", data_dir=arguments.data_dir)
    with tqdm(total=len(settings), unit=" cells", disable=None, leave=False) as progress:
        try:
            experiment = run_experiment(parser, documents, settings, examples, progress.update)
        except UnscorableError as error:
            raise FileError(arguments.gold or "the dev set", error.cause, error.line) from None
    print(markdown(experiment), end="")
    if arguments.output_dir:
        _write(experiment, arguments.model, arguments.output_dir)


def _write(experiment: Experiment, model: str, folder: Path) -> None:
    with atomic_write(folder / "tables.md") as file:
        file.write(markdown(experiment))
    results = {"format_version": 1, "model": model, **asdict(experiment)}
    results["cells"] = [cell.pop("variant")._asdict() | cell for cell in results["cells"]]
    with atomic_write(folder / "results.json") as file:
        print(json.dumps(results, indent=1), file=file)
    if find_spec("matplotlib"):
        from hf_drs.experiments.guidance.figure import write_figure

        write_figure(experiment, folder / "figure.svg")
