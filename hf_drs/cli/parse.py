"""`hf-drs parse`: a DRS for each line of a file, or for one text."""

import argparse
import sys
from collections import Counter

from hf_drs.cli._scoring import refuse_to_replace
from hf_drs.drs import dumps
from hf_drs.errors import HfDrsError
from hf_drs.files import atomic_write, read_lines
from hf_drs.pretrained import DEFAULT, SHIPPED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", help="one text a line (default: standard input)")
    source.add_argument("--text", help="a text to parse instead of a file")
    parser.add_argument(
        "--model",
        default=DEFAULT,
        help=f"{', '.join(SHIPPED)}, a folder or a Hub repository (default: {DEFAULT})",
    )
    parser.add_argument("--beams", type=int, help="the width of the search (default: the model's)")
    parser.add_argument(
        "--format",
        choices=("clauses", "tokens"),
        default="clauses",
        help="tokens: a line a text, with the best hypothesis as the model wrote it",
    )
    parser.add_argument("-o", "--output", default="-", help="the file to write")


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(arguments.output, [arguments.file])
    texts = read_lines(arguments.file or "-") if arguments.text is None else [arguments.text]

    from tqdm import tqdm

    from hf_drs.parsing import Parser

    statuses: Counter[str] = Counter()
    with atomic_write(arguments.output) as output:
        parser = Parser.load(arguments.model)
        parser.keep_tokens = arguments.format == "tokens"
        parses = parser.stream(texts, arguments.beams)
        shown = tqdm(parses, total=len(texts), unit=" texts", delay=2, disable=None, leave=False)
        for line, parse in enumerate(shown, 1):
            if parse.reason and arguments.text is not None:
                raise HfDrsError(parse.reason)
            if parse.reason:
                filler = "an empty line" if parser.keep_tokens else "a placeholder"
                tqdm.write(f"line {line}: {parse.reason} Wrote {filler}.", file=sys.stderr)
            if parser.keep_tokens:
                print(*parse.tokens, file=output)
            else:
                statuses[parse.status] += 1
                output.write(dumps(parse))
    for status, outcome in (("repaired", "were repaired"), ("fallback", "are placeholders")):
        if statuses[status]:
            print(
                f"{statuses[status]} of {len(texts)} DRSs {outcome}: the search found none that "
                "was well-formed.",
                file=sys.stderr,
            )
