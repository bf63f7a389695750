"""Sentences in which a pronoun takes up an indefinite noun of an earlier clause."""

from hf_drs.data.building import Scope
from hf_drs.data.composed import arguments, nouns, predicates, pronouns
from hf_drs.data.composed.auxiliaries import Mode, verb
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, comma, words
from hf_drs.data.composed.vocabulary import PERSON, Slot

_SOMEONE = Slot("", PERSON)


def _introduce(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> tuple[list[Word], Phrase]:
    """A verb with an indefinite object, and that object."""
    kind = s.weighted(nouns.THINGS)
    frame = predicates.frame_taking(s, kind)
    group = verb(s, scope, predicates.lemma_of(frame), subject, mode._replace(operators=0))
    thing = nouns.indefinite(s, scope, frame.objects[0]._replace(kind=kind), relative=0)
    group.words += thing.words
    return predicates.complete(s, group, frame, subject, thing).words, thing


def quantified(s: Sentence, scope: Scope) -> list[Word]:
    """As in "each child who finds a coin keeps it"."""
    cue = Word(s.pick(("every", "every", "each", "all", "no")))
    if cue.text == "no":
        restrictor = body = s.builder.negation(scope, cue)
    else:
        restrictor, body = s.builder.universal(scope, cue)
    noun = nouns.pick_noun(s, _SOMEONE, countable=True)
    head = nouns.nominal(s, restrictor, noun, is_plural=cue.text == "all", relative=0)
    mode = Mode("present" if s.chance(0.7) else "past", operators=0.2)
    relative, thing = _introduce(s, restrictor, head, mode)
    if s.chance(0.6):
        rest = predicates.with_pronoun(s, body, head, mode, thing)
    else:
        rest = predicates.simple(s, body, head, mode)
    return [cue, *head.words, *words(s.pick(("who", "who", "that"))), *relative, *rest.words]


def joined(s: Sentence, scope: Scope) -> list[Word]:
    """As in "if a child finds a coin, she keeps it", and the same with "and" or "but"."""
    cue = Word(s.pick(("if", "if", "if", "and", "but")))
    if cue.text == "if":
        (first, second), mode = s.builder.conditional(scope, cue), Mode("present", operators=0.2)
    else:
        name = "CONTINUATION" if cue.text == "and" else "CONTRAST"
        (first, second), mode = s.builder.relation(scope, name, cue), Mode("past", operators=0.2)
    if s.chance(0.5):
        subject = nouns.indefinite(s, first, _SOMEONE)
    else:
        subject = arguments.plain(s, first, _SOMEONE)
    said, thing = _introduce(s, first, subject, mode)
    again = pronouns.referring(s, second, "subject", subject)
    rest = again.words + predicates.with_pronoun(s, second, again, mode, thing).words
    if cue.text == "if":
        return [cue, *subject.words, *said, comma(), *rest]
    return [*subject.words, *said, *[comma()] * s.chance(0.6), cue, *rest]
