"""What the processors share whose models read words and copy from their candidates."""

import struct
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
from transformers import AutoConfig, AutoTokenizer

from hf_drs.drs import DRS
from hf_drs.model.base import IGNORED
from hf_drs.model.processing import (
    DrsProcessor,
    Example,
    Survey,
    TrainingText,
    UnreadableError,
    by_frequency,
)
from hf_drs.model.search import SPECIAL_TOKENS, UNKNOWN
from hf_drs.model.words import sentence as sentences
from hf_drs.model.words.pretrained import shared_from_hub
from hf_drs.model.words.sentence import Concept, Sentence, WordLabel, word_form
from hf_drs.notation.omissions import Omission, omissions
from hf_drs.text.concepts import ConceptCandidate, find_concept

_MAX_PIECES = 512


def index_of(entries: Sequence[str], start: int = 0) -> dict[str, int]:
    return {entry: index for index, entry in enumerate(entries, start)}


def concept_starts(sentence: Sentence) -> list[int]:
    """The row of `concepts` at which each word's candidates start."""
    return list(accumulate(map(len, sentence.concepts), initial=0))


def labelled_senses(item: TrainingText, sentence: Sentence) -> dict[int, int]:
    """The right candidate of each word whose span label names one."""
    return {
        word: found
        for word, concept, _ in _labelled_words(item, sentence)
        if concept and (found := find_concept(concept, sentence.concepts[word])) is not None
    }


def _labelled_words(
    item: TrainingText, sentence: Sentence
) -> Iterator[tuple[int, str | None, tuple[str, ...]]]:
    """Each span label's first word, concept and tags."""
    starts = {word.start: index for index, word in enumerate(sentence.words)}
    for label in item.labels:
        if label.start in starts:
            yield starts[label.start], label.concept, label.tags


class WordProcessor(DrsProcessor):
    """Args:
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
        release: str,
        words: Sequence[str],
        senses: Sequence[str],
        tags: Sequence[str],
        gold_counts: Mapping[str, int] | None,
        pretrained_encoder: str | None,
        language: str,
    ) -> None:
        super().__init__(release, language)
        self.words, self.senses, self.tags = words, senses, tags
        self.gold_counts = gold_counts or {}
        self.pretrained_encoder = pretrained_encoder
        self._word_ids, self._sense_ids = index_of(words, UNKNOWN + 1), index_of(senses, 1)
        self._tag_ids = index_of(tags)
        self._packed: dict[ConceptCandidate, bytes] = {}

    def survey_words(
        self, item: TrainingText, sentence: Sentence, senses: Mapping[int, int]
    ) -> Survey:
        """`senses` gives the right candidate of each word that has one."""
        counts = Counter(("word", word_form(word)) for word in sentence.words)
        for word, candidate in senses.items():
            concept = sentence.concepts[word][candidate].concept
            counts["sense", concept] += 1
            counts["gold", concept] += item.gold
        counts.update(("tag", tag) for label in item.labels for tag in label.tags)
        return counts

    def fitted_words(self, survey: Survey, words: int, senses: int, tags: int) -> dict[str, Any]:
        """This class's arguments, with vocabularies of at most these sizes."""
        return {
            "release": self.release,
            "words": by_frequency(survey, "word", 2)[:words],
            "senses": by_frequency(survey, "sense", 3)[:senses],
            "tags": by_frequency(survey, "tag", 3)[:tags],
            "gold_counts": {one: survey["gold", one] for one in by_frequency(survey, "gold")},
            "pretrained_encoder": self.pretrained_encoder,
            "language": self.language,
        }

    def config_sizes(self) -> dict[str, Any]:
        name = self.pretrained_encoder
        return {
            "word_vocab_size": len(self.words) + len(SPECIAL_TOKENS),
            "sense_vocab_size": len(self.senses) + 1,
            "tag_vocab_size": max(1, len(self.tags)),
            "pretrained_encoder": name,
            "pretrained_size": shared_from_hub(AutoConfig, name).hidden_size if name else 0,
        }

    def read(self, text: str) -> Sentence:
        return sentences.read_sentence(text, self.text_rules.code)

    def omissions(self, drs: DRS, reading: Sentence) -> list[Omission]:
        return omissions(drs, reading.words, self.text_rules)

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

    def word_example(
        self, item: TrainingText, sentence: Sentence, senses: Mapping[int, int]
    ) -> Example:
        """The inputs, and the labels of the words."""
        example, starts = self.inputs(sentence), concept_starts(sentence)
        labels = np.full((len(sentence.words), WordLabel.COLUMNS), IGNORED, np.int32)
        labels[:, WordLabel.IS_DICTIONARY_EXAMPLE] = item.dictionary
        counts = example["concepts"][:, Concept.GOLD_COUNT]
        for word, candidate in senses.items():
            row = labels[word, WordLabel.CONCEPT] = starts[word] + candidate
            # A new sentence is not among the counts, so a training sentence must not be either.
            counts[row] = max(0, counts[row] - item.gold)
        for word, _, tags in _labelled_words(item, sentence):
            for column, tag in enumerate(tags, WordLabel.FIRST_TAG):
                labels[word, column] = self._tag_ids.get(tag, IGNORED)
        return example | {"word_labels": labels}
