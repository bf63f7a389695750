import random
from collections import Counter

import pytest
from drs_samples import drs
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.drs import DRS, check, infer_releases, load, loads
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.formats.sbn import decode, encode
from hf_drs.notation.discourse import join
from hf_drs.notation.repair import FALLBACK, first_well_formed

SAID = 'female.n.02 Name "Ida Berg" say.v.01 Proposition >1 Agent -1 CONTINUATION <0 rain.v.01'
WORDS = """owl.n.01 hoot.v.01 time.n.08 Agent Proposition EQU Name NEGATION CONJUNCTION
    CONTINUATION CONSEQUENCE PRECONDITION +1 -1 -0 <0 <1 <2 >1 now "a b" "c" REF EMPTY % ~"""
_rough = st.lists(st.sampled_from(WORDS.split()), max_size=12)
_PHRASES = """owl.n.01, hoot.v.01 Agent -1, say.v.01 Proposition >1, be.v.01 Theme <1, NEGATION <1,
    NEGATION <1, NEGATION <2, CONJUNCTION <2, CONTINUATION <0, CONTINUATION <1, CONSEQUENCE <1,
    PRECONDITION <1, CONDITION <1, ALTERNATION <1"""
lines = (_rough | st.lists(st.sampled_from(_PHRASES.split(",")), max_size=10)).map(" ".join)


def test_the_clause_form():
    assert decode(SAID) == drs(
        'b1 REF x1; b1 female "n.02" x1; b1 Name x1 "Ida~Berg"; b1 REF e1; b1 say "v.01" e1;'
        'b1 Proposition e1 b2; b1 Agent e1 x1; b2 REF e2; b2 rain "v.01" e2'
    )


@pytest.mark.parametrize(
    "line",
    [
        SAID,
        'person.n.01 Name ? EQU speaker Value + Quantity "-5" ClockTime 06:40 Name "now"',
        'time.n.08 Value "half~past" Value "half past" Value 6\'2"',
        "NEGATION <1 NEGATION <1 wash.v.01 Time +1 CONJUNCTION <2 day.n.01",
        "CONTINUATION <0 owl.n.01 CONTRAST <2 bat.n.01",
        "say.v.01 Proposition >1 CONTINUATION <0",
        "rain.v.01 CONTINUATION <0 odd.a.02 Proposition <1 AttributeOf -1 Theme -1",
        "14:30.n.01 r&d.n.01 st._louis.n.01",
    ],
)
def test_a_line_is_written_as_it_was_read(line):
    assert encode(decode(line)) == line


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("", "empty"),
        ("NEGATION", "empty"),
        ("owl.n.01 Thema -1", "unknown operator: Thema"),
        ("owl.n.1", "unknown operator: owl.n.1"),
        ("\x1b[32mowl.n.01", "unknown operator"),
        ("owl.n.01 REF", 'unknown operator: "REF"'),
        ("owl.n.01 Agent", "arity: Agent has no argument"),
        ("Agent +1 owl.n.01", "no concept: Agent follows no concept"),
        ('owl.n.01 Name "Ida hoot.v.01', "unclosed quote"),
        ('owl.n.01 Name "Ida bat.n.01 Name "Bo"', "unclosed quote"),
        ("owl.n.01 Quantity -5", "bad index: Quantity -5 points at no concept"),
        (f"owl.n.01 Of +{'9' * 5000}", "bad index"),
        ("say.v.01 Proposition >1", "bad index: Proposition >1 points at no box"),
        ("NEGATION >1 owl.n.01", "bad index"),
        ("owl.n.01 EQU >1 NEGATION <1 bat.n.01", "type clash"),
        ("owl.n.01 Part +1 wing.n.01 PartOf -1", "cycle: the roles of owl"),
        ("owl.n.01 NEGATION <1 say.v.01 Proposition <1", "cycle"),
        ("owl.n.01 Of -0", "cycle"),
    ],
    ids=range(18),
)
def test_an_ill_formed_line_has_its_fault(line, fault):
    assert str(check(decode(line), "5.1.0")).startswith(fault)
    with pytest.raises(HfDrsError, match="well-formed"):
        encode(decode(line))


@pytest.mark.parametrize(
    ("clauses", "kind"),
    [
        ('b1 owl "n.01" x1', "unbound referent"),
        ("b1 REF x1", "no concept"),
        ('b1 REF x1; b1 owl "n.01" x1; b1 bat "n.01" x1', "two concepts"),
        ('b1 REF x1; b1 owl "n.01" x1; b2 Name x1 "Ida"', "misplaced role"),
        ("b1 NEGATION b3; b2 NEGATION b3", "two links"),
        ("b1 NEGATION b2; b2 NEGATION b1", "cycle"),
    ],
)
def test_clauses_that_sbn_cannot_say_are_ill_formed(clauses, kind):
    assert check(drs(clauses), "5.0.0").kind == kind


