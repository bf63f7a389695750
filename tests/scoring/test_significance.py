import numpy as np
import pytest
from scipy import stats

from hf_drs.errors import HfDrsError
from hf_drs.scoring import PairScore, Score
from hf_drs.scoring.significance import compare


def run(matches, gold=10):
    """A run whose pairs each have ten predicted clauses."""
    pairs = tuple(PairScore(matched, 10, gold, matched, None) for matched in matches)
    return Score(sum(matches), 10 * len(pairs), gold * len(pairs), pairs, "test")


def test_a_system_does_not_differ_from_itself_with_its_runs_in_another_order():
    runs = [run([1, 7, 3]), run([2, 9, 3]), run([3, 1, 7])]
    [gap] = compare({"a": runs, "b": runs[::-1]}).differences
    assert (gap.wins, gap.losses, gap.p_randomisation, gap.p_bootstrap) == (0, 0, 1, 1)


def test_randomisation_approaches_the_exact_sign_test():
    systems = {"a": [run([6] * 14 + [4] * 6 + [5] * 9)], "b": [run([5] * 29)]}
    [gap] = compare(systems, resamples=10_000).differences
    assert (gap.wins, gap.losses) == (14, 6)
    assert gap.p_randomisation == pytest.approx(stats.binomtest(14, 20).pvalue, abs=0.01)


def test_the_paired_bootstrap_approaches_the_paired_t_test():
    generator = np.random.default_rng(0)
    first = generator.integers(2, 9, 400)
    second = first + generator.choice([-1, 0, 1], 400, p=[0.33, 0.4, 0.27])
    systems = {"a": [run(first.tolist())], "b": [run(second.tolist())]}
    [gap] = compare(systems, resamples=5000).differences
    expected = stats.ttest_rel(first / 10, second / 10)
    assert gap.p_bootstrap == pytest.approx(expected.pvalue, abs=0.03)
    assert gap.interval == pytest.approx(tuple(expected.confidence_interval()), abs=0.001)


def test_the_interval_over_runs_is_students():
    [system] = compare({"a": [run([4]), run([5]), run([6])]}).systems
    assert (system.f1, system.deviation) == pytest.approx((0.5, 0.1))
    assert system.interval_over_runs == pytest.approx(stats.t.interval(0.95, 2, 0.5, 0.1 / 3**0.5))


def test_the_seed_decides_the_result():
    systems = {"a": [run([1, 9, 4, 6, 8, 2])], "b": [run([2, 5, 5, 5, 7, 0])]}
    assert compare(systems, seed=1) == compare(systems, seed=1)
    assert compare(systems, seed=1).differences != compare(systems, seed=2).differences


def test_runs_on_other_gold_drss_are_refused():
    with pytest.raises(HfDrsError, match="same gold"):
        compare({"a": [run([1])], "b": [run([1], gold=9)]})
