"""SkeletonScore on plain values, for `hf_drs.integrations.metrics`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_drs.errors import FileError, HfDrsError
from hf_drs.scoring.metric import clause_text
from hf_drs.scoring.skeleton.corpus import against_library, against_references, match_dict
from hf_drs.scoring.skeleton.library import Examples, Library
from hf_drs.scoring.skeleton.predicates import Predicate
from hf_drs.scoring.skeleton.reading import Item, Report, read_items, refuse
from hf_drs.scoring.skeleton.similarity import ADJUSTMENT_RANGE


def item_text(value: object) -> str:
    """The text of a predicate, of a list of them, or of a DRS in any form that COUNTER takes."""
    if isinstance(value, Predicate):
        return str(value)
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        value = [str(part) if isinstance(part, Predicate) else part for part in value]
    try:
        return clause_text(value)
    except HfDrsError:
        raise HfDrsError(f"Expected predicates or a DRS, not {value!r:.80}.") from None


def item_texts(values: Iterable[object] | None, name: str) -> list[str]:
    """The texts of a batch, which errors call `name`."""
    if isinstance(values, str | Predicate) or not isinstance(values, Iterable):
        raise HfDrsError(f"{name} must be a list of predicates or DRSs, not {values!r:.80}.")
    return [item_text(value) for value in values]


def score_texts(
    predictions: Sequence[str],
    references: Sequence[str | None],
    *,
    library: Library | Examples | None = None,
    adjustment_range: float = ADJUSTMENT_RANGE,
    per_predicate: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Score against the references or, if all are None, the library. Settings: `Library`'s."""
    given = [text for text in references if text is not None]
    if len(given) != (len(predictions) if library is None else 0):
        raise HfDrsError("Give either a reference for each prediction, or a library.")
    problems: list[FileError] = []
    items = _items(predictions, "predictions", problems.append)
    if library is None:
        gold = _items(given, "references", refuse)
        result = against_references(items, gold, **settings)
    else:
        if not isinstance(library, Library):
            library = Library(library, **settings)
        elif settings:
            raise HfDrsError(f"A Library has its own {' and '.join(settings)}: set that there.")
        gold = [Item(library.predicates)]
        result = against_library(items, library)
    output = result.summary(adjustment_range) | {
        "scores": result.item_scores(),
        "malformed": [str(problem) for problem in problems],
        "outside_ontology": result.scorer.outside(
            predicate for item in (*items, *gold) for predicate in item.predicates
        ),
    }
    if per_predicate:
        output["matches"] = [
            {"index": index, **match_dict(predicate, match, adjustment_range)}
            for index, _, predicate, match in result.rows()
        ]
    return output


def _items(texts: Sequence[str], name: str, report: Report) -> list[Item]:
    """One item for each text, with all the predicates in it."""
    parts = (read_items(text, f"{name}[{index}]", report) for index, text in enumerate(texts))
    return [Item(tuple(one for part in own for one in part.predicates)) for own in parts]
