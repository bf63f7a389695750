import pytest

from hf_drs.data.building import BUILDERS, Bound, Constant, DatePiece, UnwritableError, new_builder
from hf_drs.drs import Token, check
from hf_drs.errors import HfDrsError
from hf_drs.formats import sbn


def tokens(text):
    return [Token(word, text.index(word), text.index(word) + len(word)) for word in text.split()]


def finished(builder):
    drs = builder.finish("")
    assert check(drs, drs.release) is None
    return drs


def box_of(drs, lemma):
    return next(clause[0] for clause in drs.clauses if clause[1] == lemma)


def praised_everyone(release):
    ida, praised, everyone = tokens("Ida praised everyone")
    builder = new_builder(release)
    restrictor, body = builder.universal(builder.top, everyone)
    event = builder.referent(body, "praise.v.01", praised)
    builder.role(event, "Agent", builder.name(builder.top, "female.n.02", "Ida", ida))
    builder.role(event, "Theme", builder.referent(restrictor, "person.n.01", everyone))
    builder.tense(event, "past", praised)
    return finished(builder)


def test_sbn_goes_back_to_a_universals_noun_with_a_conjunction():
    assert sbn.encode(praised_everyone("5.1.0")) == (
        'female.n.02 Name "Ida" NEGATION <1 NEGATION <1 praise.v.01 Agent -1 Time +1 Theme +2 '
        "time.n.08 TPR now CONJUNCTION <2 person.n.01"
    )


def test_a_nested_universal_leaves_tense_outside_and_the_name_presupposed():
    drs = praised_everyone("2.2.0")
    boxes = [box_of(drs, lemma) for lemma in ("time", "person", "praise")]
    assert (boxes[0], "IMP", *boxes[1:]) in drs.clauses
    assert box_of(drs, "female") not in boxes


@pytest.mark.parametrize(
    ("text", "operator"), [("if rains snows", "CONSEQUENCE"), ("snows if rains", "PRECONDITION")]
)
def test_an_sbn_conditional_follows_the_order_of_its_clauses(text, operator):
    word = {token.text: token for token in tokens(text)}
    builder = new_builder("5.1.0")
    antecedent, consequent = builder.conditional(builder.top, word["if"])
    builder.referent(antecedent, "rain.v.01", word["rains"])
    builder.referent(consequent, "snow.v.01", word["snows"])
    assert sbn.encode(finished(builder)).split()[1:3] == [operator, "<1"]


@pytest.mark.parametrize("release", BUILDERS)
def test_a_referent_that_a_role_cannot_reach_moves_outwards(release):
    cat, never, may, purr = tokens("cat never may purr")
    builder = new_builder(release)
    hidden = builder.referent(builder.negation(builder.top, never), "cat.n.01", cat)
    event = builder.referent(builder.possibility(builder.top, may), "purr.v.01", purr)
    builder.role(event, "Agent", hidden)
    drs = finished(builder)
    assert box_of(drs, "cat") == box_of(drs, "POS" if release == "2.2.0" else "POSSIBILITY")


def test_a_definite_that_depends_on_a_bound_referent_stays_in_its_scope():
    every, cat, licks, paw = tokens("every cat licks paw")
    builder = new_builder("2.2.0")
    restrictor, body = builder.universal(builder.top, every)
    owned = builder.referent(builder.presupposed(body), "paw.n.01", paw)
    builder.role(owned, "PartOf", builder.referent(restrictor, "cat.n.01", cat))
    builder.role(builder.referent(body, "lick.v.02", licks), "Theme", owned)
    drs = finished(builder)
    assert box_of(drs, "paw") == box_of(drs, "lick")


@pytest.mark.parametrize(("release", "month"), [("2.2.0", '"06"'), ("5.1.0", '"6"')])
def test_bounds_and_dates_have_their_releases_form(release, month):
    over, five, storms, june = tokens("over 5 storms June")
    builder = new_builder(release)
    counted = builder.referent(builder.top, "storm.n.01", storms)
    builder.quantity(counted, Bound("more", Constant("5", five), over))
    builder.date(counted, "Time", [DatePiece("MonthOfYear", "6", june)])
    conditions = [clause[1:] for clause in finished(builder).clauses]
    (quantity,) = (clause[2] for clause in conditions if clause[0] == "Quantity")
    (limit,) = (clause[1] for clause in conditions if clause[::2] == ("EQU", '"5"'))
    bound = ("LES", limit, quantity) if release == "2.2.0" else ("MOR", quantity, limit)
    assert bound in conditions
    assert ("MonthOfYear", "t1", month) in conditions


def test_what_is_no_drs_is_refused():
    with pytest.raises(HfDrsError, match=r"not for '3\.0\.0'"):
        new_builder("3.0.0")
    with pytest.raises(UnwritableError, match="No word"):
        new_builder("2.2.0").finish("")
    builder = new_builder("5.1.0")
    hen, egg = (builder.referent(builder.top, f"{w.text}.n.01", w) for w in tokens("hen egg"))
    builder.role(hen, "Source", egg)
    builder.role(egg, "Source", hen)
    with pytest.raises(UnwritableError, match="cycle"):
        builder.finish("hen egg")
