"""A training loop over time, on a CPU, as one node of autograd.

With a dozen rows, recording each step and replaying it would cost as much as the work itself. The
parts below keep what they saw at each step, and take their weights' gradients once, at the end.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor
from torch.nn import functional

from hf_drs.model import kernels
from hf_drs.model.fused import CellState, as_array, attention_arrays, cell_parameters


class _Recorded:
    """Multiplies rows by stacked weights, [copies, outputs, inputs], and keeps the rows."""

    def __init__(self, weights: Tensor, steps: int, rows: int) -> None:
        self.weights = weights.unbind()
        self.seen = weights.new_empty(len(weights), steps, rows, weights.shape[2])
        self.rooms = [part.unbind() for part in self.seen]

    def __call__(self, step: int, inputs: ndarray) -> ndarray:
        if len(self.rooms) == 1:
            return self._multiply(0, step, inputs)
        parts = inputs.reshape(len(self.rooms), -1, inputs.shape[1])
        return np.concatenate([self._multiply(copy, step, part) for copy, part in enumerate(parts)])

    def _multiply(self, copy: int, step: int, inputs: ndarray) -> ndarray:
        room = self.rooms[copy][step].copy_(torch.from_numpy(inputs))
        return functional.linear(room, self.weights[copy]).float().numpy()


class Product:
    def __init__(self, weight: Tensor, steps: int, rows: int) -> None:
        self.tensors = [weight]
        stacked = weight.detach().view(-1, *weight.shape[-2:])
        self.forward = _Recorded(stacked.mT, steps, rows)
        self.backward = _Recorded(stacked, steps, rows)

    def gradients(self) -> list[Tensor]:
        inputs, of_outputs = (one.seen.flatten(1, 2) for one in (self.forward, self.backward))
        return [(inputs.mT @ of_outputs).view_as(self.tensors[0])]


class _Part:
    """Holds a product, and further tensors whose gradients the kernels add up in `sums`."""

    def __init__(self, product: Product, *own: Tensor) -> None:
        self.product, self.own, self.tensors = product, own, [*product.tensors, *own]
        self.saved: list[tuple[ndarray, ...]] = []
        self.sums = self._zeros()

    def _zeros(self) -> list[ndarray]:
        return [np.zeros(tensor.shape, np.float32) for tensor in self.own]

    def gradients(self) -> list[Tensor]:
        sums, self.sums = self.sums, self._zeros()
        return [*self.product.gradients(), *map(torch.from_numpy, sums)]


class CellSteps(_Part):
    def __init__(self, product: Product, *gains_and_bias: Tensor) -> None:
        super().__init__(product, cell_parameters(*gains_and_bias))
        self.parameters = as_array(self.own[0])

    def forward(self, step: int, from_input: ndarray, output: ndarray, memory: ndarray) -> Any:
        self.saved.append((from_input, self.product.forward(step, output), memory, self.parameters))
        return kernels.cell(*self.saved[step])

    def backward(self, step: int, *given: ndarray) -> tuple[ndarray, ndarray, ndarray]:
        of_input, of_state, of_memory = kernels.cell_backward(*given, *self.saved[step], *self.sums)
        return of_input, self.product.backward(step, of_state), of_memory


class AttentionSteps(_Part):
    def __init__(self, product: Product, keys: Tensor, values: Tensor, *rest: Tensor) -> None:
        self.arrays, parameters = attention_arrays(keys, values, *rest)
        super().__init__(product, keys, values, parameters)
        self.owners, self.size = np.arange(len(keys)), keys.shape[-1]

    def forward(self, step: int, output: ndarray) -> ndarray:
        queries = self.product.forward(step, output)
        self.saved.append((*kernels.attention(queries, self.owners, *self.arrays), queries))
        return self.saved[step][0]

    def backward(self, step: int, given: ndarray) -> ndarray:
        of_queries = kernels.attention_backward(given, *self.saved[step], *self.arrays, *self.sums)
        return self.product.backward(step, of_queries)


class Attending(NamedTuple):
    """What follows the first cell in each step of a conditional LSTM."""

    attentions: Sequence[AttentionSteps]
    project: Product
    cell: CellSteps


def recur(
    from_inputs: Tensor, state: CellState, cell: CellSteps, attending: Attending | None = None
) -> tuple[Tensor, Tensor]:
    """Every step's outputs and contexts. All tensors are [steps, rows, size] or [rows, size]."""
    parts: list[Any] = [cell, *attending[0], *attending[1:]] if attending else [cell]
    tensors = [tensor for part in parts for tensor in part.tensors]
    return _Loop.apply((cell, attending, parts), from_inputs, *state, *tensors)


class _Loop(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, loop: Any, from_inputs: Tensor, *others: Tensor) -> Any:
        context.loop, context.input_type = loop, (from_inputs.shape, from_inputs.dtype)
        cell, attending, _ = loop
        (output, memory), outputs, contexts = map(as_array, others[:2]), [], []
        with torch.autocast("cpu", enabled=False):
            for step, from_input in enumerate(from_inputs):
                output, memory = cell.forward(step, as_array(from_input), output, memory)
                if attending:
                    attentions, project, second = attending
                    contexts.append(np.hstack([one.forward(step, output) for one in attentions]))
                    from_context = project.forward(step, contexts[step])
                    output, memory = second.forward(step, from_context, output, memory)
                outputs.append(output)
        return tuple(torch.from_numpy(np.array(one, np.float32)) for one in (outputs, contexts))

    @staticmethod
    def backward(context: Any, *given: Tensor) -> tuple[Tensor | None, ...]:
        (cell, attending, parts), (shape, dtype) = context.loop, context.input_type
        of_outputs, of_contexts = map(as_array, given)
        of_inputs = torch.empty(shape, dtype=dtype)
        of_output = of_memory = np.zeros_like(of_outputs[0])
        for step in reversed(range(len(of_outputs))):
            of_output = of_output + of_outputs[step]
            if attending:
                attentions, project, second = attending
                of_input, of_output, of_memory = second.backward(step, of_output, of_memory)
                of_context = project.backward(step, of_input) + of_contexts[step]
                for one in attentions:
                    own, of_context = of_context[:, : one.size], of_context[:, one.size :]
                    of_output += one.backward(step, np.ascontiguousarray(own))
            of_input, of_output, of_memory = cell.backward(step, of_output, of_memory)
            of_inputs[step] = torch.from_numpy(of_input)
        of_start = map(torch.from_numpy, (of_output, of_memory))
        return None, of_inputs, *of_start, *(one for part in parts for one in part.gradients())
