"""The paper's processor: characters and features in, the paper's notation out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

from hf_drs.drs import Clause
from hf_drs.errors import HfDrsError, UnreadableError
from hf_drs.features import DEFAULT_PIPELINE, Columns, annotate, check_features
from hf_drs.model.paper.modeling import source_key
from hf_drs.model.paper.sources import SET_UPS, feature_groups, sources
from hf_drs.model.processing import DrsProcessor, Survey, TrainingText, by_frequency
from hf_drs.notation import paper
from hf_drs.notation.repair import Decoded
from hf_drs.runtime.codec import Example
from hf_drs.runtime.hypotheses import END, SPECIAL_TOKENS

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
    """`source_tokenizers` has a tokenizer for each encoder; `tokenizer` is the target's.

    `encoders` says where the `features` go: with the characters into "one" encoder, together
    into the second of "two", or into an encoder "each". `spacy_pipeline` and `tagger` are those
    of `hf_drs.features.annotate`.
    """

    splits_sentences = False
    paddings = {}  # noqa: RUF012

    def __init__(
        self,
        release: str = "2.2.0",
        source_vocabularies: Sequence[Sequence[str]] | None = None,
        vocabulary: Sequence[str] = SPECIAL_TOKENS,
        features: str | Sequence[str] = (),
        encoders: str = "two",
        spacy_pipeline: str = DEFAULT_PIPELINE,
        tagger: str | None = None,
        language: str = "en",
    ) -> None:
        super().__init__(release, language)
        if encoders not in SET_UPS:
            raise HfDrsError(f"encoders must be {' or '.join(SET_UPS)}, not {encoders!r}.")
        self.features, self.encoders = check_features(features), encoders
        self.spacy_pipeline, self.tagger = spacy_pipeline, tagger
        self._groups = feature_groups(self.features, encoders)
        self._corpus: dict[str, Columns] = {}
        self._latest: dict[str, Columns] = {}
        source_vocabularies = source_vocabularies or [SPECIAL_TOKENS] * len(self._groups)
        if len(source_vocabularies) != len(self._groups):
            raise HfDrsError(
                f"The features {self.features} with encoders={encoders!r} make "
                f"{len(self._groups)} source(s), but there are vocabularies for "
                f"{len(source_vocabularies)}."
            )
        self.source_vocabularies = source_vocabularies
        self.vocabulary = vocabulary
        self.source_tokenizers = [build_tokenizer(entries) for entries in source_vocabularies]
        self.tokenizer = build_tokenizer(vocabulary)

    def prepare(self, texts: Iterable[str], corpus: bool = False) -> None:
        if not self.features:
            return
        new = [
            text
            for text in dict.fromkeys(texts)
            if len(text) <= MAX_CHARACTERS and text not in self._corpus
        ]
        columns = annotate(
            new, self.features, spacy_pipeline=self.spacy_pipeline, tagger=self.tagger, cache=corpus
        )
        self._latest = {}
        (self._corpus if corpus else self._latest).update(zip(new, columns, strict=True))

    def survey(self, item: TrainingText) -> Survey:
        sequences = {str(index): tokens for index, tokens in enumerate(self.read(item.text))}
        sequences["target"] = self._target(item)
        return Counter((name, token) for name, tokens in sequences.items() for token in tokens)

    def fitted(  # type: ignore[override]
        self,
        survey: Survey,
        source_tokens: int | None = None,
        target_tokens: int | None = None,
        feature_tokens: int | None = None,
    ) -> Self:
        """`feature_tokens` limits each source that has features, and `source_tokens` the other."""

        def vocabulary(name: str, limit: int | None) -> list[str]:
            return [*SPECIAL_TOKENS, *by_frequency(survey, name)][:limit]

        limits = [feature_tokens if group else source_tokens for group in self._groups]
        return type(self)(
            self.release,
            [vocabulary(str(index), limit) for index, limit in enumerate(limits)],
            vocabulary("target", target_tokens),
            self.features,
            self.encoders,
            self.spacy_pipeline,
            self.tagger,
            self.language,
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
        if text not in self._latest and text not in self._corpus:
            self.prepare([text])
        return sources(text, self._corpus.get(text) or self._latest.get(text, {}), self._groups)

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
        return paper.decode([self.spell(ids, reading) for ids in hypotheses], self.release)

    def part_ends(self) -> set[int]:
        """The tokens that complete a clause."""
        tokens = enumerate(self.vocabulary)
        return {END, *(index for index, token in tokens if token == paper.CLAUSE_SEPARATOR)}

    def decode_part(
        self, token_ids: Sequence[int], reading: Any, progress: paper.Progress | None
    ) -> tuple[list[Clause], paper.Progress]:
        """The clauses from after one of `part_ends` up to and with the next, and the progress."""
        return paper.decode_part(self.spell(token_ids[:-1], reading), progress)

    def spell(self, token_ids: Sequence[int], reading: Any) -> list[str]:
        return [self.vocabulary[token] for token in token_ids if token != END]
