"""A noun with its determiner and modifiers."""

from hf_drs.data.building import Bound, Constant, Referent, Scope, Term
from hf_drs.data.composed import amounts, names, pronouns, relatives
from hf_drs.data.composed import vocabulary as kinds
from hf_drs.data.composed.inflection import plural
from hf_drs.data.composed.sentence import Agreement, Phrase, Sentence, Word, spelling, words
from hf_drs.data.composed.vocabulary import PERSON, Adjective, Noun, Slot

_FEMALE = """actress aunt bride daughter girl girlfriend grandmother lady mother niece nun princess
    queen sister waitress widow wife woman""".split()
_MALE = """boy boyfriend brother father gentleman grandfather guy husband king man monk nephew
    prince son uncle""".split()
_GENDERS: dict[str, Agreement] = dict.fromkeys(_FEMALE, "she")
_GENDERS.update(dict.fromkeys(_MALE, "he"))
_POSSESSORS = {
    kinds.PERSON: "Of", kinds.BODY: "PartOf", kinds.ANIMAL: "Owner", kinds.POSSESSION: "Owner",
    kinds.ACT: "Creator", kinds.COMMUNICATION: "Creator",
}  # fmt: skip
THINGS = {
    kinds.ARTIFACT: 9, kinds.ANIMAL: 3, kinds.FOOD: 2, kinds.COMMUNICATION: 3, kinds.GROUP: 1,
    kinds.ACT: 1.5, kinds.EVENT: 1, kinds.POSSESSION: 1, kinds.STATE: 1.5, kinds.PLANT: 0.5,
}  # fmt: skip


def pick_noun(s: Sentence, slot: Slot, *, countable: bool = False) -> Noun:
    """One that the verb has in the gold DRSs, or one of the same kind."""
    if slot.kind == PERSON and s.chance(0.07):
        return Noun("person.n.01", PERSON)
    if slot.kind == PERSON and s.chance(0.15):
        common = [noun for noun in s.gold.nouns[PERSON] if spelling(noun.concept) in _GENDERS]
        if common:
            return s.pick(common)
    if slot.nouns and s.chance(0.45):
        noun = s.pick(slot.nouns)
    else:
        kind = slot.kind if s.gold.nouns[slot.kind] else kinds.ARTIFACT
        noun = s.draw(lambda parts: parts.nouns[kind])
    return pick_noun(s, slot, countable=s.chance(0.97)) if countable > noun.countable else noun


def describe(s: Sentence, scope: Scope, adjective: Adjective, word: Word, term: Term) -> Referent:
    state = s.builder.referent(scope, adjective.concept, word)
    if adjective.value:
        s.builder.role(state, "Value", Constant(adjective.value))
    head, argument = (term, state) if adjective.inverse else (state, term)
    s.builder.role(head, adjective.role, argument, word, scope=scope)
    return state


def nominal(
    s: Sentence, scope: Scope, noun: Noun, *, is_plural: bool = False, relative: float = 0.16
) -> Phrase:
    """The noun and its modifiers, without a determiner. `relative` is the chance of one."""
    *front, last = spelling(noun.concept).split()
    word = Word(" ".join([*front, plural(last) if is_plural else last]))
    introduce = s.builder.person if noun.is_function else s.builder.referent
    referent = introduce(scope, noun.concept, word)
    agreement = _GENDERS.get(last, "he or she") if noun.kind == PERSON else "it"
    phrase = s.mention(
        Phrase([word], referent, scope, "they" if is_plural else agreement, noun.kind)
    )
    if s.chance(0.04):
        other = pick_noun(s, Slot("", s.weighted(THINGS)))
        phrase.words.insert(0, modifier := Word(spelling(other.concept)))
        part = s.builder.referent(scope, other.concept, modifier)
        s.builder.role(referent.function or referent, "Theme", part, modifier)
    if s.chance(0.09):
        adjective = s.draw(lambda parts: parts.adjectives[noun.kind == PERSON, False])
        phrase.words.insert(0, Word(spelling(adjective.concept)))
        describe(s, scope, adjective, phrase.words[0], referent)
    if s.wants(relative):
        phrase.words += relatives.restrictive(s, phrase)
    elif relative and s.chance(0.035):
        said, role, term = _complement(s, scope, noun)
        s.builder.role(referent, role, term, said[0])
        phrase.words += said
    return phrase


