"""The similarity of two types (equations 2 and 4) and of two predicates (equation 1)."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from numbers import Real
from typing import NamedTuple

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.lexicon.ontologies import SENSE, WordNet, load_ontology
from hf_drs.lexicon.tree import Lineage, Ontology, Tree, unrelated
from hf_drs.scoring.skeleton.predicates import NO_CONCEPT, Predicate, as_predicate

UNKNOWN_TYPE = "unk"
ROOT = ""
"""The role under which a predicate's root is aligned."""
# The best cell of the paper's Table 1.
SIMILARITY, THRESHOLD, ADJUSTMENT_RANGE = "wu_palmer", 0.9, 0.025

# From the depths of the lowest common subsumer and of two different types.
SIMILARITIES: dict[str, Callable[[int, int, int], float]] = {
    "exact": lambda common, first, second: 0.0,
    "wu_palmer": lambda common, first, second: 2 * common / (first + second),
    "cosine": lambda common, first, second: common / math.sqrt(first * second),
}
_CACHED_TYPES = 200_000
_FEW_ARGUMENTS = 4


class Aligned(NamedTuple):
    """An element of a predicate and its partner in the gold one. Either may have none."""

    role: str
    type: str | None
    gold_type: str | None
    score: float


class Match(NamedTuple):
    """A predicate's score, the gold predicate that gives it, and how the two align.

    Where nothing in a library scores above 0, there is no nearest predicate.
    """

    score: float
    nearest: Predicate | None = None
    alignment: tuple[Aligned, ...] = ()


def check_fraction(value: float, name: str) -> float:
    if not isinstance(value, (float, Real)) or not 0 <= value <= 1:
        raise HfDrsError(f"The {name} must be a number from 0 to 1, not {value!r}.")
    return value


def check_guiding_range(adjustment_range: float) -> None:
    if check_fraction(adjustment_range, "adjustment range") == 1:
        raise HfDrsError(
            "To guide a parser, the adjustment range must be below 1: a factor of 0 would forbid "
            "every predicate that is unlike the library's."
        )


def adjustment(score: float, adjustment_range: float = ADJUSTMENT_RANGE) -> float:
    """The factor for a score, from 1 - m to 1 + m.

    The paper's equation 5 divides by 2m, which would leave the range that it states.

    >>> adjustment(0, 0.5), adjustment(0.5, 0.5), adjustment(1, 0.5)
    (0.5, 1.0, 1.5)
    """
    return 1 + check_fraction(adjustment_range, "adjustment range") * (2 * score - 1)


def fitting_ontology(predicates: Iterable[Predicate], similarity: str) -> Ontology:
    """WordNet, unless the predicates have types and none is written as one of its senses."""
    types = {name for predicate in predicates for name in predicate.types if name[0] != '"'}
    if types <= {NO_CONCEPT} or any(map(SENSE.fullmatch, types)):
        return WordNet()
    return Tree({}, "none") if similarity == "exact" else load_ontology("trips")


