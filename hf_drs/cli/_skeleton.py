"""What the commands that use SkeletonScore share: their options, and reading predicates."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from hf_drs.cli._common import warn
from hf_drs.errors import FileError
from hf_drs.scoring.skeleton import Item, Predicate, Scorer, load_items
from hf_drs.scoring.skeleton.similarity import ADJUSTMENT_RANGE, SIMILARITIES, SIMILARITY, THRESHOLD

_SHOWN = 5


def fraction(text: str) -> float:
    """An argument type: a number from 0 to 1."""
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not {text!r}")


def similarity_name(text: str) -> str:
    """An argument type that lets Wu-Palmer be written as in the paper."""
    return text.lower().replace("-", "_")


def add_settings(group: argparse._ActionsContainer, default_ontology: str) -> None:
    """All are None unless given. The help names `default_ontology`."""
    add = group.add_argument
    add(
        "--ontology",
        help="wordnet, trips, TRIPS's JSON file, or a table of children and parents "
        f"(default: {default_ontology})",
    )
    add(
        "--similarity",
        choices=SIMILARITIES,
        type=similarity_name,
        help=f"of two types (default: {SIMILARITY})",
    )
    add(
        "--threshold",
        type=fraction,
        metavar="T",
        help=f"a lower similarity counts as 0 (default: {THRESHOLD})",
    )
    add(
        "--adjustment-range",
        type=fraction,
        metavar="M",
        help=f"the factor runs from 1 - M to 1 + M (default: {ADJUSTMENT_RANGE})",
    )


def settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `Library` that were given."""
    values = {name: getattr(arguments, name) for name in ("ontology", "similarity", "threshold")}
    return {name: value for name, value in values.items() if value is not None}


def read_items(paths: Iterable[str]) -> list[Item]:
    """The items of some files, with a warning for each malformed line."""
    return [item for path in paths for item in load_items(path, _warn)]


def _warn(problem: FileError) -> None:
    warn(f"{problem} It is left out.")


def report_outside(predicates: Iterable[Predicate], scorer: Scorer, whose: str) -> None:
    """Tell how many types the ontology lacks: they may be misspelt, or from another version."""
    if scorer.similarity != "exact" and (outside := scorer.outside(predicates)):
        names = ", ".join(outside[:_SHOWN]) + (", ..." if len(outside) > _SHOWN else "")
        print(
            f"hf-drs: note: the ontology ({scorer.ontology.name}) lacks {len(outside):,} of the "
            f"types in {whose}, which match only themselves: {names}",
            file=sys.stderr,
        )
