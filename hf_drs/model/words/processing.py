"""What the processors share whose models read words and copy from their candidates."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from transformers import AutoConfig, AutoTokenizer

from hf_drs.errors import UnreadableError
from hf_drs.model.processing import DrsProcessor, Survey, TrainingText, by_frequency
from hf_drs.model.words.pretrained import shared_from_hub
from hf_drs.runtime.codec import IGNORED, Example
from hf_drs.runtime.hypotheses import SPECIAL_TOKENS
from hf_drs.runtime.sentence import Concept, Sentence, WordLabel, word_forms
from hf_drs.runtime.word_codec import WordCodec, concept_starts
from hf_drs.text.concepts import find_concept

_MAX_PIECES = 512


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


class WordProcessor(WordCodec, DrsProcessor):
    def inputs(self, reading: Sentence) -> Example:
        pieces = {"pieces": self._pieces(reading)} if self.pretrained_encoder else {}
        return super().inputs(reading) | pieces

    def survey_words(
        self, item: TrainingText, sentence: Sentence, senses: Mapping[int, int]
    ) -> Survey:
        """`senses` gives the right candidate of each word that has one."""
        counts = Counter(("word", form) for form in word_forms(sentence, self.text_rules))
        for word, candidate in senses.items():
            concept = sentence.concepts[word][candidate].concept
            counts["sense", concept] += 1
            counts["gold", concept] += item.gold and not item.is_translation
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
