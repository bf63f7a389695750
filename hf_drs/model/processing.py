"""What the processors share: text and DRSs to padded tensors, and token ids back to DRSs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import torch
from transformers import BatchFeature, ProcessorMixin

from hf_drs.drs import DRS, check
from hf_drs.errors import HfDrsError, NotATextError
from hf_drs.formats.clause_file import loads
from hf_drs.hub import PrivateByDefault
from hf_drs.model.base import IGNORED
from hf_drs.model.search import END
from hf_drs.notation.omissions import Omission
from hf_drs.notation.repair import Decoded
from hf_drs.text import Language, get_language
from hf_drs.text.language import LANGUAGES

Example = dict[str, np.ndarray]
"""One text's inputs, unpadded. The first axis of each array is a length."""

Survey = Counter[tuple[str, str]]
"""How often training data holds each (vocabulary, entry)."""


# Padding costs a loop step in the labels, and next to nothing among candidates.
_SIZES_PER_DOUBLING = {"labels": 3, "constants": 0.25, "concepts": 0.5}


class UnreadableError(HfDrsError):
    """A text is empty, or past one of a model's limits."""


class SpanLabel(NamedTuple):
    """What is known about the word at a character span, apart from any DRS."""

    start: int
    end: int
    concept: str | None
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class TrainingText:
    """A text with a DRS, with labels on its words, or with both.

    The senses of a `gold` text are counted, as a prior for the model. Those of a
    `dictionary` example say nothing about frequency, and are learnt without that prior.
    With `weak_labels`, the DRS's structure is right, but its senses and roles may not be.
    With `weak_senses`, only the senses are in doubt. An `other_drs` is in SBN, of another release
    than the model's, and only its senses and its verbs' roles carry over.
    """

    text: str
    drs: DRS | None = None
    labels: tuple[SpanLabel, ...] = ()
    gold: bool = False
    dictionary: bool = False
    weak_labels: bool = False
    weak_senses: bool = False
    other_drs: DRS | None = None


def by_frequency(survey: Survey, vocabulary: str, at_least: int = 1) -> list[str]:
    counted = [(-count, entry) for (name, entry), count in survey.items() if name == vocabulary]
    return [entry for count, entry in sorted(counted) if -count >= at_least]


def _round_up(length: int, sizes_per_doubling: float) -> int:
    exponent = math.ceil(math.log2(length) * sizes_per_doubling) / sizes_per_doubling
    return max(length, 8 * math.ceil(2**exponent / 8))


