"""Matrix products in 8-bit integers, for searching on a CPU.

Each row of the input and each column of the weight has its own scale. The sums are exact, so a
row's result depends neither on the other rows nor on the CPU.
"""

from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
import torch
from numpy import float32, int32, ndarray
from onnx import numpy_helper, parser
from torch import Tensor

from hf_drs.model.compiled import compiled
from hf_drs.model.fused import as_array
from hf_drs.runtime.sessions import open_session

_LARGEST, _ZERO = 127, 128
_GRAPH = """<ir_version: 9, opset_import: ["": 18]>
product (uint8[rows, inputs] left) => (int32[rows, outputs] sums) {
    sums = MatMulInteger(left, right, left_zero, right_zero)
}"""

Multiply = Callable[[Tensor], Tensor]
_products: WeakKeyDictionary[object, tuple[int, Multiply]] = WeakKeyDictionary()


def _multiplier(columns: ndarray, signed: bool) -> Callable[[ndarray], ndarray]:
    """For rows and columns of unsigned bytes, in which `_ZERO` stands for 0."""
    right = (columns ^ _ZERO).view(np.int8) if signed else columns
    zeros = {"left_zero": np.uint8(_ZERO), "right_zero": right.dtype.type(_ZERO * (not signed))}
    model = parser.parse_model(_GRAPH)
    for name, value in {"right": right.T, **zeros}.items():
        model.graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
    session = open_session(model.SerializeToString())
    return lambda rows: session.run(["sums"], {"left": rows})[0]


@cache
def _signed_is_exact() -> bool:
    """Signed weights are faster. Without VNNI they are added in 16 bits, which overflow."""
    largest = np.full((64, 64), _ZERO + _LARGEST, np.uint8)
    return bool((_multiplier(largest, signed=True)(largest) == 64 * _LARGEST**2).all())


class IntegerMatrix:
    """`inputs @ weight + bias` in float32, for a weight of [inputs, outputs]."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        columns, self.scales = _quantise(as_array(weight.T))
        self.multiply = _multiplier(columns, _signed_is_exact())
        self.bias = np.zeros_like(self.scales) if bias is None else as_array(bias)

    def __call__(self, inputs: Tensor) -> Tensor:
        whole, scales = _quantise(as_array(inputs).reshape(-1, inputs.shape[-1]))
        products = _rescale(self.multiply(whole), scales, self.scales, self.bias)
        return torch.from_numpy(products.reshape(*inputs.shape[:-1], len(self.scales)))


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
    whole, scales = np.empty(rows.shape, np.uint8), np.empty(len(rows), float32)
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
            whole[row, i] = int32(np.rint(rows[row, i] * inverse)) + int32(_ZERO)
    return whole, scales


@compiled
def _rescale(sums: ndarray, row_scales: ndarray, scales: ndarray, bias: ndarray) -> ndarray:
    products = sums.view(float32)  # In place, as the sums are still in the cache.
    for row, scale in enumerate(row_scales):
        for i in range(len(scales)):
            products[row, i] = float32(sums[row, i]) * scale * scales[i] + bias[i]
    return products
