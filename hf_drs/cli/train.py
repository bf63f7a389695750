"""``hf-drs train``: train.py, as a command."""

import argparse

from hf_drs.training import command


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Options such as --model.dropout cannot be declared, so every word is passed on as it is.
    parser.prefix_chars = "\0"
    parser.add_argument("words", nargs=argparse.REMAINDER)


def run(arguments: argparse.Namespace) -> int:
    return command.main(arguments.words, "hf-drs train")
