"""What news reports have and gold sentences lack: titles, nationalities and long reports."""

from hf_drs.data.building import Constant, Referent, Scope, Tense
from hf_drs.data.composed import arguments, dates, names, nouns, predicates
from hf_drs.data.composed.auxiliaries import Mode, finite, verb
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, comma, spelling, words
from hf_drs.data.composed.vocabulary import ACT, EVENT, GROUP, PERSON, Noun, Slot
from hf_drs.text.en.names import places_of_origin

_NATIONALITIES = """Afghan Algerian Argentinian Australian Belgian Bolivian Brazilian Bulgarian
    Cambodian Canadian Chilean Chinese Colombian Cuban Danish Egyptian Ethiopian Finnish French
    German Greek Haitian Hungarian Indian Indonesian Iranian Iraqi Irish Israeli Italian Japanese
    Jordanian Kenyan Lebanese Libyan Mexican Moroccan Nigerian Norwegian Pakistani Peruvian Polish
    Romanian Russian Somali Spanish Sudanese Swedish Syrian Thai Turkish Ukrainian""".split()
_TITLES = {
    "president.n.03": 6, "prime_minister.n.01": 3, "foreign_minister.n.01": 2, "minister.n.02": 2,
    "vice_president.n.01": 1, "chancellor.n.02": 1, "ambassador.n.01": 1, "king.n.01": 1,
    "governor.n.01": 1, "general.n.01": 1, "secretary_general.n.01": 1, "secretary.n.01": 1,
}  # fmt: skip
_FIELDS = """defense.n.01 health.n.01 finance.n.01 security.n.01 energy.n.01 trade.n.01
    government.n.01 army.n.01 hospital.n.01 party.n.01 intelligence.n.02 election.n.01""".split()
_SOURCES = """official.n.01 official.n.01 official.n.01 authority.n.02 witness.n.01 doctor.n.01
    researcher.n.01 prosecutor.n.01 diplomat.n.01 leader.n.01 analyst.n.01 critic.n.01""".split()
_REGIONS = "northern.a.04 southern.a.02 eastern.a.01 western.a.03 central.a.02".split()
_SEATS = "city.n.01", "city.n.01", "town.n.01", "state.n.01", "village.n.02", "island.n.01"
_SAYING = {"say.v.01": 14, "report.v.01": 1, "announce.v.01": 1, "confirm.v.01": 1, "warn.v.01": 1}


def _from_country(s: Sentence, head: Referent) -> list[Word]:
    word = Word(s.pick(_NATIONALITIES))
    name, *_ = places_of_origin(word.text.lower())
    country = s.builder.name(head.scope, "country.n.02", name, word)
    s.builder.role(head, "Source", country, word)
    return [word]


def _in_field(s: Sentence, head: Referent, capital: bool = False) -> list[Word]:
    name = spelling(concept := s.pick(_FIELDS))
    word = Word(name.title() if capital else name)
    s.builder.role(head, "Theme", s.builder.referent(head.scope, concept, word), word)
    return [word]


def _office_holder(s: Sentence, scope: Scope) -> Phrase:
    """The title and the name are of one person."""
    holder = names.in_full(s, scope)
    assert isinstance(holder.term, Referent)
    word = Word(spelling(concept := s.weighted(_TITLES)).title())
    title = s.builder.referent(holder.term.scope, concept, word)
    s.builder.role(holder.term, "Title", title, word)
    field = _in_field(s, title, True) if word.text in ("Minister", "Secretary") else []
    country = _from_country(s, holder.term) if s.chance(0.7) else []
    holder.words[:0] = [*country, *field, word]
    return holder


def _place(s: Sentence, head: Referent) -> list[Word]:
    """As in "in the southern city of Graz", which is one place."""
    scope, preposition = head.scope, Word("in")
    said: list[Word] = []
    if s.chance(0.3):
        noun, name = Word(spelling(concept := s.pick(_SEATS))), Word(names.of_a_town(s))
        place = s.builder.referent(s.builder.presupposed(scope), concept, noun)
        s.builder.role(place, "Name", Constant(name.text, name))
        said, last = words("the"), [noun, Word("of"), name]
    else:
        phrase = names.place(s, scope)
        assert isinstance(phrase.term, Referent)
        place, (*said, name) = phrase.term, phrase.words
        last = [name]
    if s.chance(0.4):
        said.append(word := Word(spelling(concept := s.pick(_REGIONS))))
        s.builder.role(s.builder.referent(place.scope, concept, word), s.builder.ATTRIBUTE, place)
    s.builder.role(head, "Location", place, preposition)
    return [preposition, *said, *last]


def _source(s: Sentence, scope: Scope) -> Phrase:
    if s.chance(0.3):
        return s.mention(_office_holder(s, scope))
    is_plural = s.chance(0.8)
    noun = Noun(s.pick(_SOURCES), PERSON, is_function=True)
    if s.chance(0.15):
        noun, is_plural = Noun("police.n.01", GROUP), False
    phrase = nouns.nominal(s, scope, noun, is_plural=is_plural, relative=0)
    assert isinstance(phrase.term, Referent)
    if s.chance(0.25):
        phrase.words[:0] = _in_field(s, phrase.term.function or phrase.term)
    if s.chance(0.45):
        phrase.words[:0] = _from_country(s, phrase.term)
    elif s.chance(0.4):
        phrase.words += _place(s, phrase.term)
    if noun.kind == GROUP:
        phrase.agreement = "they"
    elif not is_plural:
        phrase.words[:0] = words(s.pick(("a", "the")))
    return phrase


def _happening(s: Sentence, scope: Scope) -> list[Word]:
    """A clause with several adjuncts, all of which stay in its scope."""
    if s.chance(0.25):
        subject = nouns.counted(s, scope, Slot("", PERSON))
    elif s.chance(0.3):
        subject = nouns.indefinite(s, scope, Slot("", s.pick((ACT, EVENT, GROUP))))
    else:
        subject = _source(s, scope) if s.chance(0.2) else arguments.subject(s, scope)
    mode = Mode("past" if s.chance(0.8) else "future", operators=0.1)
    said, event = predicates.simple(s, subject.scope, subject, mode)
    has_date = sum(one.first is event and one.name == "Time" for one in s.builder.conditions) > 1
    if not (has_date or s.is_nested) and s.chance(0.3):
        said += dates.when(s, event)
    if s.chance(0.55):
        said += _place(s, event)
    if event.scope is scope and s.chance(0.2):
        frame = predicates.frame_taking(s, PERSON)
        group = verb(s, scope, predicates.lemma_of(frame), subject, Mode(None, "ing"))
        said += [comma(), *predicates.complete(s, group, frame, subject).words]
    return subject.words + said


def report(s: Sentence, scope: Scope) -> list[Word]:
    """What a source says, mostly without "that"."""
    source = _source(s, scope)
    if s.chance(0.15):
        said, event = predicates.lexical(s, scope, source, Mode("past", operators=0.1))
        return source.words + said + _place(s, event)
    concept = s.weighted(_SAYING)
    tense: Tense = "present" if s.chance(0.65) else "past"
    word = Word(finite(spelling(concept), tense, source))
    event = s.builder.referent(scope, concept, word)
    s.builder.role(event, "Agent", source.term)
    s.builder.tense(event, tense, word)
    inner = s.builder.proposition(event, "Topic")
    return [*source.words, word, *words("that" * s.chance(0.15)), *_happening(s, inner)]
