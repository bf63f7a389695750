from collections import Counter

import pytest
from drs_samples import GOLD, HOOT, IDA, OWL, chain, drs, read_gold, tangles
from hypothesis import given

from hf_drs.drs import RELEASES, check_any
from hf_drs.drs.boxes import nest
from hf_drs.drs.nester import MAX_DEPTH, Complex, NestedBox, Relation
from hf_drs.formats.sbn import decode


def outline(box):
    """The boxes and operators alone. A star marks what is presupposed."""
    if isinstance(box, str):
        return f"@{box}"
    parts = [
        f"{one.referent or ''}{one.operator}({' '.join(map(outline, one.boxes))})"
        if isinstance(one, Complex)
        else f"{one.predicate}<{' '.join(one.arguments)}>"
        for one in box.conditions
        if isinstance(one, Complex | Relation)
    ]
    return "*" * box.presupposed + box.name + (f"[{' '.join(parts)}]" if parts else "")


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (f"b1 NOT b3; {HOOT}; {IDA}", "*b9 b1[NOT(b3)]"),
        (f"b1 NEGATION b3; {HOOT}; {IDA}; b9 PRESUPPOSITION b3", "*b9 b1[NOT(b3)]"),
        (f"b2 NEGATION b3; {OWL}; {HOOT}; b2 PRESUPPOSITION b3", "b2[NOT(b3)]"),
        ("b1 POSSIBILITY b2; b2 NECESSITY b3", "b1[POS(b2[NEC(b3)])]"),
        ("b1 IMP b2 b3; b1 DUP b4 b5; b1 DIS b6 b7", "b1[IMP(b2 b3) DUP(b4 b5) DIS(b6 b7)]"),
        ("b1 CONDITION b2; b2 CONSEQUENCE b3", "b1[IMP(b2 b3)]"),
        ("b2 CONSEQUENCE b3", "[IMP(b2 b3)]"),
        (
            "b1 CONDITION b2; b2 NARRATION b3; b3 CONSEQUENCE b4",
            "b1[IMP([DRS(b2 b3) NARRATION<b2 b3>] b4)]",
        ),
        ("b1 NARRATION b2; b2 CONSEQUENCE b3", "[DRS(b1 [IMP(b2 b3)]) NARRATION<b1 b2>]"),
        ("b1 ALTERNATION b2; b1 ALTERNATION b3; b1 ALTERNATION b4", "b1[DIS(b2 b3 b4)]"),
        ("b1 REF p1; b1 PRP p1 b2", "b1[p1PRP(b2)]"),
        ("b1 ATTRIBUTION b2", "b1[ATTRIBUTION(b2)]"),
        ("b1 REF e1; b1 ATTRIBUTION b2; b1 Proposition e1 b2", "b1[ATTRIBUTION<b1 b2> e1PRP(b2)]"),
        (
            "b1 ATTRIBUTION b3; b1 NEGATION b2; b2 REF e1; b2 Proposition e1 b3",
            "b1[ATTRIBUTION<b1 b3> NOT(b2[e1PRP(b3)])]",
        ),
        ("b1 DRS b3; b1 DRS b2; b1 RESULT b2 b3", "b1[DRS(b2 b3) RESULT<b2 b3>]"),
        ("b1 RESULT b2; b2 CONTRAST b3", "[DRS(b1 b2 b3) RESULT<b1 b2> CONTRAST<b2 b3>]"),
        ("b1 NOT b2; b1 POS b2", "b1[NOT(b2) POS(@b2)]"),
        ("b1 NOT b2; b2 NOT b1", "b1[NOT(b2[NOT(@b1)])]"),
        ('b1 REF x1; b1 NOT "n.01" x1', "b1"),
    ],
)
def test_each_construction_nests_alike_in_every_release(clauses, expected):
    assert " ".join(map(outline, nest(drs(clauses)).boxes)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("NEGATION <1 owl.n.01 NEGATION <1 hoot.v.01", "b1[IMP(b2 b3)]"),
        ("NEGATION <1 NEGATION <1 hoot.v.01 CONJUNCTION <2 night.n.01", "b1[IMP(b2 b3)]"),
        ("NEGATION <1 NEGATION <1 owl.n.01 NEGATION <1 hoot.v.01", "b1[NOT(b2[IMP(b3 b4)])]"),
        ("NEGATION <1 owl.n.01 NEGATION <1 NEGATION <1 hoot.v.01", "b1[IMP(b2 b3[NOT(b4)])]"),
        ("NEGATION <1 owl.n.01 NEGATION <1 eat.v.01 NEGATION <2", "b1[IMP(b2[NOT(b3)] b4)]"),
        ("NEGATION <1 NEGATION <1 owl.n.01 NEGATION <2 bat.n.01 NEGATION <3", "b1[DIS(b3 b4 b5)]"),
        ("NEGATION <1 owl.n.01 NEGATION <2 bat.n.01", "b1[NOT(b2) NOT(b3)]"),
        ("NEGATION <1 NEGATION <1 owl.n.01", "b1[NOT(b2[NOT(b3)])]"),
        ("rain.v.01 CONSEQUENCE <1 stay.v.01", "[IMP(b1 b2)]"),
        ("stay.v.01 PRECONDITION <1 rain.v.01", "[IMP(b2 b1)]"),
        ("say.v.01 Theme >1 CONTINUATION <0 rain.v.01", "b1[Theme<e1 b2> e1PRP(b2)]"),
        ("rain.v.01 CONTINUATION <0 say.v.01 Theme <1", "b2[Theme<e2 b1> e2PRP(b1)]"),
        ("say.v.01 Theme >1 CONTINUATION <1", "b1[Theme<e1 b2> CONTINUATION<b1 b2> e1PRP(b2)]"),
    ],
)
def test_sbn_is_nested_as_it_is_meant(line, expected):
    assert " ".join(map(outline, nest(decode(line)).boxes)) == expected


