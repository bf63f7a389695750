import csv
import pickle
import random
from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.drs import DRS, load, loads
from hf_drs.errors import HfDrsError
from hf_drs.formats.sbn import decode, encode
from hf_drs.scoring import Counts, UnscorableError, by_name, by_type, matcher, score, smatch
from hf_drs.scoring.analysis import role_confusions, sense_confusions


def counts(result):
    return result.matched, result.predicted, result.gold


def pair_of(predicted, gold):
    """Letters stand for concepts."""
    lines = (
        " ".join(f"{word}.n.01" if word in "abcd" else word for word in line.split())
        for line in (predicted, gold)
    )
    return smatch(*([decode(line)] for line in lines)).pairs[0]


@pytest.mark.parametrize(
    ("predicted", "gold", "plain", "official"),
    [
        ("a", "a", (3, 3, 3), (3, 3, 3)),
        ("car.n.01", "automobile.n.01", (2, 3, 3), (2, 3, 3)),
        ('Owl.n.01 Name "IDA"', "owl.n.01 Name ida", (4, 4, 4), (4, 4, 4)),
        ("a Decade '197X'", "a Decade 197x", (4, 4, 4), (4, 4, 4)),
        ("a EQU +1 b", "a b EQU -1", (5, 6, 6), (4, 6, 6)),
        # Only six roles are turned. To the script, the other concept now has an edge.
        ("a PartOf +1 b", "a b Part -1", (6, 6, 6), (4, 6, 6)),
        ("a FeatureOf +1 b", "a b Theme -1", (5, 6, 6), (3, 6, 6)),
        ("a PartOf now", "a Part now", (3, 4, 4), (3, 3, 4)),
        ("a PartOf now", "a", (3, 4, 3), (2, 3, 3)),
        # The last of two edges is kept, in the first one's place, so b comes before c.
        ("a Agent +1 Theme +1 b", "a Theme +1 b", (6, 7, 6), (6, 6, 6)),
        (
            "a Agent +1 Time +2 Theme +1 b Of +1 c EQU now",
            "a Theme +1 Time +2 b Of +1 c EQU now",
            (11, 12, 11),
            (11, 11, 11),
        ),
        ("a EQU now EQU now", "a EQU now", (4, 5, 4), (4, 5, 4)),
        ("a EQU now EQU NOW", "a EQU now EQU now", (5, 5, 5), (5, 5, 5)),
        ('a Name "Ann Lee"', 'a Name "Ann"', (3, 4, 4), (4, 4, 4)),
        ('a Name "Ann Lee" Name "Ann Day"', 'a Name "Ann"', (3, 5, 4), (4, 5, 4)),
        ('a Name "Ann~Lee"', 'a Name "Ann"', (3, 4, 4), (3, 4, 4)),
        # Depth counts for a node with an edge, and not for a leaf.
        ("a Agent +1 b EQU now", "b EQU now a Agent -1", (7, 7, 7), (6, 7, 7)),
        ("a Agent +1 b", "b a Agent -1", (6, 6, 6), (6, 6, 6)),
        # The script starts at the first box that nothing leads to, and sees what that reaches.
        ("a CONTINUATION <0 b", "a", (3, 6, 3), (3, 3, 3)),
        ("CONTINUATION <0 a", "a", (3, 4, 3), (0, 1, 3)),
        ("CONTINUATION <0 a NEGATION <2 b", "NEGATION <1 b", (5, 8, 5), (5, 5, 5)),
        ("a CONTINUATION <0 b Proposition <1", "a", (3, 7, 3), (2, 7, 3)),
        ("a NEGATION <9 b", "a NEGATION <1 b", (7, 7, 7), (7, 7, 7)),
        ("a NEGATION b", "a b", (5, 5, 5), (5, 5, 5)),
        ("a PartOf +1 Part +1 b", "a Part +1 b", (6, 7, 6), (6, 6, 6)),
    ],
)
def test_counts(predicted, gold, plain, official):
    pair = pair_of(predicted, gold)
    assert (counts(pair), counts(pair.official), pair.fault) == (plain, official, None)


