"""Find the mapping of variables under which the most clauses, or triples, of two DRSs are equal."""

from collections.abc import Sequence

from hf_drs.errors import HfDrsError
from hf_drs.scoring.normalise import Atom
from hf_drs.scoring.search import Solution, Weights, search

MAX_CLAUSE_PAIRS = 500_000
"""Pairs of like clauses in one pair of DRSs. Texts of 50 sentences have about 13,000."""

# Past these, the linear relaxation is faster than the plain search.
_SEARCH_CANDIDATES = 600
_SEARCH_STEPS = 150_000

_Group = tuple[list[Atom], list[Atom]]
"""The predicted and the gold atoms with one label."""


class TooLargeError(HfDrsError):
    """Two DRSs are too large to match."""


def match(predicted: Sequence[Atom], gold: Sequence[Atom], work_limit: int) -> Solution:
    """The best mapping, proven so unless its upper bound is higher than what it matches."""
    if len(predicted) * len(gold) <= MAX_CLAUSE_PAIRS and (best := _as_named(predicted, gold)):
        return best
    groups = _groups(predicted, gold)
    best = _first_fit(groups)
    if best.matched == best.upper_bound:
        return best
    weights = _candidates(groups)
    if len(weights) <= _SEARCH_CANDIDATES:
        best = search(weights, best, min(_SEARCH_STEPS, work_limit))
    if best.matched < best.upper_bound:
        # Ordinary sentences seldom get here, and need not wait for NumPy.
        from hf_drs.scoring.branching import branch_and_bound

        best = branch_and_bound(weights, best, work_limit)
    return best


def _as_named(predicted: Sequence[Atom], gold: Sequence[Atom]) -> Solution | None:
    """Each variable to its namesake, if no label is then left over on both sides."""
    ours, theirs = set(predicted), set(gold)
    if not {atom.label for atom in ours - theirs}.isdisjoint([one.label for one in theirs - ours]):
        return None
    ours &= theirs
    names = sorted({name for atom in ours for name in atom.variables})
    return Solution(dict(zip(names, names, strict=True)), len(ours), len(ours))


def _groups(predicted: Sequence[Atom], gold: Sequence[Atom]) -> list[_Group]:
    """The least ambiguous come first."""
    groups: dict[str, _Group] = {}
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
    return shared


def _first_fit(groups: list[_Group]) -> Solution:
    """Give each atom the first partner that fits. The bound comes from counting the labels."""
    mapping: dict[str, str] = {}
    taken: set[str] = set()
    matched = upper_bound = 0
    for ours, theirs in groups:
        upper_bound += len(ours) if len(ours) < len(theirs) else len(theirs)
        for atom in ours:
            matched += _take(atom.variables, theirs, mapping, taken) or (
                atom.swapped is not None and _take(atom.swapped, theirs, mapping, taken)
            )
    return Solution(mapping, matched, upper_bound)


def _take(
    variables: tuple[str, ...], partners: list[Atom], mapping: dict[str, str], taken: set[str]
) -> bool:
    for partner in partners:
        others, place = partner.variables, 0
        for name in variables:
            current, other = mapping.get(name), others[place]
            if current != other and (current is not None or other in taken):
                break
            place += 1  # noqa: SIM113 (in this loop, zip and enumerate cost a third)
        else:
            if not taken.issuperset(others):
                mapping.update(zip(variables, others, strict=True))
                taken.update(others)
            return True
    return False


def _candidates(groups: list[_Group]) -> Weights:
    weights: Weights = {}
    for ours, theirs in groups:
        for atom in ours:
            for other in theirs:
                candidate = tuple(sorted(zip(atom.variables, other.variables, strict=True)))
                weights[candidate] = weights.get(candidate, 0) + 1
                if atom.swapped:
                    candidate = tuple(sorted(zip(atom.swapped, other.variables, strict=True)))
                    weights[candidate] = weights.get(candidate, 0) + 1
    return weights


def _pairs_in(group: _Group) -> int:
    return len(group[0]) * len(group[1])