class DrsProcessor(PrivateByDefault, ProcessorMixin):
    """Its vocabularies are constructor arguments, and so are saved in processor_config.json."""

    splits_sentences: ClassVar[bool]
    """Whether a text of several sentences is parsed one sentence at a time."""
    paddings: ClassVar[dict[str, int]]
    """The value that pads each input, where it is not 0."""
    tokenizer: Any = SimpleNamespace(bos_token_id=None, eos_token_id=END, pad_token_id=END)
    """`Trainer` asks every processor for these ids, also one that needs no tokenizer."""

    def __init__(self, release: str, language: str = "en") -> None:
        self.release, self.language = release, language
        super().__init__()

    @property
    def text_rules(self) -> Language:
        """The PMB has languages that we have no rules for. Their text is read as English is."""
        return get_language(self.language if self.language in LANGUAGES else "en")

    def require_language(self, code: str) -> None:
        if code != self.language:
            raise HfDrsError(f"This model reads the language {self.language}, not {code}.")

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Registered classes get their source copied on saving; the config's shim replaces that."""

    def prepare(self, texts: Iterable[str], corpus: bool = False) -> None:
        """Do for many texts at once what `read` would do slowly for each.

        The work on a `corpus` is kept, and any other only until the next call.
        """

    def survey(self, item: TrainingText) -> Survey:
        """Count what `item` would add to the vocabularies."""
        raise NotImplementedError

    def fitted(self, survey: Survey, **limits: Any) -> Self:
        """A processor with these settings and with vocabularies for the surveyed data."""
        raise NotImplementedError

    def config_sizes(self) -> dict[str, Any]:
        """The entries of the model's config that follow from the vocabularies."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """Analyse a text, for `inputs` and `decode_hypotheses`. Refuses one that is too long."""
        raise NotImplementedError

    def inputs(self, reading: Any) -> Example:
        raise NotImplementedError

    def example(self, item: TrainingText) -> Example:
        """Inputs and labels. Raises `HfDrsError` where the notation cannot hold the DRS."""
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

    def pad(self, examples: Sequence[Example], few_shapes: bool = False) -> BatchFeature:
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
            batch[name] = torch.from_numpy(padded)
        return BatchFeature(batch)

    def __call__(
        self,
        text: str | Sequence[str],
        drs: DRS | str | Sequence[DRS | str] | None = None,
        return_tensors: str = "pt",
        padding: bool = True,
    ) -> BatchFeature:
        """The model's inputs for one text or several, with `labels` if their DRSs are given."""
        if return_tensors != "pt" or not padding:
            raise HfDrsError("The processor always returns padded PyTorch tensors.")
        texts = [text] if isinstance(text, str) else text
        if isinstance(texts, Mapping) or not all(isinstance(one, str) for one in texts):
            raise NotATextError(
                "The processor takes a text or a list of texts. For rows, use collate."
            )
        if not texts:
            raise HfDrsError("The processor needs at least one text.")
        self.prepare(texts)
        if drs is None:
            return self.pad([self.inputs(self.read(one)) for one in texts])
        pairs = zip(texts, self._drss(drs, len(texts)), strict=True)
        return self.pad([self.example(TrainingText(*pair)) for pair in pairs])

    def _drss(self, drs: DRS | str | Sequence[DRS | str], texts: int) -> list[DRS]:
        given = [drs] if isinstance(drs, DRS | str) else drs
        drss = [one for item in given for one in (loads(item) if isinstance(item, str) else [item])]
        if len(drss) != texts:
            raise HfDrsError(f"There are {texts} texts but {len(drss)} DRSs.")
        return drss

    def collate(self, rows: Sequence[Mapping[str, Any]]) -> BatchFeature:
        """`Trainer`'s `data_collator`, for rows with `text` and `drs`, tidied as in parsing."""
        if not all("text" in row and row.get("drs") for row in rows):
            raise HfDrsError(
                "Each row needs a text and a drs. Trainer drops those columns unless its "
                "arguments have remove_unused_columns=False."
            )
        tidied = [self.text_rules.tidy(row["text"]) for row in rows]
        drss = self._drss([row["drs"] for row in rows], len(rows))
        applied = [one.apply(drs) for one, drs in zip(tidied, drss, strict=True)]
        return self([one.text for one in tidied], applied)

    def can_learn(self, row: Mapping[str, Any]) -> bool:
        """For `Dataset.filter`: whether the row has a well-formed DRS that the model can write."""
        try:
            self.collate([row])
        except HfDrsError:
            return False
        return check(self._drss(row["drs"], 1)[0], self.release) is None

    def decode(self, token_ids: Sequence[int] | torch.Tensor, text: str) -> DRS:
        """The DRS for one row of `generate()`'s output and its text. It is always well-formed."""
        ids = [*torch.as_tensor(token_ids).tolist(), END]
        return self.decode_hypotheses([ids[: ids.index(END) + 1]], self.read(text)).drs

    def batch_decode(self, sequences: torch.Tensor, text: str | Sequence[str]) -> list[DRS]:
        """A DRS for each row of `generate()`'s output, given the texts that it was made from."""
        texts = [text] if isinstance(text, str) else text
        each, left_over = divmod(len(sequences), len(texts))
        if left_over:
            raise HfDrsError(f"There are {len(texts)} texts but {len(sequences)} sequences.")
        self.prepare(texts)
        return [self.decode(row, texts[index // each]) for index, row in enumerate(sequences)]
