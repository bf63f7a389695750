"""``hf-drs demo``: serve the Gradio page until Ctrl-C."""

import argparse
import time
from importlib.util import find_spec

from hf_drs.cli._common import add_model, load_parser
from hf_drs.errors import HfDrsError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: %(default)s, for this machine alone)",
    )
    parser.add_argument("--port", type=_port, help="default: the first that is free from 7860")


def run(arguments: argparse.Namespace) -> None:
    if find_spec("gradio") is None:
        raise HfDrsError(
            'The demo needs Gradio. In the project\'s folder, run: pip install ".[demo]"'
        )

    from hf_drs.demo import build, launch

    page = build(load_parser(arguments))
    address = launch(page, arguments.host, arguments.port)
    try:
        print(f"Open {address} in a browser. Ctrl-C stops the demo.", flush=True)
        while True:  # Gradio's own wait would swallow Ctrl-C, and with it the exit status.
            time.sleep(60)
    finally:
        page.close(verbose=False)


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 1 << 16:
        raise argparse.ArgumentTypeError(f"expected a number from 1 to 65535, not {text!r}")
    return int(text)
