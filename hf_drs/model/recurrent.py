"""The bi-LSTM encoder and the multi-source decoder that both parsers are built on."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import initialization

from hf_drs.model.backpropagation import Attending, recur
from hf_drs.model.fused import CellState, bind_readout, trains_in_loops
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
        start = self.start(sources)
        lower, contexts = self._lower_layer(self.before_attention.project(embedded), sources, start)
        # The second layer and the readout feed nothing back, so they run after the loop.
        upper = self.upper(lower, start)
        return self.bind_readout()(embedded, lower + upper, contexts).transpose(0, 1)

    def start(self, sources: Sequence[Source]) -> CellState:
        start: Tensor = self.start_bias
        for project, (values, mask) in zip(self.starts, sources, strict=True):
            start = start + project((values * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
        return start.tanh(), start.tanh()

    def bind_readout(self) -> Callable[..., Tensor]:
        products = [readout.bind() for readout in self.readouts]
        squash = bind_readout([readout.gain for readout in self.readouts], self.readout_bias)
        return lambda *parts: squash([one(part) for one, part in zip(products, parts, strict=True)])

    def _lower_layer(
        self, from_inputs: Tensor, sources: Sequence[Source], state: CellState
    ) -> tuple[Tensor, Tensor]:
        size = steps, _ = from_inputs.shape[:2]
        if trains_in_loops(from_inputs):
            first, second = self.before_attention.for_loop(*size), self.after_attention
            pairs = zip(self.attentions, sources, strict=True)
            attentions = [attention.for_loop(source, steps) for attention, source in pairs]
            attending = Attending(attentions, second.input.for_loop(*size), second.for_loop(*size))
            return recur(from_inputs, state, first, attending)
        step, outputs, contexts = _LowerStep(self, sources, steps), [], []
        for from_input in from_inputs.unbind():
            state, context = step(from_input, state, None)
            outputs.append(state[0])
            contexts.append(context)
        return torch.stack(outputs), torch.stack(contexts)


class _LowerStep:
    def __init__(self, decoder: Decoder, sources: Sequence[Source], steps: int = 0) -> None:
        size = steps, len(sources[0].values)
        self.before_attention = decoder.before_attention.bind(*size)
        self.attentions = [
            attention.bind(source, steps)
            for attention, source in zip(decoder.attentions, sources, strict=True)
        ]
        self.project_context = decoder.after_attention.input.bind(*size)
        self.after_attention = decoder.after_attention.bind(*size)

    def __call__(
        self, from_input: Tensor, state: CellState, owners: Tensor | None
    ) -> tuple[CellState, Tensor]:
        state = self.before_attention(from_input, state)
        contexts = [attend(state[0], owners) for attend in self.attentions]
        context = torch.cat(contexts, -1) if len(contexts) > 1 else contexts[0]
        return self.after_attention(self.project_context(context), state), context


class DecoderSteps:
    """The decoder one step at a time, for a search. It starts with one row for each sentence."""

    def __init__(self, decoder: Decoder, sources: Sequence[Source]) -> None:
        self.lower_step, self.read_out = _LowerStep(decoder, sources), decoder.bind_readout()
        self.project_input = decoder.before_attention.input.bind()
        self.project_lower = decoder.upper.input.bind()
        self.upper_step = decoder.upper.bind()
        self.lower = self.upper = decoder.start(sources)

    def step(self, embedded: Tensor, sentences: np.ndarray) -> Tensor:
        """From [rows, inputs], and the sentence of each row, to [rows, outputs]."""
        owners = torch.from_numpy(sentences).to(embedded.device)
        self.lower, context = self.lower_step(self.project_input(embedded), self.lower, owners)
        self.upper = self.upper_step(self.project_lower(self.lower[0]), self.upper)
        return self.read_out(embedded, self.lower[0] + self.upper[0], context)

    def select(self, chosen: np.ndarray) -> None:
        rows = torch.from_numpy(chosen).to(self.lower[0].device)
        self.lower = self.lower[0].index_select(0, rows), self.lower[1].index_select(0, rows)
        self.upper = self.upper[0].index_select(0, rows), self.upper[1].index_select(0, rows)
