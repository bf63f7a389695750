import pytest

from hf_drs.drs import DRS, RELEASES, check, check_any, infer_releases, load, main_box
from hf_drs.errors import HfDrsError


def drs(text):
    return DRS(tuple(tuple(clause.split()) for clause in text.split(";") if clause))


OWL = 'b1 REF x;b1 owl "n.01" x;'


@pytest.mark.parametrize(
    ("release", "text", "kind", "clause"),
    [
        ("2.2.0", "", "empty", None),
        ("2.2.0", OWL + "b1", "arity", 2),
        ("2.2.0", OWL + "b1 Agent x", "arity", 2),
        ("2.2.0", OWL + "b1 NEGATION b2", "unknown operator", 2),
        ("3.0.0", OWL + "b1 AgentOf x x", "unknown operator", 2),
        ("3.0.0", OWL + 'b1 -owl "n.01" x', "unknown operator", 2),
        ("2.2.0", OWL + 'b1 REF "now"', "type clash", 2),
        ("3.0.0", OWL + "b1 Name x x", "type clash", 2),
        ("2.2.0", OWL + "b1 NOT x", "type clash", 0),
        ("2.2.0", OWL + "b1 Agent e x", "unbound referent", 2),
        ("2.2.0", "b1 NOT b2;b2 NOT b1", "subordination loop", 0),
        ("3.0.0", 'b1 NEGATION b2;b2 REF x;b1 owl "n.01" x', "subordination loop", 0),
        ("2.2.0", OWL + "b2 REF y", "no unique main box", 2),
        ("2.2.0", "b1 DRS b2;b1 RESULT b2 b3", "segments differ from relations", 1),
        ("3.0.0", "b1 NEGATION b2;b3 NEGATION b4", "disconnected boxes", 1),
    ],
)
def test_faults(release, text, kind, clause):
    fault = check(drs(text), release)
    assert (fault.kind, fault.clause) == (kind, clause)


@pytest.mark.parametrize(
    ("release", "text", "main"),
    [
        ("2.2.0", OWL + 'b2 NOT b3;b3 big "a.01" x', "b2"),
        ("2.2.0", 'b2 REF x;b3 owl "n.01" x;b1 IMP b2 b3', "b1"),
        ("2.2.0", "b1 DRS b2;b1 DRS b3;b1 RESULT b2 b3", "b1"),
        ("3.0.0", OWL + 'b1 PRESUPPOSITION b3;b2 NEGATION b3;b3 big "a.01" x', "b2"),
        ("3.0.0", OWL + "b1 CONTINUATION b2", "b1"),
        ("4.0.0", OWL + "b1 Proposition x b2;b2 AgentOf x x", "b1"),
    ],
)
def test_well_formed_drss_and_their_main_boxes(release, text, main):
    assert check(drs(text), release) is None
    assert main_box(drs(text), release) == main


def test_an_ill_formed_drs_has_no_main_box():
    with pytest.raises(ValueError, match="empty"):
        main_box(drs(""), "2.2.0")


def test_releases_are_inferred_from_what_most_drss_fit():
    old, new = drs("b1 DRS b2;b1 RESULT b2 b2"), drs("b1 NEGATION b2")
    assert infer_releases([drs(OWL)]) == RELEASES
    assert infer_releases([old, drs(OWL)]) == ("2.2.0",)
    assert infer_releases([old, new, new]) == ("3.0.0", "4.0.0")


def test_the_fault_under_several_releases_is_that_of_the_nearest():
    assert check_any(drs("b1 NEGATION b2"), RELEASES) is None
    assert check_any(drs("b1 NEGATION b2;b2 Agent e x"), RELEASES).kind == "unbound referent"


def test_an_unknown_release_is_an_error():
    with pytest.raises(HfDrsError, match=r"Choose from 2\.2\.0"):
        check(drs(OWL), "6.0.0")


@pytest.mark.parametrize("release", RELEASES)
def test_the_official_verdicts(shared, release):
    path = shared / "referee" / f"cases-{release}.txt"
    official = [line == "% well-formed" for line in path.read_text().split("\n") if line[:1] == "%"]
    assert [check(case, release) is None for case in load(path)] == official
