"""What the processors share: text and DRSs to padded tensors, and token ids back to DRSs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

import torch
from transformers import BatchFeature, ProcessorMixin

from hf_drs.drs import DRS, check
from hf_drs.errors import HfDrsError, NotATextError
from hf_drs.formats.clause_file import loads
from hf_drs.hub import PrivateByDefault
from hf_drs.runtime.codec import Codec, Example
from hf_drs.runtime.hypotheses import END

Survey = Counter[tuple[str, str]]
"""How often training data holds each (vocabulary, entry)."""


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
    than the model's, and only its senses and its verbs' roles carry over. A `projected` DRS is
    that of the text in another language, and has its order. The senses of a document count once,
    so not where it `is_translation` of one that came before.
    """

    text: str
    drs: DRS | None = None
    labels: tuple[SpanLabel, ...] = ()
    gold: bool = False
    dictionary: bool = False
    weak_labels: bool = False
    weak_senses: bool = False
    other_drs: DRS | None = None
    language: str | None = None
    """By default, the processor's."""
    projected: bool = False
    is_translation: bool = False


def by_frequency(survey: Survey, vocabulary: str, at_least: int = 1) -> list[str]:
    counted = [(-count, entry) for (name, entry), count in survey.items() if name == vocabulary]
    return [entry for count, entry in sorted(counted) if -count >= at_least]


class DrsProcessor(Codec, PrivateByDefault, ProcessorMixin):
    """Its vocabularies are constructor arguments, and so are saved in processor_config.json."""

    tokenizer: Any = SimpleNamespace(bos_token_id=None, eos_token_id=END, pad_token_id=END)
    """`Trainer` asks every processor for these ids, also one that needs no tokenizer."""

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Registered classes get their source copied on saving; the config's shim replaces that."""

    def survey(self, item: TrainingText) -> Survey:
        """Count what `item` would add to the vocabularies."""
        raise NotImplementedError

    def fitted(self, survey: Survey, **limits: Any) -> Self:
        """A processor with these settings and with vocabularies for the surveyed data."""
        raise NotImplementedError

    def config_sizes(self) -> dict[str, Any]:
        """The entries of the model's config that follow from the vocabularies."""
        raise NotImplementedError

    def example(self, item: TrainingText) -> Example:
        """Inputs and labels. Raises `HfDrsError` where the notation cannot hold the DRS."""
        raise NotImplementedError

    def pad(self, examples: Sequence[Example], few_shapes: bool = False) -> BatchFeature:
        """`padded`, as tensors."""
        arrays = self.padded(examples, few_shapes)
        return BatchFeature({name: torch.from_numpy(array) for name, array in arrays.items()})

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
