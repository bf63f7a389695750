"""The anchored model's processor: words and their candidates in, anchored steps out."""

import struct
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, Self

import numpy as np
from transformers import AutoConfig, AutoTokenizer

from hf_drs.drs import DRS, Clause, get_release, is_constant
from hf_drs.model.anchored import sentence as sentences
from hf_drs.model.anchored.grammar import NEVER, POINTER_KINDS, pointer_id
from hf_drs.model.anchored.pretrained import shared_from_hub
from hf_drs.model.anchored.sentence import Concept, Sentence, WordLabel, word_form
from hf_drs.model.anchored.targets import (
    Target,
    drs_targets,
    is_false_sense,
    labelled_words,
    with_written_names,
    word_senses,
)
from hf_drs.model.base import IGNORED
from hf_drs.model.processing import (
    DrsProcessor,
    Example,
    Survey,
    TrainingText,
    UnreadableError,
    by_frequency,
)
from hf_drs.model.search import END, SPECIAL_TOKENS, UNKNOWN
from hf_drs.notation import anchored
from hf_drs.notation.repair import Decoded, first_well_formed
from hf_drs.notation.steps import IN, NEXT, NO_CONCEPT, Step, StepKind, operator_tokens, step_for
from hf_drs.text import ConceptCandidate

# With a constant in the vocabulary, the grammar has a way on wherever it needs one.
_ALWAYS = [
    *(str(step.value) for step in (NEXT, IN, NO_CONCEPT)),
    '"now"',
]
_MAX_PIECES = 512


def _index(entries: Sequence[str], start: int = 0) -> dict[str, int]:
    return {entry: index for index, entry in enumerate(entries, start)}


