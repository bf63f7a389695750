"""The anchored model's processor: words and their candidates in, anchored steps out."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from hf_drs.drs import DRS, Clause, get_release, is_constant
from hf_drs.model.anchored.grammar import NEVER, POINTER_KINDS, pointer_id
from hf_drs.model.anchored.targets import (
    Target,
    drs_targets,
    word_senses,
)
from hf_drs.model.processing import Survey, TrainingText, by_frequency
from hf_drs.model.words.processing import WordProcessor
from hf_drs.notation import anchored
from hf_drs.notation.repair import Decoded, first_well_formed
from hf_drs.notation.spelling import spelled
from hf_drs.notation.steps import IN, NEXT, NO_CONCEPT, Step, StepKind, operator_tokens, step_for
from hf_drs.runtime.codec import Example
from hf_drs.runtime.hypotheses import END, SPECIAL_TOKENS, UNKNOWN
from hf_drs.runtime.sentence import Sentence
from hf_drs.runtime.word_codec import concept_starts, index_of
from hf_drs.text.concepts import is_false_sense

# With a constant in the vocabulary, the grammar has a way on wherever it needs one.
_ALWAYS = [
    *(str(step.value) for step in (NEXT, IN, NO_CONCEPT)),
    '"now"',
]


class AnchoredProcessor(WordProcessor):
    """Args:
    vocabulary: the steps that are not copied: operators, roles, implied concepts, constants.
    The others are those of `WordProcessor`.
    """

    def __init__(
        self,
        release: str = "2.2.0",
        vocabulary: Sequence[str] = (),
        words: Sequence[str] = (),
        senses: Sequence[str] = (),
        tags: Sequence[str] = (),
        gold_counts: Mapping[str, int] | None = None,
        pretrained_encoder: str | None = None,
        language: str = "en",
    ) -> None:
        super().__init__(release, words, senses, tags, gold_counts, pretrained_encoder, language)
        self.vocabulary = vocabulary
        self._steps = [step_for(token, release) for token in vocabulary]
        self._known_steps = dict(enumerate(self._steps))  # Those alike in every sentence.
        self._token_ids = index_of(vocabulary)

    def survey(self, item: TrainingText) -> Survey:
        if item.dictionary:
            return Counter()
        sentence = self.read(item.text)
        targets = list(drs_targets(item, sentence, self.release, self.text_rules.code))
        counts = self.survey_words(item, sentence, word_senses(item, sentence, targets))
        for step, _, candidate in targets:
            if step.kind in (StepKind.CONCEPT, StepKind.CONSTANT) and candidate is None:
                counts["uncopied", str(step.value)] += 1
        return counts

    def fitted(  # type: ignore[override]
        self, survey: Survey, words: int = 12_000, senses: int = 8_000, tags: int = 500
    ) -> Self:
        uncopied = [
            token
            for token in by_frequency(survey, "uncopied", 2)
            if is_constant(token) or not is_false_sense(token)
        ]
        steps = *SPECIAL_TOKENS, *_ALWAYS, *operator_tokens(self.release), *uncopied
        return type(self)(
            vocabulary=list(dict.fromkeys(steps)), **self.fitted_words(survey, words, senses, tags)
        )

    def config_sizes(self) -> dict[str, Any]:
        kinds = [int(step.kind) for step in self._steps]
        kinds[UNKNOWN] = NEVER
        sizes = {"vocab_size": len(self.vocabulary), "vocabulary_kinds": kinds}
        return super().config_sizes() | sizes

    def read(self, text: str) -> Sentence:
        sentence = super().read(text)
        if not get_release(self.release).is_sbn:
            return sentence
        constants = [
            one._replace(value=spelled(one, sentence.words, is_sbn=True))
            for one in sentence.constants
        ]
        return sentence._replace(constants=constants)

    def example(self, item: TrainingText) -> Example:
        sentence = self.read(item.text)
        targets = list(
            drs_targets(item, sentence, self.release, self.text_rules.code, self._token_ids)
        )
        example = self.word_example(item, sentence, word_senses(item, sentence, targets))
        starts = concept_starts(sentence)
        if targets:
            steps = [(self._token_id(target, starts), target.step.kind) for target in targets]
            example["labels"] = np.array(steps, np.int32)
        return example

    def _token_id(self, target: Target, starts: list[int]) -> int:
        (kind, value, _), word, candidate = target
        if isinstance(value, int):
            return pointer_id(len(self.vocabulary), kind, value)
        if candidate is None:
            return self._token_ids.get(value, UNKNOWN)
        start = starts[word] if kind == StepKind.CONCEPT else 0
        return pointer_id(len(self.vocabulary), kind, start + candidate)

    def _to_drs(self, token_ids: Sequence[int], sentence: Sentence) -> DRS:
        return anchored.decode(self._to_steps(token_ids, sentence), sentence.words)

    def part_ends(self) -> set[int]:
        """The tokens that complete the referents, one referent's conditions, or the links."""
        return {END, self._token_ids[str(NEXT.value)]}

    def decode_part(
        self, token_ids: Sequence[int], reading: Sentence, progress: anchored.Progress | None
    ) -> tuple[list[Clause], anchored.Progress]:
        """The clauses from after one of `part_ends` up to and with the next, and the progress."""
        return anchored.decode_part(self._to_steps(token_ids, reading), progress)

    def spell(self, token_ids: Sequence[int], reading: Sentence) -> list[str]:
        return [
            value if isinstance(value, str) else f"{kind.name.lower()}:{value}"
            for kind, value, _ in self._to_steps(token_ids, reading)
            if kind != StepKind.END
        ]

    def _to_steps(self, token_ids: Sequence[int], sentence: Sentence) -> list[Step]:
        steps, known = [], self._known_steps
        starts: list[int] = []
        for token in token_ids:
            if token in known:
                steps.append(known[token])
                continue
            index, turn = divmod(token - len(self._steps), len(POINTER_KINDS))
            kind = POINTER_KINDS[turn]
            if kind == StepKind.CONCEPT:
                starts = starts or concept_starts(sentence)
                word = bisect_right(starts, index) - 1
                concept = sentence.concepts[word][index - starts[word]]
                steps.append(Step(kind, concept.concept, range(word, word + concept.last_word + 1)))
            elif kind == StepKind.CONSTANT:
                value, first, last, _ = sentence.constants[index]
                steps.append(Step(kind, value, range(first, last + 1)))
            else:
                steps.append(known.setdefault(token, Step(kind, index)))
        return steps

    def decode_hypotheses(self, hypotheses: Iterable[Sequence[int]], reading: Sentence) -> Decoded:
        return first_well_formed((self._to_drs(ids, reading) for ids in hypotheses), self.release)
