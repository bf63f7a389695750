"""``hf-drs report``: an HTML page for error analysis."""

import argparse
from pathlib import Path

from hf_drs._util.files import atomic_write, read_lines, refuse_to_replace
from hf_drs.cli._scoring import (
    add_scoring_arguments,
    paired,
    read_drss,
    score_files,
    scoring_options,
    whole_number,
)
from hf_drs.errors import FileError
from hf_drs.scoring.report import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("predicted", help="a file of clauses or SBN, or - for standard input")
    add("gold", help="a file with as many DRSs")
    add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
    add("--sentences", metavar="FILE", help="one a line (default: those in the gold file)")
    add("--worst", type=whole_number, default=50, metavar="N", help="pairs shown (default: 50)")
    add_scoring_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    path, gold_path = arguments.predicted, arguments.gold
    predicted, gold = paired(path, read_drss(path), gold_path, read_drss(gold_path))
    sentences = read_lines(arguments.sentences) if arguments.sentences else None
    while sentences and len(sentences) > len(gold) and not sentences[-1].strip():
        sentences.pop()
    if sentences is not None and len(sentences) != len(gold):
        cause = f"it holds {len(sentences)} lines, but {gold_path} holds {len(gold)} DRSs."
        raise FileError(arguments.sentences, cause)
    refuse_to_replace(arguments.output, [path, gold_path, arguments.sentences])
    options = scoring_options(arguments)
    result = score_files(path, predicted, gold_path, gold, details=True, **options)
    title = f"{Path(path).name} against {Path(gold_path).name}"
    page = report(result, predicted, gold, sentences=sentences, title=title, worst=arguments.worst)
    with atomic_write(arguments.output) as file:
        file.write(page)
