"""Tables of vectors: those that are learnt, and that of WordNet's glosses."""

import functools

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import initialization

from hf_drs.runtime.sentence import gloss_rows


@functools.cache
def gloss_table(device: torch.device) -> Tensor:
    with torch.inference_mode(False):
        return torch.from_numpy(gloss_rows()).to(device)


class Rows(nn.Module):
    """An embedding whose rows start at a chosen scale."""

    def __init__(self, rows: int, size: int, scale: float) -> None:
        super().__init__()
        self.scale = scale
        self.weight = nn.Parameter(torch.empty(rows, size))

    def initialise(self) -> None:
        initialization.normal_(self.weight, std=self.scale)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.weight)


def take_rows(table: Tensor, places: Tensor) -> Tensor:
    """`table[places]`, in one traced step, or else with the fastest gradient."""
    if torch.onnx.is_in_onnx_export():
        return functional.embedding(places, table)
    return table.index_select(0, places.flatten()).view(*places.shape, table.shape[1])


def sum_of_rows(table: Tensor, bags: Tensor) -> Tensor:
    """bags: [..., n] indices. Returns [..., size]."""
    # The gradient of embedding_bag cannot be captured in a CUDA graph, and ONNX makes a loop of it.
    if table.is_cuda or torch.onnx.is_in_onnx_export():
        return take_rows(table, bags).sum(-2)
    summed = functional.embedding_bag(bags.flatten(0, -2), table, mode="sum")
    return summed.view(*bags.shape[:-1], -1)
