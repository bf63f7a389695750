"""Subjects and objects: which kind of noun phrase each is, and lists of them."""

from dataclasses import replace

from hf_drs.data.building import Scope
from hf_drs.data.composed import names, nouns, pronouns, relatives
from hf_drs.data.composed.sentence import (
    Phrase,
    Sentence,
    Word,
    comma,
    is_negated,
    list_cues,
    words,
)
from hf_drs.data.composed.vocabulary import ARTIFACT, GROUP, LOCATION, PERSON, Slot


def _named(s: Sentence, scope: Scope, slot: Slot) -> Phrase | None:
    if slot.kind == GROUP and s.chance(0.12):  # A country or city that acts.
        return s.mention(replace(names.place(s, scope), kind=GROUP))
    name = {
        PERSON: (names.person, 0.55), LOCATION: (names.place, 0.7), GROUP: (names.firm, 0.5),
        ARTIFACT: (names.product, 0.03),
    }.get(slot.kind)  # fmt: skip
    return s.mention(name[0](s, scope)) if name and s.chance(name[1]) else None


def plain(s: Sentence, scope: Scope, slot: Slot, subject: Phrase | None = None) -> Phrase:
    """A name or noun that opens no scope. It is an object if `subject` is given."""
    phrase = _named(s, scope, slot)
    if phrase is None:
        if s.chance(0.14):
            return nouns.possessed(s, scope, slot, subject)
        if s.chance(0.42 if subject else 0.17):
            return nouns.indefinite(s, scope, slot)
        phrase = nouns.definite(s, scope, slot)
    if len(phrase.words) < 4 and s.wants(0.04 if subject else 0.09):
        phrase.words += [comma(), *relatives.aside(s, phrase), comma()]
    return phrase


def _pronoun(s: Sentence, scope: Scope, slot: Slot, subject: Phrase | None) -> Phrase | None:
    case: pronouns.Case = "object" if subject else "subject"
    is_person = slot.kind == PERSON
    wanted = is_person if subject or not is_person or s.chance(0.7) else None
    if s.chance(0.45 if subject else 0.55) and (
        anaphor := pronouns.anaphor(s, scope, case, wanted, subject)
    ):
        return anaphor
    if is_person and subject and subject.kind == PERSON and s.chance(0.06):
        return pronouns.referring(s, scope, "reflexive", subject)
    if is_person and s.chance(0.08 if subject else 0.2):
        return pronouns.participant(s, scope, case)
    if s.chance(0.13 if is_person and not subject else 0.04):
        return pronouns.free(s, scope, case, is_person, subject)
    return None


def _members(s: Sentence, scope: Scope, slot: Slot, count: int, bare: bool = False) -> list[Phrase]:
    """The parts of a list, which are mostly alike, as in "apples, pears and plums"."""
    style = "bare" if bare else s.pick(("bare", "definite", "indefinite", "mixed"))
    name = {PERSON: names.person, LOCATION: names.place, GROUP: names.firm}.get(slot.kind)
    if name and not bare and s.chance(0.6):
        name = names.place if slot.kind == GROUP and s.chance(0.5) else name
        return [s.mention(name(s, scope)) for _ in range(count)]
    if len({*slot.nouns}) < 2 * count:  # Or the list would repeat itself.
        slot = slot._replace(nouns=())
    if style == "bare":
        picked = [nouns.pick_noun(s, slot) for _ in range(count)]
        return [nouns.nominal(s, scope, n, is_plural=n.countable, relative=0) for n in picked]
    determiners = {"definite": [nouns.definite], "indefinite": [nouns.indefinite]}
    choices = determiners.get(style, [nouns.definite, nouns.indefinite])
    return [s.pick(choices)(s, scope, slot, relative=0) for _ in range(count)]


def _group(s: Sentence, scope: Scope, slot: Slot) -> Phrase:
    count = s.weighted({2: 4, 3: 5, 4: 2, 5: 0.7})
    opening, cues = [], list_cues(count, "and")
    members = _members(s, scope, slot, count)
    if count == 2 and s.chance(0.12):
        opening, cues = words("not only"), words("but")
        members[1].words[:0] = words("also")
    elif count == 2 and s.chance(0.1):
        opening = words("both")
    group = s.builder.group(scope, cues[-1], [member.term for member in members])
    said = opening + s.joined([member.words for member in members], cues)
    return s.mention(Phrase(said, group, scope, "they", slot.kind))


