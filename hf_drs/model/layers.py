"""The layer-normalised LSTM cell and additive attention of Marian's `s2s` models.

Weights are stored as [inputs, outputs]. A layer is bound once for each batch (`bind`), which draws
its dropout mask and casts its weights, and the bound function is then called at every step.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import initialization

from hf_drs.model.backpropagation import AttentionSteps, CellSteps, Product, recur
from hf_drs.model.fused import (
    Attend,
    CellState,
    bind_attention,
    bind_cell,
    normalise,
    trains_in_loops,
)
from hf_drs.model.integers import Multiply, integer_product
from hf_drs.model.precision import multiplies_integers, product_dtype


def glorot_(weight: Tensor) -> None:
    bound = math.sqrt(6 / (weight.shape[-1] + weight.shape[-2]))
    initialization.uniform_(weight, -bound, bound)


class _DeferredGradient(torch.autograd.Function):
    """Zeros to add to each step's product, whose gradients give the weight's in one product."""

    @staticmethod
    def forward(
        context: Any, weight: Tensor, inputs: list[Tensor], steps: int, rows: int
    ) -> Tensor:
        context.inputs = inputs
        return weight.new_zeros(steps, *weight.shape[:-2], rows, weight.shape[-1])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        gradient = gradient.movedim(0, -3).flatten(-3, -2)
        return torch.cat(context.inputs, -2).mT @ gradient, None, None, None


class Projection(nn.Module):
    """`LN(xW)`, with a gain and no bias. `copies` stacks independent ones on a leading axis."""

    def __init__(
        self, inputs: int, outputs: int, dropout: float = 0.0, copies: tuple[int, ...] = ()
    ) -> None:
        super().__init__()
        self.dropout = dropout
        self.weight = nn.Parameter(torch.empty(*copies, inputs, outputs))
        self.gain = nn.Parameter(torch.empty(*copies, 1, outputs))

    def initialise(self) -> None:
        glorot_(self.weight)
        initialization.ones_(self.gain)

    def _bound_weight(self) -> Tensor:
        weight: Tensor = self.weight
        if self.training and self.dropout:
            # One mask serves all steps and sentences, so it can be folded into the weight.
            weight = weight * functional.dropout(torch.ones_like(weight[..., :1]), self.dropout)
        return weight.to(product_dtype(weight))

    def for_loop(self, steps: int, rows: int) -> Product:
        return Product(self._bound_weight(), steps, rows)

    def bind(self, steps: int = 0, rows: int = 0) -> Multiply:
        """`xW` alone. Given the size of a training loop, W's gradient is taken once, after it."""
        if multiplies_integers(self):
            return integer_product(self, self.weight)
        weight = self._bound_weight()
        if not (steps and weight.requires_grad and torch.is_grad_enabled()):
            return lambda inputs: inputs.to(weight.dtype) @ weight

        seen: list[Tensor] = []
        zeros = _DeferredGradient.apply(weight, seen, steps, rows).unbind()
        constant = weight.detach()
        multiply_add = torch.addmm if weight.ndim == 2 else torch.baddbmm

        def multiply(inputs: Tensor) -> Tensor:
            inputs = inputs.to(constant.dtype)
            seen.append(inputs.detach())
            return multiply_add(zeros[len(seen) - 1], inputs, constant)

        return multiply

    def forward(self, inputs: Tensor) -> Tensor:
        return normalise(self.bind()(inputs)) * self.gain


class Linear(nn.Linear):
    """Multiplies in integers in a CPU's search."""

    def bind(self) -> Multiply:
        if multiplies_integers(self):
            return integer_product(self, self.weight.T, self.bias)
        return super().forward

    def forward(self, input: Tensor) -> Tensor:
        return self.bind()(input)


class Cell(nn.Module):
    """An LSTM cell with gates `LN(xW) + LN(hU) + b`: forget, input, candidate, output."""

    def __init__(
        self, inputs: int, size: int, dropout: float, copies: tuple[int, ...] = ()
    ) -> None:
        super().__init__()
        self.size = size
        self.input = Projection(inputs, 4 * size, dropout, copies)
        self.state = Projection(size, 4 * size, dropout, copies)
        self.bias = nn.Parameter(torch.empty(*copies, 1, 4 * size))

    def initialise(self) -> None:
        initialization.zeros_(self.bias)

    def bind(self, steps: int = 0, rows: int = 0) -> Callable[[Tensor, CellState], CellState]:
        """One step, from `xW` and the last (output, memory) to the next."""
        multiply = self.state.bind(steps, rows)
        update = bind_cell(self.input.gain, self.state.gain, self.bias)
        return lambda from_input, state: update(from_input, multiply(state[0]), state[1])

    def for_loop(self, steps: int, rows: int) -> CellSteps:
        product = self.state.for_loop(steps, rows)
        return CellSteps(product, self.input.gain, self.state.gain, self.bias)

    def project(self, inputs: Tensor) -> Tensor:
        """`xW` for all steps, from [*copies, steps, rows, features] to [steps, *copies, ...]."""
        product = self.input.bind()(inputs.flatten(-3, -2))
        return product.unflatten(-2, inputs.shape[-3:-1]).movedim(-3, 0)

    def forward(self, inputs: Tensor, state: CellState | None = None) -> Tensor:
        """Outputs for a whole sequence: [*copies, steps, rows, size]."""
        *copies, steps, rows, _ = inputs.shape
        if state is None:
            zeros = self.bias.new_zeros(*copies, rows, self.size)
            state = zeros, zeros
        if trains_in_loops(inputs):
            cell, start = self.for_loop(steps, rows), [one.flatten(0, -2) for one in state]
            stacked, _ = recur(self.project(inputs).flatten(1, -2), (start[0], start[1]), cell)
            return stacked.view(steps, *state[0].shape).movedim(0, -3)
        step = self.bind(steps, rows)
        outputs = []
        for from_input in self.project(inputs).unbind():
            state = step(from_input, state)
            outputs.append(state[0])
        return torch.stack(outputs, -3)


class Source(NamedTuple):
    """An encoded source. values: [sentences, positions, size]; mask: [sentences, positions]."""

    values: Tensor
    mask: Tensor


class Attention(nn.Module):
    """Position j scores `v . tanh(LN(H_j U) + b + LN(hW))`."""

    def __init__(self, query_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.query = Projection(query_size, size, dropout)
        self.key = Projection(size, size, dropout)
        self.bias = nn.Parameter(torch.empty(1, size))
        self.vector = nn.Parameter(torch.empty(size, 1))

    def initialise(self) -> None:
        initialization.zeros_(self.bias)
        glorot_(self.vector)

    def bind(self, source: Source, steps: int = 0) -> Attend:
        """From states, and in a search the sentence of each, to contexts."""
        project = self.query.bind(steps, len(source.values))
        attend = bind_attention(*self._fixed(source))
        return lambda states, owners: attend(project(states), owners)

    def for_loop(self, source: Source, steps: int) -> AttentionSteps:
        return AttentionSteps(self.query.for_loop(steps, len(source.values)), *self._fixed(source))

    def _fixed(self, source: Source) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        return self.key(source.values) + self.bias, *source, self.query.gain, self.vector