def all_boxes(nesting):
    boxes = nesting.boxes + nesting.apart
    for box in boxes:
        inner = (b for one in box.conditions if isinstance(one, Complex) for b in one.boxes)
        boxes += [one for one in inner if isinstance(one, NestedBox)]
    return boxes


def first_name(box):
    while isinstance(box, NestedBox) and not box.name:
        box = box.conditions[0].boxes[0]
    return box if isinstance(box, str) else box.name


SPELLINGS = {"NOT": "NEGATION", "POS": "POSSIBILITY", "NEC": "NECESSITY", "PRP": "Proposition"}


def clauses_shown(box):
    """Every clause, of any release, that the box could stand for."""
    yield from ((box.name, "REF", name) for name in box.referents)
    yield from ((box.name, "PRESUPPOSITION", name) for name in box.presupposed_by)
    for one in box.conditions:
        if not isinstance(one, Complex):
            lemma, *sense = one.predicate.rsplit(".", 2)
            yield (box.name, lemma, *([f'"{".".join(sense)}"'] if sense else []), *one.arguments)
            if isinstance(one, Relation):
                yield (one.arguments[0], one.predicate, one.arguments[1])
            continue
        names = list(map(first_name, one.boxes))
        for operator in (one.operator, SPELLINGS.get(one.operator)):
            yield (box.name, operator, *filter(None, [one.referent]), *names)
        if each := {"DRS": "DRS", "DIS": "ALTERNATION"}.get(one.operator):
            yield from ((box.name, each, name) for name in names)
        if one.operator == "IMP":
            yield from ((box.name, "CONDITION", names[0]), (names[0], "CONSEQUENCE", names[1]))


@pytest.mark.parametrize("folder", GOLD)
def test_no_gold_clause_is_lost_or_put_in_another_box(shared, folder):
    for gold in read_gold(shared, folder):
        nesting = nest(gold)
        shown = {clause for box in all_boxes(nesting) for clause in clauses_shown(box)}
        assert shown >= set(gold.clauses), gold.id
        assert not nesting.fault and not nesting.boxes[-1].presupposed, gold.id


@given(tangles)
def test_every_box_of_any_drs_has_exactly_one_place(tangle):
    names = Counter(box.name for box in all_boxes(nest(tangle)) if box.name)
    assert names.keys() >= {clause[0] for clause in tangle.clauses}
    assert set(names.values()) <= {1}


@pytest.mark.parametrize("operator", ["NOT", "CONSEQUENCE"])
def test_boxes_past_the_greatest_depth_are_set_apart(operator):
    nesting = nest(chain(operator, 1200))
    assert len(nesting.apart) >= 1200 // MAX_DEPTH
    assert sum(len(box.referents) for box in all_boxes(nesting)) == 1200


def test_a_long_discourse_stays_flat():
    [text] = nest(chain("CONTINUATION", 1200)).boxes
    assert [box.name for box in text.conditions[0].boxes] == [f"b{n}" for n in range(1201)]


def test_an_unknown_operator_is_not_blamed_on_those_of_another_release():
    assert "no Hm" in str(check_any(drs("b1 NEGATION b2; b2 Hm x1 x2"), RELEASES))