class AnchoredProcessor(DrsProcessor):
    """Args:
    vocabulary: the steps that are not copied: operators, roles, implied concepts, constants.
    words, senses: those that have a vector of their own.
    tags: the labels of the word-level training tasks.
    gold_counts: how often each concept was copied in gold training data.
    pretrained_encoder: the name of the encoder whose tokenizer gives `pieces`.
    """

    splits_sentences = True
    paddings = {  # noqa: RUF012
        **dict.fromkeys(["input_ids", "constants", "concepts", "pieces"], -1),
        "word_labels": IGNORED,
    }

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
        super().__init__(release, language)
        self.vocabulary, self.words, self.senses, self.tags = vocabulary, words, senses, tags
        self.gold_counts = gold_counts or {}
        self.pretrained_encoder = pretrained_encoder
        self._steps = [step_for(token, release) for token in vocabulary]
        self._known_steps = dict(enumerate(self._steps))  # Those alike in every sentence.
        self._token_ids, self._tag_ids = _index(vocabulary), _index(tags)
        self._word_ids, self._sense_ids = _index(words, UNKNOWN + 1), _index(senses, 1)
        self._packed: dict[ConceptCandidate, bytes] = {}

    def survey(self, item: TrainingText) -> Survey:
        if item.dictionary:
            return Counter()
        sentence = self.read(item.text)
        targets = list(drs_targets(item, sentence, self.release, self.text_rules.code))
        counts = Counter(("word", word_form(word)) for word in sentence.words)
        for step, _, candidate in targets:
            if step.kind in (StepKind.CONCEPT, StepKind.CONSTANT) and candidate is None:
                counts["uncopied", str(step.value)] += 1
        for word, candidate in word_senses(item, sentence, targets).items():
            concept = sentence.concepts[word][candidate].concept
            counts["sense", concept] += 1
            counts["gold", concept] += item.gold
        counts.update(("tag", tag) for label in item.labels for tag in label.tags)
        return counts

    def fitted(  # type: ignore[override]
        self, survey: Survey, words: int = 12_000, senses: int = 8_000, tags: int = 500
    ) -> Self:
        uncopied = [
            token
            for token in by_frequency(survey, "uncopied", 2)
            if is_constant(token) or not is_false_sense(token)
        ]
        return type(self)(
            self.release,
            list(
                dict.fromkeys(
                    [*SPECIAL_TOKENS, *_ALWAYS, *operator_tokens(self.release), *uncopied]
                )
            ),
            by_frequency(survey, "word", 2)[:words],
            by_frequency(survey, "sense", 3)[:senses],
            by_frequency(survey, "tag", 3)[:tags],
            {concept: survey["gold", concept] for concept in by_frequency(survey, "gold")},
            self.pretrained_encoder,
            self.language,
        )

    def config_sizes(self) -> dict[str, Any]:
        kinds = [int(step.kind) for step in self._steps]
        kinds[UNKNOWN] = NEVER
        name = self.pretrained_encoder
        return {
            "vocab_size": len(self.vocabulary),
            "vocabulary_kinds": kinds,
            "word_vocab_size": len(self.words) + len(SPECIAL_TOKENS),
            "sense_vocab_size": len(self.senses) + 1,
            "tag_vocab_size": max(1, len(self.tags)),
            "pretrained_encoder": name,
            "pretrained_size": shared_from_hub(AutoConfig, name).hidden_size if name else 0,
        }

    def read(self, text: str) -> Sentence:
        sentence = sentences.read_sentence(text, self.text_rules.code)
        return with_written_names(sentence) if get_release(self.release).is_sbn else sentence

    def inputs(self, reading: Sentence) -> Example:
        words = [
            (self._word_ids.get(word_form(word), UNKNOWN), *sentences.spelling_features(word.text))
            for word in reading.words
        ]
        packed = [self._packed.get(one) or self._pack(one) for one in chain(*reading.concepts)]
        concepts = np.frombuffer(bytearray().join(packed), np.int32)
        concepts = concepts.reshape(-1, Concept.COLUMNS)
        sizes = [len(one) for one in reading.concepts]
        concepts[:, Concept.WORD] = np.repeat(np.arange(len(words)), sizes)
        constants = [(one.first, one.last, one.kind) for one in reading.constants]
        example = {
            "input_ids": np.array(words, np.int32),
            "constants": np.array(constants, np.int32).reshape(-1, 3),
            "concepts": concepts,
        }
        if self.pretrained_encoder:
            example["pieces"] = self._pieces(reading)
        return example

    def _pack(self, candidate: ConceptCandidate) -> bytes:
        concept = candidate.concept
        columns = sentences.concept_columns(
            candidate, self._sense_ids.get(concept, 0), self.gold_counts.get(concept, 0)
        )
        packed = struct.pack(f"{Concept.COLUMNS}i", 0, *columns)
        if candidate.synset >= 0:  # Words outside WordNet could fill any cache.
            self._packed[candidate] = packed
        return packed

    def _pieces(self, sentence: Sentence) -> np.ndarray:
        tokenizer = shared_from_hub(AutoTokenizer, self.pretrained_encoder).backend_tokenizer
        encoding = tokenizer.encode(sentence.text)
        if len(encoding) > _MAX_PIECES:
            raise UnreadableError(
                f"A sentence may have up to {_MAX_PIECES} word pieces, not {len(encoding):,}."
            )
        ends = [word.end for word in sentence.words]
        owners = [bisect_left(ends, end) if end > start else -2 for start, end in encoding.offsets]
        return np.array([encoding.ids, owners], np.int32).T

    def example(self, item: TrainingText) -> Example:
        sentence = self.read(item.text)
        example = self.inputs(sentence)
        targets = list(
            drs_targets(item, sentence, self.release, self.text_rules.code, self._token_ids)
        )
        starts = list(accumulate(map(len, sentence.concepts), initial=0))
        labels = np.full((len(sentence.words), WordLabel.COLUMNS), IGNORED, np.int32)
        labels[:, WordLabel.IS_DICTIONARY_EXAMPLE] = item.dictionary
        counts = example["concepts"][:, Concept.GOLD_COUNT]
        for word, candidate in word_senses(item, sentence, targets).items():
            row = labels[word, WordLabel.CONCEPT] = starts[word] + candidate
            # A new sentence is not among the counts, so a training sentence must not be either.
            counts[row] = max(0, counts[row] - item.gold)
        for word, _, tags in labelled_words(item, sentence):
            for column, tag in enumerate(tags, WordLabel.FIRST_TAG):
                labels[word, column] = self._tag_ids.get(tag, IGNORED)
        example["word_labels"] = labels
        if targets:
            steps = [(self._token_id(target, starts), target.step.kind) for target in targets]
            example["labels"] = np.array(steps, np.int32)
        return example

    def _token_id(self, target: Target, concept_starts: list[int]) -> int:
        (kind, value, _), word, candidate = target
        if isinstance(value, int):
            return pointer_id(len(self.vocabulary), kind, value)
        if candidate is None:
            return self._token_ids.get(value, UNKNOWN)
        start = concept_starts[word] if kind == StepKind.CONCEPT else 0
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
                starts = starts or list(accumulate(map(len, sentence.concepts), initial=0))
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
