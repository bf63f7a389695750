"""Clauses whose subject refers to nothing."""

from hf_drs.data.building import Constant, Referent, Scope
from hf_drs.data.composed import arguments, nouns, predicates
from hf_drs.data.composed.auxiliaries import Mode, verb
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, spelling
from hf_drs.data.composed.vocabulary import PERSON, Slot

_WEATHER = "rain.v.01", "snow.v.01", "hail.v.05", "drizzle.v.01"


def _stand_for(s: Sentence, scope: Scope, subject: Word, event: Referent) -> None:
    """In release 5.1.0 such a subject gives an entity, which the event equals."""
    if not s.is_nested:
        s.builder.role(event, "EQU", s.builder.referent(scope, "entity.n.01", subject))


def existential(s: Sentence, scope: Scope, mode: Mode) -> list[Word]:
    thing = arguments.having(s, scope, Slot("", s.weighted({**nouns.THINGS, PERSON: 4})))
    be = verb(s, thing.scope, "be", thing, mode._replace(operators=0), is_state=True)
    event = predicates.happen(s, be, "be.v.03", thing, "Theme")
    _stand_for(s, scope, there := Word("there"), event)
    return [there, *be.words, *thing.words, *predicates.adjunct(s, event, 1)]


def weather(s: Sentence, scope: Scope, mode: Mode) -> list[Word]:
    it, concept = Word("it"), s.pick(_WEATHER)
    group = verb(s, scope, spelling(concept), Phrase([it], Constant(""), scope), mode)
    group.give_tense(s, event := s.builder.referent(group.scope, concept, group.head))
    _stand_for(s, scope, it, event)
    return [it, *group.words, *predicates.adjunct(s, event, 0.5)]
