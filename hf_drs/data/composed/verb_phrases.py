"""Predicates that hold other predicates or clauses."""

from hf_drs.data.building import Referent, Scope
from hf_drs.data.composed import arguments, clauses, measuring, predicates
from hf_drs.data.composed.auxiliaries import Mode, verb
from hf_drs.data.composed.predicates import Predicate, conjuncts, happen
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, comma, list_cues, spelling, words
from hf_drs.data.composed.vocabulary import GROUP, PERSON, Slot

# A verb, its subject's role, its clause's role, and the role of its object if it has one.
Taker = tuple[str, str, str, str]


def _takers(concepts: str, subject: str, clause: str, addressee: str = "") -> list[Taker]:
    return [(concept, subject, clause, addressee) for concept in concepts.split()]


_CONTROLLING = [
    *_takers("want.v.01 want.v.01 need.v.01", "Pivot", "Theme"),
    *_takers("try.v.01 promise.v.01 attempt.v.01 refuse.v.01 choose.v.02", "Agent", "Theme"),
    *_takers("offer.v.02 threaten.v.02 vow.v.01 swear.v.03 fail.v.01 learn.v.01", "Agent", "Theme"),
    *_takers("agree.v.02 plan.v.01 hope.v.01 intend.v.01 forget.v.03", "Agent", "Topic"),
    *_takers("pretend.v.01 manage.v.01", "Agent", "Topic"),
    *_takers("decide.v.01 decide.v.01", "Agent", "Goal"),
    *_takers("prefer.v.01 like.v.02", "Experiencer", "Stimulus"),
    *_takers("tell.v.02 ask.v.02 advise.v.01 warn.v.02 urge.v.01", "Agent", "Topic", "Recipient"),
    *_takers("remind.v.01 persuade.v.02 beg.v.01", "Agent", "Topic", "Recipient"),
]
SAYING = [
    *_takers("say.v.01 " * 9 + "claim.v.01 admit.v.01 report.v.01", "Agent", "Topic"),
    *_takers("announce.v.01 insist.v.01 explain.v.01 add.v.02 warn.v.01", "Agent", "Topic"),
    *_takers("argue.v.01 write.v.02 reply.v.01 whisper.v.01 complain.v.01", "Agent", "Topic"),
]
_REPORTING = [
    *SAYING,
    *_takers("think.v.01 think.v.01 think.v.01 suspect.v.01 doubt.v.01", "Agent", "Theme"),
    *_takers("know.v.01 know.v.01 believe.v.01 realize.v.01 fear.v.01", "Experiencer", "Stimulus"),
    *_takers("deny.v.01 confirm.v.02 hope.v.01 promise.v.01 show.v.02", "Agent", "Topic"),
    *_takers("tell.v.02 tell.v.02 inform.v.01 assure.v.02", "Agent", "Topic", "Recipient"),
]
_ASKING = _takers("ask.v.01 wonder.v.01", "Agent", "Topic")


def _take(
    s: Sentence, scope: Scope, subject: Phrase, mode: Mode, taker: Taker
) -> tuple[list[Word], Referent, Phrase]:
    """The words before the clause, the event, and the last person that they name."""
    concept, subject_role, _, addressee_role = taker
    group = verb(s, scope, spelling(concept), subject, mode, is_state=s.chance(0.7))
    event = happen(s, group, concept, subject, subject_role)
    if not addressee_role:
        return group.words, event, subject
    addressee = arguments.argument(s, group.scope, Slot("", PERSON), subject)
    s.builder.role(event, addressee_role, addressee.term)
    return group.words + addressee.words, event, addressee


