"""What commands of all kinds say alike."""

import argparse
import sys
from typing import TYPE_CHECKING

from hf_drs.drs import ALL_RELEASES
from hf_drs.pretrained import DEFAULT, DEFAULT_RELEASE, SHIPPED, model_path

if TYPE_CHECKING:
    import torch

    from hf_drs.parsing import Parser


def add_model(parser: argparse.ArgumentParser) -> None:
    """The options that `load_parser` reads."""
    add = parser.add_argument
    add(
        "--model",
        default=DEFAULT,
        help=f"{', '.join(SHIPPED)}, a folder or a Hub repository (default: {DEFAULT})",
    )
    add(
        "--release",
        choices=ALL_RELEASES,
        help=f"of the PMB (default: {DEFAULT_RELEASE} for a shipped model, or else the model's)",
    )
    add("--language", metavar="CODE", help="of the texts: en, de, nl or it (default: the model's)")
    add("--revision", help="a branch, tag or commit of the Hub repository")


def load_parser(arguments: argparse.Namespace, device: "torch.device | None" = None) -> "Parser":
    if arguments.model in SHIPPED:
        # A refusal need not wait for torch.
        model_path(arguments.model, arguments.release, arguments.language)

    from hf_drs.parsing import Parser

    return Parser.load(
        arguments.model,
        device,
        release=arguments.release,
        revision=arguments.revision,
        language=arguments.language,
    )


def warn(problem: object) -> None:
    print(f"hf-drs: warning: {problem}", file=sys.stderr)
