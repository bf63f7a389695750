"""`hf-drs label-treebank`: DRSs for a treebank's sentences, to train the graph parser on."""

import argparse
import sys
from collections import Counter

from hf_drs._util.files import atomic_write, refuse_to_replace
from hf_drs.cli._gold import add_english_gold, english_gold
from hf_drs.data.treebank import UnconvertibleError, Usage, label, read_treebank
from hf_drs.errors import FileError
from hf_drs.formats.json_lines import write_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("treebank", help="English Universal Dependencies trees: a .conllu or .conllu.gz file")
    add_english_gold(parser)
    add("-o", "--output", default="-", help="the JSON lines file to write")


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(arguments.output, [arguments.treebank])
    trees = read_treebank(arguments.treebank)
    gold = english_gold(arguments)
    usage = Usage(document.drs for document in gold if document.drs)
    left_out: Counter[str] = Counter()
    with atomic_write(arguments.output) as output:
        for number, tree in enumerate(trees, 1):
            try:
                output.write(write_record(label(tree, arguments.release, usage), number))
            except UnconvertibleError as cause:
                left_out[str(cause)] += 1
        print(f"Labelled {len(trees) - left_out.total()} of {len(trees)}.", file=sys.stderr)
        for reason, count in left_out.most_common():
            print(f"Left out {count}: {reason}.", file=sys.stderr)
        if left_out.total() == len(trees):
            raise FileError(arguments.treebank, "no sentence could be labelled.")
