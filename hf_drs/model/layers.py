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

from hf_drs.model.precision import fused_on_gpu, product_dtype

EPSILON = 1e-9
CellState = tuple[Tensor, Tensor]


def normalise(values: Tensor) -> Tensor:
    return functional.layer_norm(values.float(), values.shape[-1:], eps=EPSILON)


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

    def bind(self, steps: int = 0, rows: int = 0) -> Callable[[Tensor], Tensor]:
        """`xW` alone. Given the size of a training loop, W's gradient is taken once, after it."""
        weight: Tensor = self.weight
        if self.training and self.dropout:
            # One mask serves all steps and sentences, so it can be folded into the weight.
            weight = weight * functional.dropout(torch.ones_like(weight[..., :1]), self.dropout)
        weight = weight.to(product_dtype(weight))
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

    def finish(self, product: Tensor) -> Tensor:
        return normalise(product) * self.gain

    def forward(self, inputs: Tensor) -> Tensor:
        return self.finish(self.bind()(inputs))


@fused_on_gpu
def _update_cell(
    from_input: Tensor,
    from_state: Tensor,
    memory: Tensor,
    input_gain: Tensor,
    state_gain: Tensor,
    bias: Tensor,
) -> CellState:
    gates = bias.addcmul(normalise(from_input), input_gain)
    gates = gates.addcmul(normalise(from_state), state_gain)
    forget, admit, candidate, output = gates.chunk(4, -1)
    memory = (forget.sigmoid() * memory).addcmul(admit.sigmoid(), candidate.tanh())
    return output.sigmoid() * memory.tanh(), memory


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
        recur = self.state.bind(steps, rows)
        gains_and_bias = self.input.gain, self.state.gain, self.bias
        return lambda from_input, state: _update_cell(
            from_input, recur(state[0]), state[1], *gains_and_bias
        )

    def project(self, inputs: Tensor) -> tuple[Tensor, ...]:
        """`xW` for every step at once. inputs: [*copies, steps, rows, features]."""
        product = self.input.bind()(inputs.flatten(-3, -2))
        return product.unflatten(-2, inputs.shape[-3:-1]).unbind(-3)

    def forward(self, inputs: Tensor, state: CellState | None = None) -> Tensor:
        """Outputs for a whole sequence: [*copies, steps, rows, size]."""
        *copies, steps, rows, _ = inputs.shape
        if state is None:
            zeros = self.bias.new_zeros(*copies, rows, self.size)
            state = zeros, zeros
        step = self.bind(steps, rows)
        outputs = []
        for from_input in self.project(inputs):
            state = step(from_input, state)
            outputs.append(state[0])
        return torch.stack(outputs, -3)


class Source(NamedTuple):
    """An encoded source. values: [sentences, positions, size]; mask: [sentences, positions]."""

    values: Tensor
    mask: Tensor


@fused_on_gpu
def _attend(
    query: Tensor, keys: Tensor, values: Tensor, padding: Tensor, gain: Tensor, vector: Tensor
) -> Tensor:
    hidden = (keys + (normalise(query) * gain).to(keys.dtype)[:, None]).tanh_()
    if query.is_cuda:  # Sums fuse with what surrounds them; on a CPU, products are faster.
        weights = ((hidden * vector.T).sum(-1, dtype=torch.float32) + padding).softmax(-1)
        return (weights[..., None] * values).sum(1)
    weights = ((hidden @ vector)[..., 0] + padding).softmax(-1)
    return (weights[:, None] @ values)[:, 0]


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

    def bind(self, source: Source, steps: int = 0) -> Callable[[Tensor, Tensor | None], Tensor]:
        """From states, and the sentence of each where rows are not sentences, to contexts."""
        project = self.query.bind(steps, len(source.values))
        dtype = product_dtype(self.vector)
        keys = (self.key(source.values) + self.bias).to(dtype)
        memory = keys, source.values.to(dtype), torch.where(source.mask, 0.0, -torch.inf)
        vector = self.vector.to(dtype)

        def attend(states: Tensor, owners: Tensor | None) -> Tensor:
            keys, values, padding = (
                memory if owners is None else (part.index_select(0, owners) for part in memory)
            )
            return _attend(project(states), keys, values, padding, self.query.gain, vector)

        return attend
