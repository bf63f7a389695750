"""A verb with its auxiliaries, negation and modals, and the scopes that these open."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hf_drs.data.building import Referent, Scope, Tense
from hf_drs.data.composed.inflection import verb_forms
from hf_drs.data.composed.sentence import Phrase, Sentence, Word, is_negated, words


class Mode(NamedTuple):
    """How a verb is inflected, and what may come before it."""

    tense: Tense | None
    """None for an infinitive or participle, whose `form` is then given."""
    form: Literal["base", "ing", "participle"] = "base"
    operators: float = 0.33
    """The chance of a negation or modal."""
    inverted: bool = False
    """Whether the first word must be an auxiliary, to go before the subject."""
    shared: "Verb | None" = None
    """Auxiliaries that were said before, and give the tense, as in "will pay and leave"."""


# The words, and then the operators from the outermost, each with the index of its word:
# P is possibility, N necessity and - negation. A + joins two words; capitals mark a finite verb.
_MODALS: dict[tuple[str, str], float] = {
    ("can", "P0"): 2, ("may", "P0"): 3, ("might", "P0"): 1.5, ("could", "P0"): 1,
    ("must", "N0"): 3, ("should", "N0"): 2, ("ought to", "N0"): 0.4, ("HAVE to", "N0"): 1.2,
    ("can +not", "-1 P0"): 3.5, ("ca +n't", "-1 P0"): 1.5, ("could not", "-1 P0"): 1.5,
    ("could +n't", "-1 P0"): 0.7, ("can never", "-1 P0"): 0.4, ("can no_longer", "-1 P0"): 0.3,
    ("must not", "N0 -1"): 3, ("must +n't", "N0 -1"): 0.6, ("must never", "N0 -1"): 0.6,
    ("should not", "N0 -1"): 2, ("should +n't", "N0 -1"): 0.8, ("should never", "N0 -1"): 0.4,
    ("may not", "P0 -1"): 1.2, ("might not", "P0 -1"): 1, ("need not", "-1 N0"): 1.2,
    ("DO not have to", "-1 N2"): 0.7, ("DO +n't have to", "-1 N2"): 0.5,
}  # fmt: skip
_NEGATIONS = {"not": 11, "n't": 4.5, "never": 3.5, "no longer": 1}


@dataclass
class Verb:
    words: list[Word]
    head: Word
    scope: Scope
    tense: Tense | None = None
    tensed: Word | None = None
    """The word that gives the tense."""

    def give_tense(self, s: Sentence, event: Referent) -> None:
        if self.tense and self.tensed:
            s.builder.tense(event, self.tense, self.tensed)


def finite(lemma: str, tense: Tense, subject: Phrase) -> str:
    is_third = subject.agreement not in ("I", "we", "you", "they")
    if lemma == "be":
        present, past = ("is", "was") if is_third else ("are", "were")
        present, past = ("am", "was") if subject.agreement == "I" else (present, past)
        return past if tense == "past" else present
    forms = verb_forms(lemma)
    return forms.past if tense == "past" else forms.third if is_third else forms.base


def _modal(s: Sentence, scope: Scope, subject: Phrase, mode: Mode) -> tuple[list[Word], Scope]:
    """A modal, perhaps negated, and the scope of the verb after it. That has no tense."""
    pattern, operators = s.weighted(_MODALS)
    if mode.inverted and " to" in pattern:
        return _modal(s, scope, subject, mode)
    said = [Word(each.lstrip("+").replace("_", " "), each[0] == "+") for each in pattern.split()]
    if said[0].text.isupper():
        said[0].text = finite(said[0].text.lower(), mode.tense or "present", subject)
    for operator in operators.split():
        embed = {"P": s.builder.possibility, "N": s.builder.necessity, "-": s.builder.negation}
        scope = embed[operator[0]](scope, said[int(operator[1])])
    return said, scope


def verb(
    s: Sentence, scope: Scope, lemma: str, subject: Phrase, mode: Mode, *, is_state: bool = False
) -> Verb:
    """The verb as `mode` asks. A state has no progressive or perfect."""
    head, forms, tense = Word(lemma), verb_forms(lemma), mode.tense
    if tense is None:
        head.text = getattr(forms, mode.form)
        shared = mode.shared
        return Verb([head], head, scope, *((shared.tense, shared.tensed) if shared else ()))
    has_operator = mode.operators >= 1 or s.wants(mode.operators / (4 if is_negated(scope) else 1))
    if has_operator and mode.operators < 1 and s.chance(0.36):
        said, scope = _modal(s, scope, subject, mode)
        return Verb([*said, head], head, scope)
    negation = s.weighted(_NEGATIONS) if has_operator else ""
    if tense == "future":
        first = tensed = Word("shall" if s.chance(0.07) and negation != "n't" else "will")
    elif not is_state and s.chance(0.09):
        head.text = forms.ing
        first = tensed = Word(finite("be", tense, subject))
    elif tense == "past" and not is_state and s.chance(0.13):
        head.text, tensed = forms.participle, head
        first = Word(finite("have", "present" if s.chance(0.8) else "past", subject))
    elif lemma != "be" and (mode.inverted or negation in ("not", "n't")):
        first = tensed = Word(finite("do", tense, subject))
    else:
        head.text = finite(lemma, tense, subject)
        first = tensed = head
    said = [head] if first is head else [first, head]
    if negation:
        is_short = negation == "n't" and first.text != "am"
        cue = Word("not" if negation == "n't" and not is_short else negation, glued=is_short)
        first.text = "wo" if is_short and first.text == "will" else first.text
        said.insert(first is not head or lemma == "be", cue)
        scope = s.builder.negation(scope, cue, holds_tense=negation == "never")
    elif not mode.inverted and s.chance(0.02):
        said[(at := first is not head or lemma == "be") : at] = words(s.pick(("also", "still")))
    return Verb(said, head, scope, tense, tensed)
