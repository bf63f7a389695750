"""A complete search for large matching problems, bounded by their linear relaxation."""

import math

import numpy as np

from hf_drs.scoring.relaxation import Mask, Relaxation
from hf_drs.scoring.search import Solution, Weights, complete, take_greedily

_ITERATIONS = 40
_ITERATION_OVERHEAD = 4_000  # What NumPy's calls cost, as a number of matrix entries.
_ROUNDING_ERROR = 1e-6


def branch_and_bound(weights: Weights, start: Solution, work_limit: int) -> Solution:
    """Improve on `start` until it is proven best, or the work is spent.

    A unit of work is one matrix entry in one iteration, so the outcome never depends on the clock.
    """
    # Each link of each candidate makes two entries: do not build what cannot be afforded.
    if _work(2 * sum(map(len, weights))) > work_limit:
        return start
    candidates = list(weights)
    mapping, best = start.mapping, start.matched
    # Each open part of the problem, with a bound on what it can match.
    stack = [(float(start.upper_bound), Relaxation.of(weights))]
    while stack:
        bound, part = stack.pop()
        if _whole(bound) <= best or not len(part.candidates):
            continue
        work_limit -= _work(len(part.entries))
        if work_limit < 0:
            stack.append((bound, part))
            break
        before, _ = part.bounds()
        part = part.advanced(_ITERATIONS)
        favourites = [candidates[index] for index in part.favourites().tolist()]
        if take_greedily(favourites, weights)[1] > best:
            mapping, best = complete(favourites, weights)
        after, with_each = part.bounds()
        bound = min(bound, after)
        promising = with_each + _ROUNDING_ERROR >= best + 1
        if _whole(bound) <= best or not promising.any():
            continue
        if not promising.all():
            part = part.restricted(promising)
        # Splitting doubles the work, so it waits until the bound has all but stopped falling.
        stalled = abs(before - after) < 0.03 * (after - best - 1) + 0.01
        if stalled and (halves := _split(part)):
            stack.extend((bound, part.restricted(keep)) for keep in halves)
        else:
            stack.append((bound, part))
    return Solution(mapping, best, max([best, *(_whole(bound) for bound, _ in stack)]))


def _work(entries: int) -> int:
    return _ITERATIONS * (entries + _ITERATION_OVERHEAD)


def _whole(bound: float) -> int:
    return math.floor(bound + _ROUNDING_ERROR)


def _split(part: Relaxation) -> tuple[Mask, Mask] | None:
    """The candidates that remain without, and with, the link that is most in doubt."""
    contested = (np.bincount(part.ends.ravel())[part.ends] > 1).any(0)
    if not contested.any():
        return None
    shares = part.shares[: part.ends.shape[1]]
    gained = (part.gain * part.shares)[part.homes]
    at_stake = np.bincount(part.links.ravel(), np.tile(gained, len(part.links)))
    link = int(np.argmax(np.where(contested, (1 - shares) * at_stake, -1)))
    rivals = (part.ends == part.ends[:, link, None]).any(0)
    rivals[link] = False
    return (part.links != link).all(0), ~rivals[part.links].any(0)
