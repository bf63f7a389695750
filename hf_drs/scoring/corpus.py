"""What both metrics do to score many predictions against their gold DRSs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hf_drs._util.parallel import map_indices
from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.scoring.headers import sentences_differ
from hf_drs.scoring.matcher import TooLargeError
from hf_drs.scoring.pair import PairScore

WORK_LIMIT = 700_000_000
_SAMPLE_SIZE = 32


class UnscorableError(HfDrsError):
    """One DRS stops the scoring. `side` is "predicted" or "gold"; `line` is in its file."""

    def __init__(self, side: str, cause: str, line: int | None) -> None:
        super().__init__(side, cause, line)
        self.side = side
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause


def sample_of(drss: Sequence[DRS]) -> Sequence[DRS]:
    """A few from all over. Reading every DRS of a file beforehand would leave other cores idle."""
    return drss[:: len(drss) // _SAMPLE_SIZE + 1]


def score_each[Pair: PairScore](
    score_pair: Callable[[DRS, DRS], Pair],
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    strict: bool,
    processes: int | None,
) -> tuple[Pair, ...]:
    """Score the DRSs at each place. If `strict`, an ill-formed prediction is an error."""
    if len(predicted) != len(gold):
        raise HfDrsError(
            f"There are {len(predicted)} predicted DRSs and {len(gold)} gold ones. "
            "The numbers must be equal."
        )
    # Matching takes time that grows with the square of a DRS's size.
    sample = sample_of(gold)
    cost = 100 + sum(len(drs.clauses) ** 2 for drs in sample) // (len(sample) or 1)
    job = partial(_score_at, score_pair, predicted, gold, strict)
    return tuple(map_indices(job, [cost] * len(gold), processes))


def _score_at[Pair: PairScore](
    score_pair: Callable[[DRS, DRS], Pair],
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    strict: bool,
    index: int,
) -> Pair:
    drs, reference = predicted[index], gold[index]
    try:
        pair = score_pair(drs, reference)
    except TooLargeError as error:
        raise UnscorableError("predicted", f"in pair {index + 1}, {error}", drs.line_of()) from None
    if pair.fault and strict:
        cause = f"predicted DRS {index + 1} is ill-formed ({pair.fault})."
        raise UnscorableError("predicted", cause, drs.line_of(pair.fault.clause))
    return replace(pair, sentences_differ=True) if sentences_differ(drs, reference) else pair