class Scorer:
    """SkeletonScore under one ontology, similarity and threshold.

    >>> Scorer().compare("(eat.v.01 :patient car.n.01)", "(eat.v.01 :patient auto.n.01)").score
    1.0
    """

    def __init__(
        self,
        ontology: StrPath | Ontology = "wordnet",
        similarity: str = SIMILARITY,
        threshold: float = THRESHOLD,
    ) -> None:
        if similarity not in SIMILARITIES:
            choices = ", ".join(SIMILARITIES)
            raise HfDrsError(f"Unknown similarity {similarity!r}. Choose from {choices}.")
        self.similarity, self.threshold = similarity, check_fraction(threshold, "threshold")
        self.ontology = load_ontology(ontology)
        self._lineages: dict[str, Lineage] = {}

    def lineage(self, type_name: str) -> Lineage:
        if (found := self._lineages.get(type_name)) is None:
            if len(self._lineages) >= _CACHED_TYPES:
                self._lineages.clear()
            found = self.ontology.lineage(type_name)
            found = self._lineages[type_name] = unrelated(type_name) if found is None else found
        return found

    def outside(self, predicates: Iterable[Predicate]) -> list[str]:
        """The types that the ontology lacks, apart from constants and other special types."""
        types = {name for predicate in predicates for name in predicate.types if name[0] != '"'}
        types -= {UNKNOWN_TYPE, NO_CONCEPT}
        return sorted(name for name in types if self.ontology.lineage(name) is None)

    def depth_score(self, common: int, first: int, second: int) -> float:
        """The score of two types, given the depths of their lowest common subsumer and of each."""
        if common == first == second:
            return 1.0
        score = SIMILARITIES[self.similarity](common, first, second) if common else 0.0
        return score if score >= self.threshold else 0.0

    def node_score(self, first: str, second: str) -> float:
        if first == UNKNOWN_TYPE or second == UNKNOWN_TYPE:
            return 0.0
        if first == second:
            return 1.0
        ours, theirs = self.lineage(first), self.lineage(second)
        common = 0
        for one, other in zip(ours, theirs, strict=False):
            if one != other:
                break
            common += 1
        return self.depth_score(common, len(ours), len(theirs))

    def compare(self, predicate: Predicate | str, gold: Predicate | str) -> Match:
        """Equation 1. The root is an element, and is aligned with the other root."""
        predicate, gold = as_predicate(predicate), as_predicate(gold)
        total = self.node_score(predicate.root, gold.root)
        alignment = [Aligned(ROOT, predicate.root, gold.root, total)]
        ours, theirs = by_role(predicate), by_role(gold)
        # The index adds in this order too, so that both break ties alike.
        for role, types in ours.items():
            gold_types = theirs.pop(role, ())
            if len(types) == 1 == len(gold_types):
                score = self.node_score(types[0], gold_types[0])
                alignment.append(Aligned(role, types[0], gold_types[0], score))
                total += score
            else:
                pairs = self._assign(role, types, gold_types)
                alignment += pairs
                total += math.fsum(pair.score for pair in pairs)
        for role, gold_types in theirs.items():
            alignment += [Aligned(role, None, name, 0.0) for name in gold_types]
        size = 1 + max(len(predicate.roles), len(gold.roles))
        return Match(total / size, gold, tuple(alignment))

    def _assign(self, role: str, types: Sequence[str], gold_types: Sequence[str]) -> list[Aligned]:
        scores = [[self.node_score(ours, theirs) for theirs in gold_types] for ours in types]
        partners = _best_assignment(scores) if gold_types else {}
        pairs = [
            Aligned(role, name, gold_types[partners[row]], scores[row][partners[row]])
            if row in partners
            else Aligned(role, name, None, 0.0)
            for row, name in enumerate(types)
        ]
        left_over = (name for at, name in enumerate(gold_types) if at not in partners.values())
        return pairs + [Aligned(role, None, name, 0.0) for name in left_over]

    def scan(self, predicate: Predicate, gold: Iterable[Predicate]) -> Match:
        """The first of the nearest gold predicates, by comparing with each. See also `Library`."""
        best = Match(0.0)
        for candidate in gold:
            match = self.compare(predicate, candidate)
            if match.score > best.score:
                best = match
        return best


def by_role(predicate: Predicate) -> dict[str, tuple[str, ...]]:
    """The types of the arguments in each role."""
    types: dict[str, tuple[str, ...]] = {}
    for role, name in predicate.roles:
        types[role] = (*types[role], name) if role in types else (name,)
    return types


def _best_assignment(scores: list[list[float]]) -> dict[int, int]:
    """The column for each row that gets one, such that the sum of their scores is greatest."""
    rows, columns = len(scores), len(scores[0])
    if max(rows, columns) > _FEW_ARGUMENTS:
        # Importing this takes far longer than scoring a usual file.
        from scipy.optimize import linear_sum_assignment

        chosen = linear_sum_assignment(scores, maximize=True)
        return dict(zip(chosen[0].tolist(), chosen[1].tolist(), strict=True))
    options = (
        {row: column for row, column in enumerate(order[:rows]) if column < columns}
        for order in permutations(range(max(rows, columns)))
    )
    return max(options, key=lambda pairs: math.fsum(scores[r][c] for r, c in pairs.items()))
