import pickle

import pytest
from drs_samples import NAMED, chain, drs, tangles
from hypothesis import given

from hf_drs.drs import ALL_RELEASES, Constant, get_release
from hf_drs.errors import HfDrsError
from hf_drs.formats.sbn import decode


def test_objects_point_at_each_other():
    graph = NAMED.graph
    [hoot], [negation] = graph.concepts, graph.links
    assert (hoot.lemma, hoot.pos, hoot.sense, str(hoot)) == ("hoot", "v", 1, "hoot.v.01")
    assert NAMED.alignments[hoot.clause][0].text == "hoots"
    assert negation.targets == (hoot.box,) and graph.boxes["b1"].links == [negation]
    [agent] = hoot.referent.roles
    assert agent.target is NAMED.graph.referents["x1"] and agent.target.concept is None
    assert agent.target.box.referents == [agent.target]
    assert agent.target.roles[0].target == Constant("ida")


@pytest.mark.parametrize(
    "one", [drs("b1 REF p1; b1 PRP p1 b2"), decode("say.v.01 Theme >1 CONTINUATION <0")]
)
def test_a_role_can_point_at_a_box(one):
    assert [role.target for role in one.graph.roles] == [one.graph.boxes["b2"]]


@given(tangles)
def test_every_clause_of_any_drs_has_one_place(tangle):
    graph = tangle.graph
    placed = [part.clause for part in (*graph.concepts, *graph.roles, *graph.links)]
    referents = sum(len(box.referents) for box in graph.boxes.values())
    assert len({*placed, *graph.unknown}) + referents == len(tangle.clauses)


def test_a_drs_whose_deep_graph_was_used_can_still_be_sent_to_a_worker():
    deep = chain("NOT", 2000)
    assert len(deep.graph.links) == 2000 and pickle.loads(pickle.dumps(deep)) == deep


def test_a_release_owns_its_rules():
    old, new = get_release("2.2.0"), get_release("5.0.1")
    assert [get_release(name).metric for name in ALL_RELEASES] == ["counter"] * 3 + ["smatch"] * 3
    roles = "PartOf", "MadeOf", "Of"
    assert list(map(old.inverse_of, roles)) == ["Part", "Made", None]
    assert list(map(new.inverse_of, roles)) == ["Part", None, None]
    assert old.check(NAMED) is None and new.check(NAMED).kind == "unknown operator"
    assert new.join([decode("rain.v.01")] * 2).clauses[-1] == ("b1", "CONTINUATION", "b2")
    with pytest.raises(HfDrsError, match=r"5\.1\.0"):
        get_release("5")
