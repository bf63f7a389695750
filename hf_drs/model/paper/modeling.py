"""The network of van Noord, Toral and Bos (2019): Marian's `s2s` and `multi-s2s`."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import GenerationConfig, GenerationMixin
from transformers.modeling_outputs import Seq2SeqLMOutput

from hf_drs.model.base import DrsModel
from hf_drs.model.configuration import DrsConfig
from hf_drs.model.fused import as_array
from hf_drs.model.layers import Linear, Source
from hf_drs.model.recurrent import Decoder, DecoderSteps, Encoder
from hf_drs.model.search import beam_search
from hf_drs.runtime.codec import IGNORED
from hf_drs.runtime.hypotheses import Hypothesis, SearchOptions


def source_key(name: str, source: int) -> str:
    """`input_ids` for the first source, then `input_ids_1`, and so on."""
    return f"{name}_{source}" if source else name


class PaperConfig(DrsConfig):
    """The defaults are the paper's Table 3.

    A hypothesis is cut at `max_length_factor` times the length of the first source.
    """

    model_type = "drs-paper"
    family: ClassVar[str] = "Paper"

    source_vocab_sizes: Sequence[int] = (2,)
    embedding_size: int = 300
    hidden_size: int = 300
    dropout: float = 0.2
    max_length_factor: float = 12.0


class PaperModel(DrsModel, GenerationMixin):
    config_class = PaperConfig

    def __init__(self, config: PaperConfig) -> None:
        super().__init__(config)
        embedding, hidden = config.embedding_size, config.hidden_size
        sizes = config.source_vocab_sizes
        self.source_embeddings = nn.ModuleList(nn.Embedding(size, embedding) for size in sizes)
        self.encoders = nn.ModuleList(Encoder(embedding, hidden, config.dropout) for _ in sizes)
        self.target_embedding = nn.Embedding(config.vocab_size, embedding)
        self.decoder = Decoder(
            embedding, hidden, embedding, [2 * hidden] * len(sizes), config.dropout
        )
        self.output = Linear(embedding, config.vocab_size)
        self.generation_config = GenerationConfig(num_beams=10, length_penalty=0.9)
        self.post_init()

    def encode(self, inputs: dict[str, Tensor]) -> list[Source]:
        sources = []
        for index, encoder in enumerate(self.encoders):
            ids = inputs[source_key("input_ids", index)]
            mask = inputs.get(source_key("attention_mask", index), torch.ones_like(ids))
            sources.append(encoder(self.source_embeddings[index](ids), mask.bool()))
        return sources

    def forward(self, input_ids: Tensor, labels: Tensor, **inputs: Tensor) -> Seq2SeqLMOutput:
        """The logits of `labels` ([sentences, steps], padded with -100), and their loss.

        The loss is summed over tokens and averaged over sentences: Marian's `ce-mean`.
        """
        previous = self.target_embedding(labels[:, :-1].clamp(min=0))
        sources = self.encode({"input_ids": input_ids, **inputs})
        logits = self.output(self.decoder(functional.pad(previous, (0, 0, 1, 0)), sources)).float()
        loss = functional.cross_entropy(
            logits.flatten(0, 1),
            labels.flatten(),
            ignore_index=IGNORED,
            reduction="sum",
            label_smoothing=self.config.label_smoothing,
        )
        return Seq2SeqLMOutput(loss=loss / len(labels), logits=logits)

    def _search(self, options: SearchOptions, inputs: dict[str, Tensor]) -> list[list[Hypothesis]]:
        sources = self.encode(inputs)
        limits = sources[0].mask.sum(1).cpu().numpy() * self.config.max_length_factor
        return beam_search(_Expansion(self, sources), limits, options)


class _Expansion:
    def __init__(self, model: PaperModel, sources: list[Source]) -> None:
        self.decoder = DecoderSteps(model.decoder, sources)
        self.output = model.output.bind()
        self.embeddings = model.target_embedding.weight
        self.embedded = self.embeddings.new_zeros(len(sources[0].values), self.embeddings.shape[1])
        self.token_ids = np.arange(model.config.vocab_size)

    def logits(self, owners: np.ndarray) -> np.ndarray:
        return as_array(self.output(self.decoder.step(self.embedded, owners)))

    def advance(self, rows: np.ndarray, columns: np.ndarray) -> None:
        self.decoder.select(rows)
        tokens = torch.from_numpy(columns).to(self.embeddings.device)
        self.embedded = self.embeddings.index_select(0, tokens)
