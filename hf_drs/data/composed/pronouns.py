"""Pronouns. One has an antecedent only where there is little doubt which it is."""

from typing import Literal

from hf_drs.data.building import Referent, Scope
from hf_drs.data.composed.sentence import Agreement, Phrase, Sentence, Word
from hf_drs.data.composed.vocabulary import ARTIFACT, PERSON

Case = Literal["subject", "object", "possessive", "reflexive"]
_CASES = "subject", "object", "possessive", "reflexive"
_FORMS = {
    "I": "I me my myself", "we": "we us our ourselves", "you": "you you your yourself",
    "he": "he him his himself", "she": "she her her herself", "it": "it it its itself",
    "they": "they them their themselves",
}  # fmt: skip
_CONCEPTS = {"he": "male.n.02", "she": "female.n.02", "it": "entity.n.01"}


def _word(agreement: Agreement, case: Case) -> Word:
    return Word(_FORMS[agreement].split()[_CASES.index(case)])


def participant(s: Sentence, scope: Scope, case: Case, who: Agreement | None = None) -> Phrase:
    agreements: tuple[Agreement, ...] = "I", "we", "you"
    who = who or s.pick(agreements)
    word = _word(who, case)
    term = s.builder.participant(
        scope, "hearer" if who == "you" else "speaker", word, plural=who == "we"
    )
    return Phrase([word], term, scope, who)


def referring(s: Sentence, scope: Scope, case: Case, antecedent: Phrase) -> Phrase:
    """The pronoun for `antecedent`, whose gender it settles if that was open."""
    antecedent = antecedent.antecedent or antecedent
    if antecedent.agreement in ("I", "we", "you") or not isinstance(antecedent.term, Referent):
        return participant(s, scope, case, antecedent.agreement)
    if antecedent.agreement == "he or she":
        antecedent.agreement = "he" if s.chance(0.55) else "she"
    agreement, kind = antecedent.agreement, antecedent.kind
    concept = _CONCEPTS.get(agreement, "person.n.01" if kind == PERSON else "entity.n.01")
    word = _word(agreement, case)
    term = s.builder.pronoun(scope, concept, word, antecedent.term)
    return Phrase([word], term, scope, agreement, kind, antecedent.definite, antecedent)


def _agree(one: Agreement, other: Agreement) -> bool:
    return one == other or ("he or she" in (one, other) and bool({one, other} & {"he", "she"}))


def _rivals(s: Sentence, agreement: Agreement, subject: Phrase | None) -> list[Phrase]:
    """What the pronoun could mean. A plain object never means its own verb's subject."""
    own = subject and (subject.antecedent or subject)
    return [each for each in s.mentions if _agree(each.agreement, agreement) and each is not own]


def _is_in_reach(antecedent: Phrase, scope: Scope) -> bool:
    home = antecedent.term.scope if isinstance(antecedent.term, Referent) else scope
    return antecedent.definite or any(home in (box, box.sees) for box in scope.outwards())


def antecedents(s: Sentence, scope: Scope, subject: Phrase | None = None) -> list[Phrase]:
    """What alone agrees with its pronoun and, for a subject, the man or woman who came first."""
    return [
        each
        for each in s.mentions
        if _is_in_reach(each, scope)
        and (
            _rivals(s, each.agreement, subject) == [each]
            or (not subject and each is s.mentions[0] and each.agreement in ("he", "she"))
        )
    ]


def anaphor(
    s: Sentence, scope: Scope, case: Case, is_person: bool | None, subject: Phrase | None = None
) -> Phrase | None:
    """A pronoun for something earlier in the sentence, if there is one."""
    found = antecedents(s, scope, subject)
    found = [each for each in found if is_person in (None, each.kind == PERSON)]
    return referring(s, scope, case, s.pick(found)) if found else None


def free(
    s: Sentence, scope: Scope, case: Case, is_person: bool, subject: Phrase | None = None
) -> Phrase | None:
    """A pronoun for something outside the sentence, unless something in it would agree."""
    agreements: tuple[Agreement, ...] = ("he", "she", "he", "she", "they") if is_person else ("it",)
    agreement = s.pick(agreements)
    if _rivals(s, agreement, subject):
        return None
    word = _word(agreement, case)
    term = s.builder.pronoun(scope, _CONCEPTS.get(agreement, "person.n.01"), word)
    return s.mention(
        Phrase([word], term, scope, agreement, PERSON if is_person else ARTIFACT, True)
    )
