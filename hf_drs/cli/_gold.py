"""The English gold DRSs that `compose` and `label-treebank` take their words and labels from."""

import argparse

from hf_drs.data import Document, drop_held_out, read_held_out, read_split
from hf_drs.data.building import BUILDERS
from hf_drs.text.language import LANGUAGES


def add_english_gold(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--release", choices=list(BUILDERS), default="2.2.0", help="default: %(default)s")
    add("--data-dir", metavar="PATH", help="a folder or zip file of the PMB (default: download it)")
    add(
        "--for-languages",
        nargs="+",
        choices=LANGUAGES,
        metavar="CODE",
        help="use no gold document that is in the dev or test split of one of these",
    )


def english_gold(arguments: argparse.Namespace) -> list[Document]:
    release, data_dir, languages = arguments.release, arguments.data_dir, arguments.for_languages
    gold = read_split(release, "train", data_dir=data_dir)
    if not languages:
        return gold
    return drop_held_out(gold, read_held_out(release, data_dir, language=languages))
