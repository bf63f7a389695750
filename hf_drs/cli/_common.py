"""What commands of all kinds say alike."""

import argparse
import sys

from hf_drs.pretrained import DEFAULT, SHIPPED


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=DEFAULT,
        help=f"{', '.join(SHIPPED)}, a folder or a Hub repository (default: {DEFAULT})",
    )


def warn(problem: object) -> None:
    print(f"hf-drs: warning: {problem}", file=sys.stderr)
