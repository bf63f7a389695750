"""Matrix products in 8-bit integers, for searching on a CPU that has instructions for them.

Each row of the input and each column of the weight has its own scale. The sums are exact, so a
row's result does not depend on the other rows.
"""

from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
import torch
from numpy import float32, int32, ndarray
from torch import Tensor

from hf_drs.model.compiled import compiled
from hf_drs.model.fused import as_array

_LARGEST = 127
# Up to this many multiplications, a plain loop is done before the library call has started.
_FEW = 400_000

Multiply = Callable[[Tensor], Tensor]
_products: WeakKeyDictionary[object, tuple[int, Multiply]] = WeakKeyDictionary()


class IntegerMatrix:
    """`inputs @ weight + bias` in float32, for a weight of [inputs, outputs]."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        self.columns, self.scales = _quantise(as_array(weight.T))
        self.weight = torch.from_numpy(self.columns).T
        self.bias = np.zeros_like(self.scales) if bias is None else as_array(bias)

    def __call__(self, inputs: Tensor) -> Tensor:
        rows = as_array(inputs)
        if rows.ndim > 2:
            return self(inputs.flatten(0, -2)).unflatten(0, inputs.shape[:-1])
        if len(rows) * self.columns.size <= _FEW or not _library_is_exact():
            return torch.from_numpy(_multiply_few(rows, self.columns, self.scales, self.bias))
        whole, scales = _quantise(rows)
        sums = torch._int_mm(torch.from_numpy(whole), self.weight).numpy()
        return torch.from_numpy(_rescale(sums, scales, self.scales, self.bias))


@cache
def _library_is_exact() -> bool:
    """Without the VNNI instructions, oneDNN adds products in 16 bits, which overflow silently."""
    largest = torch.full((64, 64), _LARGEST, dtype=torch.int8)
    return bool((torch._int_mm(largest, largest.T) == 64 * _LARGEST**2).all())


def integer_product(owner: object, weight: Tensor, bias: Tensor | None = None) -> Multiply:
    """Multiplies by a matrix or by a stack of them, rounded anew only when the weights change."""
    state = checksum(weight) + (0 if bias is None else checksum(bias))
    if owner not in _products or _products[owner][0] != state:
        matrices = [IntegerMatrix(one, bias) for one in weight.view(-1, *weight.shape[-2:])]

        def stacked(inputs: Tensor) -> Tensor:
            return torch.stack([one(part) for one, part in zip(matrices, inputs, strict=True)])

        _products[owner] = state, stacked if weight.ndim > 2 else matrices[0]
    return _products[owner][1]


def checksum(weight: Tensor) -> int:
    """Unlike a tensor's version number, this also sees changes that were made through `.data`."""
    return int(weight.float().numpy(force=True).view(np.uint32).sum(dtype=np.uint32))


@compiled
def _quantise(rows: ndarray) -> tuple[ndarray, ndarray]:
    whole, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), float32)
    bits, top = rows.view(int32), np.empty(1, int32)
    for row in range(len(rows)):
        # Without their signs, floats are in the order of their bits, and this loop vectorises.
        largest = int32(0)
        for i in range(rows.shape[1]):
            largest = max(largest, int32(bits[row, i] & 0x7FFFFFFF))
        top[0] = largest
        scales[row] = max(top.view(float32)[0], float32(1e-20)) / float32(_LARGEST)
        inverse = float32(1) / scales[row]
        for i in range(rows.shape[1]):
            whole[row, i] = int32(np.rint(rows[row, i] * inverse))
    return whole, scales


@compiled
def _rescale(sums: ndarray, row_scales: ndarray, scales: ndarray, bias: ndarray) -> ndarray:
    products = sums.view(float32)  # In place, as the sums are still in the cache.
    for row, scale in enumerate(row_scales):
        for i in range(len(scales)):
            products[row, i] = float32(sums[row, i]) * scale * scales[i] + bias[i]
    return products


@compiled
def _multiply_few(rows: ndarray, columns: ndarray, scales: ndarray, bias: ndarray) -> ndarray:
    whole, row_scales = _quantise(rows)
    sums = np.empty((len(rows), len(columns)), int32)
    for column in range(len(columns)):
        for row in range(len(rows)):
            total = int32(0)
            for i in range(rows.shape[1]):
                total = int32(total + int32(whole[row, i]) * int32(columns[column, i]))
            sums[row, column] = total
    return _rescale(sums, row_scales, scales, bias)
