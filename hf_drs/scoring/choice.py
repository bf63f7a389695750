"""Score with the metric of the gold DRSs' release."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from hf_drs.drs import DRS, get_release, infer_releases, possible_releases
from hf_drs.errors import HfDrsError
from hf_drs.scoring.corpus import WORK_LIMIT, UnscorableError, sample_of
from hf_drs.scoring.counter import counter
from hf_drs.scoring.results import Score
from hf_drs.scoring.smatching import smatch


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
    """Score each prediction against the gold DRS at its place, and all together.

    The metric is COUNTER up to release 4.0.0, and then Smatch, which gives a `SmatchScore`.

    Args:
        release: Whose rules say what is well-formed. By default, any that all the gold DRSs fit.
            Name it when you score a corpus in parts, as a part may fit more releases.
        ill_formed: An ill-formed prediction matches nothing ("dummy") or is an "error". With
            COUNTER it may also give way to a fixed DRS ("spar"), or be scored as it is ("score").
        keep_refs: With COUNTER, count the REF clauses that other clauses imply.
        ignore: With COUNTER, give all "senses", "roles" or "concepts" one value.
        details: Keep each pair's mapping and clauses, which the breakdowns need.
        work_limit: Steps of search for one pair, after which its result is not exact.
        processes: The most to use, or None for one on each core. Small jobs use one.

    >>> from hf_drs.drs import loads
    >>> gold = loads('b1 REF x1 \\n b1 car "n.01" x1 \\n b1 Owner x1 "speaker"')
    >>> result = score(loads('b7 REF y \\n b7 automobile "n.01" y'), gold)
    >>> result.matched, result.predicted, result.gold, result.exact
    (1, 1, 2, True)
    """
    release = release or _smatch_release(sample_of(gold))
    ignored = (ignore,) if isinstance(ignore, str) else tuple(sorted(set(ignore)))
    metric = get_release(release).metric if release else "counter"
    for side, drss in (("gold", gold), ("predicted", predicted)):
        if drss and (named := drss[0].release) and get_release(named).metric != metric:
            other = f"release {release}" if release else "the gold DRSs"
            cause = f"the {side} DRSs are of release {named}, in another notation than {other}."
            raise UnscorableError(side, cause, None)
    if release and metric == "smatch":
        if keep_refs or ignored:
            raise HfDrsError(
                f"Release {release} is scored by Smatch. Only COUNTER can keep REF clauses, or "
                "ignore senses, roles or concepts."
            )
        run: Callable[..., Score] = partial(smatch, release=release)
    else:
        run = partial(counter, release=release, keep_refs=keep_refs, ignore=ignored)
    return run(
        predicted,
        gold,
        ill_formed=ill_formed,
        details=details,
        work_limit=work_limit,
        processes=processes,
    )


def _smatch_release(sample: Sequence[DRS]) -> str | None:
    """The release of these gold DRSs, unless it is one of COUNTER's, which finds its own."""
    if all(get_release(possible_releases(drs)[0]).metric == "counter" for drs in sample):
        return None
    release = infer_releases(sample)[0]
    return release if get_release(release).metric == "smatch" else None
