"""COUNTER and Smatch on plain values, for `hf_drs.integrations.metrics`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.formats.clause_file import ClauseFile
from hf_drs.formats.sbn import decode
from hf_drs.scoring.breakdown import as_dicts, by_type
from hf_drs.scoring.choice import score
from hf_drs.scoring.results import Score
from hf_drs.scoring.smatching import SmatchScore, smatch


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


def counter_texts(
    predictions: Sequence[str], references: Sequence[str], *, per_pair: bool = False, **options: Any
) -> dict[str, object]:
    """The overall scores, those by clause type and, on request, each pair's. Options: `score`."""
    sides = _read(predictions, "predictions", False), _read(references, "references", False)
    result = score(*sides, details=True, **options)
    if isinstance(result, SmatchScore):
        raise HfDrsError("COUNTER is for the releases up to 4.0.0. Score SBN with Smatch.")
    return _output(result, per_pair)


def smatch_texts(
    predictions: Sequence[str], references: Sequence[str], *, per_pair: bool = False, **options: Any
) -> dict[str, object]:
    """The same for SBN, or for the clauses of release 5.x. Options: `smatch`."""
    sides = _read(predictions, "predictions", True), _read(references, "references", True)
    return _output(smatch(*sides, details=True, **options), per_pair)


def _output(result: Score, per_pair: bool) -> dict[str, object]:
    output = result.to_dict() | {"by_type": as_dicts(by_type(result))}
    if per_pair:
        output["pairs"] = [pair.to_dict() for pair in result.pairs]
    return output


def _read(texts: Sequence[str], name: str, as_sbn: bool) -> list[DRS]:
    return [_one_drs(text, f"{name}[{index}]", as_sbn) for index, text in enumerate(texts)]


def _one_drs(text: str, name: str, as_sbn: bool) -> DRS:
    if as_sbn and "\n" not in text:
        return decode(text)
    # Under the name of a full release's file, several lines of SBN are one document.
    drss = ClauseFile(text, alignments=False, path=f"{name}.drs.sbn" if as_sbn else name)
    if len(drss) > 1:
        raise HfDrsError(
            f"{name} holds {len(drss)} DRSs, as blank lines separate DRSs. Give one in each item."
        )
    return drss[0] if drss else DRS(())
