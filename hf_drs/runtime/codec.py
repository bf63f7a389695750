"""The part of a processor that parsing needs: text to arrays, and token ids to DRSs."""

import copy
import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.notation.omissions import Omission
from hf_drs.notation.repair import Decoded
from hf_drs.text import Language, get_language

FORMAT_VERSION = 1
"""Of model folders."""
IGNORED = -100
"""The label that gives no loss."""
Example = dict[str, np.ndarray]
"""One text's inputs, unpadded. The first axis of each array is a length."""

# Padding costs a loop step in the labels, and next to nothing among candidates.
_SIZES_PER_DOUBLING = {"labels": 3, "constants": 0.25, "concepts": 0.5}


def _round_up(length: int, sizes_per_doubling: float) -> int:
    exponent = math.ceil(math.log2(length) * sizes_per_doubling) / sizes_per_doubling
    return max(length, 8 * math.ceil(2**exponent / 8))


class Codec:
    splits_sentences: ClassVar[bool]
    """Whether a text of several sentences is parsed one sentence at a time."""
    resolves: ClassVar[bool] = False
    """Whether its DRSs are aligned well enough to resolve pronouns by their words."""
    paddings: ClassVar[dict[str, int]]
    """The value that pads each input, where it is not 0."""

    def __init__(self, release: str, language: str = "en") -> None:
        self.release, self.language = release, language
        super().__init__()

    @property
    def text_rules(self) -> Language:
        return get_language(self.language)

    def languages_read(self) -> Sequence[str]:
        return [self.language]

    def in_language(self, code: str | None) -> Self:
        """A codec for that language, which shares this one's vocabularies."""
        if code is None or code == self.language:
            return self
        if code not in (read := self.languages_read()):
            get_language(code)
            raise HfDrsError(f"This model reads the language {' or '.join(read)}, not {code}.")
        other = copy.copy(self)
        other.language = code
        return other

    def prepare(self, texts: Iterable[str], corpus: bool = False) -> None:
        """Do for many texts at once what `read` would do slowly for each.

        The work on a `corpus` is kept, and any other only until the next call.
        """

    def read(self, text: str) -> Any:
        """Analyse a text, for `inputs` and `decode_hypotheses`. Refuses one that is too long."""
        raise NotImplementedError

    def inputs(self, reading: Any) -> Example:
        raise NotImplementedError

    def decode_hypotheses(self, hypotheses: Iterable[Sequence[int]], reading: Any) -> Decoded:
        """The best hypothesis that is well-formed, or else a repaired one."""
        raise NotImplementedError

    def omissions(self, drs: DRS, reading: Any) -> list[Omission]:
        """What the text plainly says and the DRS does not, if the model's alignments can tell."""
        return []

    def spell(self, token_ids: Sequence[int], reading: Any) -> list[str]:
        """A hypothesis as the model wrote it, without `</s>`."""
        raise NotImplementedError

    def padded(self, examples: Sequence[Example], few_shapes: bool = False) -> Example:
        """One batch. With `few_shapes`, lengths are rounded up, so that CUDA graphs are reused."""
        batch = {}
        for name, first in examples[0].items():
            length = max(1, *(len(example[name]) for example in examples))
            if few_shapes:
                length = _round_up(length, _SIZES_PER_DOUBLING.get(name, 1))
            padding = IGNORED if name == "labels" else self.paddings.get(name, 0)
            padded = np.full((len(examples), length, *first.shape[1:]), padding, np.int64)
            for row, example in zip(padded, examples, strict=True):
                row[: len(example[name])] = example[name]
            batch[name] = padded
        return batch
