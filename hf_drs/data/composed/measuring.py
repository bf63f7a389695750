"""Predicates that give an amount: a price, a size, a change."""

from hf_drs.data.building import Scope
from hf_drs.data.composed import amounts, arguments, nouns, predicates
from hf_drs.data.composed.auxiliaries import Mode, verb
from hf_drs.data.composed.predicates import Predicate, happen
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, spelling, words
from hf_drs.data.composed.vocabulary import ARTIFACT, FOOD, GROUP, PERSON, Noun, Slot

# A verb, its subject's role, the amount's role and its dimension.
_OF_PEOPLE = [
    ("pay.v.01", "Agent", "Asset", "money"), ("spend.v.02", "Agent", "Asset", "money"),
    ("earn.v.01", "Agent", "Theme", "money"), ("owe.v.01", "Agent", "Theme", "money"),
    ("borrow.v.01", "Agent", "Theme", "money"), ("lose.v.01", "Agent", "Theme", "money"),
    ("walk.v.01", "Theme", "Value", "distance"), ("run.v.01", "Theme", "Value", "distance"),
    ("swim.v.01", "Theme", "Value", "distance"), ("drive.v.02", "Theme", "Value", "distance"),
    ("weigh.v.01", "Theme", "Value", "weight"), ("wait.v.01", "Theme", "Duration", "duration"),
]  # fmt: skip
_OF_THINGS = [
    *[("cost.v.01", "Theme", "Value", "money"), ("weigh.v.01", "Theme", "Value", "weight")] * 2,
    ("last.v.01", "Theme", "Duration", "duration"), ("measure.v.03", "Theme", "Value", "length"),
    ("hold.v.11", "Pivot", "Theme", "volume"),
]  # fmt: skip
_SIZES = "wide.a.01", "long.a.02", "high.a.02", "deep.a.03", "thick.a.01", "tall.a.01"
_CHANGES = """rise.v.02 fall.v.03 drop.v.03 increase.v.01 decrease.v.01 grow.v.02 climb.v.04
    jump.v.04 decline.v.04""".split()
_SCALES = {
    "price.n.02": "money", "rent.n.01": "money", "profit.n.01": "money", "salary.n.01": "money",
    "cost.n.01": "money", "fee.n.01": "money", "inflation.n.01": "share", "rate.n.02": "share",
    "unemployment.n.01": "share", "turnout.n.01": "share", "tax.n.01": "share",
    "temperature.n.01": "temperature", "weight.n.01": "weight", "depth.n.01": "length",
    "distance.n.01": "distance", "dose.n.01": "weight",
}  # fmt: skip
_SUMS = (
    "fee.n.01 fine.n.01 loan.n.01 bonus.n.02 grant.n.01 salary.n.01 debt.n.02 reward.n.02".split()
)


def _size(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    be = verb(s, scope, "be", subject, mode, is_state=True)
    concept = s.pick(("tall.a.01", "old.a.01") if subject.kind == PERSON else _SIZES)
    if concept == "tall.a.01" and s.chance(0.6):
        said, measures = amounts.feet_and_inches(s, be.scope)
    else:
        said, measure = amounts.measure(s, be.scope, "age" if concept == "old.a.01" else "length")
        measures = [measure]
    state = s.builder.referent(be.scope, concept, word := Word(spelling(concept)))
    s.builder.role(state, s.builder.ATTRIBUTE, subject.term)
    be.give_tense(s, state)
    for measure in measures:
        s.builder.role(state, "Value", measure)
    return Predicate([*be.words, *said, word], state)


def _amount_of(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    """As in "a fine of $50" and "two liters of milk"."""
    is_sum = s.chance(0.6)
    concept = s.pick(("pay.v.01", "receive.v.01", "demand.v.01") if is_sum else ("buy.v.01",))
    group = verb(s, scope, spelling(concept), subject, mode)
    event = happen(s, group, concept, subject, "Agent")
    noun = Noun(s.pick(_SUMS), ARTIFACT) if is_sum else nouns.pick_noun(s, Slot("", FOOD))
    thing = nouns.nominal(s, group.scope, noun, relative=0)
    said, measure = amounts.measure(
        s, group.scope, "money" if is_sum else s.pick(("weight", "volume"))
    )
    s.builder.role(thing.term, "Value" if is_sum else "Quantity", measure)
    s.builder.role(event, "Asset" if concept == "pay.v.01" else "Theme", thing.term)
    before, after = ([Word("a"), *thing.words], said) if is_sum else (said, thing.words)
    return Predicate([*group.words, *before, Word("of"), *after], event)


def measured(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    acts = subject.kind in (PERSON, GROUP)
    if subject.kind != GROUP and s.chance(0.2 if acts else 0.4):
        return _size(s, scope, subject, mode)
    if acts and s.chance(0.25):
        return _amount_of(s, scope, subject, mode)
    concept, subject_role, role, dimension = s.pick(_OF_PEOPLE if acts else _OF_THINGS)
    group = verb(s, scope, spelling(concept), subject, mode, is_state=not acts)
    event = happen(s, group, concept, subject, subject_role)
    said, measure = amounts.measure(s, group.scope, dimension)
    s.builder.role(event, role, measure)
    if concept == "pay.v.01" and s.chance(0.5):
        goods = arguments.plain(s, group.scope, Slot("", ARTIFACT), subject)
        s.builder.role(event, "Theme", goods.term)
        said += [Word("for"), *goods.words]
    return Predicate(group.words + said + predicates.adjunct(s, event, 0.4), event)


def scale(s: Sentence, scope: Scope, mode: Mode) -> list[Word]:
    """A whole clause that says where something stands on a scale, or how it moves."""
    concept = s.pick(list(_SCALES))
    dimension, is_bare = _SCALES[concept], s.chance(0.3)
    inner = scope if is_bare else s.builder.presupposed(scope)
    is_plural = is_bare and dimension == "money"
    subject = nouns.nominal(s, inner, Noun(concept, ARTIFACT), is_plural=is_plural, relative=0)
    change = "be.v.06" if s.chance(0.3) else s.pick(_CHANGES)
    group = verb(s, scope, spelling(change), subject, mode._replace(operators=0.1), is_state=True)
    event = happen(s, group, change, subject, "Theme")
    both = [("from", "Source"), ("to", "Destination")]
    steps = s.pick((both, both, both[1:], [("by", "Value")], [("", "Value")]))
    said = words("" if is_bare else "the") + subject.words + group.words
    unit = s.pick(list(amounts.UNITS[dimension]))
    for preposition, role in [("", "Value")] if change == "be.v.06" else steps:
        amount, measure = amounts.measure(s, group.scope, dimension, unit=unit, plain=steps is both)
        s.builder.role(event, role, measure)
        said += words(preposition) + amount
    return said + predicates.adjunct(s, event, 0.5)
