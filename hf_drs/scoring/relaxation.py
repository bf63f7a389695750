"""The linear relaxation of the matching problem, which bounds it closely.

Every candidate and link gets a share between 0 and 1. A variable's links share at most 1. The
candidates that cover one same set of variables exclude each other, so those of them that hold a
link together have at most that link's share.

The solver is primal-dual hybrid gradient, with diagonal step sizes and reflected Halpern
averaging. It need not converge: any non-negative prices on the constraints prove a bound.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hf_drs.scoring.search import Link, Weights

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Relaxation(NamedTuple):
    """Maximise ``gain @ shares`` with ``matrix @ shares <= capacity``; and a point on the way.

    The columns are the candidates and then the links. The matrix is sparse: `entries` holds its
    values at `rows` and `columns`.
    """

    candidates: Indices
    """Each candidate's place in the whole problem."""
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
        link_numbers: dict[Link, int] = {}
        variables: dict[tuple[int, str], int] = {}
        covers: dict[tuple[int | str, ...], int] = {}
        held, covered = [], []
        width = max(map(len, weights))
        for candidate in weights:
            numbers = [link_numbers.setdefault(link, len(link_numbers)) for link in candidate]
            held.append(numbers + numbers[-1:] * (width - len(numbers)))
            predicted, gold = zip(*candidate, strict=True)
            covered.append(covers.setdefault((0, *predicted), len(covers)))
            covered.append(covers.setdefault((1, *sorted(gold)), len(covers)))
        ends = np.array(
            [
                [variables.setdefault((side, link[side]), len(variables)) for link in link_numbers]
                for side in (0, 1)
            ]
        )
        links, cover = np.array(held).T, np.array(covered).reshape(-1, 2).T
        count, link_count = len(weights), len(link_numbers)

        # After the variables' rows, one row for each link within each cover.
        place, holder = np.nonzero(np.diff(links, axis=0, prepend=-1))
        keys = (cover[:, holder] * link_count + links[place, holder]).ravel()
        row_keys, holder_rows = np.unique(keys, return_inverse=True)
        first = len(variables)
        rows = np.concatenate([ends.ravel(), first + holder_rows, first + np.arange(len(row_keys))])
        link_columns = count + np.arange(link_count)
        columns = np.concatenate(
            [link_columns, link_columns, holder, holder, count + row_keys % link_count]
        )
        entries = np.ones(len(rows))
        entries[-len(row_keys) :] = -1
        gain = np.concatenate([np.fromiter(weights.values(), float), np.zeros(link_count)])
        capacity = np.concatenate([np.ones(first), np.zeros(len(row_keys))])
        start = np.zeros_like(gain), np.zeros_like(capacity)
        return cls(
            np.arange(count), count + links, ends, rows, columns, entries, gain, capacity, *start
        )

    def restricted(self, keep: Mask) -> Self:
        """The same point in the problem that has only some of the candidates."""
        count = len(self.candidates)
        kept_columns = np.zeros(len(self.gain), bool)
        kept_columns[:count] = keep
        kept_columns[self.links[:, keep]] = True
        alive = kept_columns[self.columns]
        kept_rows = np.zeros(len(self.capacity), bool)
        kept_rows[self.rows[alive & (self.entries > 0)]] = True
        alive &= kept_rows[self.rows]
        new_row, new_column = np.cumsum(kept_rows) - 1, np.cumsum(kept_columns) - 1
        return type(self)(
            self.candidates[keep],
            new_column[self.links[:, keep]],
            self.ends[:, kept_columns[count:]],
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
        share_step = 1 / np.bincount(self.columns)
        price_step = 1 / np.bincount(self.rows)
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
        distinct = np.diff(self.links, axis=0, prepend=-1) != 0
        link_losses = (losses[self.links] * distinct).sum(0)
        return bound, bound + losses[: len(self.candidates)] + link_losses

    def favourites(self) -> Indices:
        """The candidates' places in the whole problem, those whose links share the most first."""
        shares = self.shares[self.links]
        return self.candidates[np.argsort(-shares.min(0) - shares.mean(0), kind="stable")]

    def _profits(self, prices: Floats) -> Floats:
        return self.gain - np.bincount(self.columns, self.entries * prices[self.rows])
