"""COUNTER on plain values, for ``metrics/counter``."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.formats.clause_file import loads
from hf_drs.scoring.breakdown import as_dicts, by_type
from hf_drs.scoring.choice import score


def clause_text(value: object) -> str:
    """The text of a DRS given as a `DRS`, a string, or a list of strings or of lists of fields.

    >>> clause_text([("b1", "REF", "x1"), 'b1 dog "n.01" x1'])
    'b1 REF x1\\nb1 dog "n.01" x1'
    """
    if isinstance(value, str | DRS):
        return str(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        try:
            return "\n".join(
                clause.rstrip() if isinstance(clause, str) else " ".join(clause) for clause in value
            )
        except TypeError:
            pass
    raise HfDrsError(f"A DRS must be a string or a list of clauses, not {value!r:.80}.")


def clause_texts(values: Iterable[object] | None, name: str) -> list[str]:
    """The texts of a batch of DRSs, which errors call `name`."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise HfDrsError(f"{name} must be a list with one DRS in each item, not {values!r:.80}.")
    return [clause_text(value) for value in values]


def score_texts(
    predictions: Sequence[str], references: Sequence[str], *, per_pair: bool = False, **options: Any
) -> dict[str, object]:
    """The overall scores, those by clause type and, on request, each pair's. Options: `score`."""
    result = score(
        [_one_drs(text, "predictions", index) for index, text in enumerate(predictions)],
        [_one_drs(text, "references", index) for index, text in enumerate(references)],
        details=True,
        **options,
    )
    output = result.to_dict() | {"by_type": as_dicts(by_type(result))}
    if per_pair:
        output["pairs"] = [pair.to_dict() for pair in result.pairs]
    return output


def _one_drs(text: str, name: str, index: int) -> DRS:
    drss = loads(text, alignments=False)
    if len(drss) > 1:
        raise HfDrsError(
            f"{name}[{index}] holds {len(drss)} DRSs, as blank lines separate DRSs. "
            "Give one in each item."
        )
    return drss[0] if drss else DRS(())