@pytest.mark.parametrize(
    "line",
    [
        *("", "a Thema now", "a Agent", "Agent now a", 'a Name "Ann', "a Agent +1", "a Agent +0"),
        *("a Proposition >1", "a EQU >1 CONTINUATION <0 b", "a PartOf +1 b Part -1"),
    ],
)
def test_an_ill_formed_side_scores_nothing(line):
    pair = pair_of(line, "a")
    assert pair.fault and counts(pair) == counts(pair.official) == (0, 0, 3)
    pair = pair_of("a", line)
    assert pair.gold_fault and counts(pair) == counts(pair.official) == (0, 0, 0)


def test_means_and_sums_of_parts():
    predicted = list(map(decode, ["owl.n.01 EQU now", "", "owl.n.01", "owl.n.01"]))
    gold = list(map(decode, ["owl.n.01", "owl.n.01", "owl.n.01", "owl.n.01 Agent +0"]))
    result = score(predicted, gold)
    assert (counts(result), result.ill_formed, result.ill_formed_gold) == ((6, 7, 9), 1, 1)
    assert result.macro_f1 == pytest.approx((6 / 7 + 0 + 1) / 3)
    assert result.official_f1 == pytest.approx((4 / 7 + 0 + 1 + 0) / 4)
    first, rest = (
        score(predicted[at], gold[at], release="5.1.0") for at in (slice(1), slice(1, 4))
    )
    assert first + pickle.loads(pickle.dumps(rest)) + smatch([], []) == result
    with pytest.raises(HfDrsError, match="one signature"):
        first + smatch([], [], work_limit=1)


def test_the_release_chooses_the_metric():
    named = decode("owl.n.01 Name ?")
    bare = DRS(named.clauses)
    assert score([bare], [named]).signature.startswith("smatch|release:5.1.0|")
    assert score([bare], [bare], release="5.0.0").signature.startswith("smatch|release:5.0.0|")
    assert score([bare], [bare]).signature.startswith("counter|")
    only_in_sbn = loads(str(decode("owl.n.01 TSU now")))
    assert score(only_in_sbn, only_in_sbn).official_f1 == 1
    with pytest.raises(UnscorableError, match=r"predicted DRSs are of release 5\.1\.0"):
        score([named], [bare])
    for options in ({"keep_refs": True}, {"ignore": "roles"}, {"ill_formed": "spar"}):
        with pytest.raises(HfDrsError, match="Smatch"):
            score([named], [named], **options)
    with pytest.raises(UnscorableError, match="predicted DRS 1 is ill-formed"):
        score([decode("")], [named], ill_formed="error")


def test_scores_by_kind_of_triple():
    gold = decode("owl.n.01 EQU speaker NEGATION <1 hoot.v.01 Agent -1")
    predicted = decode("owl.n.01 EQU speaker POSSIBILITY <1 hoot.v.02 Theme -1")
    result = smatch([predicted], [gold], details=True)
    types = by_type(result)
    assert types["boxes"] == types["members"] == Counts(2, 2, 2)
    assert types["links"] == types["roles"] == types["verbs"] == Counts(0, 1, 1)
    assert types["operators"] == types["nouns"] == Counts(1, 1, 1)
    assert by_name(result)["operators"]["NEGATION"] == Counts(0, 0, 1)
    assert role_confusions(result) == {("Agent", "Theme"): 1}
    assert sense_confusions(result) == {("hoot.v.01", "hoot.v.02"): 1}
    assert by_type(smatch([gold], [gold], details=True))["links"] == Counts(1, 1, 1)


