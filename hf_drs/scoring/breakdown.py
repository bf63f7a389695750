"""Scores for parts of the clauses, under the mappings that are best for all of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from hf_drs.scoring.normalise import WORD_CLASSES
from hf_drs.scoring.results import Counts, Score, ScoredClause
from hf_drs.scoring.smatching import SmatchScore

_FAMILIES = {
    "operators": ("operators",),
    "roles": ("roles",),
    "concepts": tuple(WORD_CLASSES.values()),
}
_TYPES = (
    _FAMILIES
    | {word_class: (word_class,) for word_class in WORD_CLASSES.values()}
    | {"events": ("verbs", "adjectives")}
)
_TRIPLE_TYPES = _TYPES | {name: (name,) for name in ("links", "members", "boxes")}


def by_type(result: Score) -> dict[str, Counts]:
    """Counts for operators, roles, concepts, each word class, and events (verbs and adjectives).

    Smatch also has links between boxes, members of boxes, and the boxes' own labels.
    """
    counts = _tally(result, lambda clause: clause.type)
    types = _TRIPLE_TYPES if isinstance(result, SmatchScore) else _TYPES
    return {
        name: Counts.total(counts[part] for part in parts if part in counts)
        for name, parts in types.items()
    }


def by_name(result: Score, at_least: int = 1) -> dict[str, dict[str, Counts]]:
    """Under "operators", "roles" and "concepts", the counts for each, most frequent first.

    Only those that occur `at_least` times on one side are listed. Synonyms are counted together,
    under the name that comes first in the gold DRSs.
    """
    examples: dict[str | int, ScoredClause] = {}
    for _, clause in _clauses(result):
        examples.setdefault(clause.predicate, clause)
    counts = _tally(result, lambda clause: clause.predicate)
    ranked = sorted(counts, key=lambda key: (-counts[key].gold, -counts[key].predicted))
    return {
        family: {
            examples[key].name: counts[key]
            for key in ranked
            if examples[key].type in types
            and max(counts[key].gold, counts[key].predicted) >= at_least
        }
        for family, types in (_FAMILIES | {"operators": ("operators", "links")}).items()
    }


def as_dicts(table: dict[str, Counts]) -> dict[str, dict[str, object]]:
    """A breakdown, ready for JSON."""
    return {name: counts.to_dict() for name, counts in table.items()}


def _clauses(result: Score) -> Iterator[tuple[bool, ScoredClause]]:
    """Every clause, the gold ones first, with whether it is gold."""
    if any(pair.mapping is None for pair in result.pairs):
        raise ValueError("A breakdown needs the result of score(..., details=True).")
    yield from ((True, clause) for pair in result.pairs for clause in pair.gold_clauses)
    yield from ((False, clause) for pair in result.pairs for clause in pair.predicted_clauses)


def _tally[Key: Hashable](
    result: Score, key_of: Callable[[ScoredClause], Key]
) -> dict[Key, Counts]:
    tally = Counter((key_of(clause), gold, clause.matched) for gold, clause in _clauses(result))
    return {
        key: Counts(
            tally[key, True, True],
            tally[key, False, True] + tally[key, False, False],
            tally[key, True, True] + tally[key, True, False],
        )
        for key, _, _ in tally
    }
