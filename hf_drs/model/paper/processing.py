"""The paper's processor: characters in, the paper's notation out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

from hf_drs.errors import HfDrsError
from hf_drs.model.paper.modeling import source_key
from hf_drs.model.processing import (
    DrsProcessor,
    Example,
    Survey,
    TrainingText,
    UnreadableError,
    by_frequency,
)
from hf_drs.model.search import END
from hf_drs.notation import paper
from hf_drs.notation.repair import Decoded

SPECIAL_TOKENS = "</s>", "<unk>"
MAX_CHARACTERS = 2000


def build_tokenizer(vocabulary: Sequence[str]) -> PreTrainedTokenizerFast:
    """A tokenizer for text that is already in the notation, its tokens apart by white space."""
    end, unknown = SPECIAL_TOKENS
    ids = {token: index for index, token in enumerate(vocabulary)}
    tokenizer = Tokenizer(models.WordLevel(ids, unk_token=unknown))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.TemplateProcessing(f"$A {end}", None, [(end, END)])
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token=end, pad_token=end, unk_token=unknown
    )


def _ids(tokenizer: PreTrainedTokenizerFast, tokens: list[str]) -> np.ndarray:
    return np.array(tokenizer.backend_tokenizer.encode(tokens, is_pretokenized=True).ids, np.int32)


class PaperProcessor(DrsProcessor):
    """`source_tokenizers` has a tokenizer for each encoder; `tokenizer` is the target's."""

    splits_sentences = False
    paddings = {}  # noqa: RUF012

    def __init__(
        self,
        release: str = "2.2.0",
        source_vocabularies: Sequence[Sequence[str]] = (SPECIAL_TOKENS,),
        vocabulary: Sequence[str] = SPECIAL_TOKENS,
    ) -> None:
        super().__init__(release)
        self.source_vocabularies = source_vocabularies
        self.vocabulary = vocabulary
        self.source_tokenizers = [build_tokenizer(entries) for entries in source_vocabularies]
        self.tokenizer = build_tokenizer(vocabulary)

    def survey(self, item: TrainingText) -> Survey:
        sequences = {str(index): tokens for index, tokens in enumerate(self.read(item.text))}
        sequences["target"] = self._target(item)
        return Counter((name, token) for name, tokens in sequences.items() for token in tokens)

    def fitted(  # type: ignore[override]
        self, survey: Survey, source_tokens: int | None = None, target_tokens: int | None = None
    ) -> Self:
        def vocabulary(name: str, limit: int | None) -> list[str]:
            return [*SPECIAL_TOKENS, *by_frequency(survey, name)][:limit]

        sources = range(len(self.source_vocabularies))
        return type(self)(
            self.release,
            [vocabulary(str(index), source_tokens) for index in sources],
            vocabulary("target", target_tokens),
        )

    def config_sizes(self) -> dict[str, Any]:
        return {
            "source_vocab_sizes": [len(entries) for entries in self.source_vocabularies],
            "vocab_size": len(self.vocabulary),
        }

    def read(self, text: str) -> list[list[str]]:
        """The tokens of each source."""
        if len(text) > MAX_CHARACTERS:
            raise UnreadableError(
                f"This model reads texts of up to {MAX_CHARACTERS:,} characters, not {len(text):,}."
            )
        return [paper.source_tokens(text)]

    def inputs(self, reading: list[list[str]]) -> Example:
        example = {}
        for index, (tokenizer, tokens) in enumerate(
            zip(self.source_tokenizers, reading, strict=True)
        ):
            ids = example[source_key("input_ids", index)] = _ids(tokenizer, tokens)
            example[source_key("attention_mask", index)] = np.ones_like(ids)
        return example

    def _target(self, item: TrainingText) -> list[str]:
        if item.drs is None:
            raise HfDrsError("The paper's model learns from DRSs alone, not from labelled words.")
        return paper.encode(item.drs, self.release, split_referents=True)

    def example(self, item: TrainingText) -> Example:
        labels = _ids(self.tokenizer, self._target(item))
        return {**self.inputs(self.read(item.text)), "labels": labels}

    def decode_hypotheses(self, hypotheses: Iterable[Sequence[int]], reading: Any) -> Decoded:
        tokens = [[self.vocabulary[token] for token in ids if token != END] for ids in hypotheses]
        return paper.decode(tokens, self.release)
