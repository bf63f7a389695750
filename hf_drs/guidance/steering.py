"""Follows hypotheses as they grow, and gives each the factors of the predicates it completes.

Neither notation writes a predicate in one piece: a role or a concept may come late. So a predicate
is scored as soon as its root and its arguments have concepts, and is scored again, in place of
that, whenever it changes. At the end, a hypothesis has exactly the factors of its DRS.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from hf_drs.drs import Clause
from hf_drs.runtime.hypotheses import END
from hf_drs.scoring.skeleton.predicates import NO_CONCEPT, Links, Predicate, describe, predicate_of


class PartDecoder(Protocol):
    """A processor that can decode a hypothesis piece by piece."""

    def part_ends(self) -> set[int]: ...

    def decode_part(
        self, token_ids: Sequence[int], reading: Any, progress: Any
    ) -> tuple[list[Clause], Any]: ...


class _Skeleton(NamedTuple):
    """What a hypothesis has said of each referent. Hypotheses share these, so none is changed."""

    concepts: dict[str, str]
    links: dict[str, Links]
    log_factors: dict[str, float]
    waiting: tuple[str, ...]
    """The referents whose predicates lack a concept, which may yet come."""


# The decoder's progress, the skeleton, and the tokens that are not yet in either.
_Row = tuple[Any, _Skeleton, tuple[int, ...]]


class PredicateSteering:
    """A `Steering` for one batch, with a function from predicates to log factors for each text."""

    def __init__(
        self,
        decoder: PartDecoder,
        readings: Sequence[Any],
        log_factors: Sequence[Callable[[Predicate], float]],
    ) -> None:
        self._decoder, self._ends = decoder, decoder.part_ends()
        self._readings, self._log_factors = readings, log_factors
        self._rows: list[_Row] = [(None, _Skeleton({}, {}, {}, ()), ())] * len(readings)

    def advance(self, owners: np.ndarray, rows: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        before, ends = self._rows, self._ends
        after: list[_Row] = []
        gains = np.zeros(len(rows))
        for row, token in zip(rows.tolist(), tokens.tolist(), strict=True):
            progress, skeleton, pending = before[row]
            pending += (token,)
            if token in ends:
                owner = owners.item(len(after))
                reading, log_factor = self._readings[owner], self._log_factors[owner]
                clauses, progress = self._decoder.decode_part(pending, reading, progress)
                if clauses or skeleton.waiting:
                    skeleton, gain = _extended(skeleton, clauses, token == END, log_factor)
                    gains[len(after)] = gain
                pending = ()
            after.append((progress, skeleton, pending))
        self._rows = after
        return gains

    def gain(self, owner: int, tokens: list[int]) -> float:
        clauses, _ = self._decoder.decode_part(tokens, self._readings[owner], None)
        return _extended(_Skeleton({}, {}, {}, ()), clauses, True, self._log_factors[owner])[1]


def _extended(
    skeleton: _Skeleton,
    clauses: list[Clause],
    is_final: bool,
    log_factor: Callable[[Predicate], float],
) -> tuple[_Skeleton, float]:
    """The skeleton with these clauses, and the log factor that it gains."""
    concepts, links, log_factors, waiting = skeleton
    new_concepts, new_links = describe(clauses, concepts, links)
    if not (new_concepts or new_links or (is_final and waiting)):
        return skeleton, 0.0
    changed: Iterable[str] = dict.fromkeys([*waiting, *new_links]) if waiting else new_links
    if new_concepts:
        if not concepts.keys().isdisjoint(new_concepts):
            # A second concept may have replaced the first, in any predicate.
            changed = links | new_links
        concepts = concepts | new_concepts
    if new_links:
        links = links | new_links
    gain, still_waiting = 0.0, []
    for referent in changed:
        predicate = predicate_of(referent, links[referent], concepts)
        if is_final or NO_CONCEPT not in predicate.types:
            value = log_factor(predicate)
            gain += value - log_factors.get(referent, 0.0)
            log_factors = log_factors | {referent: value}
        else:
            still_waiting.append(referent)
    return _Skeleton(concepts, links, log_factors, tuple(still_waiting)), gain
