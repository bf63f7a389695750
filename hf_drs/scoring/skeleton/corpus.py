"""The scores of many items, each against its own reference or all against one library."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean
from typing import Any

from hf_drs import __version__
from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.lexicon.tree import Ontology
from hf_drs.scoring.skeleton.library import Library
from hf_drs.scoring.skeleton.predicates import Predicate
from hf_drs.scoring.skeleton.reading import Item
from hf_drs.scoring.skeleton.similarity import (
    ADJUSTMENT_RANGE,
    SIMILARITY,
    THRESHOLD,
    Match,
    Scorer,
    adjustment,
    fitting_ontology,
)

_WORTH_AN_INDEX = 30


@dataclass(frozen=True)
class CorpusScore:
    """For each item, the match of each of its predicates."""

    items: Sequence[Item]
    matches: list[list[Match]]
    scorer: Scorer
    gold_matches: list[list[Match]] | None = None
    """With references: the match of each of their predicates among the item's."""

    def summary(self, adjustment_range: float = ADJUSTMENT_RANGE) -> dict[str, Any]:
        """Means over all predicates. With references, `score` is the precision."""
        score, predicates = _mean(self.matches), sum(map(len, self.matches))
        summary = {"score": score, "adjustment": adjustment(score, adjustment_range)}
        if self.gold_matches is not None:
            recall = _mean(self.gold_matches)
            f1 = 2 * score * recall / (score + recall) if score else 0.0
            summary |= {"recall": recall, "f1": f1, "gold": sum(map(len, self.gold_matches))}
        scorer = self.scorer
        signature = (
            f"ontology:{scorer.ontology.name}|similarity:{scorer.similarity}"
            f"|threshold:{scorer.threshold:g}|range:{adjustment_range:g}|version:{__version__}"
        )
        return {**summary, "predicates": predicates, "signature": signature}

    def item_scores(self) -> list[float | None]:
        """Each item's mean, or None if it has no predicates."""
        return [_mean([matches]) if matches else None for matches in self.matches]

    def rows(self) -> Iterator[tuple[int, int | None, Predicate, Match]]:
        """For each predicate: the index of its item, its line, itself and its match."""
        for index, (item, matches) in enumerate(zip(self.items, self.matches, strict=True)):
            lines = item.lines or [None] * len(matches)
            for line, predicate, match in zip(lines, item.predicates, matches, strict=True):
                yield index, line, predicate, match


def _mean(matches: list[list[Match]]) -> float:
    return fmean([match.score for own in matches for match in own] or [0.0])


def match_dict(predicate: Predicate, match: Match, adjustment_range: float) -> dict[str, Any]:
    """A match in plain values."""
    return {
        "predicate": str(predicate),
        "score": match.score,
        "adjustment": adjustment(match.score, adjustment_range),
        "nearest": match.nearest and str(match.nearest),
        "alignment": [
            {"role": role or None, "type": name, "gold_type": gold_name, "score": score}
            for role, name, gold_name, score in match.alignment
        ],
    }


def against_library(
    items: Sequence[Item], library: Library, leave_one_out: bool = False
) -> CorpusScore:
    """How plausible each item is. `leave_one_out` hides from each what only its sentence gave."""
    lookup = cache(library.lookup)
    matches = [
        [lookup(one, item.sentence if leave_one_out else None) for one in item.predicates]
        for item in items
    ]
    return CorpusScore(items, matches, library.scorer)


def against_references(
    items: Sequence[Item],
    references: Sequence[Item],
    ontology: StrPath | Ontology | None = None,
    similarity: str = SIMILARITY,
    threshold: float = THRESHOLD,
) -> CorpusScore:
    """Each item's reference is its library and, for recall, the other way round."""
    if len(items) != len(references):
        raise HfDrsError(f"There are {len(items)} predictions but {len(references)} references.")
    gold = (predicate for reference in references for predicate in reference.predicates)
    scorer = Scorer(ontology or fitting_ontology(gold, similarity), similarity, threshold)

    def matches(item: Item, other: Item) -> list[Match]:
        lookup: Callable[[Predicate], Match] = partial(scorer.scan, gold=other.predicates)
        if len(other.predicates) >= _WORTH_AN_INDEX:
            lookup = Library([other], scorer.ontology, similarity, threshold).lookup
        return list(map(lookup, item.predicates))

    forward = map(matches, items, references, strict=True)
    backward = map(matches, references, items, strict=True)
    return CorpusScore(items, list(forward), scorer, list(backward))
