"""Any model's search in PyTorch."""

import math

import torch

from hf_drs.model.base import DrsModel
from hf_drs.model.processing import DrsProcessor
from hf_drs.model.words.attention import TextAttention
from hf_drs.runtime.codec import Codec, Example
from hf_drs.runtime.hypotheses import Hypothesis, Steering
from hf_drs.runtime.resolver import Attention


class TorchEngine:
    def __init__(self, model: DrsModel, processor: DrsProcessor) -> None:
        self.model, self.place = model.eval(), str(model.name_or_path)
        self.codec: Codec = processor
        self.hardware = model.device.type if model.device.type == "cuda" else "cpu"
        self.batch_overhead = 100.0 if self.hardware == "cpu" else math.inf
        self.prunes = model.config.beam_margin is not None

    def workers(self) -> int:
        return torch.get_num_threads() if self.model.device.type == "cpu" else 1

    def attention(self, text: str, encoder: str) -> Attention | None:
        source = getattr(getattr(self.model, "reader", None), "pretrained", None)
        is_same = source is not None and f"{source.name}:{source.layers}" == encoder
        return TextAttention(source, text, self.model.device) if source and is_same else None

    def search(
        self, inputs: Example, beams: int | None, prune: bool, steering: Steering | None
    ) -> list[list[Hypothesis]]:
        tensors = {
            name: torch.from_numpy(one).to(self.model.device) for name, one in inputs.items()
        }
        return self.model.search(beams, None, None, prune, steering, **tensors)
