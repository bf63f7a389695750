"""Rounds a pretrained encoder's linear layers to 8-bit integers, for searching on a CPU.

A few of a BERT-style encoder's channels are far larger than the rest, and would take up the whole
range. So the channels are centred, scaled, and mixed by a Hadamard transform, and the weights make
up for all three. The centres and scales come from fixed sentences, never from the user's.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hf_drs.model.compiled import compiled
from hf_drs.model.fused import as_array
from hf_drs.model.integers import IntegerMatrix

_MOST_MIXED = 16
SAMPLE_TEXTS = [
    "My sister didn't buy the 3 green bicycles in Oslo last March.",
    "Who told you that Tom's dog can swim?",
    "If it rains, every child will stay at home and read.",
    'He was sure, but she said: "Never again!"',
]


class IntegerLinear(nn.Module):
    """Takes its scales from its first input, which must hold no padding."""

    def __init__(self, linear: nn.Linear, adapter: Any) -> None:
        super().__init__()
        self.unrounded: Any = linear, adapter

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        if self.unrounded:
            self._round(rows, *self.unrounded)
            self.unrounded = None
        mixed = _mix(as_array(rows), self.centres, self.factors)
        return self.matrix(torch.from_numpy(mixed)).unflatten(0, inputs.shape[:-1])

    def _round(self, sample: Tensor, linear: nn.Linear, adapter: Any) -> None:
        weight: Tensor = linear.weight
        if adapter is not None:
            weight = weight.addmm(adapter.up.T, adapter.down.T)
        centres, spreads = sample.median(0).values, sample.std(0)
        # A small sample underrates the channels that are seldom active.
        spreads = spreads.clamp(min=spreads.mean() + 1e-6)
        scales = as_array((spreads / (weight.square().mean(0).sqrt() + 1e-6)).sqrt())
        self.centres, self.factors = as_array(centres), 1 / scales
        mixed = torch.from_numpy(_mix(as_array(weight), np.zeros_like(scales), scales))
        self.matrix = IntegerMatrix(mixed.T, linear.bias + weight @ centres)


@compiled
def _mix(rows: np.ndarray, centres: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """The transform is orthogonal, so it leaves the products of two mixed rows as they were."""
    size = rows.shape[1]
    mixed, parts = np.empty_like(rows), math.gcd(size, _MOST_MIXED)
    for row in range(len(rows)):
        values = mixed[row]
        for i in range(size):
            values[i] = (rows[row, i] - centres[i]) * factors[i] * np.float32(parts**-0.5)
        half = size // parts
        while half < size:
            for start in range(0, size, 2 * half):
                low, high = values[start:], values[start + half :]
                for i in range(half):
                    low[i], high[i] = low[i] + high[i], low[i] - high[i]
            half *= 2
    return mixed


def replace_linears(layers: nn.Module, adapters: Iterable[Any]) -> None:
    """`adapters` has one entry, or None, for each linear layer in order."""
    linears = [item for item in layers.named_modules() if isinstance(item[1], nn.Linear)]
    for (name, linear), adapter in zip(linears, adapters, strict=True):
        layers.set_submodule(name, IntegerLinear(linear, adapter))
