"""Relative clauses and appositions."""

from hf_drs.data.building import Referent, Scope
from hf_drs.data.composed import arguments, clauses, names, nouns, predicates, verb_phrases
from hf_drs.data.composed.auxiliaries import Mode, verb
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, words
from hf_drs.data.composed.vocabulary import PERSON, Slot


def _of_object(s: Sentence, scope: Scope, head: Phrase, mode: Mode) -> list[Word]:
    frame = predicates.frame_taking(s, head.kind)
    s.mentions.remove(head)  # No pronoun in the clause can mean it.
    subject = arguments.argument(s, scope, frame.subject)
    group = verb(s, scope, predicates.lemma_of(frame), subject, mode)
    said = subject.words + predicates.complete(s, group, frame, subject, head).words
    s.mentions.append(head)
    return said


def _whose(s: Sentence, scope: Scope, head: Phrase, mode: Mode) -> list[Word]:
    owned = nouns.owned_by(
        s, scope, Slot("", s.weighted(nouns.THINGS)), head, word := Word("whose")
    )
    return [word, *owned.words, *predicates.simple(s, scope, owned, mode).words]


def _clause(s: Sentence, scope: Scope, head: Phrase, that: float) -> list[Word]:
    """`that` is the chance of "that", and of no pronoun before an object's clause."""
    mode, is_person = clauses.pick_mode(s), head.kind == PERSON
    s.budget += s.chance(0.35)
    pronoun = "that" if s.chance(that * (0.25 if is_person else 1)) else ""
    pronoun = pronoun or ("who" if is_person else "which")
    if is_person and s.chance(0.06):
        return _whose(s, scope, head, mode)
    if s.chance(0.2 if is_person else 0.55):
        pronoun = "whom" if pronoun == "who" and s.chance(0.6) else pronoun
        return words("" if s.chance(that / 2) else pronoun) + _of_object(s, scope, head, mode)
    return words(pronoun) + of_subject(s, scope, head)


def of_subject(s: Sentence, scope: Scope, head: Phrase) -> list[Word]:
    """A relative clause about its subject, without the pronoun."""
    return verb_phrases.verb_phrase(s, scope, head, clauses.pick_mode(s), 0.25).words


def restrictive(s: Sentence, head: Phrase) -> list[Word]:
    if s.chance(0.13):
        if head.kind == PERSON and s.chance(0.6):
            return predicates.lexical(s, head.scope, head, Mode(None, "ing"), "transitive").words
        return predicates.participle(s, head.scope, head).words
    return _clause(s, head.scope, head, that=0.7)


def aside(s: Sentence, head: Phrase) -> list[Word]:
    """What stands between commas after a name or definite noun, and is presupposed with it."""
    assert isinstance(head.term, Referent)
    scope = head.term.scope
    if s.chance(0.65):
        return _clause(s, scope, head, that=0)
    if head.kind == PERSON and head.term.concept not in ("male.n.02", "female.n.02"):
        if head.agreement == "they":
            return _clause(s, scope, head, that=0)
        other = names.person(s, scope)
        head.agreement = other.agreement
    else:
        noun = nouns.pick_noun(s, Slot("", head.kind), countable=True)
        other = nouns.nominal(s, scope, noun)
        s.mentions.remove(other)
        other.words[:0] = words(s.pick(("a", "a", "the")))
    s.builder.role(head.term, "EQU", other.term, other.words[0])
    return other.words