def random_graph(seed):
    """Clauses in no order, and the triples that they stand for. Edges lead to higher numbers."""
    choose = random.Random(seed).choice
    boxes, size = choose([1, 2, 3]), choose([1, 2, 3, 4])
    clauses, triples = [], [("box", f"b{box}") for box in range(boxes)]
    for box in range(1, boxes):
        clauses.append((f"b{choose(range(box))}", choose(["NEGATION", "CONTRAST"]), f"b{box}"))
        triples.append((clauses[-1][1], *clauses[-1][::2]))
    for number in range(size):
        box, node, lemma = f"b{choose(range(boxes))}", f"x{number}", choose(["owl", "elk"])
        clauses += (box, "REF", node), (box, lemma, '"n.01"', node)
        triples += ("member", box, node), (lemma, node)
        for _ in range(choose([0, 1, 2, 3])):
            role = choose(["Part", "PartOf", "EQU"])
            target = choose(['"now"', *(f"x{later}" for later in range(number + 1, size))])
            clauses.append((box, role, node, target))
            triples.append(("Part", target, node) if role == "PartOf" else (role, node, target))
    return DRS(tuple(clauses)), triples


def brute_force(ours, theirs):
    def mappings(initial):
        names, others = (
            sorted({node for _, *nodes in side for node in nodes if node[0] == initial})
            for side in (ours, theirs)
        )
        others += ["?"] * (len(names) - len(others))
        return [dict(zip(names, order, strict=True)) for order in permutations(others, len(names))]

    def matched(mapping):
        renamed = Counter(tuple(mapping.get(field, field) for field in one) for one in ours)
        return (renamed & Counter(theirs)).total()

    return max(matched(boxes | nodes) for boxes, nodes in product(*map(mappings, "bx")))


graphs = st.builds(random_graph, st.integers(0, 10**6))


@pytest.mark.parametrize("search_steps", [matcher._SEARCH_STEPS, 0])
@given(graphs, graphs)
def test_f1_is_that_of_brute_force(search_steps, first, second):
    (predicted, ours), (gold, theirs) = first, second
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matcher, "_SEARCH_STEPS", search_steps)
        [pair] = smatch([predicted], [gold], details=True).pairs
    assert pair.exact
    assert counts(pair) == (brute_force(ours, theirs), len(ours), len(theirs))
    assert sum(triple.matched for triple in pair.gold_clauses) == pair.matched


@given(graphs, graphs, st.integers())
def test_f1_does_not_depend_on_the_order_of_writing(first, second, seed):
    def rewritten(drs):
        return decode(encode(DRS(tuple(random.Random(seed).sample(drs.clauses, len(drs.clauses))))))

    (predicted, _), (gold, _) = first, second
    assert smatch([rewritten(gold)], [gold]).f1 == 1
    expected = counts(smatch([predicted], [gold]))
    assert counts(smatch([rewritten(predicted)], [rewritten(gold)])) == expected


def test_a_chain_deeper_than_pythons_stack():
    chain = decode("owl.n.01 Agent +1 " * 3000 + "elk.n.01")
    assert smatch([chain], [decode("elk.n.01")]).pairs[0].official.matched == 3


@pytest.mark.parametrize("name", ["altered-dev", "trial-dev", "trial-long-dev"])
def test_every_reference_count(shared, name):
    long = "long" in name
    gold = "samples-5.0.0/en-long-dev.sbn" if long else "pmb-5.1.0/split/en/dev/standard.sbn"
    output = shared / f"outputs/5.1.0/{name}.sbn"
    result = score(load(output), load(shared / "pmb" / gold))
    rows = csv.DictReader(output.with_suffix(".tsv").read_text().splitlines(), delimiter="\t")
    columns = ("matched", "predicted", "gold")
    assert [
        ("bad-gold" if pair.gold_fault else str(int(not pair.fault)), *counts(pair.official))
        for pair in result.pairs
    ] == [(row["well_formed"], *(int(row[column]) for column in columns)) for row in rows]
    assert result.exact
