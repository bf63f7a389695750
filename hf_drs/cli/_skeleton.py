"""What the commands that use SkeletonScore share: their options, and reading predicates."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from hf_drs.errors import FileError
from hf_drs.scoring.skeleton import Item, Predicate, Scorer, load_items
from hf_drs.scoring.skeleton.similarity import SIMILARITIES, SIMILARITY, THRESHOLD

_SHOWN = 5


def fraction(text: str) -> float:
    """An argument type: a number from 0 to 1."""
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not {text!r}")


def add_settings(group: argparse._ActionsContainer, adjustment_range: float) -> None:
    """All are None unless given. `adjustment_range` is the default that the help names."""
    add = group.add_argument
    add(
        "--ontology",
        help="wordnet, trips, TRIPS's JSON file, or a table of children and parents "
        "(default: wordnet for types such as eat.v.01, else trips)",
    )
    add(
        "--similarity",
        choices=SIMILARITIES,
        type=lambda name: name.lower().replace("-", "_"),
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
        help=f"the factor runs from 1 - M to 1 + M (default: {adjustment_range})",
    )


def settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `Library` that were given."""
    values = {name: getattr(arguments, name) for name in ("ontology", "similarity", "threshold")}
    return {name: value for name, value in values.items() if value is not None}


def read_items(paths: Iterable[str]) -> list[Item]:
    """The items of some files, with a warning for each malformed line."""
    return [item for path in paths for item in load_items(path, _warn)]


def _warn(problem: FileError) -> None:
    print(f"hf-drs: warning: {problem} It is left out.", file=sys.stderr)


def report_outside(predicates: Iterable[Predicate], scorer: Scorer, whose: str) -> None:
    """Tell how many types the ontology lacks: they may be misspelt, or from another version."""
    if scorer.similarity != "exact" and (outside := scorer.outside(predicates)):
        names = ", ".join(outside[:_SHOWN]) + (", ..." if len(outside) > _SHOWN else "")
        print(
            f"hf-drs: note: the ontology ({scorer.ontology.name}) lacks {len(outside):,} of the "
            f"types in {whose}, which match only themselves: {names}",
            file=sys.stderr,
        )
