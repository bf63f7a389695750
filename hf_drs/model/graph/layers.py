"""The parts that the networks over words and over nodes share.

The networks are traced for ONNX, which would take `len(tensor)` for a constant. A fixed size had
better be one, as `int` makes it: for one sentence, each traced step on a shape costs as much as
a step on numbers.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_drs.model.words.embeddings import take_rows


def drop_channels(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for each sentence, which is the first axis."""
    if not (training and rate):
        return values
    return values * functional.dropout(values.new_ones(len(values), 1, values.shape[-1]), rate)


def rows_at(values: Tensor, sentences: Tensor, places: Tensor) -> Tensor:
    """`values[sentences, places]`, whose gradient is faster this way."""
    return take_rows(values.reshape(-1, int(values.shape[2])), sentences * values.shape[1] + places)


def gather_rows(values: Tensor, places: Tensor) -> Tensor:
    """From [sentences, length, size], the rows at each sentence's `places`."""
    return rows_at(values, torch.arange(values.shape[0], device=values.device)[:, None], places)


class _ExportedSums(torch.autograd.Function):
    """The exporter's own `index_add` would take repeated groups only once."""

    @staticmethod
    def forward(_: Any, sums: Tensor, groups: Tensor, values: Tensor) -> Tensor:
        return sums.index_add(0, groups[:, 0], values)

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        summed = graph.op("ScatterND", *inputs, reduction_s="add")
        return summed.setType(inputs[0].type())


def sums_by_group(values: Tensor, groups: Tensor, count: int) -> Tensor:
    sums = values.new_zeros(count, *values.shape[1:])
    if torch.onnx.is_in_onnx_export():
        return _ExportedSums.apply(sums, groups[:, None], values)
    return sums.index_add(0, groups, values)


def log_softmax_by_group(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    highest = scores.new_full([count], -torch.inf).scatter_reduce(
        0, groups, scores.detach(), "amax"
    )
    scores = scores - highest[groups]
    return scores - sums_by_group(scores.exp(), groups, count)[groups].log()


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


class _ExportedLstm(torch.autograd.Function):
    """ONNX's own leaves out padding in both directions. Tracing needs only its output's shape."""

    @staticmethod
    def forward(_: Any, size: int, values: Tensor, *__: Tensor) -> Tensor:
        return values.new_zeros(len(values), 2, values.shape[1], size)

    @staticmethod
    def symbolic(graph: Any, size: int, *inputs: Any) -> Any:
        outputs = graph.op("LSTM", *inputs, direction_s="bidirectional", hidden_size_i=size)
        return outputs.setType(inputs[0].type().with_sizes([None, 2, None, size]))


class BothWays(nn.Module):
    """A bidirectional LSTM that no padding reaches. A CPU has no fast kernel for packed input."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, size, batch_first=True)
        self.backwards = nn.LSTM(inputs, size, batch_first=True)

    def forward(self, values: Tensor, mask: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            return self._exported(values, mask)
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)
        backwards = gather_rows(self.backwards(gather_rows(values, mirror))[0], mirror)
        return torch.cat([self.forwards(values)[0], backwards], -1)

    def _exported(self, values: Tensor, mask: Tensor) -> Tensor:
        size = self.forwards.hidden_size
        gates = torch.arange(4 * size).view(4, size)[[0, 3, 1, 2]].flatten()  # In ONNX's order.
        pairs = zip(self.forwards.parameters(), self.backwards.parameters(), strict=True)
        *weights, bias, other_bias = (torch.stack([one[gates] for one in pair]) for pair in pairs)
        rest = *weights, torch.cat([bias, other_bias], 1), mask.sum(1).int()
        outputs: Tensor = _ExportedLstm.apply(size, values.transpose(0, 1), *rest)
        return outputs.permute(2, 0, 1, 3).reshape(mask.shape[0], -1, 2 * size)
