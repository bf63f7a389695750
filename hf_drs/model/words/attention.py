"""Where a pretrained encoder's heads look from a pronoun, when it reads several sentences."""

from bisect import bisect_right
from typing import TYPE_CHECKING

import numpy as np
import torch
from transformers import AutoTokenizer

from hf_drs.model.words.pretrained import PretrainedSource, shared_from_hub

if TYPE_CHECKING:
    from hf_drs.notation.reference.entities import Question

# In pieces. A window serves the pronouns of its last `_STEP`, and reads a little further.
_BEHIND, _STEP, _AHEAD = 128, 128, 24
_RECENT = 8
_LEAST = 1e-3


class TextAttention:
    """An `Attention` for one text. The encoder reads only windows that are asked about."""

    def __init__(self, source: PretrainedSource, text: str, device: torch.device) -> None:
        self.source, self.device = source, device
        encoding = shared_from_hub(AutoTokenizer, source.name).backend_tokenizer.encode(text)
        self.first, *self.ids, self.last = encoding.ids
        self.ends = [end for _, end in encoding.offsets[1:-1]]
        self.window = range(0)

    def __call__(self, question: "Question") -> np.ndarray:
        pronoun = bisect_right(self.ends, question.anaphor.start)
        block = max(pronoun - _BEHIND, 0) // _STEP * _STEP
        window = range(block, min(block + _BEHIND + _STEP + _AHEAD, len(self.ids)))
        if window != self.window:
            ids = [self.first, *self.ids[window.start : window.stop], self.last]
            self.window, self.weights = (
                window,
                self.source.attention(torch.tensor([ids], device=self.device))[:, 1:-1, 1:-1],
            )
        members = np.zeros(
            (len(question.candidates), len(self.ids[block : window.stop])), np.float32
        )
        for row, entity in zip(members, question.candidates, strict=True):
            for mention in entity.mentions[-_RECENT:]:
                first, last = (
                    bisect_right(self.ends, at) for at in (mention.start, mention.end - 1)
                )
                row[max(first - block, 0) : max(last + 1 - block, 0)] = 1
        both_ways = [self.weights[:, pronoun - block], self.weights[:, :, pronoun - block]]
        return np.log1p(members @ np.concatenate(both_ways).T / _LEAST)
