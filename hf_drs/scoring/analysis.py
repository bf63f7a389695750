"""Where a system goes wrong: what it confuses, and how it fares on longer input."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hf_drs.drs import is_constant
from hf_drs.scoring.normalise import WORD_CLASSES
from hf_drs.scoring.results import Counts, PairScore, Score, ScoredClause

_SMALLEST_SHARE = 0.015


def role_confusions(result: Score) -> Counter[tuple[str, str]]:
    """How often, as (gold, predicted), another role joins the right box and arguments."""
    return Counter(names for pair in result.pairs for names in _near_misses(pair, ("roles",)))


def sense_confusions(result: Score) -> Counter[tuple[str, str]]:
    """How often, as (gold, predicted), the right lemma in the right place has another sense."""
    concepts = tuple(WORD_CLASSES.values())
    return Counter(names for pair in result.pairs for names in _near_misses(pair, concepts))


def _near_misses(pair: PairScore, types: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if pair.mapping is None:
        raise ValueError("Confusions need the result of score(..., details=True).")
    missed: dict[tuple[str | None, ...], list[str]] = defaultdict(list)
    for clause in pair.gold_clauses:
        if not clause.matched and clause.type in types:
            missed[_lemma(clause), *clause.terms].append(clause.name)
    for clause in pair.predicted_clauses:
        if not clause.matched and clause.type in types:
            terms = (term if is_constant(term) else pair.mapping.get(term) for term in clause.terms)
            if names := missed.get((_lemma(clause), *terms)):
                yield names.pop(0), clause.name


def _lemma(clause: ScoredClause) -> str | None:
    return None if clause.type == "roles" else clause.name.rsplit(".", 2)[0]


def by_length(result: Score, lengths: Sequence[int]) -> list[tuple[range, int, Counts]]:
    """Ranges of length, each with its number of pairs and their counts.

    Rare lengths join their neighbours, so that no group is too small to mean anything.
    """
    with_length: dict[int, list[PairScore]] = defaultdict(list)
    for length, pair in zip(lengths, result.pairs, strict=True):
        with_length[length].append(pair)
    enough = len(lengths) * _SMALLEST_SHARE
    groups: list[list[int]] = []
    size = 0
    for length in sorted(with_length):
        if not groups or size >= enough:
            groups.append([])
            size = 0
        groups[-1].append(length)
        size += len(with_length[length])
    if size < enough and len(groups) > 1:
        last = groups.pop()
        groups[-1] += last
    table = []
    for group in groups:
        pairs = [pair for length in group for pair in with_length[length]]
        table.append((range(group[0], group[-1] + 1), len(pairs), Counts.total(pairs)))
    return table
