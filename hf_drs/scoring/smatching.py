"""Smatch: the overlap of two graphs' triples, for the releases that are written in SBN."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from hf_drs import __version__
from hf_drs.drs import DRS, SBN_RELEASES, Fault, get_release
from hf_drs.drs.faults import IllFormedError
from hf_drs.drs.sbn_rules import SbnStructure
from hf_drs.errors import HfDrsError
from hf_drs.scoring.corpus import WORK_LIMIT, score_each
from hf_drs.scoring.matcher import match
from hf_drs.scoring.pair import explained
from hf_drs.scoring.results import Counts, PairScore, Score
from hf_drs.scoring.triples import official_triples, triples


@dataclass(frozen=True, kw_only=True)
class SmatchPair(PairScore):
    """One prediction against its gold DRS, in triples."""

    official: PairScore
    """The same for the triples that the PMB's script sees."""
    gold_fault: Fault | None = None
    """Why the gold DRS is ill-formed, if it is. Then neither side has triples."""

    @property
    def exact(self) -> bool:
        return super().exact and self.official.exact

    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | {
            "gold_reason": str(self.gold_fault) if self.gold_fault else None,
            "official": Counts.to_dict(self.official),
        }


@dataclass(frozen=True)
class SmatchScore(Score):
    """The sums over all pairs, and the means over documents."""

    pairs: tuple[SmatchPair, ...] = field(repr=False)

    @property
    def macro_f1(self) -> float:
        """The mean F of the documents whose gold DRS is well-formed."""
        return _mean([pair.f1 for pair in self.pairs if not pair.gold_fault])

    @property
    def official_f1(self) -> float:
        """What the PMB's script gives when its search finds the best mappings."""
        return _mean([pair.official.f1 for pair in self.pairs])

    @property
    def ill_formed_gold(self) -> int:
        """The number of ill-formed gold DRSs."""
        return sum(pair.gold_fault is not None for pair in self.pairs)

    @property
    def doubt(self) -> str:
        official = Score.of([pair.official for pair in self.pairs], self.signature)
        return f"{super().doubt}; for official_f1, {official.doubt}"

    def to_dict(self) -> dict[str, object]:
        names = ("macro_f1", "official_f1", "ill_formed_gold")
        return super().to_dict() | {name: getattr(self, name) for name in names}


def smatch(
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    *,
    release: str = SBN_RELEASES[-1],
    ill_formed: str = "dummy",
    details: bool = False,
    work_limit: int = WORK_LIMIT,
    processes: int | None = 1,
) -> SmatchScore:
    """Smatch for each prediction against the gold DRS at its place, and for all together.

    An ill-formed prediction has no triples ("dummy"), or is an "error". `score` explains the rest.

    >>> from hf_drs.formats.sbn import decode
    >>> result = smatch([decode('male.n.02 Name "Ann Lee"')], [decode('male.n.02 Name "Ann Day"')])
    >>> result.f1, result.official_f1, result.exact
    (0.75, 1.0, True)
    """
    if get_release(release).metric != "smatch":
        raise HfDrsError(f"Smatch is for {', '.join(SBN_RELEASES)}. Use COUNTER on {release}.")
    if ill_formed not in ("dummy", "error"):
        raise HfDrsError(f"With Smatch, ill_formed must be dummy or error, not {ill_formed!r}.")
    job = partial(_score_pair, release, details, work_limit)
    pairs = score_each(job, predicted, gold, ill_formed == "error", processes)
    signature = f"smatch|release:{release}|work:{work_limit}|version:{__version__}"
    return SmatchScore.of(pairs, signature)


def _score_pair(
    release: str, details: bool, work_limit: int, predicted: DRS, gold: DRS
) -> SmatchPair:
    reference, gold_fault = _graph(gold, release)
    graph, fault = _graph(predicted, release)
    sides = None if gold_fault else graph, reference
    ours, theirs = [official_triples(side) if side else [] for side in sides]
    _, matched, bound = match(ours, theirs, work_limit)
    official = PairScore(matched, len(ours), len(theirs), bound, fault)
    (ours, places), (theirs, gold_places) = [triples(side) if side else ([], []) for side in sides]
    mapping, matched, bound = match(ours, theirs, work_limit)
    pair = SmatchPair(
        matched, len(ours), len(theirs), bound, fault, official=official, gold_fault=gold_fault
    )
    if not details:
        return pair
    placed = list(zip(ours, places, strict=True)), list(zip(theirs, gold_places, strict=True))
    return explained(pair, mapping, *placed)


def _graph(drs: DRS, release: str) -> tuple[SbnStructure | None, Fault | None]:
    try:
        return SbnStructure(drs.clauses, release), None
    except IllFormedError as error:
        return None, error.fault


def _mean(values: list[float]) -> float:
    return sum(values) / (len(values) or 1)
