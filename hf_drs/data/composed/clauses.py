"""Clauses, and sentences made of several."""

from collections.abc import Callable

from hf_drs.data.building import Constant, Scope, Tense
from hf_drs.data.composed import (
    arguments,
    dates,
    donkeys,
    impersonal,
    measuring,
    news,
    nouns,
    predicates,
    pronouns,
    verb_phrases,
)
from hf_drs.data.composed.auxiliaries import Mode, finite, verb
from hf_drs.data.composed.predicates import Predicate
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, comma, list_cues, spelling, words
from hf_drs.data.composed.vocabulary import PERSON, Slot

_TENSES: dict[Tense, float] = {"past": 5, "present": 4.2, "future": 0.8}
_CONDITIONS = {
    "if": 14,
    "unless": 5,
    "provided": 0.7,
    "provided that": 0.7,
    "as long as": 1,
    "whenever": 0.7,
    "only if": 0.7,
}
# A conjunction, its relation, and the chance that its clause comes first.
_CONJUNCTIONS = {
    ("and", "CONTINUATION", 0): 5, ("but", "CONTRAST", 0): 6, ("so", "RESULT", 0): 1.5,
    ("yet", "CONTRAST", 0): 0.4, (";", "CONTINUATION", 0): 0.7, ("whereas", "CONTRAST", 0.2): 0.5,
    ("because", "EXPLANATION", 0.25): 3.5, ("since", "EXPLANATION", 0.6): 0.6,
    ("although", "CONTRAST", 0.65): 3, ("though", "CONTRAST", 0.4): 0.7,
    ("even though", "CONTRAST", 0.5): 0.6,
}  # fmt: skip


def pick_mode(s: Sentence) -> Mode:
    return Mode(s.weighted(_TENSES))


def _statement(s: Sentence, scope: Scope, mode: Mode, eagerness: float = 1) -> Predicate:
    subject = arguments.subject(s, scope)
    said, event = verb_phrases.verb_phrase(s, subject.scope, subject, mode, eagerness)
    return Predicate(subject.words + said, event)


def simple(
    s: Sentence, scope: Scope, mode: Mode | None = None, eagerness: float = 0.4
) -> list[Word]:
    mode = mode or pick_mode(s)
    if s.chance(0.05):
        return s.weighted({measuring.scale: 5, impersonal.existential: 4, impersonal.weather: 2})(
            s, scope, mode
        )
    if s.wants(0.012):
        cue = Word(s.pick(("perhaps", "maybe")))
        return [cue, *_statement(s, s.builder.possibility(scope, cue), mode, eagerness).words]
    return _statement(s, scope, mode, eagerness).words


def _imperative(s: Sentence, scope: Scope) -> list[Word]:
    said = words("please" * s.chance(0.12))
    negation = s.pick(([], [], words("do not"), words("do not"), words("never")))
    if negation and s.chance(0.35):
        negation = [Word("do"), Word("n't", glued=True)]
    first = Word("")  # The hearer has no word of its own, and is aligned to the first.
    you = Phrase([], s.builder.participant(scope, "hearer", first), scope, "you")
    if negation:
        scope = s.builder.negation(scope, negation[-1])
    rest, event = predicates.lexical(s, scope, you, Mode(None))
    if len(negation) == 2:
        s.builder.tense(event, "present", negation[0])
    s.stand_ins.append((first, (negation + rest)[0]))
    return said + negation + rest


def inverted(s: Sentence, scope: Scope, mode: Mode, earlier: Phrase | None = None) -> list[Word]:
    """A clause whose auxiliary comes first. Its subject may refer to `earlier`."""
    subject = _light_subject(s, scope, earlier)
    return _invert(s, predicates.simple(s, scope, subject, mode._replace(inverted=True)), subject)


def _light_subject(s: Sentence, scope: Scope, earlier: Phrase | None = None) -> Phrase:
    if earlier and s.chance(0.75):
        return pronouns.referring(s, scope, "subject", earlier)
    budget, s.budget = s.budget, 0
    subject = arguments.argument(s, scope, Slot("", PERSON))
    s.budget = budget
    return subject


