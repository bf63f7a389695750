"""The inputs of the models that read words and copy from their candidates."""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain

import numpy as np

from hf_drs.drs import DRS
from hf_drs.notation.omissions import Omission, omissions
from hf_drs.runtime import sentence as sentences
from hf_drs.runtime.codec import IGNORED, Codec, Example
from hf_drs.runtime.hypotheses import UNKNOWN
from hf_drs.runtime.sentence import Concept, Sentence, word_forms
from hf_drs.text.concepts import ConceptCandidate


def index_of(entries: Sequence[str], start: int = 0) -> dict[str, int]:
    return {entry: index for index, entry in enumerate(entries, start)}


def concept_starts(sentence: Sentence) -> list[int]:
    """The row of `concepts` at which each word's candidates start."""
    return list(accumulate(map(len, sentence.concepts), initial=0))


class WordCodec(Codec):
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

    def read(self, text: str) -> Sentence:
        return sentences.read_sentence(text, self.text_rules.code)

    def omissions(self, drs: DRS, reading: Sentence) -> list[Omission]:
        return omissions(drs, reading.words, self.text_rules)

    def inputs(self, reading: Sentence) -> Example:
        words = [
            (self._word_ids.get(form, UNKNOWN), *sentences.spelling_features(word.text))
            for word, form in zip(reading.words, word_forms(reading, self.text_rules), strict=True)
        ]
        packed = [self._packed.get(one) or self._pack(one) for one in chain(*reading.concepts)]
        concepts = np.frombuffer(bytearray().join(packed), np.int32)
        concepts = concepts.reshape(-1, Concept.COLUMNS)
        sizes = [len(one) for one in reading.concepts]
        concepts[:, Concept.WORD] = np.repeat(np.arange(len(words)), sizes)
        constants = [(one.first, one.last, one.kind) for one in reading.constants]
        return {
            "input_ids": np.array(words, np.int32),
            "constants": np.array(constants, np.int32).reshape(-1, 3),
            "concepts": concepts,
        }

    def _pack(self, candidate: ConceptCandidate) -> bytes:
        concept = candidate.concept
        columns = sentences.concept_columns(
            candidate, self._sense_ids.get(concept, 0), self.gold_counts.get(concept, 0)
        )
        packed = struct.pack(f"{Concept.COLUMNS}i", 0, *columns)
        if candidate.synset >= 0:  # Words outside WordNet could fill any cache.
            self._packed[candidate] = packed
        return packed
