import random

import pytest

from hf_drs.drs import RELEASES, Token, check, load, loads
from hf_drs.errors import HfDrsError
from hf_drs.notation.discourse import join


def drs(clauses):
    return loads(clauses.replace("; ", "\n"))[0]


def links(joined):
    return {" ".join(clause) for clause in joined.clauses if clause[1].isupper()} - {
        " ".join(clause) for clause in joined.clauses if clause[1] == "REF"
    }


RAIN = drs('k REF e7; k rain "v.01" e7 % rains [3...8]')


def test_release_2_lists_segments_in_a_new_box():
    assert links(join([RAIN] * 3, "2.2.0")) == {
        "b1 DRS b2",
        "b1 DRS b3",
        "b1 DRS b4",
        "b1 CONTINUATION b2 b3",
        "b1 CONTINUATION b3 b4",
    }


def test_later_releases_chain_the_outer_boxes():
    dry = drs('b1 NEGATION b2; b2 REF e1; b2 rain "v.01" e1')
    assert links(join([dry, RAIN], "4.0.0")) == {"b1 NEGATION b2", "b1 CONTINUATION b3"}


@pytest.mark.parametrize("release", RELEASES)
def test_a_sentence_of_two_segments_extends_the_same_chain(release):
    pair = join([RAIN, RAIN], release)
    assert links(join([pair, pair], release)) == links(join([RAIN] * 4, release))


def test_alignments_stay_with_their_clauses():
    joined = join([drs('b1 REF x1; b1 sun "n.01" x1'), RAIN], "3.0.0")
    aligned = [pair for pair in zip(joined.clauses, joined.alignments, strict=True) if pair[1]]
    assert aligned == [(("b2", "rain", '"v.01"', "e1"), (Token("rains", 3, 8),))]


def test_boxes_that_stood_apart_are_connected():
    apart = drs('b1 REF x1; b1 sun "n.01" x1; b2 REF x2; b2 moon "n.01" x2')
    assert check(join([apart, RAIN], "3.0.0"), "3.0.0") is None


def test_a_main_box_between_a_negation_and_its_scope():
    tangled = drs('b1 REF x1; b1 time "n.08" t1; b2 REF t1; b2 NOT b3; b3 REF e1; b3 Theme e1 x1')
    assert check(join([tangled, RAIN, tangled], "2.2.0"), "2.2.0") is None


def test_one_drs_is_left_alone():
    assert join([RAIN], "2.2.0") == RAIN


@pytest.mark.parametrize(
    ("parts", "message"), [([], "no DRSs"), ([RAIN, drs('b1 sun "n.01" x1')], "DRS 2")]
)
def test_what_cannot_be_joined_is_refused(parts, message):
    with pytest.raises(HfDrsError, match=message):
        join(parts, "2.2.0")


@pytest.mark.parametrize("release", RELEASES)
def test_odd_but_well_formed_parts_give_a_well_formed_whole(shared, release):
    cases = load(shared / "referee" / f"cases-{release}.txt")
    parts = [case for case in cases if check(case, release) is None]
    generator = random.Random(0)
    for part in parts:
        joined = join([part, *generator.sample(parts, 2), part], release)
        assert check(joined, release) is None, joined
