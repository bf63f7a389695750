"""Score many predictions against their gold DRSs."""

from collections.abc import Iterable, Sequence
from functools import partial

from hf_drs.drs import DRS, RELEASES, check, infer_releases
from hf_drs.errors import HfDrsError
from hf_drs.scoring.matcher import TooLargeError
from hf_drs.scoring.pair import Settings, score_pair
from hf_drs.scoring.parallel import map_indices
from hf_drs.scoring.results import Counts, PairScore, Score

WORK_LIMIT = 700_000_000


class UnscorableError(HfDrsError):
    """One DRS stops the scoring. `side` is "predicted" or "gold"; `line` is in its file."""

    def __init__(self, side: str, cause: str, line: int | None) -> None:
        super().__init__(side, cause, line)
        self.side = side
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause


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
    settings = Settings(
        _gold_releases(gold, release), ill_formed, keep_refs, ignored, work_limit, details
    )
    # Matching takes time that grows with the square of a DRS's size.
    costs = [len(drs.clauses) ** 2 + 100 for drs in gold]
    pairs = map_indices(partial(_score_at, predicted, gold, settings), costs, processes)
    total = Counts.total(pairs)
    return Score(total.matched, total.predicted, total.gold, tuple(pairs), settings.signature)


def _gold_releases(gold: Sequence[DRS], release: str | None) -> tuple[str, ...]:
    """The releases under which every gold DRS is well-formed."""
    options = RELEASES if release is None else (release,)
    fitting = tuple(name for name in options if not any(check(drs, name) for drs in gold))
    if fitting:
        return fitting
    nearest = infer_releases(gold)[0] if release is None else release
    index, fault = next((i, fault) for i, drs in enumerate(gold) if (fault := check(drs, nearest)))
    cause = f"gold DRS {index + 1} is ill-formed under release {nearest} ({fault})."
    raise UnscorableError("gold", cause, gold[index].line_of(fault.clause))


def _score_at(
    predicted: Sequence[DRS], gold: Sequence[DRS], settings: Settings, index: int
) -> PairScore:
    drs = predicted[index]
    try:
        pair = score_pair(drs, gold[index], settings)
    except TooLargeError as error:
        raise UnscorableError("predicted", f"in pair {index + 1}, {error}", drs.line_of()) from None
    if pair.fault and settings.ill_formed == "error":
        cause = f"predicted DRS {index + 1} is ill-formed ({pair.fault})."
        raise UnscorableError("predicted", cause, drs.line_of(pair.fault.clause))
    return pair
