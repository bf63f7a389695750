"""Training targets: a DRS's steps, tied to the candidates that can be copied for them."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from hf_drs.errors import HfDrsError
from hf_drs.model.anchored.grammar import slots_for
from hf_drs.model.processing import TrainingText
from hf_drs.model.words.processing import labelled_senses
from hf_drs.notation import anchored
from hf_drs.notation.alignment import anchor_referents
from hf_drs.notation.steps import Step, StepKind
from hf_drs.runtime.sentence import Sentence
from hf_drs.text.concepts import ConceptCandidate, find_concept


class Target(NamedTuple):
    """A step, the word in focus, and its candidate (a concept's is counted within that word)."""

    step: Step
    word: int
    candidate: int | None


def _find_concept(
    concept: str, candidates: Sequence[ConceptCandidate], vocabulary: Container[str]
) -> int | None:
    """A synonym will do, unless the vocabulary has the concept itself."""
    found = find_concept(concept, candidates)
    if found is not None and candidates[found].concept != concept and concept in vocabulary:
        return None
    return found


def _find_constant(value: str, sentence: Sentence, word: int) -> int | None:
    matches = [
        (abs(one.first - word), index)
        for index, one in enumerate(sentence.constants)
        if one.value == value
    ]
    return min(matches)[1] if matches else None


def drs_targets(
    item: TrainingText,
    sentence: Sentence,
    release: str,
    language: str,
    vocabulary: Container[str] = (),
) -> Iterator[Target]:
    if item.drs is None:
        return
    anchors = anchor_referents(
        item.drs, sentence.words, sentence.concepts, sentence.constants, language
    )
    slots = slots_for(len(sentence.words))
    declared: list[int] = []
    focus = -1  # While referents are being declared it is the last one.
    for step in anchored.encode(item.drs, anchors, release):
        if step.kind == StepKind.WORD:
            declared.append(int(step.value))
        focus += step.kind == StepKind.NEXT
        if len(declared) > slots or (step.kind == StepKind.BOX and int(step.value) >= slots):
            raise HfDrsError(f"The DRS has over {slots} referents or boxes: too many for its text.")
        word = declared[focus] if declared and focus < len(declared) else -1
        candidate = None
        if step.kind == StepKind.CONCEPT and word >= 0:
            candidate = _find_concept(str(step.value), sentence.concepts[word], vocabulary)
        elif step.kind == StepKind.CONSTANT:
            candidate = _find_constant(str(step.value), sentence, word)
        yield Target(step, word, candidate)


def word_senses(item: TrainingText, sentence: Sentence, targets: list[Target]) -> dict[int, int]:
    """The right candidate of each word that has one. The DRS overrules the span labels."""
    senses = labelled_senses(item, sentence) if item.drs is None else {}
    for step, word, candidate in targets:
        if step.kind == StepKind.CONCEPT and candidate is not None:
            senses[word] = candidate
    return senses
