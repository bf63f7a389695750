"""One bi-LSTM that gives each word a semantic tag and a CCG supertag."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from hf_drs._util.files import StrPath, atomic_write
from hf_drs.errors import FileError
from hf_drs.features.clues import PROFILE_SIZE, Clues, read_clues
from hf_drs.text import Word

FORMAT_VERSION = 1
_BATCH_WORDS = 2000


@dataclass(frozen=True)
class TaggerConfig:
    clues: list[str]
    tags: dict[str, list[str]]
    embedding_size: int
    hidden_size: int


def sentence_key(words: Sequence[Word]) -> int:
    """Stands for a sentence in the tagger's file, which holds no text of the corpus."""
    spelled = " ".join(word.text for word in words).encode()
    return int.from_bytes(hashlib.sha256(spelled).digest()[:7])


def same_length_batches(lengths: Iterable[tuple[int, int]], words: int) -> Iterator[list[int]]:
    """Batches of about so many words, from (index, length) pairs. They need no padding."""
    groups = defaultdict(list)
    for index, length in lengths:
        groups[length].append(index)
    for length, group in groups.items():
        count = min(len(group), -(-len(group) * length // words))
        yield from (group[first::count] for first in range(count))


class Tagger(nn.Module):
    """`cross_validated` has, by `sentence_key`, tags for the sentences that it was trained on."""

    def __init__(self, config: TaggerConfig, dropout: float = 0.0) -> None:
        super().__init__()
        self.config = config
        self.cross_validated: dict[int, np.ndarray] = {}
        self._rows = {name: row for row, name in enumerate(config.clues, 1)}
        size, hidden = config.embedding_size, config.hidden_size
        self.embedding = nn.Embedding(len(config.clues) + 1, size, padding_idx=0)
        self.embedding.weight.data *= 0.1
        self.profile = nn.Linear(PROFILE_SIZE, size)
        self.norm = nn.LayerNorm(2 * size)
        self.lower = nn.LSTM(2 * size, hidden, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.outputs = nn.ModuleList(
            nn.Linear(2 * hidden + 2 * size, len(tags)) for tags in config.tags.values()
        )
        self.dropout = nn.Dropout(dropout)

    def rows(self, clues: Clues) -> np.ndarray:
        """The embedding's rows for each word, [words, most clues], padded with 0."""
        rows = np.zeros((len(clues.names), max(map(len, clues.names))), np.int64)
        for row, names in zip(rows, clues.names, strict=True):
            row[: len(names)] = [self._rows.get(name, 0) for name in names]
        return rows

    def forward(self, rows: Tensor, profiles: Tensor) -> list[Tensor]:
        """Each layer's logits, [sentences, words, tags], for sentences of one length."""
        bags = nn.functional.embedding_bag(
            rows.flatten(0, 1), self.embedding.weight, mode="sum", padding_idx=0
        )
        words = torch.cat([bags.unflatten(0, rows.shape[:2]), self.profile(profiles)], -1)
        words = self.dropout(self.norm(words))
        lower = self.dropout(self.lower(words)[0])
        upper = self.dropout(self.upper(lower)[0])
        states = torch.cat([lower + upper, 0.25 * words], -1)
        return [output(states) for output in self.outputs]

    @torch.inference_mode()
    def predict(self, sentences: Sequence[Sequence[Word]]) -> list[np.ndarray]:
        """The numbers of each sentence's tags, [words, layers]."""
        found: dict[int, np.ndarray] = {}
        for batch in same_length_batches(enumerate(map(len, sentences)), _BATCH_WORDS):
            clues = [read_clues(sentences[index]) for index in batch]
            with torch.autocast("cpu", enabled=False):
                logits = self(*stack([self.rows(one) for one in clues], clues))
            tags = torch.stack([one.argmax(-1) for one in logits], -1).numpy()
            found.update(zip(batch, tags, strict=True))
        return [found[index] for index in range(len(sentences))]

    def tag(self, sentences: Sequence[Sequence[Word]]) -> list[dict[str, list[str]]]:
        """Each sentence's tags by layer. One that the tagger has learnt gets those of a fold."""
        known = [self.cross_validated.get(sentence_key(words)) for words in sentences]
        new = [words for words, tags in zip(sentences, known, strict=True) if tags is None]
        predicted = iter(self.predict(new))
        return [
            {
                layer: [names[number] for number in column]
                for (layer, names), column in zip(
                    self.config.tags.items(), numbers.T.tolist(), strict=True
                )
            }
            for numbers in (next(predicted) if tags is None else tags for tags in known)
        ]

    def save(self, path: StrPath) -> None:
        tensors = {name: weight.half() for name, weight in self.state_dict().items()}
        tags = list(self.cross_validated.values())
        tensors["folds.keys"] = torch.tensor(list(self.cross_validated))
        tensors["folds.lengths"] = torch.tensor(list(map(len, tags)), dtype=torch.int16)
        tensors["folds.tags"] = torch.tensor(np.concatenate(tags), dtype=torch.int16)
        description = {"format_version": FORMAT_VERSION, **asdict(self.config)}
        with atomic_write(path, binary=True) as file:
            file.write(safetensors.torch.save(tensors, {"tagger": json.dumps(description)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "pt") as file:
                description = json.loads((file.metadata() or {}).get("tagger", "{}"))
            tensors = safetensors.torch.load_file(path)
        except (OSError, SafetensorError) as error:
            raise FileError(path, f"cannot read a tagger from it ({error}).") from None
        if description.pop("format_version", None) != FORMAT_VERSION:
            raise FileError(path, f"it is not a tagger of format {FORMAT_VERSION}.")
        # Making the layers draws random numbers, which must not change a seeded training run.
        with torch.random.fork_rng([]):
            tagger = cls(TaggerConfig(**description))
        keys, lengths, tags = (tensors.pop(f"folds.{one}") for one in ("keys", "lengths", "tags"))
        parts = np.split(tags.numpy(), lengths.cumsum(0)[:-1].tolist())
        tagger.cross_validated = dict(zip(keys.tolist(), parts, strict=True))
        tagger.load_state_dict(tensors)
        return tagger.eval()


def stack(rows: Sequence[np.ndarray], clues: Sequence[Clues]) -> tuple[Tensor, Tensor]:
    """The tagger's inputs for sentences of one length."""
    padded = np.zeros((len(rows), len(rows[0]), max(one.shape[1] for one in rows)), np.int64)
    for target, one in zip(padded, rows, strict=True):
        target[:, : one.shape[1]] = one
    return torch.from_numpy(padded), torch.from_numpy(np.stack([one.profiles for one in clues]))
