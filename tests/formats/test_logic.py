import pytest
from drs_samples import GOLD, HOOT, IDA, OWL, ROUGH, chain, drs, read_gold, tangles
from hypothesis import given
from nltk.sem import Expression

from hf_drs.drs import RELEASES, check_any, is_concept, load
from hf_drs.formats import formula
from hf_drs.formats.sbn import decode

HOOTS = "exists e1.Agent(e1,x1)"
HOOTS_THERE = "exists x1.(owl_n_01(x1) & {} exists e1.Agent_at(w1,e1,x1)))"
EVERY = f"all x1.(owl_n_01(x1) -> {HOOTS})"
IDA_NOT = f'exists x1.(Name(x1,"ida") & -{HOOTS})'
ITS_YOUNG = f"{OWL}; b4 REF x2; b4 Of x2 x1; b3 Theme x1 x2"
EVERY_ITS = "all x1 x2.((owl_n_01(x1) & Of(x2,x1)) -> Theme(x1,x2))"
EITHER = 'b2 REF x1; b2 owl "n.01" x1; b3 REF x1; b3 bat "n.01" x1'
ONE_OF = "exists x1.owl_n_01(x1) | exists x1.bat_n_01(x1)"
THAT = "all w1.(TRUE_IN(p1,w1) -> exists x1.owl_n_01_at(w1,x1))"


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (f"b1 NOT b3; {HOOT}; {IDA}", IDA_NOT),
        (f"b1 NEGATION b3; {HOOT}; {IDA}; b9 PRESUPPOSITION b3", IDA_NOT),
        (f"b1 IMP b2 b3; {OWL}; {HOOT}", EVERY),
        (f"b1 CONDITION b2; b2 CONSEQUENCE b3; {OWL}; {HOOT}", EVERY),
        (f"b2 CONSEQUENCE b3; {OWL}; {HOOT}", EVERY),
        (f"b1 DUP b2 b3; {OWL}; {HOOT}", f"exists x1.(owl_n_01(x1) & {HOOTS})"),
        (f"b1 CONDITION b2; b2 CONSEQUENCE b3; b4 PRESUPPOSITION b3; {ITS_YOUNG}", EVERY_ITS),
        (f"b1 DIS b2 b3; {EITHER}", ONE_OF),
        (f"b1 ALTERNATION b2; b1 ALTERNATION b3; {EITHER}", ONE_OF),
        (f"b1 DIS b2 b3; {OWL}; {HOOT}", f"exists x1.(owl_n_01(x1) | {HOOTS})"),
        (f"b2 POS b3; {OWL}; {HOOT}", HOOTS_THERE.format("exists w1.(ACCESSIBLE(w1) &")),
        (f"b2 NECESSITY b3; {OWL}; {HOOT}", HOOTS_THERE.format("all w1.(ACCESSIBLE(w1) ->")),
        (f"b1 REF p1; b1 PRP p1 b2; {OWL}", f"exists p1.{THAT}"),
        (f"b1 REF p1; b1 ATTRIBUTION b2; b1 Proposition p1 b2; {OWL}", f"exists p1.{THAT}"),
        (f"b1 ATTRIBUTION b2; {OWL}", f"exists p1.(ATTRIBUTION(p1) & {THAT})"),
        (
            f'b1 REF p1; b1 proposition "n.01" p1; b1 ATTRIBUTION b2; {OWL}',
            f"exists p1.(proposition_n_01(p1) & {THAT})",
        ),
        (
            f"b1 DRS b2; b1 DRS b3; b1 RESULT b2 b3; {OWL}; {HOOT}",
            "exists e1 x1.(owl_n_01(x1) & Agent(e1,x1))",
        ),
        (f"b2 RESULT b3; {OWL}; {HOOT}", "exists e1 x1.(owl_n_01(x1) & Agent(e1,x1))"),
        ("b1 REF all; b1 REF x1; b1 NEQ all x1", "exists x1 x2.(x2 != x1)"),
        ('b1 REF x1; b1 Name x1 "zoe\u0308"', 'exists x1.Name(x1,"zo\xeb")'),
        ('b1 REF x1; b1 Co-Theme x1 "3.5"', 'exists x1.Co_Theme(x1,"3%2E5")'),
    ],
)
def test_formulas(clauses, expected):
    assert Expression.fromstring(formula(drs(clauses))) == Expression.fromstring(expected)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "NEGATION <1 NEGATION <1 hoot.v.01 Time +1 CONJUNCTION <2 night.n.01",
            "all x1.(night_n_01(x1) -> exists e1.(hoot_v_01(e1) & Time(e1,x1)))",
        ),
        (
            "stay.v.01 PRECONDITION <1 rain.v.01",
            "all e2.(rain_v_01(e2) -> exists e1.stay_v_01(e1))",
        ),
        (
            "owl.n.01 entity.n.01 ANA -1",
            "exists x1 x2.(owl_n_01(x1) & entity_n_01(x2) & (x2 = x1))",
        ),
        (
            "say.v.01 Proposition >1 CONTINUATION <0 rain.v.01",
            "exists e1.(say_v_01(e1) & all w1.(TRUE_IN(e1,w1) -> exists e2.rain_v_01_at(w1,e2)))",
        ),
    ],
)
def test_formulas_of_sbn(line, expected):
    assert formula(decode(line)) == expected


def closed(one):
    expression = Expression.fromstring(formula(one))
    assert not expression.free(), one
    # NLTK would take a referent with an odd name for a constant.
    assert all(constant.name[0] == '"' for constant in expression.constants()), one
    return {predicate.name for predicate in expression.predicates()}


@pytest.mark.parametrize("folder", GOLD)
def test_gold_formulas_are_closed_and_keep_every_concept(shared, folder):
    for gold in read_gold(shared, folder)[::5]:
        senses = {name.removesuffix("_at")[-4:] for name in closed(gold)}
        assert senses >= {c[2][1:-1].replace(".", "_") for c in gold.clauses if is_concept(c)}


@pytest.mark.parametrize("release", RELEASES)
def test_all_that_the_referee_accepts_is_closed(shared, release):
    for case in load(shared / "referee" / f"cases-{release}.txt")[::5]:
        assert ("ILL_FORMED" in closed(case)) == bool(check_any(case, RELEASES))


@given(tangles)
def test_any_drs_gives_a_closed_formula_or_says_why_not(tangle):
    assert ("ILL_FORMED" in closed(tangle)) == bool(check_any(tangle, RELEASES))


def test_no_name_is_read_as_logic():
    assert len(closed(ROUGH)) == 2


def test_limits():
    assert "TOO_LARGE" not in closed(chain("ATTRIBUTION", 20))
    assert closed(chain("ATTRIBUTION", 21)) == {"TOO_LARGE"}
    doubling = drs(";".join(f"b{n} DIS b{n + 1} b{n + 1}" for n in range(19)))
    assert closed(doubling) == {"TOO_LARGE"}


def test_a_long_text_is_shallow_enough_for_nltk():
    sentences = (f"b{n} REF x{n}; b{n} Of x{n} x{n}; b{n} NARRATION b{n + 1}" for n in range(1200))
    text = drs(";".join(sentences))
    assert closed(text) == {"Of"}
    assert formula(text).count("exists") == 1200
