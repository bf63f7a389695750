"""COUNTER: the overlap of two DRSs' clauses, for the releases up to 4.0.0."""

from collections.abc import Sequence
from functools import partial

from hf_drs.drs import DRS, RELEASES, check, infer_releases
from hf_drs.scoring.corpus import UnscorableError, sample_of, score_each
from hf_drs.scoring.pair import Settings, score_pair
from hf_drs.scoring.results import PairScore, Score


class _MisfitError(Exception):
    """A gold DRS fits only some of the releases, which are the argument."""


def counter(
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    *,
    release: str | None,
    ill_formed: str,
    keep_refs: bool,
    ignore: tuple[str, ...],
    details: bool,
    work_limit: int,
    processes: int | None,
) -> Score:
    """`hf_drs.scoring.score` explains the arguments."""
    # A sample suggests the releases, and scoring starts again with fewer if it meets a gold DRS
    # that does not fit one.
    releases = _fitting(sample_of(gold), RELEASES if release is None else (release,))
    while releases:
        settings = Settings(releases, ill_formed, keep_refs, ignore, work_limit, details)
        job = partial(_score_if_fitting, settings)
        try:
            pairs = score_each(job, predicted, gold, ill_formed == "error", processes)
            return Score.of(pairs, settings.signature)
        except _MisfitError as error:
            [releases] = error.args
    raise _ill_formed_gold(gold, release or infer_releases(gold)[0])


def _fitting(drss: Sequence[DRS], releases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in releases if not any(check(drs, name) for drs in drss))


def _ill_formed_gold(gold: Sequence[DRS], release: str) -> UnscorableError:
    faults = ((index, fault) for index, drs in enumerate(gold) if (fault := check(drs, release)))
    if not (first := next(faults, None)):
        return UnscorableError("gold", f"the gold DRSs seem to be of {release}. Name it.", None)
    index, fault = first
    cause = f"gold DRS {index + 1} is ill-formed under release {release} ({fault})."
    return UnscorableError("gold", cause, gold[index].line_of(fault.clause))


def _score_if_fitting(settings: Settings, predicted: DRS, gold: DRS) -> PairScore:
    if (fitting := _fitting([gold], settings.releases)) != settings.releases:
        raise _MisfitError(fitting)
    return score_pair(predicted, gold, settings)
