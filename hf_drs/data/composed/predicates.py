"""What is said of a subject with one verb: its objects, an adjective, an amount, and adjuncts."""

from collections.abc import Callable
from typing import NamedTuple

from hf_drs.data.building import Referent, Scope
from hf_drs.data.composed import amounts, arguments, dates, names, nouns, pronouns
from hf_drs.data.composed import vocabulary as kinds
from hf_drs.data.composed.auxiliaries import Mode, Verb, verb
from hf_drs.data.composed.inflection import verb_forms
from hf_drs.data.composed.sentence import (
    Phrase,
    Sentence,
    Word,
    is_negated,
    list_cues,
    spelling,
    words,
)
from hf_drs.data.composed.vocabulary import GROUP, PERSON, Frame, Slot


class Predicate(NamedTuple):
    words: list[Word]
    event: Referent


_PERIODS = "day.n.01", "week.n.01", "morning.n.01", "night.n.01", "year.n.01", "evening.n.01"


def pick_frame(s: Sentence, subject: Phrase, shape: str = "") -> Frame:
    shape = shape or s.weighted({"intransitive": 34, "transitive": 53, "oblique": 13})
    acts = subject.kind in (PERSON, GROUP) or (subject.kind == kinds.ANIMAL and s.chance(0.5))
    if acts and shape == "intransitive" and s.chance(0.2):  # As "pay" and "answer" allow.
        return s.pick(s.gold.frames[True, "transitive"])._replace(objects=())
    frames = [s.draw(lambda parts: parts.frames[acts, shape]) for _ in range(1 if acts else 4)]
    return next((frame for frame in frames if frame.subject.kind == subject.kind), frames[0])


def frame_taking(s: Sentence, kind: int) -> Frame:
    """A frame whose direct object is of that kind, if one is soon found."""
    for _ in range(30):
        frame = s.draw(lambda parts: parts.frames[True, "transitive"])
        if frame.objects[0].kind == kind:
            break
    return frame


def happen(
    s: Sentence, group: Verb, concept: str, subject: Phrase, role: str, scope: Scope | None = None
) -> Referent:
    """The verb's event, with its subject and tense."""
    event = s.builder.referent(scope or group.scope, concept, group.head)
    s.builder.role(event, role, subject.term)
    group.give_tense(s, event)
    return event


def _objects(
    s: Sentence, scope: Scope, slots: tuple[Slot, ...], subject: Phrase, has_gap: bool
) -> tuple[list[Phrase], Scope]:
    """Only the last object has a scope, and it is made first, for the other lies in that."""
    if slots and s.wants(0.01 if is_negated(scope) else 0.14):
        last = arguments.scoping(s, scope, slots[-1], is_subject=False)
        others = [nouns.definite(s, last.scope, slot, relative=0) for slot in slots[:-1]]
        return [*others, last], last.scope
    # A second object is no pronoun, which might be taken for the first.
    objects = []
    for place, slot in enumerate(slots, has_gap):
        make = arguments.noun_phrase if place else arguments.argument
        objects.append(make(s, scope, slot, subject))
    return objects, scope


def complete(
    s: Sentence, group: Verb, frame: Frame, subject: Phrase, gap: Phrase | None = None
) -> Predicate:
    """The verb, its objects and adjuncts. A `gap` is the first object, said elsewhere."""
    slots, scope, period = frame.objects[bool(gap) :], group.scope, []
    if not gap and s.wants(0.012):
        period = [Word(s.pick(("every", "each"))), Word(spelling(concept := s.pick(_PERIODS)))]
        restrictor, scope = s.builder.universal(scope, period[0])
        time = s.builder.referent(restrictor, concept, period[1])
    objects, scope = _objects(s, scope, slots, subject, bool(gap))
    event = happen(s, group, frame.concept, subject, frame.subject.role, scope)
    said = group.words + words(spelling(frame.concept))[1:]
    if gap:
        s.builder.role(event, frame.objects[0].role, gap.term)
        said += words(frame.objects[0].preposition)
    for slot, phrase in zip(slots, objects, strict=True):
        preposition = words(slot.preposition)
        s.builder.role(event, slot.role, phrase.term, *preposition)
        is_before_particle = phrase.antecedent and said[-1] not in group.words and slot is slots[0]
        at = -1 if is_before_particle and not preposition and not gap else len(said)
        said[at:at] = preposition + phrase.words
    if period:
        s.builder.role(event, "Time", time)
        return Predicate(said + period, event)
    return Predicate(said + adjunct(s, event, 0.4 if slots or gap else 1), event)


def adjunct(s: Sentence, event: Referent, eagerness: float) -> list[Word]:
    scope = event.scope
    if s.wants(0.2 * eagerness):
        return dates.when(s, event)
    if s.wants(0.05 * eagerness):
        cue, is_company = Word("without"), s.chance(0.2)
        slot = Slot("", PERSON if is_company else s.weighted(nouns.THINGS))
        inner = s.builder.negation(scope, cue)
        is_owned = s.pick((False, False, True))
        lacking = nouns.possessed(s, inner, slot) if is_owned else nouns.indefinite(s, inner, slot)
        role = "Co-Agent" if is_company else "Instrument"
        s.builder.role(event, role, lacking.term, cue, scope=inner)
        return [cue, *lacking.words]
    if s.wants(0.02 * eagerness):
        said, duration = amounts.measure(s, scope, "duration")
        s.builder.role(event, "Duration", duration)
        return [Word("for"), *said]
    if s.chance(0.05 * eagerness):
        place = s.mention(names.place(s, scope))
        s.builder.role(event, "Location", place.term, preposition := Word("in"))
        return [preposition, *place.words]
    if s.chance(0.07 * eagerness):
        concept = s.pick((*s.gold.adverbs, *["late.r.01", "early.r.02", "well.r.01"] * 2))
        said = words(spelling(concept))
        s.builder.role(event, "Manner", s.builder.referent(scope, concept, said[0]), said[0])
        return said
    return []