def _invert(s: Sentence, predicate: Predicate, subject: Phrase) -> list[Word]:
    """Put the subject after the auxiliary and so, in release 5.1.0, into the verb's box."""
    said = predicate.words
    for referent in s.builder.referents:
        if not s.is_nested and referent.word in subject.words:
            referent.scope = predicate.event.scope
    at = 2 if said[1].glued else 1
    return said[:at] + subject.words + said[at:]


def question(s: Sentence, scope: Scope) -> list[Word]:
    mode = pick_mode(s)._replace(operators=0.2)
    if s.chance(0.25):
        return inverted(s, scope, mode)
    frame = s.draw(lambda parts: parts.frames[True, "transitive" if s.chance(0.85) else "oblique"])
    asks_subject = s.chance(0.3)
    slot = frame.subject if asks_subject else frame.objects[0]
    wh = Word(s.pick(("which", "which", "what", "how many")))
    if s.chance(0.3):
        wh.text = "who" if slot.kind == PERSON else "what"
        concept = "person.n.01" if slot.kind == PERSON else "entity.n.01"
        asked = Phrase([], s.builder.referent(scope, concept, wh), scope, "it", slot.kind)
    else:
        noun = nouns.pick_noun(s, slot, countable=True)
        is_plural = wh.text == "how many" or s.chance(0.2)
        asked = nouns.nominal(s, scope, noun, is_plural=is_plural, relative=0)
        s.mentions.remove(asked)
    is_named = slot.kind == PERSON or (s.is_nested and not asked.words)
    role = "Quantity" if wh.text == "how many" else "Name" if is_named else "EQU"
    s.builder.role(asked.term, role, Constant("?", wh))
    lemma = predicates.lemma_of(frame)
    if asks_subject:
        group = verb(s, scope, lemma, asked, mode)
        return [wh, *asked.words, *predicates.complete(s, group, frame, asked).words]
    subject = _light_subject(s, scope)
    group = verb(s, scope, lemma, subject, mode._replace(inverted=True))
    predicate = predicates.complete(s, group, frame, subject, asked)
    return [wh, *asked.words, *_invert(s, predicate, subject)]


def _conditional(s: Sentence, scope: Scope) -> list[Word]:
    cue = Word(s.weighted(_CONDITIONS))
    antecedent, consequent = s.builder.conditional(scope, cue)
    if cue.text == "unless":
        antecedent = s.builder.negation(antecedent, cue)
    s.budget += s.chance(0.4)
    mode = Mode("past" if s.chance(0.1) else "present", operators=0.42)
    if cue.text == "only if":  # What follows it is the consequence.
        return [*simple(s, antecedent), cue, *simple(s, consequent, mode)]

    def main() -> list[Word]:
        if scope.parent is None and s.chance(0.12):
            return _imperative(s, consequent)
        return simple(s, consequent, Mode("future") if s.chance(0.5) else mode)

    if s.chance(0.48):
        return [*main(), *[comma()] * s.chance(0.15), cue, *simple(s, antecedent, mode)]
    said = [cue, *simple(s, antecedent, mode), *[comma()] * s.chance(0.85)]
    return said + words("then" * (cue.text == "if" and s.chance(0.15))) + main()


def _related(s: Sentence, scope: Scope) -> list[Word]:
    text, name, fronting = s.weighted(_CONJUNCTIONS)
    cue, mode = Word(text, glued=text == ";"), pick_mode(s)
    main, other = s.builder.relation(scope, name, cue)
    if s.chance(fronting):
        first, second = (other, main) if name == "EXPLANATION" else (main, other)
        return [cue, *simple(s, first, mode), comma(), *simple(s, second, mode)]
    said = simple(s, main, mode) + [comma()] * s.chance(0.15 if text == "because" else 0.7)
    return [*said, cue, *(embedded(s, other) if s.chance(0.3) else simple(s, other, mode))]