def test_a_box_index_past_the_first_means_the_first_and_none_opens_nothing():
    assert encode(decode("CONTRAST <4 owl.n.01 NEGATION bat.n.01")) == (
        "CONTRAST <1 owl.n.01 bat.n.01"
    )


@given(lines, st.integers())
def test_any_line_keeps_its_verdict_in_every_format(line, seed):
    read = decode(line)
    fault = check(read, "5.1.0")
    for name in "clauses", "json":
        [again] = loads(render(read, name))
        assert (again, again.release) == (read, "5.1.0")
    assert bool(render(read, "sbn").strip()) == (not fault)
    concepts = [f"{concept}({concept.referent.name})" for concept in read.graph.concepts]
    picture, logic = render(read, "svg"), render(read, "fol")
    assert all(picture.count(concept) == 1 for concept in concepts)
    assert logic.startswith("ILL_FORMED") == bool(fault)
    if not fault:
        shuffled = DRS(tuple(random.Random(seed).sample(read.clauses, len(read.clauses))))
        assert meaning(decode(encode(shuffled))) == meaning(decode(encode(read))) == meaning(read)


def meaning(one):
    """What is said of each node, by the labels alone."""
    graph = one.graph

    def label(node):
        if node in graph.boxes.values():
            return tuple(sorted(map(str, node.concepts)))
        return str(getattr(node, "concept", node))

    return Counter(
        [label(box) for box in graph.boxes.values()]
        + [(label(role.source), role.name, label(role.target)) for role in graph.roles]
        + [(label(link.box), link.operator, label(*link.targets)) for link in graph.links]
    )


def test_boxes_keep_their_order_where_links_allow():
    inner_first = drs(
        'b7 REF y; b7 hoot "v.01" y; b7 Agent y z; b5 REF z; b5 owl "n.01" z; b5 NEGATION b7'
    )
    assert encode(inner_first) == "owl.n.01 NEGATION <1 hoot.v.01 Agent -1"


def test_sentences_are_joined_at_their_main_boxes():
    sentences = [SAID, "owl.n.01 CONTINUATION <1 NEGATION <1 bat.n.01", "snow.v.01"]
    text = join(map(decode, sentences), "5.1.0")
    assert encode(text) == f"{SAID} CONTINUATION <2 {sentences[1]} CONTINUATION <2 snow.v.01"
    assert text.release == "5.1.0"


def test_what_is_ill_formed_falls_back_to_a_well_formed_placeholder():
    decoded = first_well_formed([decode("owl.n.01 Of +1")], "5.1.0")
    assert (decoded.status, encode(decoded.drs)) == ("fallback", "entity.n.01")
    assert decoded.drs.clauses == FALLBACK


def test_clauses_are_taken_for_sbn_only_on_a_sign():
    unmarked = DRS(decode("owl.n.01 NEGATION <1 hoot.v.01 Agent -1").clauses)
    assert infer_releases([unmarked]) == ("3.0.0", "4.0.0")
    anaphor = DRS(decode("owl.n.01 entity.n.01 ANA -1").clauses)
    assert infer_releases([unmarked, anaphor]) == infer_releases([decode("")]) == ("5.1.0",)


@pytest.mark.parametrize("name", ["altered-dev", "trial-dev", "trial-long-dev"])
def test_verdicts_are_those_of_the_pmb(shared, name):
    folder = shared / "outputs/5.1.0"
    rows = (folder / f"{name}.tsv").read_text("utf-8").splitlines()[1:]
    for row, one in zip(rows, load(folder / f"{name}.sbn"), strict=True):
        if (verdict := row.split()[1]) != "bad-gold":
            assert (check(one, "5.1.0") is None) == (verdict == "1"), row


@pytest.mark.parametrize("language", ["en", "de", "nl", "it"])
def test_gold_survives_sbn_and_clauses_and_is_drawn(shared, language):
    golds = load(shared / f"pmb/pmb-5.1.0/split/{language}/dev/standard.sbn")
    again = loads(render(loads(render(golds, "clauses")), "sbn"))
    assert [one.clauses for one in again] == [gold.clauses for gold in golds]
    for gold in golds[::5]:
        picture = render(gold, "svg")
        assert all(
            f".{c.pos}.{c.sense:02}({c.referent.name})" in picture for c in gold.graph.concepts
        )


def test_a_role_after_a_box_operator_belongs_to_the_last_concept():
    late = decode("owl.n.01 NEGATION <1 Part +1 wing.n.01")
    assert encode(late) == "owl.n.01 Part +1 NEGATION <1 wing.n.01"
