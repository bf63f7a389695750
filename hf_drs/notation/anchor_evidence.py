"""What a DRS says about each referent, and which words of the sentence could have said it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from hf_drs.drs import DRS, is_concept, is_constant
from hf_drs.drs.structure import concept_of, is_introduction
from hf_drs.lexicon import wordnet
from hf_drs.text import ConceptCandidate, ConstantCandidate, Word
from hf_drs.text.words import normal_form

TIME = "time.n.08"
_NOW = '"now"'
_TENSES = ("EQU", "TPR")


@dataclass
class Referent:
    """The clauses about a referent. Numbers are indices of clauses."""

    introduction: int
    concepts: dict[str, int] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    tense: int | None = None
    # Operators with their other argument.
    constants: list[tuple[str, str]] = field(default_factory=list)
    outgoing: list[tuple[str, str]] = field(default_factory=list)
    incoming: list[tuple[str, str]] = field(default_factory=list)

    @property
    def concept(self) -> str:
        """The most telling concept: a pronoun adds `entity` to the concept of its antecedent."""
        return min(self.concepts, key=lambda concept: concept == "entity.n.01", default="")


def read_referents(drs: DRS) -> dict[str, Referent]:
    """The referents in the order of their REF clauses."""
    referents: dict[str, Referent] = {}
    for index, clause in enumerate(drs.clauses):
        if is_introduction(clause):
            referents.setdefault(clause[2], Referent(index))
    for index, clause in enumerate(drs.clauses):
        if len(clause) != 4:
            continue
        _, operator, left, right = clause
        if is_concept(clause):
            if right in referents:
                referents[right].concepts.setdefault(concept_of(clause), index)
        elif left in referents and right in referents:
            if operator.endswith("Of") and operator not in ("Of", "PartOf", "MadeOf"):
                operator, left, right = operator[:-2], right, left
            referents[left].outgoing.append((operator, right))
            referents[right].incoming.append((operator, left))
        else:
            name, value = (left, right) if left in referents else (right, left)
            if name in referents and is_constant(value):
                referent = referents[name]
                referent.constants.append((operator, value))
                if operator == "Name":
                    referent.names.setdefault(value, index)
                elif value == _NOW and operator in _TENSES and referent.tense is None:
                    referent.tense = index
    return referents


class Evidence:
    """A sentence's candidates, looked up by what they offer."""

    def __init__(
        self,
        words: Sequence[Word],
        concepts: Sequence[Sequence[ConceptCandidate]],
        constants: Sequence[ConstantCandidate],
    ) -> None:
        self.forms = [normal_form(word.text) for word in words]
        self._meanings: dict[int | str, dict[int, ConceptCandidate]] = defaultdict(dict)
        for at, candidates in enumerate(concepts):
            for candidate in candidates:
                meaning = candidate.synset if candidate.synset >= 0 else candidate.concept
                self._meanings[meaning][at] = candidate
        self._values: dict[str, dict[int, int]] = defaultdict(dict)
        for constant in constants:
            self._values[constant.value][constant.first] = constant.last

    def offering(self, concept: str) -> dict[int, ConceptCandidate]:
        """The words, in order, that have the concept or a synonym among their candidates."""
        synset = wordnet.synset_of(concept)
        if synset is None and concept not in self._meanings and "_" in concept:
            return self.offering(f"{concept.rpartition('_')[2][:-3]}.01")  # A user's heart_pump.
        return self._meanings.get(concept if synset is None else synset, {})

    def starts(self, value: str) -> dict[int, int]:
        """The first word of each candidate with that value, in order, and its last word."""
        return self._values.get(value, {})
