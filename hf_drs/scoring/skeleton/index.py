"""Equation 1 against all of a library's predicates at once.

The equation's numerator is a sum over roles. So each role and type that is asked for gets a
column, with its node score against that role of every gold predicate, and a lookup adds a few
columns. A role's arguments are sorted by lineage, which makes those below any ancestor one slice:
a column is computed from the slices of only those ancestors that can reach the threshold.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hf_drs.lexicon.tree import Lineage
from hf_drs.scoring.skeleton.predicates import Predicate
from hf_drs.scoring.skeleton.similarity import ROOT, UNKNOWN_TYPE, Scorer, by_role

_CACHE_BYTES = 128 << 20
_COLUMN_OVERHEAD_BYTES = 500
# Adding to chosen places costs about as much as adding to this many times more in a row.
_SCATTER_COST = 12
_ROUNDING = 1e-9

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


class _Role(NamedTuple):
    """The arguments that the library has in one role, sorted by lineage."""

    lineages: list[Lineage]
    depths: Integers
    owners: Integers
    repeaters: Integers
    """The predicates that have the role more than once."""


class _Column(NamedTuple):
    """Node scores for the predicates in `owners` or, if that is None, for all."""

    owners: Integers | None
    scores: Floats

    def add_to(self, totals: Floats) -> None:
        if self.owners is None:
            totals += self.scores
        elif len(self.owners):
            totals[self.owners] += self.scores


_EMPTY = _Column(np.empty(0, np.intp), np.empty(0))


class Index:
    """Finds what `Scorer.scan` would find among the predicates, of which there must be some."""

    def __init__(self, predicates: Sequence[Predicate], scorer: Scorer) -> None:
        self._predicates, self._scorer = predicates, scorer
        arguments: dict[str, dict[str, list[int]]] = {}
        for owner, predicate in enumerate(predicates):
            for role, name in ((ROOT, predicate.root), *predicate.roles):
                if name != UNKNOWN_TYPE:
                    arguments.setdefault(role, {}).setdefault(name, []).append(owner)
        self._roles = {role: self._sorted(owners) for role, owners in arguments.items()}
        self._sizes = np.array([1.0 + len(predicate.roles) for predicate in predicates])
        self._deepest = max((int(role.depths.max()) for role in self._roles.values()), default=0)
        self._divisors: dict[int, Floats] = {}
        self._tables: dict[int, Floats] = {}
        self._columns: dict[tuple[str, str], _Column] = {}
        self._cached_bytes = 0

    def _sorted(self, owners_by_type: dict[str, list[int]]) -> _Role:
        lineages: list[Lineage] = []
        owners: list[int] = []
        for name in sorted(owners_by_type, key=self._scorer.lineage):
            owners += owners_by_type[name]
            lineages += [self._scorer.lineage(name)] * len(owners_by_type[name])
        distinct, counts = np.unique(owners, return_counts=True)
        depths = np.fromiter(map(len, lineages), np.intp)
        return _Role(lineages, depths, np.array(owners, np.intp), distinct[counts > 1])

    def nearest(self, predicate: Predicate, without: Collection[int] = ()) -> tuple[float, int]:
        """The best score, and the place of the first predicate that gives it."""
        totals = np.zeros(len(self._sizes))
        self._column(ROOT, predicate.root).add_to(totals)
        bounded: set[int] = set()
        for role, types in by_role(predicate).items():
            if len(types) == 1:
                self._column(role, types[0]).add_to(totals)
            elif role in self._roles:
                totals += self._bound(role, types)
                bounded.update(self._roles[role].repeaters.tolist())
        totals /= self._divisor(1 + len(predicate.roles))
        if without:
            totals[list(without)] = 0.0
            bounded.difference_update(without)
        while (best := int(totals.argmax())) in bounded:
            bounded.remove(best)
            totals[best] = self._scorer.compare(predicate, self._predicates[best]).score
        return totals.item(best), best

    def _bound(self, role: str, types: Sequence[str]) -> Floats:
        """For a role that is repeated: exact where the gold has it once, and else not too low."""
        best = np.zeros(len(self._sizes))
        repeaters = self._roles[role].repeaters
        sums = np.full(len(repeaters), _ROUNDING)
        for name in types:
            scores = np.zeros(len(self._sizes))
            self._column(role, name).add_to(scores)
            np.maximum(best, scores, out=best)
            sums += scores[repeaters]
        best[repeaters] = sums
        return best

    def _divisor(self, size: int) -> Floats:
        if size not in self._divisors:
            self._divisors[size] = np.maximum(self._sizes, size)
        return self._divisors[size]

    def _column(self, role: str, name: str) -> _Column:
        if (column := self._columns.get((role, name))) is None:
            if self._cached_bytes > _CACHE_BYTES:
                self._columns, self._cached_bytes = {}, 0
            known = role in self._roles and name != UNKNOWN_TYPE
            column = self._compute(self._roles[role], name) if known else _EMPTY
            self._columns[role, name] = column
            self._cached_bytes += column.scores.nbytes + _COLUMN_OVERHEAD_BYTES
        return column

    def _compute(self, role: _Role, name: str) -> _Column:
        lineage = self._scorer.lineage(name)
        table = self._table(len(lineage))
        # From the highest ancestor that can give a score down to the type, the slices narrow.
        top = len(lineage) + 1 - len(table)
        first, last = _below(lineage[:top], role.lineages, 0, len(role.lineages))
        if first == last:
            return _EMPTY
        scores = table[0].take(role.depths[first:last])
        start, end = first, last
        for depth in range(top + 1, len(lineage) + 1):
            start, end = _below(lineage[:depth], role.lineages, start, end)
            if start == end:
                break
            scores[start - first : end - first] = table[depth - top].take(role.depths[start:end])
        owners = role.owners[first:last]
        is_sparse = len(owners) * _SCATTER_COST < len(self._sizes)
        if is_sparse and not len(role.repeaters):
            return _Column(owners, scores)
        best = np.zeros(len(self._sizes))
        np.maximum.at(best, owners, scores)
        # An owner may then be listed twice, with one score: `+=` adds to each place only once.
        return _Column(owners, best[owners]) if is_sparse else _Column(None, best)

    def _table(self, depth: int) -> Floats:
        """A type's scores: a row for each useful depth of the subsumer, a column for the gold's."""
        if depth not in self._tables:
            score = self._scorer.depth_score
            self._tables[depth] = np.array(
                [
                    [score(common, depth, max(gold, common)) for gold in range(self._deepest + 1)]
                    for common in range(depth + 1)
                    if score(common, depth, common)
                ]
            )
        return self._tables[depth]


def _below(ancestor: Lineage, lineages: list[Lineage], start: int, end: int) -> tuple[int, int]:
    """The slice of the sorted lineages that start with the ancestor's."""
    if not ancestor:
        return start, end
    start = bisect_left(lineages, ancestor, start, end)
    return start, bisect_left(lineages, (*ancestor[:-1], ancestor[-1] + "\0"), start, end)
