"""What COUNTER returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_drs.drs import Fault


@dataclass(frozen=True)
class Counts:
    """Numbers of clauses, and the scores that follow, from 0 to 1. Counts add up; scores do not.

    >>> Counts.total([Counts(1, 2, 4), Counts(2, 2, 4)]).f1
    0.5
    """

    matched: int
    predicted: int
    gold: int

    @staticmethod
    def total(parts: Iterable["Counts"]) -> "Counts":
        matched = predicted = gold = 0
        for part in parts:
            matched += part.matched
            predicted += part.predicted
            gold += part.gold
        return Counts(matched, predicted, gold)

    @property
    def precision(self) -> float:
        return self.matched / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.matched / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.predicted + self.gold or 1)

    def to_dict(self) -> dict[str, object]:
        """The scores and counts, ready for JSON."""
        names = ("precision", "recall", "f1", "matched", "predicted", "gold")
        return {name: getattr(self, name) for name in names}


class ScoredClause(NamedTuple):
    """A clause that counted."""

    position: int | None
    """Its index in the DRS, or None if it stands in for an ill-formed prediction."""
    type: str
    """One of operators, roles, nouns, verbs, adjectives and adverbs."""
    name: str
    """The operator, the role without ``Of``, or the concept as ``lemma.p.NN``."""
    predicate: str | int
    """The name or, for a concept in WordNet, its synset, which synonyms share."""
    terms: tuple[str, ...]
    """Its box and arguments, in the order of the normalised clause."""
    matched: bool


@dataclass(frozen=True)
class PairScore(Counts):
    """One prediction against its gold DRS. The mapping and clauses need ``details=True``."""

    upper_bound: int
    """No mapping matches more than this."""
    fault: Fault | None
    """Why the prediction is ill-formed, if it is."""
    mapping: dict[str, str] | None = None
    """Predicted variables to gold ones."""
    predicted_clauses: tuple[ScoredClause, ...] = field(default=(), repr=False)
    gold_clauses: tuple[ScoredClause, ...] = field(default=(), repr=False)

    @property
    def exact(self) -> bool:
        return self.matched == self.upper_bound

    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | {
            "well_formed": self.fault is None,
            "reason": str(self.fault) if self.fault else None,
            "exact": self.exact,
            "upper_bound": self.upper_bound,
            "mapping": self.mapping,
        }


@dataclass(frozen=True)
class Score(Counts):
    """The sums over all pairs."""

    pairs: tuple[PairScore, ...] = field(repr=False)
    signature: str
    """Every setting that the score depends on. Quote it with the score."""

    @property
    def ill_formed(self) -> int:
        """The number of ill-formed predictions."""
        return sum(pair.fault is not None for pair in self.pairs)

    @property
    def upper_bound(self) -> int:
        """The most clauses that any mappings match."""
        return sum(pair.upper_bound for pair in self.pairs)

    @property
    def exact(self) -> bool:
        """Whether every pair's mapping is proven best."""
        return self.matched == self.upper_bound

    def to_dict(self) -> dict[str, object]:
        names = ("ill_formed", "exact", "upper_bound", "signature")
        return super().to_dict() | {name: getattr(self, name) for name in names}
