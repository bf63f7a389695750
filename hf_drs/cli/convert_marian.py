"""`hf-drs convert-marian`: a Marian checkpoint as an ordinary model folder."""

import argparse
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hf_drs.drs import RELEASES
from hf_drs.errors import FileError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("checkpoint", metavar="MODEL.npz", help="of Marian's type s2s or multi-s2s")
    add("--vocabs", nargs="+", required=True, metavar="FILE", help="SOURCE [FEATURES] TARGET")
    add(
        "--features",
        nargs="+",
        metavar="NAME",
        help="in the order that the model reads them (default: those in FEATURES, as the paper)",
    )
    add("--release", choices=RELEASES, default="2.2.0", help="default: %(default)s")
    add("-o", "--output-dir", required=True, metavar="DIR", help="a new or empty folder")


def run(arguments: argparse.Namespace) -> None:
    folder = Path(arguments.output_dir).resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileError(arguments.output_dir, "it exists already. Choose a new or empty folder.")

    from transformers.utils import logging

    from hf_drs.model.paper.marian import convert

    logging.disable_progress_bar()
    model, processor = convert(
        arguments.checkpoint,
        arguments.vocabs,
        features=arguments.features,
        release=arguments.release,
        report=partial(print, file=sys.stderr),
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch, "model")
        model.save_pretrained(draft)
        processor.save_pretrained(draft)
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)
    print(f"Saved in {arguments.output_dir}", file=sys.stderr)
