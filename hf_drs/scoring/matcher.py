"""Find the mapping of variables under which the most clauses of two DRSs are equal."""

from collections.abc import Iterable

from hf_drs.errors import HfDrsError
from hf_drs.scoring.normalise import Atom
from hf_drs.scoring.search import Match, Weights, search, take_greedily

MAX_CLAUSE_PAIRS = 500_000
"""Pairs of like clauses in one pair of DRSs. Texts of 50 sentences have about 13,000."""

# Past these, the linear relaxation is faster than the plain search.
_SEARCH_CANDIDATES = 300
_SEARCH_STEPS = 20_000


class TooLargeError(HfDrsError):
    """Two DRSs are too large to match."""


def match(predicted: Iterable[Atom], gold: Iterable[Atom], work_limit: int) -> Match:
    """The best mapping, proven so unless its upper bound is higher than what it matches."""
    weights, upper_bound = _candidates(predicted, gold)
    best = Match(*take_greedily(weights, weights), upper_bound)
    if best.matched < best.upper_bound and len(weights) <= _SEARCH_CANDIDATES:
        best = search(weights, best, min(_SEARCH_STEPS, work_limit))
    if best.matched < best.upper_bound:
        # Ordinary sentences seldom get here, and need not wait for NumPy.
        from hf_drs.scoring.branching import branch_and_bound

        best = branch_and_bound(weights, best, work_limit)
    return best


def _candidates(predicted: Iterable[Atom], gold: Iterable[Atom]) -> tuple[Weights, int]:
    """The candidates, least ambiguous first, and a bound from counting the labels."""
    groups: dict[str, tuple[list[Atom], list[Atom]]] = {}
    for atom in gold:
        if atom.label in groups:
            groups[atom.label][1].append(atom)
        else:
            groups[atom.label] = ([], [atom])
    for atom in predicted:
        if atom.label in groups:
            groups[atom.label][0].append(atom)
    shared = sorted(groups.values(), key=_pairs_in)
    if (pairs := sum(map(_pairs_in, shared))) > MAX_CLAUSE_PAIRS:
        raise TooLargeError(
            f"the two DRSs have {pairs:,} pairs of like clauses, and the limit is "
            f"{MAX_CLAUSE_PAIRS:,}. Are the blank lines between DRSs missing?"
        )
    weights: Weights = {}
    upper_bound = 0
    for ours, theirs in shared:
        upper_bound += min(len(ours), len(theirs))
        for atom in ours:
            for other in theirs:
                candidate = tuple(sorted(zip(atom.variables, other.variables, strict=True)))
                weights[candidate] = weights.get(candidate, 0) + 1
                if atom.swapped:
                    candidate = tuple(sorted(zip(atom.swapped, other.variables, strict=True)))
                    weights[candidate] = weights.get(candidate, 0) + 1
    return weights, upper_bound


def _pairs_in(group: tuple[list[Atom], list[Atom]]) -> int:
    return len(group[0]) * len(group[1])
