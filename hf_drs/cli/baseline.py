"""`hf-drs baseline`: the DRSs of SPAR or SIM-SPAR."""

import argparse
import sys

from hf_drs._util.files import atomic_write, read_lines, refuse_to_replace
from hf_drs.data import read_documents, read_split
from hf_drs.drs import RELEASES
from hf_drs.experiments.baselines import DEFAULT_VECTORS, sim_spar, spar
from hf_drs.formats.clause_file import dumps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("system", choices=("spar", "sim-spar"), type=str.lower)
    add("file", nargs="?", default="-", help="one text a line (default: standard input)")
    add("--release", choices=RELEASES, default="2.2.0", help="default: %(default)s")
    add("-o", "--output", default="-", help="the clause file to write")
    add = parser.add_argument_group("for sim-spar").add_argument
    add(
        "--vectors",
        default=DEFAULT_VECTORS,
        help="a Hub model or a folder, whose table of word vectors is used (default: %(default)s)",
    )
    add("--data-dir", metavar="PATH", help="a folder or zip file of the PMB (default: download it)")
    add("--train-file", metavar="FILE", help="a clause file to use in place of the gold train set")


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(arguments.output, [arguments.file, arguments.train_file])
    texts = read_lines(arguments.file)
    for line, text in enumerate(texts, 1):
        if not text.strip():
            print(f"line {line}: The text is empty. It gets a DRS all the same.", file=sys.stderr)
    if arguments.system == "spar":
        drss = spar(texts, arguments.release)
    elif arguments.train_file:
        drss = sim_spar(texts, read_documents(arguments.train_file), arguments.vectors)
    else:
        train = read_split(arguments.release, "train", data_dir=arguments.data_dir)
        drss = sim_spar(texts, train, arguments.vectors)
    with atomic_write(arguments.output) as output:
        output.writelines(map(dumps, drss))
