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


def trains_in_loops(tensor: Tensor) -> bool:
    return has_kernels(tensor) and torch.is_grad_enabled()


def _uses_kernels(tensor: Tensor) -> bool:
    """Gradients go through the kernels only in `backpropagation.py`."""
    return has_kernels(tensor) and not torch.is_grad_enabled()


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


def cell_parameters(input_gain: Tensor, state_gain: Tensor, bias: Tensor) -> Tensor:
    return torch.cat([input_gain, state_gain, bias], -2).view(-1, 3, bias.shape[-1])


def bind_cell(input_gain: Tensor, state_gain: Tensor, bias: Tensor) -> CellUpdate:
    """From `xW`, `hU` and the memory to the next (output, memory)."""
    if not _uses_kernels(bias):
        own = input_gain, state_gain, bias
        return lambda from_input, from_state, memory: _update_cell(
            from_input, from_state, memory, *own
        )
    parameters = as_array(cell_parameters(input_gain, state_gain, bias))

    def update(from_input: Tensor, from_state: Tensor, memory: Tensor) -> CellState:
        updated = kernels.cell(_rows(from_input), _rows(from_state), _rows(memory), parameters)
        return _tensors(updated, memory)

    return update


@fused_on_gpu
def _attend(
    query: Tensor, keys: Tensor, values: Tensor, padding: Tensor, gain: Tensor, vector: Tensor
) -> Tensor:
    hidden = (keys + (normalise(query) * gain).to(keys.dtype)[:, None]).tanh_()
    weights = ((hidden * vector.T).sum(-1, dtype=torch.float32) + padding).softmax(-1)
    return (weights[..., None] * values).sum(1)


def attention_arrays(
    keys: Tensor, values: Tensor, mask: Tensor, gain: Tensor, vector: Tensor
) -> tuple[tuple[np.ndarray, ...], Tensor]:
    """The kernels' last arguments, and the tensor that the last of these comes from."""
    parameters = torch.cat([gain, vector.T])
    return (as_array(keys), as_array(values), mask.sum(1).numpy(), as_array(parameters)), parameters


def bind_attention(
    keys: Tensor, values: Tensor, mask: Tensor, gain: Tensor, vector: Tensor
) -> Attend:
    """From `hW`, and each row's sentence where rows are not sentences, to contexts."""
    if _uses_kernels(keys):
        arrays, _ = attention_arrays(keys, values, mask, gain, vector)

        def attend_in_loops(queries: Tensor, owners: Tensor | None) -> Tensor:
            sentences = np.arange(len(queries)) if owners is None else owners.numpy()
            return torch.from_numpy(kernels.attention(as_array(queries), sentences, *arrays)[0])

        return attend_in_loops

    dtype = product_dtype(vector)
    vector = vector.to(dtype)
    whole = keys.to(dtype), values.to(dtype), torch.where(mask, 0.0, -torch.inf)

    def attend(queries: Tensor, owners: Tensor | None) -> Tensor:
        parts = whole if owners is None else [one.index_select(0, owners) for one in whole]
        return _attend(queries, parts[0], parts[1], parts[2], gain, vector)

    return attend


def bind_readout(gains: Sequence[Tensor], bias: Tensor) -> Callable[[Sequence[Tensor]], Tensor]:
    """From products to the tanh of the sum of their normalised forms."""
    if _uses_kernels(bias):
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
