"""One step's gradient: computed on each process, replayed as a CUDA graph where possible."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from torch import Tensor

from hf_drs.model.base import DrsModel
from hf_drs.model.precision import mixed_precision
from hf_drs.model.processing import DrsProcessor
from hf_drs.runtime.codec import Example

# Recording costs two eager steps, so it waits until a shape has come back.
_RECORD_AFTER = 1


class _Recording(NamedTuple):
    graph: "torch.cuda.CUDAGraph"
    inputs: Mapping[str, Tensor]


class Gradients:
    """Keeps all gradients, and the loss, in one buffer, which one all-reduce sums over processes.

    DistributedDataParallel is not used: its hooks cannot be replayed in graphs of many shapes,
    and it needs every process to have a share of every batch.
    """

    def __init__(
        self, model: DrsModel, processor: DrsProcessor, accelerator: Accelerator, bfloat16: bool
    ) -> None:
        self.model, self.processor, self.accelerator = model, processor, accelerator
        self.bfloat16 = bfloat16
        self.parameters = list(model.parameters())
        # Fused optimisers are fastest on aligned memory.
        sizes = [-(-parameter.numel() // 16) * 16 for parameter in self.parameters]
        self.buffer = torch.zeros(sum(sizes) + 1, device=accelerator.device)
        *parts, self.loss = self.buffer.split([*sizes, 1])
        for parameter, part in zip(self.parameters, parts, strict=True):
            parameter.grad = part[: parameter.numel()].view_as(parameter)
        self.sightings: dict[object, int] = {}
        self.recordings: dict[object, _Recording] = {}
        self.replays = self.buffer.is_cuda and model.has_fixed_shapes
        self.pool = torch.cuda.graph_pool_handle() if self.replays else None

    def compute(self, batch: list[Example], clip_norm: float) -> Tensor:
        """Set the gradients of the batch's mean loss, clipped, and return that loss."""
        accelerator = self.accelerator
        self.buffer.zero_()
        if share := batch[accelerator.process_index :: accelerator.num_processes]:
            inputs = self.processor.pad(share, few_shapes=self.replays)
            inputs.update(self.model.derived_inputs(inputs))
            (self._replay if self.replays else self._backward)(inputs.to(self.buffer.device))
        if accelerator.num_processes > 1:
            self.buffer.copy_(accelerator.reduce(self.buffer * (len(share) / len(batch)), "sum"))
        gradient = self.buffer[:-1]
        gradient *= (clip_norm / gradient.dot(gradient).sqrt()).clamp(max=1)
        return self.loss[0]

    def _backward(self, inputs: Mapping[str, Any]) -> None:
        with mixed_precision(self.buffer.device, self.bfloat16):
            loss = self.model(**inputs).loss
        loss.backward()
        self.loss += loss.detach()

    def _replay(self, inputs: Mapping[str, Tensor]) -> None:
        shape = tuple((name, tensor.shape) for name, tensor in inputs.items())
        self.sightings[shape] = self.sightings.get(shape, 0) + 1
        if self.sightings[shape] <= _RECORD_AFTER:
            self._backward(inputs)
            return
        if shape not in self.recordings:
            self.recordings[shape] = _Recording(torch.cuda.CUDAGraph(), inputs)
            with torch.cuda.graph(self.recordings[shape].graph, pool=self.pool):
                self._backward(inputs)
        graph, recorded = self.recordings[shape]
        for name, tensor in inputs.items():
            recorded[name].copy_(tensor)
        graph.replay()
