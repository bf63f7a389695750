"""`hf-drs compose`: sentences with their DRSs, to train the graph parser on."""

import argparse
from itertools import islice

from hf_drs._util.files import atomic_write, read_lines, refuse_to_replace
from hf_drs.cli._gold import add_english_gold, english_gold
from hf_drs.data import held_out_texts
from hf_drs.data.composed import compose
from hf_drs.errors import HfDrsError
from hf_drs.formats.json_lines import write_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_english_gold(parser)
    add("--count", type=int, default=30_000, help="how many sentences (default: %(default)s)")
    add("--seed", type=int, default=0, help="default: %(default)s")
    add("--exclude", metavar="FILE", help="texts to leave out besides dev and test, one a line")
    add("-o", "--output", default="-", help="the JSON lines file to write")


def run(arguments: argparse.Namespace) -> None:
    if arguments.count < 1:
        raise HfDrsError(f"--count must be at least 1, not {arguments.count}.")
    refuse_to_replace(arguments.output, [arguments.exclude])
    excluded = read_lines(arguments.exclude) if arguments.exclude else []
    excluded += held_out_texts(arguments.release, arguments.data_dir)
    gold = english_gold(arguments)
    drss = compose(arguments.release, gold, seed=arguments.seed, held_out=excluded)
    with atomic_write(arguments.output) as output:
        for number, drs in enumerate(islice(drss, arguments.count), 1):
            output.write(write_record(drs, number))
