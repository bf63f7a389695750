import math
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.data import read_split
from hf_drs.errors import HfDrsError
from hf_drs.lexicon.ontologies import load_ontology
from hf_drs.lexicon.tree import Tree
from hf_drs.scoring.skeleton import (
    Aligned,
    Item,
    Library,
    Match,
    Predicate,
    Scorer,
    adjustment,
    against_references,
    drs_predicates,
    index,
)

PARENTS = {"top": None, "a": "top", "b": "top", "aa": "a", "ab": "a", "ba": "b", "aaa": "aa"}
PARENTS |= {"aab": "aa", "aaaa": "aaa", "aaab": "aaa", "a-": "a"}
TREE = Tree(PARENTS)

types = st.sampled_from([*PARENTS, "unk", "stray", '"now"'])
similarities = st.sampled_from(["exact", "wu_palmer", "cosine"])
thresholds = st.sampled_from([0, 0.5, 0.75, 0.9, 1])


def predicates(most=5, roles="xxyz"):
    arguments = st.lists(st.tuples(st.sampled_from(roles), types), max_size=most)
    return st.builds(lambda root, own: Predicate(root, tuple(sorted(own))), types, arguments)


def by_the_paper(first, second, similarity, threshold):
    """A node score from equation 3's embedding."""
    if "unk" in (first, second):
        return 0
    if first == second or similarity == "exact" or not {first, second} <= PARENTS.keys():
        return first == second

    def edges(name):
        return {name} | edges(PARENTS[name]) if PARENTS[name] else set()

    ours, theirs = edges(first), edges(second)
    if similarity == "wu_palmer":
        score = 2 * len(ours & theirs) / (len(ours) + len(theirs))
    else:
        score = len(ours & theirs) / math.sqrt(len(ours) * len(theirs) or 1)
    return score * (score >= threshold)


def brute_force(first, second, *settings):
    size = max(len(first.roles), len(second.roles))
    padded = [*second.roles, *[(None, None)] * (size - len(second.roles))]
    best = max(
        sum(
            by_the_paper(ours, theirs, *settings)
            for (role, ours), (gold_role, theirs) in zip(first.roles, order, strict=False)
            if role == gold_role
        )
        for order in permutations(padded)
    )
    return (by_the_paper(first.root, second.root, *settings) + best) / (size + 1)


@pytest.mark.parametrize("roles", ["xxyz", "x"])
@given(st.data(), similarities, thresholds)
def test_the_score_is_that_of_the_best_alignment(roles, data, similarity, threshold):
    first, second = data.draw(predicates(5, roles)), data.draw(predicates(5, roles))
    scorer = Scorer(TREE, similarity, threshold)
    score, _, alignment = scorer.compare(first, second)
    assert score == pytest.approx(brute_force(first, second, similarity, threshold))
    assert score == pytest.approx(scorer.compare(second, first).score)
    assert 0 <= score <= 1
    for side, predicate in ((1, first), (2, second)):
        elements = [(pair.role, pair[side]) for pair in alignment if pair[side]]
        assert sorted(elements) == [("", predicate.root), *predicate.roles]
    size = 1 + max(len(first.roles), len(second.roles))
    assert sum(pair.score for pair in alignment) == pytest.approx(score * size)


@given(st.floats(0, 1), st.floats(0, 1))
def test_the_factor_stays_in_its_range(score, size):
    assert adjustment(0, size) == 1 - size <= adjustment(score, size) <= 1 + size
    assert adjustment(1, size) == 1 + size


@given(
    st.lists(predicates(4), min_size=1, max_size=12),
    st.lists(predicates(4), min_size=1, max_size=4),
    similarities,
    thresholds,
    st.sampled_from([0, 1000]),
)
def test_a_lookup_equals_a_scan(gold, queries, similarity, threshold, scatter_cost):
    items = [Item((one,), f"sentence {number % 3}") for number, one in enumerate(gold)]
    library = Library(items, TREE, similarity, threshold)
    others = {item.predicates[0] for item in items if item.sentence != "sentence 0"}
    rest = [one for one in library.predicates if one in others]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "_SCATTER_COST", scatter_cost)  # All columns sparse, or all dense.
        for query in queries:
            scanned = library.scorer.scan(query, gold)
            assert (library.lookup(query), library.score(query)) == (scanned, scanned.score)
            assert library.lookup(query, "sentence 0") == library.scorer.scan(query, rest)