def _complement(s: Sentence, scope: Scope, noun: Noun) -> tuple[list[Word], str, Term]:
    if noun.kind == kinds.POSSESSION:
        said, measure = amounts.measure(s, scope, "money")
        return [Word("of"), *said], "Value", measure
    if noun.kind == PERSON or s.chance(0.4):
        preposition, role = s.pick((("from", "Source"), ("in", "Location")))
        other = names.place(s, scope)
    else:
        preposition, role = "of", "PartOf"
        other = definite(s, scope, Slot("", kinds.ARTIFACT), relative=0)
    return [Word(preposition), *other.words], role, other.term


def _after(
    determiner: list[Word], phrase: Phrase, scope: Scope, is_definite: bool = False
) -> Phrase:
    phrase.words[:0] = determiner
    phrase.scope, phrase.definite = scope, is_definite
    return phrase


def definite(s: Sentence, scope: Scope, slot: Slot, *, relative: float = 0.2) -> Phrase:
    noun = pick_noun(s, slot)
    is_plural = noun.countable and s.chance(0.22)
    demonstratives = ("these", "those") if is_plural else ("this", "that")
    article = "the" if s.chance(0.92) else s.pick(demonstratives)
    phrase = nominal(s, s.builder.presupposed(scope), noun, is_plural=is_plural, relative=relative)
    return _after(words(article), phrase, scope, True)


def indefinite(s: Sentence, scope: Scope, slot: Slot, *, relative: float = 0.08) -> Phrase:
    noun = pick_noun(s, slot)
    is_plural = noun.countable and s.chance(0.35)
    article = "a" if noun.countable and not is_plural else "some" * s.chance(0.1)
    phrase = nominal(s, scope, noun, is_plural=is_plural, relative=relative)
    return _after(words(article), phrase, scope)


def possessed(s: Sentence, scope: Scope, slot: Slot, subject: Phrase | None = None) -> Phrase:
    owner: Phrase | None = None
    if subject and subject.kind in (PERSON, kinds.GROUP) and s.chance(0.6):
        owner = pronouns.referring(s, scope, "possessive", subject)
    elif s.chance(0.45):
        owner = pronouns.anaphor(s, scope, "possessive", True)
        owner = owner or pronouns.participant(s, scope, "possessive")
    else:
        if s.chance(0.65):
            owner = s.mention(names.person(s, scope))
        else:
            owner = definite(s, scope, Slot("", PERSON), relative=0)
        is_s_plural = owner.agreement == "they" and owner.words[-1].text.endswith("s")
        owner.words.append(Word("'" if is_s_plural else "'s", glued=True))
    phrase = owned_by(s, s.builder.presupposed(scope), slot, owner, owner.words[-1])
    return _after(owner.words, phrase, scope, owner.definite or owner.antecedent is None)


def owned_by(s: Sentence, scope: Scope, slot: Slot, owner: Phrase, cue: Word) -> Phrase:
    noun = pick_noun(s, slot)
    phrase = nominal(s, scope, noun, is_plural=noun.countable and s.chance(0.2), relative=0)
    assert isinstance(phrase.term, Referent)
    role = noun.possessor or _POSSESSORS.get(noun.kind, "User")
    s.builder.role(phrase.term.function or phrase.term, role, owner.term, cue)
    return phrase


def counted(s: Sentence, scope: Scope, slot: Slot) -> Phrase:
    if s.chance(0.07):
        said = words(s.pick(("many", "several")))
        bounds = [Bound("exactly", Constant("+", said[0]))]
    else:
        said, bounds = amounts.quantity(s)
    noun = pick_noun(s, slot, countable=True)
    if slot.kind == PERSON and s.chance(0.25):
        noun = Noun("person.n.01", PERSON)
    phrase = nominal(s, scope, noun, is_plural=True, relative=0.04)
    assert isinstance(phrase.term, Referent)
    s.builder.quantity(phrase.term, *bounds)
    return _after(said, phrase, scope)