def _controlling(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    taker, is_negated = s.pick(_CONTROLLING), s.chance(0.45)
    mode = mode._replace(operators=0.08) if is_negated and mode.operators < 1 else mode
    said, event, actor = _take(s, scope, subject, mode, taker)
    inner = s.builder.proposition(event, taker[2], infinitive=True)
    to = words("to")
    if is_negated:
        cue = Word("not" if s.chance(0.85) else "never")
        inner = s.builder.negation(inner, cue)
        to.insert(s.chance(0.12), cue)
    return Predicate(said + to + verb_phrase(s, inner, actor, Mode(None), 0.3).words, event)


def _reporting(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    is_question = s.chance(0.05)
    taker = s.pick(_ASKING if is_question else _REPORTING)
    s.budget += s.chance(0.5)
    said, event, _ = _take(s, scope, subject, mode, taker)
    link = s.pick(("if", "whether")) if is_question else "that" * s.chance(0.65)
    inner = s.builder.proposition(event, taker[2])
    return Predicate(said + words(link) + clauses.embedded(s, inner), event)


def _coordinated(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    conjunction = s.weighted({"and": 6, "but": 2, "or": 3})
    count = s.weighted({2: 5, 3: 4, 4: 0.6}) if conjunction == "and" else 2
    count += conjunction == "or" and s.chance(0.1)
    cues, opening = list_cues(count, conjunction), []
    if mode.tense and conjunction != "but" and s.chance(0.25):
        operators = 1 if conjunction == "or" and s.chance(0.4) else 0.7
        shared = Mode(mode.tense if operators == 1 else "future", "base", operators, inverted=True)
        auxiliaries = verb(s, scope, "go", subject, shared, is_state=True)
        opening, scope = auxiliaries.words[:-1], auxiliaries.scope
        mode = Mode(None, shared=auxiliaries)
    elif conjunction == "or" and s.chance(0.2):
        opening = words("either")
    if conjunction == "but":
        s.budget += 1
    mode = mode._replace(operators=0.55 if conjunction == "but" else 0.16)
    parts = [predicates.simple(s, inner, subject, mode) for inner in conjuncts(s, scope, cues)]
    return Predicate(opening + s.joined([part.words for part in parts], cues), parts[0].event)


def _correlative(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    """ "Neither ... nor" negates both verbs, and "not only ... but also" negates neither."""
    if s.chance(0.45):
        opening, middle = words("neither"), words("nor")
        scopes = tuple(s.builder.negation(scope, *cue) for cue in (opening, middle))
    else:
        opening, middle = words("not only"), words("but also" if s.chance(0.85) else "but")
        scopes = s.builder.relation(scope, "CONTINUATION", middle[0])
    mode = Mode("present" if mode.tense == "future" else mode.tense, mode.form, 0)
    first, second = (predicates.lexical(s, inner, subject, mode) for inner in scopes)
    return Predicate(opening + first.words + middle + second.words, first.event)


def _without(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    cue, other = Word("without"), scope
    if s.is_nested:
        scope, other = s.builder.relation(scope, "CONTRAST", cue)
    main = predicates.lexical(s, scope, subject, mode._replace(operators=0))
    omitted = predicates.lexical(s, s.builder.negation(other, cue), subject, Mode(None, "ing"))
    return Predicate([*main.words, cue, *omitted.words], main.event)


def _nor(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> Predicate:
    """As in "did not call, nor did he write"."""
    mark, cue = comma(), Word(s.pick(("nor", "nor", "nor", "neither")))
    first, second = s.builder.relation(scope, "CONTINUATION", mark)
    said, event = predicates.simple(s, first, subject, mode._replace(operators=1))
    again = clauses.inverted(
        s, s.builder.negation(second, cue), mode._replace(operators=0), subject
    )
    return Predicate([*said, mark, *words("and" * (cue.text == "neither")), cue, *again], event)


def verb_phrase(
    s: Sentence, scope: Scope, subject: Phrase, mode: Mode, eagerness: float = 1
) -> Predicate:
    """All that is said of the subject. `eagerness` scales the chance that it is complex."""
    acts = subject.kind in (PERSON, GROUP)
    is_main = eagerness == 1 and mode.tense is not None and scope.parent is None
    weights = {
        _coordinated: 10, _correlative: 2.6, measuring.measured: 5 if acts else 12,
        _controlling: 7 * acts, _reporting: 8 * acts, _without: 2 * acts, _nor: 1.6 * is_main,
    }  # fmt: skip
    if s.wants(0.36 * eagerness):
        return s.weighted(weights)(s, scope, subject, mode)
    return predicates.simple(s, scope, subject, mode)
