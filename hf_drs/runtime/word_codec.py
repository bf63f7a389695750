"""The inputs of the models that read words and copy from their candidates."""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from hf_drs.drs import DRS
from hf_drs.notation.omissions import Omission, omissions
from hf_drs.runtime import sentence as sentences
from hf_drs.runtime.codec import IGNORED, Codec, Example
from hf_drs.runtime.hypotheses import UNKNOWN
from hf_drs.runtime.sentence import Concept, Sentence, concept_columns, word_forms
from hf_drs.text.concepts import ConceptCandidate
from hf_drs.text.words import CACHED_FORMS

_WORD, _OTHER_COLUMNS = struct.Struct("i"), struct.Struct(f"{Concept.COLUMNS - 1}i")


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
        self._packed: dict[tuple[ConceptCandidate, ...], tuple[bytes, ...]] = {}

    def read(self, text: str) -> Sentence:
        return sentences.read_sentence(text, self.text_rules.code)

    def omissions(self, drs: DRS, reading: Sentence) -> list[Omission]:
        return omissions(drs, reading.words, self.text_rules)

    def inputs(self, reading: Sentence) -> Example:
        forms, spelling = word_forms(reading, self.text_rules), sentences.spelling_features
        words: list[int] = []
        for word, form in zip(reading.words, forms, strict=True):
            words += self._word_ids.get(form, UNKNOWN), *spelling(word.text)
        packed = bytearray()
        for at, candidates in enumerate(reading.concepts):
            if candidates:
                rows = self._packed.get(key := tuple(candidates)) or self._pack(key)
                # Each row follows its word's number.
                packed += _WORD.pack(at).join(rows)
        constants = [number for one in reading.constants for number in one[1:]]
        return {
            "input_ids": np.array(words, np.int32).reshape(len(forms), -1),
            "constants": np.array(constants, np.int32).reshape(-1, 3),
            "concepts": np.frombuffer(packed, np.int32).reshape(-1, Concept.COLUMNS),
        }

    def _pack(self, candidates: tuple[ConceptCandidate, ...]) -> tuple[bytes, ...]:
        ids, counts, rows = self._sense_ids, self.gold_counts, [b""]
        for one in candidates:
            columns = concept_columns(one, ids.get(one.concept, 0), counts.get(one.concept, 0))
            rows.append(_OTHER_COLUMNS.pack(*columns))
        if len(self._packed) >= CACHED_FORMS:
            self._packed.clear()
        return self._packed.setdefault(candidates, tuple(rows))