def _listed(s: Sentence, scope: Scope) -> list[Word]:
    """Clauses joined by "or", or three and more by "and"."""
    mode, is_choice = pick_mode(s), s.chance(0.6)
    cues = words("or") if is_choice else list_cues(s.pick((3, 3, 3, 4)), "and")
    parts = []
    for cue in cues:
        if is_choice:
            first, scope = s.builder.disjunction(scope, cue)
        else:
            first, scope = s.builder.relation(scope, "CONTINUATION", cue)
        parts.append(simple(s, first, mode))
    parts[-1] += [comma()] * s.chance(0.3 * is_choice)
    opening = words("either" * (is_choice and s.chance(0.45)))
    return opening + s.joined([*parts, simple(s, scope, mode)], cues)


def _temporal(s: Sentence, scope: Scope) -> list[Word]:
    cue = Word(s.pick(("when", "when", "while", "before", "after", "until")))
    tense: Tense = "past" if s.chance(0.75) else "present"
    first, second = (_statement(s, scope, Mode(tense, operators=0.2), 0) for _ in range(2))
    is_fronted = s.chance(0.4)
    main, other = (second, first) if is_fronted else (first, second)
    if main.event.time and other.event.time:
        s.builder.order(main.event.time, cue.text, other.event.time, cue)
    if is_fronted:
        return [cue, *first.words, comma(), *second.words]
    return [*first.words, cue, *second.words]


def _quoted(s: Sentence, scope: Scope) -> list[Word]:
    """What is said comes first, or stands in quotation marks."""
    concept, role, clause_role, _ = s.pick(verb_phrases.SAYING)
    speaker_first, has_marks = s.chance(0.15), s.chance(0.4)
    head = Word("")
    event = s.builder.referent(scope, concept, head)
    speaker = _light_subject(s, scope) if speaker_first else None
    said = embedded(s, s.builder.proposition(event, clause_role))
    said.append(Word("." if speaker_first else ",", glued=True))
    if has_marks or speaker_first:
        opening, closing = ("“", "”") if s.chance(0.3) else ('"', '"')
        said[0].glued = True
        said = [Word(opening), *said, Word(closing, glued=True)]
    speaker = speaker or _light_subject(s, scope)
    tense: Tense = "past" if s.chance(0.85) else "present"
    head.text = finite(spelling(concept), tense, speaker)
    s.builder.role(event, role, speaker.term)
    s.builder.tense(event, tense, head)
    if speaker_first:
        return [*speaker.words, head, comma(), *said]
    is_pronoun = speaker.words[0].text.lower() in ("i", "we", "you", "he", "she", "they")
    is_inverted = not is_pronoun and s.chance(0.3)
    return said + ([head, *speaker.words] if is_inverted else [*speaker.words, head])


def _dated(s: Sentence, scope: Scope) -> list[Word]:
    """A clause that starts with its date."""
    budget, s.budget = s.budget, 0  # So that it has no second date.
    said, event = _statement(s, scope, pick_mode(s))
    s.budget = budget
    return [*dates.when(s, event), *[comma()] * s.chance(0.7), *said]


Clause = Callable[[Sentence, Scope], list[Word]]
_COMPLEX: dict[Clause, float] = {_conditional: 13, _related: 13, _listed: 2.5, _temporal: 3}
_MAIN: dict[Clause, float] = {
    **_COMPLEX,
    _quoted: 4,
    _dated: 1.5,
    donkeys.quantified: 3,
    donkeys.joined: 2.5,
}


def embedded(s: Sentence, scope: Scope) -> list[Word]:
    return s.weighted(_COMPLEX)(s, scope) if s.wants(0.1) else simple(s, scope, eagerness=0.5)


def sentence(s: Sentence) -> list[Word]:
    top, mark = s.builder.top, "."
    if s.chance(0.045):
        said, mark = question(s, top), "?"
    elif s.chance(0.015):
        said = _imperative(s, top)
    elif s.wants(0.11):
        said = news.report(s, top)
    elif s.wants(0.39):
        said = s.weighted(_MAIN)(s, top)
    else:
        said = simple(s, top, eagerness=1)
    is_closed = said[-1].text in '"”'
    is_bare = is_closed or s.chance(0.4 if s.is_lower_case else 0.02)
    return said if is_bare else [*said, Word(mark, glued=True)]