def test_a_lookup_equals_a_scan_in_the_pmb(shared):
    drss = [document.drs for document in read_split("2.2.0", "dev", data_dir=shared / "pmb")]
    library = Library(drss[:400])
    for query in (one for drs in drss[-40:] for one in drs_predicates(drs).values()):
        assert library.lookup(query) == library.scorer.scan(query, library.predicates)


def test_a_match_shows_why():
    library = Library(["(b :y b)", "(aa :x aaab :z b)"], TREE, threshold=0.7)
    assert library.lookup("(aa :x aaaa :y a)") == Match(
        (1 + 0.75) / 3,
        Predicate.parse("(aa :x aaab :z b)"),
        (
            Aligned("", "aa", "aa", 1),
            Aligned("x", "aaaa", "aaab", 0.75),
            Aligned("y", "a", None, 0),
            Aligned("z", None, "b", 0),
        ),
    )
    assert library.lookup("(unk :w b)") == Match(0, None, ())


def test_types_without_content_match_only_themselves(tmp_path):
    path = tmp_path / "trips.json"
    path.write_text('{"R": {}, "A": "R", "REFERENTIAL-SEM": "A", "B": "REFERENTIAL-SEM", "C": "B"}')
    score = Scorer(path, threshold=0).node_score
    assert (score("referential-sem", "b"), score("referential-sem", "referential-sem")) == (0, 1)
    assert score("b", "c") == 6 / 7


@pytest.mark.parametrize("size", [2, 40])
def test_references_give_precision_and_recall(size):
    gold = tuple(Predicate(f"type{number}") for number in range(size))
    result = against_references([Item(gold[:1]), Item(())], [Item(gold), Item(gold)], TREE)
    summary = result.summary()
    assert (summary["score"], summary["recall"]) == (1, 1 / (2 * size))
    assert summary["f1"] == pytest.approx(2 / (2 * size + 1))
    assert result.item_scores() == [1, None]


@pytest.mark.parametrize(
    "settings",
    [{"similarity": "lin"}, {"threshold": 90}, {"threshold": math.nan}, {"ontology": "x"}],
)
def test_wrong_settings_are_refused(settings):
    with pytest.raises(HfDrsError, match=next(iter(settings))):
        Scorer(**settings)


def best_senses(ontology, similarity, names, senses):
    """The sense of "bass" that scores highest in each of the paper's three sentences."""
    use, eat, play, person, man, machine, grain, frog = names.split()
    gold = [f"({use} :agent {person} :theme {machine})", f"({eat} :agent {person} :theme {grain})"]
    library = Library(gold, ontology, similarity, threshold=0)
    frames = [
        f"({play} :agent {man} :theme {{}})",
        f"({eat} :agent {man} :theme {{}})",
        f"({eat} :agent {{}} :theme {frog})",
    ]
    scores = [{sense: library.score(frame.format(sense)) for sense in senses} for frame in frames]
    return [{sense for sense in own if own[sense] == max(own.values())} for own in scores]


@pytest.mark.parametrize("similarity", ["wu_palmer", "cosine"])
def test_the_bass_in_wordnet(similarity):
    names = "use.v.01 eat.v.01 play.v.07 person.n.01 man.n.01 machine.n.01 grain.n.02 frog.n.01"
    singer, food, instrument, fish = (f"bass.n.0{number}" for number in (3, 4, 7, 8))
    found = best_senses("wordnet", similarity, names, [food, instrument, fish])
    assert found == [{instrument}, {food}, {fish}]
    found = best_senses("wordnet", similarity, names, [f"bass.n.0{n}" for n in range(1, 9)])
    assert found == [{instrument}, {food, "bass.n.05"}, {singer}]


@pytest.mark.parametrize("similarity", ["wu_palmer", "cosine"])
def test_the_bass_in_trips(similarity, shared):
    ontology = load_ontology(shared / "trips/ontology-2018.json")
    names = "use eat play person male-person machine grains amphibian"
    found = best_senses(ontology, similarity, names, ["musical-instrument", "fish"])
    assert found == [{"musical-instrument"}, {"fish"}, {"fish"}]
