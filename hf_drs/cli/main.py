"""Choose a subcommand, run it, and turn its errors into messages."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from hf_drs._util.collection import collection_paused
from hf_drs._util.files import guarding_outputs
from hf_drs.errors import HfDrsError

# Each is a module of this package with `add_arguments(parser)` and `run(arguments)`, which may
# return an exit status. Only the chosen one is imported, so that scoring never waits for torch.
COMMANDS = {
    "parse": "parse text into DRSs",
    "show": "draw the DRSs of a clause file, or write them in another format",
    "demo": "serve a page that parses and draws what you type",
    "data": "prepare the Parallel Meaning Bank for datasets.load_dataset",
    "score": "score predicted DRSs against gold ones, with COUNTER or Smatch",
    "check": "tell which DRSs in a clause file are well-formed",
    "compare": "compare systems, with confidence intervals and significance tests",
    "report": "write an HTML page for error analysis",
    "skeleton": "score predicates or DRSs with SkeletonScore",
    "skeleton-experiment": "measure what guidance by SkeletonScore does to a parser",
    "train": "train or fine-tune a parser",
    "compose": "make training sentences, with their DRSs, from the parts of gold DRSs",
    "label-treebank": "give the sentences of a dependency treebank DRSs that follow their trees",
    "push": "upload a model or a prepared dataset to the Hugging Face Hub",
    "baseline": "write the DRSs of the SPAR or SIM-SPAR baseline",
    "sweep": "train and score the cells of one of the paper's tables",
    "convert-marian": "turn a Marian checkpoint into a model folder",
}
# These name each file that they write to `refuse_to_replace`, and so get --overwrite.
_WRITERS = "parse show data score report skeleton-experiment compose label-treebank baseline"


def program() -> None:
    """`main` as a whole process. It saves the half second of taking torch's modules apart."""
    status: list[int] = []

    @atexit.register  # The first to register runs last.
    def leave() -> None:
        if status == [0]:  # Then the output has been flushed.
            os._exit(0)

    if sys.argv[1:2] == ["score"]:
        gc.disable()  # It makes no cycles, and one collection would take a tenth of its time.
    status.append(main())
    sys.exit(status[0])


def main(argv: Sequence[str] | None = None) -> int:
    """Run ``hf-drs`` and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output must be a file that we can read back, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with collection_paused():
            arguments = read_arguments(sys.argv[1:] if argv is None else list(argv))
        with guarding_outputs(arguments.command, getattr(arguments, "overwrite", False)):
            status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("hf-drs: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (HfDrsError, OSError) as error:
        print(f"hf-drs: error: {error}", file=sys.stderr)
        return 2
    return status


def read_arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="hf-drs",
        description="Parse text into Discourse Representation Structures, and score them.",
        epilog="To train or fine-tune a parser, see `python -m hf_drs.training --help`.",
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = COMMANDS.keys() & argv[:1]
    for name in chosen or COMMANDS:
        subparser = subparsers.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if chosen:
            command = importlib.import_module(f"hf_drs.cli.{name.replace('-', '_')}")
            command.add_arguments(subparser)
            if name in _WRITERS.split():
                subparser.add_argument(
                    "--overwrite",
                    action="store_true",
                    help="replace an output that this command did not write, or that has changed",
                )
            subparser.set_defaults(command=name, run=command.run)
    return parser.parse_args(argv or ["--help"])