def _partly_negated(s: Sentence, scope: Scope, slot: Slot) -> Phrase:
    """As in "a car but no licence". What is negated is no part of the group."""
    negated = s.pick(([True, True], [False, True], [False, True], [True, True, True]))
    negated = s.pick((negated, negated, negated, [True, False], [False, False, True]))
    cues = list_cues(len(negated), "and" if all(negated) else s.pick(("and", "but")))
    group = s.builder.group(scope, cues[-1])
    parts: list[list[Word]] = []
    for lacks in negated:
        if not lacks:
            member = nouns.indefinite(s, scope, slot, relative=0)
        elif s.chance(0.85) or not parts or all(negated):
            member = nouns.negative(s, scope, slot, "no")
        else:
            member = nouns.definite(s, s.builder.negation(scope, cue := Word("not")), slot)
            member.words.insert(0, cue)
        s.builder.role(group, s.builder.MEMBER, member.term, scope=member.scope)
        parts.append(member.words)
    return Phrase(s.joined(parts, cues), group, scope, "they", slot.kind)


def _alternatives(s: Sentence, scope: Scope, slot: Slot, negation: str = "") -> Phrase:
    """Two nouns with "or", after "no" or nothing, or with "nor" after "neither"."""
    opening = words(negation or "either" * s.chance(0.3))
    cue, bare = Word("nor" if negation == "neither" else "or"), negation == "no"
    if negation:
        scope = s.builder.negation(scope, opening[0])
    entity, *sides = s.builder.either(scope, cue)
    parts = []
    for side in sides:
        # Under a negation, release 2.2.0 shows both nouns as negated.
        (member,) = _members(s, scope if is_negated(scope) and s.is_nested else side, slot, 1, bare)
        s.builder.role(member.term, "EQU", entity, cue, scope=side)
        parts.append(member.words)
    said = [*opening, *parts[0], cue, *parts[1]]
    return Phrase(said, entity, scope, member.agreement, slot.kind)


def scoping(s: Sentence, scope: Scope, slot: Slot, *, is_subject: bool) -> Phrase:
    """A noun phrase that takes its verb into its own scope."""
    if s.chance(0.13):
        return _alternatives(s, scope, slot, "neither" if s.chance(0.85) else "no")
    if is_subject and slot.kind == PERSON and s.chance(0.04):
        return nouns.anyone_who(s, scope)
    if s.chance(0.52 if is_subject else 0.35):
        return nouns.universal(s, scope, slot, negated=is_subject and s.chance(0.2))
    return nouns.negative(s, scope, slot)


def argument(s: Sentence, scope: Scope, slot: Slot, subject: Phrase | None = None) -> Phrase:
    """A noun phrase that leaves its verb where it is. It is an object if `subject` is given."""
    return _pronoun(s, scope, slot, subject) or noun_phrase(s, scope, slot, subject)


def noun_phrase(s: Sentence, scope: Scope, slot: Slot, subject: Phrase | None = None) -> Phrase:
    """An `argument` that is no personal pronoun."""
    if s.wants(0.1 if subject else 0.07):
        return _group(s, scope, slot)
    if s.wants((0.06 if is_negated(scope) else 0.025) if subject else 0.01):
        return _alternatives(s, scope, slot)
    if subject and slot.kind != PERSON and not is_negated(scope) and s.wants(0.035):
        return _partly_negated(s, scope, slot)
    if slot.kind != LOCATION and s.wants(0.06):
        return nouns.counted(s, scope, slot)
    if s.chance(0.025):
        return nouns.something(s, scope, slot, "any" if subject and is_negated(scope) else "some")
    if subject and is_negated(scope) and s.chance(0.08):
        noun = nouns.pick_noun(s, slot)
        phrase = nouns.nominal(s, scope, noun, is_plural=noun.countable and s.chance(0.7))
        phrase.words[:0] = words("any")
        return phrase
    return plain(s, scope, slot, subject)


def having(s: Sentence, scope: Scope, slot: Slot) -> Phrase:
    """The object of "have" or "there is", which is indefinite and often negated."""
    if not is_negated(scope) and s.wants(0.3):
        return _partly_negated(s, scope, slot)
    if not is_negated(scope) and s.wants(0.35):
        return (nouns.negative if s.chance(0.8) else _alternatives)(s, scope, slot, "no")
    if s.wants(0.25):
        return s.pick((nouns.counted, nouns.counted, _group))(s, scope, slot)
    return nouns.indefinite(s, scope, slot)


def subject(s: Sentence, scope: Scope) -> Phrase:
    kind = s.weighted({PERSON: 70, GROUP: 8, ARTIFACT: 22})
    slot = Slot("", s.weighted(nouns.THINGS) if kind == ARTIFACT else kind)
    if s.wants(0.19):
        return scoping(s, scope, slot, is_subject=True)
    if s.chance(0.008):
        return s.mention(names.authors(s, scope))
    return argument(s, scope, slot)
