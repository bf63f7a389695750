"""The pointwise work of a step, in plain PyTorch, and the CPU's faster way to the same result.

Each `bind_*` takes what stays the same over a batch, and returns the function for one step.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hf_drs.model import kernels
from hf_drs.model.precision import fused_on_gpu, product_dtype

CellState = tuple[Tensor, Tensor]
CellUpdate = Callable[[Tensor, Tensor, Tensor], CellState]
Attend = Callable[[Tensor, Tensor | None], Tensor]


def has_kernels(tensor: Tensor) -> bool:
    return tensor.is_cpu


def normalise(values: Tensor) -> Tensor:
    return functional.layer_norm(values.float(), values.shape[-1:], eps=kernels.EPSILON)


def as_array(tensor: Tensor) -> np.ndarray:
    return np.ascontiguousarray(tensor.float().numpy(force=True))


def _rows(tensor: Tensor) -> np.ndarray:
    return as_array(tensor).reshape(-1, tensor.shape[-1])


def _tensors(arrays: Sequence[np.ndarray], like: Tensor) -> Any:
    if like.ndim > 2:
        arrays = [array.reshape(*like.shape[:-1], -1) for array in arrays]
    return tuple(map(torch.from_numpy, arrays))


class _Collected(torch.autograd.Function):
    """A token for the steps that add their share of some tensors' gradients to `sums`.

    Autograd would make, and then add, a whole gradient at each step. It reaches this node only
    after all the steps that took the token.
    """

    @staticmethod
    def forward(context: Any, sums: list[np.ndarray], *tensors: Tensor) -> Tensor:
        sums += [np.zeros(tensor.shape, np.float32) for tensor in tensors]
        context.sums = sums
        return torch.empty(0)

    @staticmethod
    def backward(context: Any, _: Tensor) -> tuple[Tensor | None, ...]:
        gradients = [torch.from_numpy(one) for one in context.sums]
        context.sums[:] = [np.zeros(one.shape, np.float32) for one in context.sums]
        return None, *gradients


class _CellStep(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, bound: Any, _: Tensor, *inputs: Tensor) -> CellState:
        parameters, sums = bound
        arrays = *map(_rows, inputs), parameters
        context.saved = *arrays, sums
        return _tensors(kernels.cell(*arrays), inputs[0])

    @staticmethod
    def backward(context: Any, *given: Tensor) -> tuple[Tensor | None, ...]:
        *arrays, sums = context.saved
        gradients = kernels.cell_backward(*map(_rows, given), *arrays, *sums)
        return None, None, *_tensors(gradients, given[0])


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


def bind_cell(input_gain: Tensor, state_gain: Tensor, bias: Tensor) -> CellUpdate:
    """From `xW`, `hU` and the memory to the next (output, memory)."""
    if not has_kernels(bias):
        return lambda *inputs: _update_cell(*inputs, input_gain, state_gain, bias)
    stacked = torch.cat([input_gain, state_gain, bias], -2).view(-1, 3, bias.shape[-1])
    parameters = as_array(stacked)
    if not torch.is_grad_enabled():
        return lambda *inputs: _tensors(kernels.cell(*map(_rows, inputs), parameters), inputs[0])
    sums: list[np.ndarray] = []
    token = _Collected.apply(sums, stacked)
    return lambda *inputs: _CellStep.apply((parameters, sums), token, *inputs)


class _AttentionStep(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, bound: Any, _: Tensor, queries: Tensor) -> Tensor:
        memory, sums = bound
        rows = as_array(queries)
        contexts, weights = kernels.attention(rows, np.arange(len(rows)), *memory)
        context.saved = contexts, weights, rows, *memory, sums
        return torch.from_numpy(contexts)

    @staticmethod
    def backward(context: Any, given: Tensor) -> tuple[None, None, Tensor]:
        *arrays, sums = context.saved
        of_queries = kernels.attention_backward(as_array(given), *arrays, *sums)
        return None, None, torch.from_numpy(of_queries)


@fused_on_gpu
def _attend(
    query: Tensor, keys: Tensor, values: Tensor, padding: Tensor, gain: Tensor, vector: Tensor
) -> Tensor:
    hidden = (keys + (normalise(query) * gain).to(keys.dtype)[:, None]).tanh_()
    weights = ((hidden * vector.T).sum(-1, dtype=torch.float32) + padding).softmax(-1)
    return (weights[..., None] * values).sum(1)


def bind_attention(
    keys: Tensor, values: Tensor, mask: Tensor, gain: Tensor, vector: Tensor
) -> Attend:
    """From `hW` to contexts. A search also gives each row's sentence; in training, it is None."""
    if not has_kernels(keys):
        dtype = product_dtype(vector)
        vector = vector.to(dtype)
        whole = keys.to(dtype), values.to(dtype), torch.where(mask, 0.0, -torch.inf)

        def attend(queries: Tensor, owners: Tensor | None) -> Tensor:
            parts = whole if owners is None else [one.index_select(0, owners) for one in whole]
            keys, values, padding = parts
            return _attend(queries, keys, values, padding, gain, vector)

        return attend

    stacked = torch.cat([gain, vector.T])
    memory = as_array(keys), as_array(values), mask.sum(1).numpy(), as_array(stacked)
    sums: list[np.ndarray] = []
    token = _Collected.apply(sums, keys, values, stacked) if torch.is_grad_enabled() else None
    return lambda queries, owners: (
        _AttentionStep.apply((memory, sums), token, queries)
        if owners is None
        else torch.from_numpy(kernels.attention(as_array(queries), owners.numpy(), *memory)[0])
    )


def bind_readout(gains: Sequence[Tensor], bias: Tensor) -> Callable[[Sequence[Tensor]], Tensor]:
    """From products to the tanh of the sum of their normalised forms."""
    if has_kernels(bias) and not torch.is_grad_enabled():
        parameters = as_array(torch.cat([*gains, bias]))
        return lambda products: _tensors(
            [kernels.readout(tuple(map(_rows, products)), parameters)], products[0]
        )[0]

    def read_out(products: Sequence[Tensor]) -> Tensor:
        total = bias
        for product, gain in zip(products, gains, strict=True):
            total = total + normalise(product) * gain
        return total.tanh()

    return read_out
