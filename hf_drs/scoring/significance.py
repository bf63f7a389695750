"""Compare systems, each with one or more runs on the same gold DRSs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hf_drs.errors import HfDrsError
from hf_drs.scoring.results import Score
from hf_drs.scoring.smatching import SmatchScore

MAX_RESAMPLES = 1_000_000
_CONFIDENCE = 0.95
_TIE = 1e-12  # Means of the same scores in another order may differ in the last bit.

Floats = NDArray[np.float64]
Interval = tuple[float, float]


@dataclass(frozen=True)
class SystemSummary:
    """A system's means over its runs. Intervals are for the mean F, at 95%."""

    name: str
    precision: float
    recall: float
    f1: float
    runs: tuple[float, ...]
    """Each run's F."""
    deviation: float | None
    """The sample standard deviation of the runs' F, if there are several."""
    interval_over_runs: Interval | None
    """Student's t: what other training runs might give on these sentences."""
    interval_over_sentences: Interval
    """Bootstrap: what these runs might give on other sentences."""
    official_f1: float | None = None
    """With Smatch. The intervals and tests are for `f1`."""


@dataclass(frozen=True)
class Difference:
    """The first system's mean F less the second's. Both p-values are two-sided."""

    first: str
    second: str
    f1: float
    interval: Interval
    """The paired bootstrap's, at 95%."""
    p_bootstrap: float
    wins: int
    """Pairs where the first system's F, averaged over its runs, is higher."""
    losses: int
    p_randomisation: float


@dataclass(frozen=True)
class Comparison:
    systems: tuple[SystemSummary, ...]
    differences: tuple[Difference, ...]
    exact: bool
    signature: str


def compare(
    systems: Mapping[str, Sequence[Score]], *, resamples: int = 1000, seed: int = 0
) -> Comparison:
    """Summarise each system, and test each against each. The same seed gives the same result."""
    every_run = [run for runs in systems.values() for run in runs]
    if not systems or not all(systems.values()) or not every_run[0].pairs:
        raise HfDrsError("A comparison needs a system, a run for each, and at least one DRS.")
    if len({(run.signature, tuple(pair.gold for pair in run.pairs)) for run in every_run}) > 1:
        raise HfDrsError("Runs can be compared only on the same gold DRSs, with the same settings.")
    if not 1 <= resamples <= MAX_RESAMPLES:
        raise HfDrsError(f"The number of resamples must be from 1 to {MAX_RESAMPLES:,}.")

    fractions = {name: _fractions(runs) for name, runs in systems.items()}
    resampled = {name: _bootstrap(fractions[name], resamples, seed) for name in systems}
    pair_f1 = {name: _ratio(*fractions[name]).mean(0) for name in systems}
    summaries = {name: _summary(name, runs, resampled[name]) for name, runs in systems.items()}
    differences = []
    for first, second in combinations(systems, 2):
        observed = summaries[first].f1 - summaries[second].f1
        gaps = resampled[first] - resampled[second]
        lead = pair_f1[first] - pair_f1[second]
        wins, losses = int((lead > _TIE).sum()), int((lead < -_TIE).sum())
        differences.append(
            Difference(
                first,
                second,
                observed,
                _middle(gaps),
                # Centred on zero, the resampled gaps are those that chance alone would give.
                _p_value(gaps - observed, observed),
                wins,
                losses,
                _randomise(wins, losses, resamples, seed),
            )
        )
    return Comparison(
        tuple(summaries.values()),
        tuple(differences),
        all(run.exact for run in every_run),
        f"{every_run[0].signature}|resamples:{resamples}|seed:{seed}",
    )


def _fractions(runs: Sequence[Score]) -> Floats:
    """(2, runs, pairs): F's numerators and denominators, which add up over pairs."""
    counts = [
        [(2 * pair.matched, pair.predicted + pair.gold) for pair in run.pairs] for run in runs
    ]
    return np.ascontiguousarray(np.array(counts, float).transpose(2, 0, 1))


def _ratio(numerators: Floats, denominators: Floats) -> Floats:
    return numerators / np.maximum(denominators, 1)


def _bootstrap(fractions: Floats, resamples: int, seed: int) -> Floats:
    """The mean F on resampled sentences. One seed draws the same ones for every system."""
    generator, size = np.random.default_rng(seed), fractions.shape[-1]
    sums = [
        fractions @ np.bincount(generator.integers(size, size=size), minlength=size)
        for _ in range(resamples)
    ]
    return _ratio(*np.stack(sums, axis=1)).mean(1)


def _randomise(wins: int, losses: int, resamples: int, seed: int) -> float:
    # Swapping the two outputs of each pair at random makes each decided pair a toss of a coin.
    decided = wins + losses
    chance_wins = np.random.default_rng(seed).binomial(decided, 0.5, resamples)
    return _p_value(2.0 * chance_wins - decided, wins - losses)


def _p_value(by_chance: Floats, observed: float) -> float:
    return (int((np.abs(by_chance) >= abs(observed) - _TIE).sum()) + 1) / (len(by_chance) + 1)


def _middle(values: Floats) -> Interval:
    low, high = np.quantile(values, [(1 - _CONFIDENCE) / 2, (1 + _CONFIDENCE) / 2])
    return float(low), float(high)


def _summary(name: str, runs: Sequence[Score], resampled: Floats) -> SystemSummary:
    scores = np.array([(run.precision, run.recall, run.f1) for run in runs])
    precision, recall, f1 = scores.mean(0).tolist()
    deviation, interval = None, None
    if len(runs) > 1:
        from scipy.special import stdtrit

        deviation = float(scores[:, 2].std(ddof=1))
        margin = float(stdtrit(len(runs) - 1, (1 + _CONFIDENCE) / 2)) * deviation / len(runs) ** 0.5
        interval = (max(f1 - margin, 0.0), min(f1 + margin, 1.0))
    each = tuple(run.f1 for run in runs)
    official = [run.official_f1 for run in runs if isinstance(run, SmatchScore)]
    figures = precision, recall, f1, each, deviation, interval, _middle(resampled)
    return SystemSummary(name, *figures, float(np.mean(official)) if official else None)
