"""Score many predictions against their gold DRSs."""

from collections.abc import Iterable, Sequence
from functools import partial

from hf_drs._util.parallel import map_indices
from hf_drs.drs import DRS, RELEASES, check, infer_releases
from hf_drs.errors import HfDrsError
from hf_drs.scoring.matcher import TooLargeError
from hf_drs.scoring.pair import Settings, score_pair
from hf_drs.scoring.results import Counts, PairScore, Score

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


class _MisfitError(Exception):
    """A gold DRS fits only some of the releases, which are the argument."""


def score(
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    *,
    release: str | None = None,
    ill_formed: str = "dummy",
    keep_refs: bool = False,
    ignore: Iterable[str] = (),
    details: bool = False,
    work_limit: int = WORK_LIMIT,
    processes: int | None = 1,
) -> Score:
    """COUNTER for each prediction against the gold DRS at its place, and for all together.

    Args:
        release: Whose rules say what is well-formed. By default, any that all the gold DRSs fit.
            Name it when you score a corpus in parts, as a part may fit more releases.
        ill_formed: An ill-formed prediction counts as one clause that matches nothing ("dummy"),
            is an "error", gives way to the SPAR baseline ("spar"), or is scored as it is ("score").
        keep_refs: Count the REF clauses that other clauses imply.
        ignore: Give all "senses", "roles" or "concepts" one value.
        details: Keep each pair's mapping and clauses, which the breakdowns need.
        work_limit: Steps of search for one pair, after which its result is not exact.
        processes: The most to use, or None for one on each core. Small jobs use one.

    >>> from hf_drs.drs import loads
    >>> gold = loads('b1 REF x1 \\n b1 car "n.01" x1 \\n b1 Owner x1 "speaker"')
    >>> result = score(loads('b7 REF y \\n b7 automobile "n.01" y'), gold)
    >>> result.matched, result.predicted, result.gold, result.exact
    (1, 1, 2, True)
    """
    if len(predicted) != len(gold):
        raise HfDrsError(
            f"There are {len(predicted)} predicted DRSs and {len(gold)} gold ones. "
            "The numbers must be equal."
        )
    ignored = (ignore,) if isinstance(ignore, str) else tuple(sorted(set(ignore)))
    # Checking all the gold DRSs first would leave the other cores idle. So a sample suggests the
    # releases, and scoring starts again with fewer if it meets a gold DRS that does not fit one.
    sample = gold[:: len(gold) // _SAMPLE_SIZE + 1]
    releases = _fitting(sample, RELEASES if release is None else (release,))
    # Matching takes time that grows with the square of a DRS's size.
    cost = 100 + sum(len(drs.clauses) ** 2 for drs in sample) // (len(sample) or 1)
    while releases:
        settings = Settings(releases, ill_formed, keep_refs, ignored, work_limit, details)
        job = partial(_score_at, predicted, gold, settings)
        try:
            pairs = map_indices(job, [cost] * len(gold), processes)
            break
        except _MisfitError as error:
            [releases] = error.args
    else:
        raise _ill_formed_gold(gold, release or infer_releases(gold)[0])
    total = Counts.total(pairs)
    return Score(total.matched, total.predicted, total.gold, tuple(pairs), settings.signature)


def _fitting(drss: Sequence[DRS], releases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in releases if not any(check(drs, name) for drs in drss))


def _ill_formed_gold(gold: Sequence[DRS], release: str) -> UnscorableError:
    index, fault = next((i, fault) for i, drs in enumerate(gold) if (fault := check(drs, release)))
    cause = f"gold DRS {index + 1} is ill-formed under release {release} ({fault})."
    return UnscorableError("gold", cause, gold[index].line_of(fault.clause))


def _score_at(
    predicted: Sequence[DRS], gold: Sequence[DRS], settings: Settings, index: int
) -> PairScore:
    drs, reference = predicted[index], gold[index]
    if (fitting := _fitting([reference], settings.releases)) != settings.releases:
        raise _MisfitError(fitting)
    try:
        pair = score_pair(drs, reference, settings)
    except TooLargeError as error:
        raise UnscorableError("predicted", f"in pair {index + 1}, {error}", drs.line_of()) from None
    if pair.fault and settings.ill_formed == "error":
        cause = f"predicted DRS {index + 1} is ill-formed ({pair.fault})."
        raise UnscorableError("predicted", cause, drs.line_of(pair.fault.clause))
    return pair
