"""The bi-LSTM encoder and the multi-source decoder that both parsers are built on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import initialization

from hf_drs.model.fused import CellState, bind_readout
from hf_drs.model.layers import Attention, Cell, Projection, Source


class Encoder(nn.Module):
    """A forward and a backward two-layer stack, joined only at the top."""

    def __init__(self, inputs: int, size: int, dropout: float) -> None:
        super().__init__()
        self.lower = Cell(inputs, size, dropout, copies=(2,))
        self.upper = Cell(size, size, dropout, copies=(2,))

    def forward(self, embedded: Tensor, mask: Tensor) -> Source:
        """embedded: [sentences, positions, features], padded on the right."""
        positions = torch.arange(mask.shape[1], device=mask.device)
        # Mirrored within its own length, each sentence keeps its padding last in both directions.
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)[..., None]

        def mirrored(values: Tensor) -> Tensor:
            return values.gather(1, mirror.expand_as(values))

        lower = self.lower(torch.stack([embedded, mirrored(embedded)]).transpose(1, 2))
        forward, backward = (lower + self.upper(lower)).transpose(1, 2)
        return Source(torch.cat([forward, mirrored(backward)], -1), mask)


class Decoder(nn.Module):
    """A conditional LSTM that attends to each source, a second layer, and a tanh readout."""

    def __init__(
        self, inputs: int, size: int, outputs: int, source_sizes: Sequence[int], dropout: float
    ) -> None:
        super().__init__()
        self.starts = nn.ModuleList(Projection(source, size) for source in source_sizes)
        self.start_bias = nn.Parameter(torch.empty(1, size))
        self.before_attention = Cell(inputs, size, dropout)
        self.attentions: Any = nn.ModuleList(Attention(size, one, dropout) for one in source_sizes)
        self.after_attention = Cell(sum(source_sizes), size, dropout)
        self.upper = Cell(size, size, dropout)
        self.readouts: Any = nn.ModuleList(
            Projection(part, outputs) for part in (inputs, size, sum(source_sizes))
        )
        self.readout_bias = nn.Parameter(torch.empty(1, outputs))

    def initialise(self) -> None:
        initialization.zeros_(self.start_bias)
        initialization.zeros_(self.readout_bias)

    def forward(self, embedded: Tensor, sources: Sequence[Source]) -> Tensor:
        """Teacher forcing: [sentences, steps, inputs] to [sentences, steps, outputs]."""
        embedded = embedded.transpose(0, 1)
        bound = _BoundDecoder(self, sources, steps=len(embedded))
        state, outputs, contexts = bound.start, [], []
        for from_input in self.before_attention.project(embedded):
            state, context = bound.lower_step(from_input, state, None)
            outputs.append(state[0])
            contexts.append(context)
        # The second layer and the readout feed nothing back, so they run after the loop.
        lower = torch.stack(outputs)
        upper = self.upper(lower, bound.start)
        return bound.read_out(embedded, lower + upper, torch.stack(contexts)).transpose(0, 1)


class _BoundDecoder:
    def __init__(self, decoder: Decoder, sources: Sequence[Source], steps: int = 0) -> None:
        size = steps, len(sources[0].values)
        self.before_attention = decoder.before_attention.bind(*size)
        self.attentions = [
            attention.bind(source, steps)
            for attention, source in zip(decoder.attentions, sources, strict=True)
        ]
        self.project_context = decoder.after_attention.input.bind(*size)
        self.after_attention = decoder.after_attention.bind(*size)
        self.readouts = [readout.bind() for readout in decoder.readouts]
        self.squash = bind_readout([one.gain for one in decoder.readouts], decoder.readout_bias)

        start: Tensor = decoder.start_bias
        for project, (values, mask) in zip(decoder.starts, sources, strict=True):
            start = start + project((values * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
        self.start: CellState = start.tanh(), start.tanh()

    def lower_step(
        self, from_input: Tensor, state: CellState, owners: Tensor | None
    ) -> tuple[CellState, Tensor]:
        state = self.before_attention(from_input, state)
        contexts = [attend(state[0], owners) for attend in self.attentions]
        context = torch.cat(contexts, -1) if len(contexts) > 1 else contexts[0]
        return self.after_attention(self.project_context(context), state), context

    def read_out(self, *parts: Tensor) -> Tensor:
        return self.squash([one(part) for one, part in zip(self.readouts, parts, strict=True)])


class DecoderSteps(_BoundDecoder):
    """The decoder one step at a time, for a search. It starts with one row for each sentence."""

    def __init__(self, decoder: Decoder, sources: Sequence[Source]) -> None:
        super().__init__(decoder, sources)
        self.project_input = decoder.before_attention.input.bind()
        self.project_lower = decoder.upper.input.bind()
        self.upper_step = decoder.upper.bind()
        self.lower = self.upper = self.start

    def step(self, embedded: Tensor, sentences: np.ndarray) -> Tensor:
        """From [rows, inputs], and the sentence of each row, to [rows, outputs]."""
        owners = torch.from_numpy(sentences).to(embedded.device)
        self.lower, context = self.lower_step(self.project_input(embedded), self.lower, owners)
        self.upper = self.upper_step(self.project_lower(self.lower[0]), self.upper)
        return self.read_out(embedded, self.lower[0] + self.upper[0], context)

    def select(self, chosen: np.ndarray) -> None:
        rows = torch.from_numpy(chosen).to(self.start[0].device)
        self.lower = self.lower[0].index_select(0, rows), self.lower[1].index_select(0, rows)
        self.upper = self.upper[0].index_select(0, rows), self.upper[1].index_select(0, rows)
