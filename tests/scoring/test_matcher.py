"""The matcher against brute force and an integer program, which share no code with it."""

import random
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, milp

from hf_drs.drs import DRS
from hf_drs.scoring import UnscorableError, matcher, score

STAGES = pytest.mark.parametrize("search_steps", [matcher._SEARCH_STEPS, 0])


def random_drs(seed, boxes=2, referents=4, size=9):
    """A well-formed DRS with so few labels that its variables are hard to tell apart."""
    choose = random.Random(seed).choice
    names = [f"x{number}" for number in range(referents)]
    clauses = [("b0", "NEGATION", f"b{number}") for number in range(1, boxes)]
    clauses += [("b0", "REF", name) for name in names]
    for _ in range(size):
        box, operator = f"b{choose(range(boxes))}", choose(["Agent", "Theme", "EQU", "owl"])
        first = '"n.01"' if operator == "owl" else choose([*names, '"now"'])
        clause = (box, operator, first, choose(names))
        if clause not in clauses:
            clauses.append(clause)
    return DRS(tuple(clauses))


def variables(drs, initial):
    return sorted({field for clause in drs.clauses for field in clause if field[0] == initial})


def matched_under(mapping, predicted, gold):
    def bag(drs, rename):
        clauses = ([rename(f) if f[0] in "bx" else f for f in clause] for clause in drs.clauses)
        return Counter((*c[:2], *(sorted(c[2:]) if c[1] == "EQU" else c[2:])) for c in clauses)

    return (bag(predicted, lambda name: mapping.get(name, "?")) & bag(gold, str)).total()


def brute_force(predicted, gold):
    def mappings(initial):
        ours, theirs = variables(predicted, initial), variables(gold, initial)
        theirs += ["?"] * (len(ours) - len(theirs))
        return [dict(zip(ours, order, strict=True)) for order in permutations(theirs, len(ours))]

    return max(matched_under(b | x, predicted, gold) for b, x in product(*map(mappings, "bx")))


def integer_program(predicted, gold):
    """One 0/1 unknown for each way to match two clauses, and one for each pair of variables."""
    ways = []
    for (i, ours), (j, theirs) in product(enumerate(predicted.clauses), enumerate(gold.clauses)):
        orders = {theirs, (*theirs[:2], *theirs[:1:-1])} if theirs[1] == "EQU" else {theirs}
        for order in sorted(orders) if ours[1] == theirs[1] else ():
            fields = list(zip(ours, order, strict=True))
            if all(a == b or a[0] == b[0] == "x" or a[0] == b[0] == "b" for a, b in fields):
                ways.append((i, j, {(a, b) for a, b in fields if a[0] in "bx"}))
    links = sorted(set().union(*(way[2] for way in ways)))
    rows, limits = [], []
    for side in (0, 1):
        for name in sorted({link[side] for link in links}):
            rows.append([0] * len(ways) + [link[side] == name for link in links])
            limits.append(1)
        for clause, link in sorted({(way[side], link) for way in ways for link in way[2]}):
            needing = [way[side] == clause and link in way[2] for way in ways]
            rows.append(needing + [-(link == other) for other in links])
            limits.append(0)
    gain = np.array([1] * len(ways) + [0] * len(links))
    constraint = LinearConstraint(np.array(rows, float), ub=limits)
    return round(-milp(-gain, constraints=constraint, integrality=1, bounds=(0, 1)).fun)


small_drss = st.builds(
    random_drs, st.integers(0, 10**6), st.integers(1, 3), st.integers(1, 4), st.integers(1, 12)
)


@STAGES
@given(small_drss, small_drss)
def test_the_optimum_is_that_of_brute_force(search_steps, predicted, gold):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matcher, "_SEARCH_STEPS", search_steps)
        [pair] = score([predicted], [gold], keep_refs=True, details=True).pairs
    assert pair.exact
    assert pair.matched == brute_force(predicted, gold)
    assert pair.matched == matched_under(pair.mapping, predicted, gold)
    assert len(set(pair.mapping.values())) == len(pair.mapping)
    for side in (pair.predicted_clauses, pair.gold_clauses):
        assert sum(clause.matched for clause in side) == pair.matched


@STAGES
@pytest.mark.parametrize("seed", range(5))
def test_the_optimum_is_that_of_an_integer_program(search_steps, seed, monkeypatch):
    monkeypatch.setattr(matcher, "_SEARCH_STEPS", search_steps)
    predicted, gold = random_drs(seed, 3, 7, 18), random_drs(seed + 100, 3, 6, 18)
    result = score([predicted], [gold], keep_refs=True)
    assert (result.matched, result.exact) == (integer_program(predicted, gold), True)


def disguised(drs, seed):
    shuffle = random.Random(seed).shuffle
    names = variables(drs, "b") + variables(drs, "x")
    others = list(names)
    shuffle(others)
    renaming = dict(zip(names, others, strict=True))
    clauses = [tuple(renaming.get(field, field) for field in clause) for clause in drs.clauses]
    shuffle(clauses)
    return DRS(tuple(clauses))


@given(small_drss, small_drss, st.integers())
def test_renaming_and_shuffling_change_nothing(predicted, gold, seed):
    plain = score([predicted], [gold])
    assert score([disguised(predicted, seed)], [disguised(gold, seed + 1)]) == plain


@given(small_drss, st.integers())
def test_a_drs_against_itself_scores_one(drs, seed):
    assert score([drs, disguised(drs, seed)], [drs, drs]).f1 == 1


@pytest.mark.parametrize("work_limit", [0, 10**6])
def test_a_spent_work_limit_gives_true_bounds_and_says_so(work_limit):
    gold = random_drs(1, 2, 30, 60)
    predicted = disguised(gold, 2)
    other = random_drs(4, 2, 30, 60)
    result = score([other, predicted], [gold, gold], work_limit=work_limit)
    hard, same = result.pairs
    assert not result.exact
    assert 0 < hard.matched < hard.upper_bound
    assert same.upper_bound == same.gold
    assert result == score([other, predicted], [gold, gold], work_limit=work_limit)


def test_too_large_a_pair_is_refused():
    drs = DRS(tuple(("b1", "REF", f"x{number}") for number in range(1500)))
    with pytest.raises(UnscorableError, match=r"pair 1, .* 2,250,000 pairs of like clauses"):
        score([drs], [drs])
