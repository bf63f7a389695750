"""A sentence while it is composed: its words, its DRS, and what a pronoun may refer to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from hf_drs.data.building import Referent, Scope, Term, new_builder
from hf_drs.data.composed.vocabulary import PERSON, Vocabulary

Agreement = Literal["I", "we", "you", "he", "she", "he or she", "it", "they"]
_WIDER_SHARE = 0.3


@dataclass(eq=False, slots=True)
class Word:
    """A word, or the words of one name or concept. `lay_out` gives it its place."""

    text: str
    glued: bool = False
    """Whether no space comes before it."""
    start: int = 0
    end: int = 0


def words(text: str) -> list[Word]:
    return [Word(each) for each in text.split()]


def comma() -> Word:
    return Word(",", glued=True)


def is_negated(scope: Scope) -> bool:
    """Whether a negation is the nearest operator. A universal's body in 5.1.0 is no negation."""
    is_universal = scope.parent and scope.cue and scope.cue is scope.parent.cue
    return scope.operator in ("NOT", "NEGATION") and not is_universal


def spelling(concept: str) -> str:
    return concept[:-5].replace("_", " ")


@dataclass(eq=False, slots=True)
class Phrase:
    """A noun phrase."""

    words: list[Word]
    term: Term
    scope: Scope
    """Where its verb goes: under "no" or "every", if it has one."""
    agreement: Agreement = "it"
    kind: int = PERSON
    definite: bool = False
    antecedent: "Phrase | None" = None


class Sentence:
    def __init__(
        self, release: str, gold: Vocabulary, wider: Vocabulary, random: Random, budget: int
    ) -> None:
        self.builder = new_builder(release)
        self.is_nested = release == "2.2.0"
        self.gold, self._wider, self.random = gold, wider, random
        self.budget = budget
        """How many more constructions it may have."""
        self.is_lower_case = self.chance(0.03)
        self.mentions: list[Phrase] = []
        self.stand_ins: list[tuple[Word, Word]] = []
        """Anchors that were needed before their word was made, each with that word."""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick[Choice](self, choices: Sequence[Choice]) -> Choice:
        return self.random.choice(choices)

    def weighted[Choice](self, weights: Mapping[Choice, float]) -> Choice:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def wants(self, probability: float) -> bool:
        """Whether to add a construction here. If so, it is taken from the budget."""
        wanted = self.budget > 0 and self.chance(probability)
        self.budget -= wanted
        return wanted

    def draw[Choice](self, parts: Callable[[Vocabulary], Sequence[Choice]]) -> Choice:
        """A word of the gold DRSs or, less often, of WordNet."""
        gold, wider = parts(self.gold), parts(self._wider)
        return self.pick(wider if wider and (not gold or self.chance(_WIDER_SHARE)) else gold)

    def name(self, scope: Scope, concept: str, text: str) -> tuple[Word, Referent]:
        word = Word(text.lower() if self.is_lower_case else text)
        return word, self.builder.name(scope, concept, word.text, word)

    def mention(self, phrase: Phrase) -> Phrase:
        self.mentions.append(phrase)
        return phrase

    def joined(self, parts: Sequence[list[Word]], cues: Sequence[Word]) -> list[Word]:
        """A list with `cues` between its parts, and sometimes a comma before the last cue too."""
        listed = list(parts[0])
        for cue, part in zip(cues, parts[1:], strict=True):
            if cue is cues[-1] and len(parts) > 2 and self.chance(0.45):
                listed.append(comma())
            listed += [cue, *part]
        return listed

    def lay_out(self, sentence: Sequence[Word]) -> str:
        """The text of the words, each of which learns its offsets."""
        text, is_first = "", True
        for word, following in zip(sentence, (*sentence[1:], Word("")), strict=True):
            if word.text == "," and following.text in (",", ".", "?", "!", ";", ""):
                continue
            if word.text == "." and text.endswith("."):
                continue
            if word.text == "a" and following.text.lower().startswith(tuple("aeiou")):
                word.text = "an"
            if self.is_lower_case:
                word.text = word.text.lower()
            elif is_first:
                word.text = word.text[0].upper() + word.text[1:]
            is_first = word.text in '"“' and not word.glued
            word.start = len(text) + bool(text and not word.glued)
            word.end = word.start + len(word.text)
            text = text.ljust(word.start) + word.text
        for stand_in, word in self.stand_ins:
            stand_in.text, stand_in.start, stand_in.end = word.text, word.start, word.end
        return text


def list_cues(count: int, conjunction: str) -> list[Word]:
    """What stands between the parts of a list: commas, and at last the conjunction."""
    return [*(comma() for _ in range(count - 2)), Word(conjunction)]
