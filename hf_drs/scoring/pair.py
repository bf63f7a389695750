"""Score one prediction against its gold DRS."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from hf_drs import __version__
from hf_drs.drs import DRS, check_any
from hf_drs.errors import HfDrsError
from hf_drs.scoring.fixed_answers import substitute_clauses
from hf_drs.scoring.matcher import match
from hf_drs.scoring.normalise import IGNORABLE, Atom, normalise
from hf_drs.scoring.results import PairScore, ScoredClause

_Counted = Sequence[tuple[Atom, int | None]]

ILL_FORMED_POLICIES = ("dummy", "error", "spar", "score")

# As in the official tool, the dummy is a noun. No gold clause has its label.
_DUMMY = Atom("", (), None, (), "nouns", "(ill-formed)", "(ill-formed)")


@dataclass(frozen=True)
class Settings:
    """All that a pair's score depends on. `hf_drs.scoring.score` explains each."""

    releases: tuple[str, ...]
    ill_formed: str
    keep_refs: bool
    ignore: tuple[str, ...]
    work_limit: int
    details: bool

    def __post_init__(self) -> None:
        if self.ill_formed not in ILL_FORMED_POLICIES:
            choices = ", ".join(ILL_FORMED_POLICIES)
            raise HfDrsError(f"ill_formed must be one of {choices}, not {self.ill_formed!r}.")
        if unknown := [name for name in self.ignore if name not in IGNORABLE]:
            raise HfDrsError(f"Cannot ignore {unknown[0]!r}. Choose from {', '.join(IGNORABLE)}.")

    @property
    def signature(self) -> str:
        return (
            f"counter|release:{'+'.join(self.releases)}|ill:{self.ill_formed}"
            f"|refs:{'all' if self.keep_refs else 'needed'}"
            f"|ignore:{'+'.join(self.ignore) or 'none'}|wordnet:3.0"
            f"|work:{self.work_limit}|version:{__version__}"
        )


def score_pair(predicted: DRS, gold: DRS, settings: Settings) -> PairScore:
    """Score a prediction against a gold DRS that is known to be well-formed."""
    fault = check_any(predicted, settings.releases)
    ours: _Counted
    if fault is None or (settings.ill_formed == "score" and predicted.clauses):
        ours = normalise(predicted.clauses, settings.keep_refs, settings.ignore)
    elif settings.ill_formed == "spar":
        clauses = substitute_clauses(settings.releases[0])
        ours = [(atom, None) for atom, _ in normalise(clauses, settings.keep_refs, settings.ignore)]
    else:
        ours = [(_DUMMY, None)]
    theirs = normalise(gold.clauses, settings.keep_refs, settings.ignore)
    mapping, matched, upper_bound = match(
        [atom for atom, _ in ours], [atom for atom, _ in theirs], settings.work_limit
    )
    pair = PairScore(matched, len(ours), len(theirs), upper_bound, fault)
    return explained(pair, mapping, ours, theirs) if settings.details else pair


def explained[Pair: PairScore](
    pair: Pair, mapping: dict[str, str], ours: _Counted, theirs: _Counted
) -> Pair:
    """The pair with its details, given the atoms of each side with their clauses' indices."""
    gold_places = {(atom.label, atom.variables): place for place, (atom, _) in enumerate(theirs)}
    partners = [_partner(atom, mapping, gold_places) for atom, _ in ours]
    found = set(partners)
    return replace(
        pair,
        mapping=mapping,
        predicted_clauses=tuple(
            _scored(atom, index, partner is not None)
            for (atom, index), partner in zip(ours, partners, strict=True)
        ),
        gold_clauses=tuple(
            _scored(atom, index, place in found) for place, (atom, index) in enumerate(theirs)
        ),
    )


def _partner(
    atom: Atom, mapping: dict[str, str], gold_places: dict[tuple[str, tuple[str, ...]], int]
) -> int | None:
    """The place of the gold clause that a predicted one matches."""
    for variables in filter(None, (atom.variables, atom.swapped)):
        place = gold_places.get((atom.label, tuple([mapping.get(name, "") for name in variables])))
        if place is not None:
            return place
    return None


@lru_cache(maxsize=1 << 16)
def _scored(atom: Atom, position: int | None, matched: bool) -> ScoredClause:
    return ScoredClause(position, atom.type, atom.name, atom.predicate, atom.terms, matched)