def lexical(s: Sentence, scope: Scope, subject: Phrase, mode: Mode, shape: str = "") -> Predicate:
    earlier = pronouns.antecedents(s, scope, subject) if subject.kind in (PERSON, GROUP) else []
    if earlier and s.chance(0.4):
        return with_pronoun(s, scope, subject, mode, s.pick(earlier))
    frame = pick_frame(s, subject, shape)
    return complete(s, verb(s, scope, lemma_of(frame), subject, mode), frame, subject)


def with_pronoun(
    s: Sentence, scope: Scope, subject: Phrase, mode: Mode, taken: Phrase
) -> Predicate:
    """A verb whose object is a pronoun for `taken`."""
    frame = frame_taking(s, taken.kind)
    group = verb(s, scope, lemma_of(frame), subject, mode)
    pronoun = pronouns.referring(s, group.scope, "object", taken)
    group.words += pronoun.words
    return complete(s, group, frame, subject, pronoun)


def lemma_of(frame: Frame) -> str:
    """The verb without its particle."""
    return spelling(frame.concept).split()[0]


def participle(s: Sentence, scope: Scope, subject: Phrase, be: Verb | None = None) -> Predicate:
    """A passive, after `be` or, as in "the letter written by Tom", without it."""
    frame = frame_taking(s, subject.kind)
    head = Word(verb_forms(lemma_of(frame)).participle)
    group = Verb([head], head, scope, *((be.tense, be.tensed) if be else ()))
    agent = frame.subject._replace(preposition="by")
    slots = frame.objects[1:] + (agent,) * (not be or s.chance(0.55))
    return complete(s, group, Frame(frame.concept, frame.objects[0], slots), subject)


def _passive(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    be = verb(s, scope, "be", subject, mode, is_state=True)
    said, event = participle(s, be.scope, subject, be)
    return Predicate(be.words + said, event)


def _adjectival(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    be = verb(s, scope, "be", subject, mode, is_state=True)
    count = s.pick((2, 2, 3)) if s.wants(0.15) else 1
    conjunction = s.pick(("and", "and", "and", "but", "or")) if count == 2 else "and"
    cues = list_cues(count, conjunction)[: count - 1]
    parts: list[list[Word]] = []
    for inner in conjuncts(s, be.scope, cues):
        said = []
        if conjunction == "but" and parts and s.chance(0.6):
            inner = s.builder.negation(inner, *(said := words("not")))
        adjective = s.draw(lambda each: each.adjectives[subject.kind == PERSON, True])
        word = Word(spelling(adjective.concept))
        state = nouns.describe(s, inner, adjective, word, subject.term)
        be.give_tense(s, state)
        parts.append([*said, word])
    adjuncts = dates.when(s, state) if count == 1 and s.wants(0.08) else []
    return Predicate(be.words + s.joined(parts, cues) + adjuncts, state)


def conjuncts(s: Sentence, scope: Scope, cues: list[Word]) -> list[Scope]:
    """A scope for each of the predicates that `cues` join."""
    scopes = []
    for cue in cues:
        if cues[-1].text == "or":
            first, scope = s.builder.disjunction(scope, cue)
        elif cue.text == "but":
            first, scope = s.builder.relation(scope, "CONTRAST", cue)
        elif s.is_nested:
            first, scope = s.builder.relation(scope, "CONTINUATION", cue)
        else:
            first = scope
        scopes.append(first)
    return [*scopes, scope]


def _nominal(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    be = verb(s, scope, "be", subject, mode, is_state=True)
    if s.chance(0.35):
        other, concept, role = s.mention(names.place(s, be.scope)), "be.v.03", "Location"
        other.words[:0] = words("in")
    else:
        noun = nouns.pick_noun(s, Slot("", subject.kind), countable=True)
        is_plural = subject.agreement in ("we", "they")
        other = nouns.nominal(s, be.scope, noun, is_plural=is_plural, relative=0.1)
        s.mentions.remove(other)
        other.words[:0] = words("" if is_plural else "a")
        concept, role = "be.v.08" if noun.is_function else "be.v.01", "Co-Theme"
    event = happen(s, be, concept, subject, "Theme")
    s.builder.role(event, role, other.term)
    return Predicate(be.words + other.words, event)


def _having(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    mode = mode._replace(operators=mode.operators / 2) if mode.operators < 1 else mode
    lemma = s.pick(("have", "have", "have", "have", "own", "need"))
    group = verb(s, scope, lemma, subject, mode, is_state=True)
    had = arguments.having(s, group.scope, Slot("", s.weighted(nouns.THINGS)))
    event = happen(s, group, f"{lemma}.v.01", subject, "Pivot", had.scope)
    s.builder.role(event, "Theme", had.term)
    return Predicate(group.words + had.words, event)


_SIMPLE: dict[Callable[[Sentence, Scope, Phrase, Mode], Predicate], float] = {
    lexical: 70, _adjectival: 12, _passive: 7, _nominal: 4, _having: 9,
}  # fmt: skip


def simple(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    if subject.kind not in (PERSON, GROUP) and s.chance(0.25):
        return s.pick((_adjectival, _passive))(s, scope, subject, mode)
    return s.weighted(_SIMPLE)(s, scope, subject, mode)