def _indefinite_pronoun(s: Sentence, scope: Scope, word: Word, kind: int) -> Phrase:
    concept = "person.n.01" if kind == PERSON else "entity.n.01"
    agreement: Agreement = "he or she" if kind == PERSON else "it"
    phrase = Phrase([word], s.builder.referent(scope, concept, word), scope, agreement, kind)
    if s.wants(0.25):
        phrase.words += relatives.restrictive(s, s.mention(phrase))
    return phrase


def something(s: Sentence, scope: Scope, slot: Slot, start: str = "some") -> Phrase:
    ending = s.pick(("one", "body")) if slot.kind == PERSON else "thing"
    return _indefinite_pronoun(s, scope, Word(start + ending), slot.kind)


def _partitive(s: Sentence, scope: Scope, cue: Word, slot: Slot) -> Phrase:
    """One "of the" plural. Release 2.2.0 has a part and a whole only after "all"."""
    noun = pick_noun(s, slot, countable=True)
    article = words(s.pick(("of the", "the")) if cue.text == "all" else "of the")
    if s.is_nested and cue.text != "all":
        return _after(article, nominal(s, scope, noun, is_plural=True), scope)
    part = s.builder.referent(scope, "entity.n.01", cue)
    whole = nominal(s, s.builder.presupposed(scope), noun, is_plural=True)
    s.builder.role(part, "PartOf" if s.is_nested else "SubOf", whole.term)
    return Phrase(article + whole.words, part, scope, "they", noun.kind)


def negative(s: Sentence, scope: Scope, slot: Slot, determiner: str = "") -> Phrase:
    cue = Word(determiner or s.weighted({"no": 10, "nothing": 3.5, "none": 2, "neither": 2}))
    inner = s.builder.negation(scope, cue)
    if cue.text == "nothing":
        if slot.kind == PERSON and s.chance(0.4):
            cue.text = "no"
            return _after([cue], _indefinite_pronoun(s, inner, Word("one"), PERSON), inner)
        cue.text = "nobody" if slot.kind == PERSON else cue.text
        return _indefinite_pronoun(s, inner, cue, slot.kind)
    if cue.text == "none" or (cue.text == "neither" and s.chance(0.35)):
        return _after([cue], _partitive(s, inner, cue, slot), inner)
    noun = pick_noun(s, slot, countable=cue.text == "neither")
    is_plural = cue.text == "no" and noun.countable and s.chance(0.3)
    return _after([cue], nominal(s, inner, noun, is_plural=is_plural, relative=0.12), inner)


def universal(s: Sentence, scope: Scope, slot: Slot, *, negated: bool = False) -> Phrase:
    said = words("not" * negated)
    if negated:
        scope = s.builder.negation(scope, said[0])
    cue = Word(s.weighted({"every": 5, "each": 0 if negated else 3, "all": 3, "everything": 1.5}))
    restrictor, body = s.builder.universal(scope, cue)
    if cue.text == "everything":
        cue.text = s.pick(("everyone", "everybody")) if slot.kind == PERSON else cue.text
        return _after(said, _indefinite_pronoun(s, restrictor, cue, slot.kind), body)
    if cue.text != "every" and s.chance(0.18):
        return _after([*said, cue], _partitive(s, restrictor, cue, slot), body)
    noun = pick_noun(s, slot, countable=True)
    s.budget += s.chance(0.7)  # A relative clause is the hard part of a universal.
    phrase = nominal(s, restrictor, noun, is_plural=cue.text == "all", relative=0.55)
    return _after([*said, cue], phrase, body)


def anyone_who(s: Sentence, scope: Scope) -> Phrase:
    cue = Word(s.pick(("anyone", "anybody", "whoever")))
    restrictor, body = s.builder.universal(scope, cue)
    person = s.builder.referent(restrictor, "person.n.01", cue)
    head = s.mention(
        Phrase(words("who" * (cue.text != "whoever")), person, restrictor, "he or she")
    )
    head.words += relatives.of_subject(s, restrictor, head)
    return _after([cue], head, body)
