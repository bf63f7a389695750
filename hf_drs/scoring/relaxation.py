"""The linear relaxation of the matching problem, which bounds it closely.

Every candidate and link gets a share between 0 and 1. A variable's links share at most 1. The
candidates that cover one same set of variables exclude each other, so those of them that hold a
link together have at most that link's share.

The solver is primal-dual hybrid gradient, with diagonal step sizes and reflected Halpern
averaging. It need not converge: any non-negative prices on the constraints prove a bound.
"""

from collections import defaultdict
from itertools import chain, count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hf_drs.scoring.search import Link, Weights

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_BALANCE = 0.5  # Shares take smaller steps than prices, which converges sooner on long texts.


class Relaxation(NamedTuple):
    """Maximise ``gain @ shares`` with ``matrix @ shares <= capacity``; and a point on the way.

    The columns are the links and then the candidates. The matrix is sparse: `entries` holds its
    values at `rows` and `columns`.
    """

    candidates: Indices
    """Each candidate's place in the whole problem."""
    homes: Indices
    """Each candidate's column. One that alone holds a link lives in that link's."""
    links: Indices
    """(up to 3, candidates): each candidate's link columns. One with fewer repeats its last."""
    ends: Indices
    """(2, links): each link's predicted and gold variable, as numbers."""
    rows: Indices
    columns: Indices
    entries: Floats
    gain: Floats
    capacity: Floats
    shares: Floats
    prices: Floats

    @classmethod
    def of(cls, weights: Weights) -> Self:
        """The relaxation of a whole problem. Every candidate must hold a link."""
        links, ends = _numbered(weights)
        link_count, first = ends.shape[1], int(ends.max()) + 1
        distinct = _distinct(links)
        private = np.bincount(links[distinct])[links] == 1
        homes = np.where(private, links, -1).max(0)
        homeless = np.flatnonzero(homes < 0)
        homes[homeless] = link_count + np.arange(len(homeless))

        # A cover is a set of variables. Read as the digits of a number, they name it.
        digits = np.sort(np.where(distinct, ends[:, links] + 1, 0), axis=1)
        names = (first + 1) ** np.arange(len(links)) @ digits
        cover = np.unique(names.ravel(), return_inverse=True)[1].reshape(2, -1)

        # After the variables' rows, one row for each link within each cover.
        place, holder = np.nonzero(distinct & (links != homes))
        keys = (cover[:, holder] * link_count + links[place, holder]).ravel()
        row_keys, holder_rows = np.unique(keys, return_inverse=True)
        rows = np.concatenate([ends.ravel(), first + holder_rows, first + np.arange(len(row_keys))])
        columns = np.concatenate(
            [np.tile(np.arange(link_count), 2), np.tile(homes[holder], 2), row_keys % link_count]
        )
        entries = np.ones(len(rows))
        entries[len(rows) - len(row_keys) :] = -1
        gain = np.zeros(link_count + len(homeless))
        gain[homes] = np.fromiter(weights.values(), float)
        capacity = np.concatenate([np.ones(first), np.zeros(len(row_keys))])
        start = np.zeros_like(gain), np.zeros_like(capacity)
        return cls(
            np.arange(len(homes)),
            homes,
            links,
            ends,
            rows,
            columns,
            entries,
            gain,
            capacity,
            *start,
        )

    def restricted(self, keep: Mask) -> Self:
        """The same point in the problem that has only some of the candidates."""
        kept_columns = np.zeros(len(self.gain), bool)
        kept_columns[self.homes[keep]] = kept_columns[self.links[:, keep]] = True
        alive = kept_columns[self.columns]
        kept_rows = np.zeros(len(self.capacity), bool)
        kept_rows[self.rows[alive & (self.entries > 0)]] = True
        alive &= kept_rows[self.rows]
        new_row, new_column = np.cumsum(kept_rows) - 1, np.cumsum(kept_columns) - 1
        return type(self)(
            self.candidates[keep],
            new_column[self.homes[keep]],
            new_column[self.links[:, keep]],
            self.ends[:, kept_columns[: self.ends.shape[1]]],
            new_row[self.rows[alive]],
            new_column[self.columns[alive]],
            self.entries[alive],
            self.gain[kept_columns],
            self.capacity[kept_rows],
            self.shares[kept_columns],
            self.prices[kept_rows],
        )

    def advanced(self, iterations: int) -> Self:
        """A point nearer the optimum."""
        share_step = _BALANCE / np.bincount(self.columns)
        price_step = 1 / _BALANCE / np.bincount(self.rows)
        shares, prices = self.shares, self.prices
        for iteration in range(iterations):
            next_shares = np.clip(shares + share_step * self._profits(prices), 0, 1)
            reflected = 2 * next_shares - shares
            load = np.bincount(self.rows, self.entries * reflected[self.columns])
            next_prices = np.maximum(prices + price_step * (load - self.capacity), 0)
            pull = 1 / (iteration + 2)
            shares = (1 - pull) * reflected + pull * self.shares
            prices = (1 - pull) * (2 * next_prices - prices) + pull * self.prices
        return self._replace(shares=next_shares, prices=next_prices)

    def bounds(self) -> tuple[float, Floats]:
        """The most that any mapping matches, and the most for one that completes each candidate."""
        profits = self._profits(self.prices)
        bound = float((self.capacity * self.prices).sum() + np.maximum(profits, 0).sum())
        losses = np.minimum(profits, 0)
        others = _distinct(self.links) & (self.links != self.homes)
        return bound, bound + losses[self.homes] + (losses[self.links] * others).sum(0)

    def favourites(self) -> Indices:
        """The candidates' places in the whole problem, those whose links share the most first."""
        shares = self.shares[self.links]
        return self.candidates[np.argsort(-shares.min(0) - shares.mean(0), kind="stable")]

    def _profits(self, prices: Floats) -> Floats:
        return self.gain - np.bincount(self.columns, self.entries * prices[self.rows])


def _numbered(weights: Weights) -> tuple[Indices, Indices]:
    """The `links` and `ends` of a whole problem."""
    numbers: dict[Link, int] = defaultdict(count().__next__)
    held = np.fromiter(map(numbers.__getitem__, chain.from_iterable(weights)), np.intp)
    sizes = np.fromiter(map(len, weights), np.intp)
    places = np.minimum(np.arange(sizes.max())[:, None], sizes - 1)
    ends, fresh = [], count()
    for names in zip(*numbers, strict=True):
        variables: dict[str, int] = defaultdict(fresh.__next__)
        ends.append(list(map(variables.__getitem__, names)))
    return held[sizes.cumsum() - sizes + places], np.array(ends)


def _distinct(links: Indices) -> Mask:
    """Where `links` does not merely repeat a candidate's last."""
    return np.diff(links, axis=0, prepend=-1) != 0
