"""What COUNTER and Smatch return."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from hf_drs.drs import Fault
from hf_drs.errors import HfDrsError


@dataclass(frozen=True)
class Counts:
    """Numbers of clauses or triples, and the scores that follow, from 0 to 1. Only counts add up.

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
    """A clause or triple that counted."""

    position: int | None
    """Its index in the DRS, or None for a box's label and for what replaces an ill-formed DRS."""
    type: str
    """Operators, roles or a word class; with Smatch also links, members or boxes."""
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
    sentences_differ: bool = field(default=False, repr=False)
    """Whether the headers of the two DRSs name different sentences."""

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

    @classmethod
    def of(cls, pairs: Sequence[PairScore], signature: str) -> Self:
        total = Counts.total(pairs)
        return cls(total.matched, total.predicted, total.gold, tuple(pairs), signature)

    def __add__(self, other: Self) -> Self:
        """The result for two parts of a corpus together, such as those of two processes."""
        if other.signature != self.signature:
            raise HfDrsError("Only results with one signature add up. Name the release for each.")
        return self.of(self.pairs + other.pairs, self.signature)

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
        return all(pair.exact for pair in self.pairs)

    @property
    def doubt(self) -> str:
        """What is left open if the result is not exact."""
        return f"{self.matched} match, and up to {self.upper_bound} may"

    def to_dict(self) -> dict[str, object]:
        names = ("ill_formed", "exact", "upper_bound", "signature")
        return super().to_dict() | {name: getattr(self, name) for name in names}
