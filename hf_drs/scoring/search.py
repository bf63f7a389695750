"""The matching problem, a greedy answer to it, and a complete search for small cases.

A *link* maps one predicted variable to one gold variable. A *candidate* is a set of links that
makes some clauses equal, and its weight is how many. The task is to choose links, no two of which
share a variable, so that the candidates that they complete weigh the most.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

Link = tuple[str, str]
Candidate = tuple[Link, ...]
Weights = dict[Candidate, int]


class Solution(NamedTuple):
    """A mapping of predicted to gold variables, its worth, and the most that any can be worth."""

    mapping: dict[str, str]
    matched: int
    upper_bound: int


def take_greedily(candidates: Iterable[Candidate], weights: Weights) -> tuple[dict[str, str], int]:
    """Take each candidate that fits those before it. Return the mapping and the weight taken."""
    mapping: dict[str, str] = {}
    taken: set[str] = set()
    matched = 0
    for candidate in candidates:
        for predicted, gold in candidate:
            current = mapping.get(predicted)
            if current != gold and (current is not None or gold in taken):
                break
        else:
            matched += weights[candidate]
            for predicted, gold in candidate:
                mapping[predicted] = gold
                taken.add(gold)
    return mapping, matched


def complete(first: Iterable[Candidate], weights: Weights) -> tuple[dict[str, str], int]:
    """Take these candidates greedily, and then all the others."""
    return take_greedily(dict.fromkeys([*first, *weights]), weights)


def search(weights: Weights, start: Solution, steps: int) -> Solution:
    """Improve on `start` by branch and bound. Its upper bound stays if the steps run out.

    Sets of candidates are the bits of an int. The bound splits those that remain into groups whose
    members all clash, and adds up each group's heaviest.
    """
    candidates = sorted(weights, key=weights.__getitem__, reverse=True)
    weight = [weights[candidate] for candidate in candidates]
    clashes = _clashes(candidates)
    best, best_chosen = start.matched, 0

    def extend(remaining: int, chosen: int, matched: int) -> None:
        nonlocal best, best_chosen, steps
        if matched > best:
            best, best_chosen = matched, chosen
        bounded, bound, ungrouped = [], matched, remaining
        while ungrouped:
            group = ungrouped
            bound += weight[(group & -group).bit_length() - 1]
            while group:
                bit = group & -group
                index = bit.bit_length() - 1
                ungrouped ^= bit
                group &= clashes[index]
                if bound > best:
                    bounded.append((bound, index, bit))
        steps -= remaining.bit_count()
        for bound, index, bit in reversed(bounded):
            if bound <= best or best == start.upper_bound or steps < 0:
                return
            remaining ^= bit
            extend(remaining & ~clashes[index], chosen | bit, matched + weight[index])

    extend((1 << len(candidates)) - 1, 0, 0)
    mapping = start.mapping
    if best_chosen:
        # A search that was cut short may have left out candidates that still fit.
        chosen = (one for index, one in enumerate(candidates) if best_chosen >> index & 1)
        mapping, best = complete(chosen, weights)
    return Solution(mapping, best, best if steps >= 0 else start.upper_bound)


def _clashes(candidates: list[Candidate]) -> list[int]:
    """For each candidate, those that map one of its variables otherwise."""
    with_link: dict[Link, int] = defaultdict(int)
    for index, candidate in enumerate(candidates):
        for link in candidate:
            with_link[link] |= 1 << index
    with_predicted: dict[str, int] = defaultdict(int)
    with_gold: dict[str, int] = defaultdict(int)
    for (predicted, gold), holders in with_link.items():
        with_predicted[predicted] |= holders
        with_gold[gold] |= holders
    clashes = []
    for candidate in candidates:
        others = 0
        for link in candidate:
            others |= (with_predicted[link[0]] | with_gold[link[1]]) ^ with_link[link]
        clashes.append(others)
    return clashes
