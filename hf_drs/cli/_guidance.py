"""The options by which ``hf-drs parse`` is guided by a library."""

import argparse
from typing import TYPE_CHECKING

from hf_drs.cli._skeleton import add_settings, read_items, report_outside, settings
from hf_drs.errors import HfDrsError
from hf_drs.scoring.skeleton import Library
from hf_drs.scoring.skeleton.similarity import ADJUSTMENT_RANGE

if TYPE_CHECKING:
    from hf_drs.guidance import Guidance


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "guidance by example",
        "The paper's adjustment range changes next to no parse of a neural model. Try 0.5.",
    )
    group.add_argument(
        "--library",
        action="append",
        default=[],
        metavar="FILE",
        help="favour predicates like those in this clause file or list; may be repeated",
    )
    add_settings(group, "wordnet")


def from_arguments(arguments: argparse.Namespace) -> "Guidance | None":
    """Reads the library before torch is imported, so that a slip in it is told at once."""
    given, size = settings(arguments), arguments.adjustment_range
    if not arguments.library:
        if given or size is not None:
            raise HfDrsError(f"--{next(iter(given), 'adjustment-range')} needs --library.")
        return None
    library = Library(read_items(arguments.library), **{"ontology": "wordnet", **given})
    report_outside(library.predicates, library.scorer, "the library")

    from hf_drs.guidance import Guidance

    return Guidance(library, ADJUSTMENT_RANGE if size is None else size)
