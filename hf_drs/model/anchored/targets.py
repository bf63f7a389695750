"""Training targets: a DRS's steps, tied to the candidates that can be copied for them."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hf_drs.errors import HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.model.anchored.grammar import slots_for
from hf_drs.model.anchored.sentence import Sentence
from hf_drs.model.processing import TrainingText
from hf_drs.notation import anchored
from hf_drs.notation.alignment import anchor_referents
from hf_drs.notation.steps import Step, StepKind
from hf_drs.text import ConstantCandidate, ConstantKind

_NAME_KINDS = {ConstantKind[name] for name in "WORD NAME NAME_PART LINKED_NAME QUOTED".split()}


class Target(NamedTuple):
    """A step, the word in focus, and its candidate (a concept's is counted within that word)."""

    step: Step
    word: int
    candidate: int | None


def is_false_sense(concept: str) -> bool:
    """Whether WordNet has the lemma but not this sense, as with the PMB's `event.v.01`."""
    known = any(wordnet.has_lemma(concept[:-5], pos) for pos in wordnet.PARTS_OF_SPEECH)
    return known and wordnet.synset_of(concept) is None


def find_concept(
    concept: str, sentence: Sentence, word: int, vocabulary: Container[str] = ()
) -> int | None:
    """The word's candidate for a concept. A synonym will do, unless the vocabulary has it."""
    candidates = sentence.concepts[word]
    for index, candidate in enumerate(candidates):
        if candidate.concept == concept:
            return index
    if concept in vocabulary:
        return None
    synset = wordnet.synset_of(concept)
    return next((index for index, one in enumerate(candidates) if one.synset == synset), None)


def with_written_names(sentence: Sentence) -> Sentence:
    """Candidates are in lower case, as in release 2.2.0. In SBN, names keep their case."""

    def written(candidate: ConstantCandidate) -> ConstantCandidate:
        start, end = sentence.words[candidate.first].start, sentence.words[candidate.last].end
        value = f'"{"~".join(sentence.text[start:end].split())}"'
        is_name = candidate.kind in _NAME_KINDS and value.lower() == candidate.value
        return candidate._replace(value=value) if is_name else candidate

    return sentence._replace(constants=list(map(written, sentence.constants)))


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
            candidate = find_concept(str(step.value), sentence, word, vocabulary)
        elif step.kind == StepKind.CONSTANT:
            candidate = _find_constant(str(step.value), sentence, word)
        yield Target(step, word, candidate)


def labelled_words(
    item: TrainingText, sentence: Sentence
) -> Iterator[tuple[int, str | None, tuple[str, ...]]]:
    """Each span label's first word, concept and tags."""
    starts = {word.start: index for index, word in enumerate(sentence.words)}
    for label in item.labels:
        if label.start in starts:
            yield starts[label.start], label.concept, label.tags


def word_senses(item: TrainingText, sentence: Sentence, targets: list[Target]) -> dict[int, int]:
    """The right candidate of each word that has one. The DRS overrules the span labels."""
    senses = {}
    if item.drs is None:
        for word, concept, _ in labelled_words(item, sentence):
            if concept and (found := find_concept(concept, sentence, word)) is not None:
                senses[word] = found
    for step, word, candidate in targets:
        if step.kind == StepKind.CONCEPT and candidate is not None:
            senses[word] = candidate
    return senses
