"""``hf-drs skeleton``: each predicate's SkeletonScore, against a library or its own reference."""

import argparse
import json
import sys

from hf_drs.cli._skeleton import add_settings, read_items, report_outside, settings
from hf_drs.errors import FileError, HfDrsError
from hf_drs.formats.escapes import visible
from hf_drs.scoring.skeleton import (
    CorpusScore,
    Item,
    Library,
    adjustment,
    against_library,
    against_references,
)
from hf_drs.scoring.skeleton.corpus import match_dict
from hf_drs.scoring.skeleton.similarity import ADJUSTMENT_RANGE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A file holds predicates such as (eat.v.01 :agent man.n.01), one a line or indented under "
        "their sentences, or it holds DRSs, as clauses or SBN."
    )
    add = parser.add_argument
    add("file", help="the predicates or DRSs to score, or - for standard input")
    gold = parser.add_mutually_exclusive_group(required=True).add_argument
    gold("--library", action="append", metavar="FILE", help="gold examples; may be repeated")
    gold("--references", metavar="FILE", help="a gold item for each item of the file, in order")
    add(
        "--leave-one-out",
        action="store_true",
        help="hide from each sentence what the library has from that sentence alone",
    )
    add_settings(parser, "wordnet for types such as eat.v.01, else trips")
    parser.set_defaults(adjustment_range=ADJUSTMENT_RANGE)
    add("--explain", action="store_true", help="show each alignment")
    add("--summary", action="store_true", help="print only the means")
    add("--json", action="store_true", help="print a JSON object for each predicate")


def run(arguments: argparse.Namespace) -> None:
    items = read_items([arguments.file])
    result = _score(items, arguments)
    predicates = (predicate for item in items for predicate in item.predicates)
    report_outside(predicates, result.scorer, "the input")
    if not arguments.summary:
        _print_rows(result, arguments)
    summary = result.summary(arguments.adjustment_range)
    if arguments.summary and arguments.json:
        print(json.dumps(summary, ensure_ascii=False))
        return
    means = (f"{name} {summary[name]:.4f}" for name in ("score", "recall", "f1") if name in summary)
    print(
        f"{', '.join(means)} over {summary['predicates']:,} predicates ({summary['signature']})",
        file=sys.stdout if arguments.summary else sys.stderr,
    )


def _score(items: list[Item], arguments: argparse.Namespace) -> CorpusScore:
    if arguments.leave_one_out and not arguments.library:
        raise HfDrsError("--leave-one-out needs --library.")
    gold = read_items(arguments.library or [arguments.references])
    if arguments.leave_one_out:
        for path, own in ((arguments.file, items), (arguments.library[0], gold)):
            if not any(item.sentence for item in own):
                raise FileError(path, "--leave-one-out needs sentences, and it has none.")
    if arguments.library:
        library = Library(gold, **settings(arguments))
        report_outside(library.predicates, library.scorer, "the library")
        return against_library(items, library, arguments.leave_one_out)
    if len(items) != len(gold):
        raise FileError(
            arguments.file,
            f"it holds {len(items)} items, but {arguments.references} holds {len(gold)}. An item "
            "is a DRS, a sentence with its predicates, or a predicate on its own.",
        )
    result = against_references(items, gold, **settings(arguments))
    predicates = (predicate for item in gold for predicate in item.predicates)
    report_outside(predicates, result.scorer, "the references")
    return result


def _print_rows(result: CorpusScore, arguments: argparse.Namespace) -> None:
    if not arguments.json:
        print("index", "score", "adjustment", "predicate", "nearest", sep="\t")
    for index, line, predicate, match in result.rows():
        if arguments.json:
            row = match_dict(predicate, match, arguments.adjustment_range)
            print(json.dumps({"index": index + 1, "line": line, **row}, ensure_ascii=False))
            continue
        factor = adjustment(match.score, arguments.adjustment_range)
        _print_row(index + 1, f"{match.score:.4f}", f"{factor:.4f}", predicate, match.nearest)
        for role, name, gold_name, score in match.alignment if arguments.explain else ():
            label = f":{role}" if role else "root"
            _print_row("", f"{score:.4f}", label, name, gold_name)


def _print_row(*cells: object) -> None:
    print(*("-" if cell is None else visible(str(cell)) for cell in cells), sep="\t")
