"""SPAR and SIM-SPAR: what a parser must beat."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_drs.data import Document
from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.scoring.fixed_answers import spar_clauses

DEFAULT_VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
# What BERT-like models, GPT-2, T5, Llama and static embeddings call their table of word vectors.
_TABLES = (
    "word_embeddings.weight",
    "tok_embeddings.weight",
    "wte.weight",
    "shared.weight",
    "embed_tokens.weight",
    "embedding.weight",
    "embeddings",
)
_SIMILARITIES_AT_ONCE = 1 << 24


def spar(texts: Sequence[str], release: str = "2.2.0") -> list[DRS]:
    """The release's one DRS for every text. In 2.2.0 it is that of "Tom voted for himself"."""
    clauses = spar_clauses(release)
    return [DRS(clauses, sentence=text) for text in texts]


def sim_spar(
    texts: Sequence[str], train: Sequence[Document], vectors: str = DEFAULT_VECTORS
) -> list[DRS]:
    """For each text, the DRS of the training text whose mean word vector is nearest by cosine.

    `vectors` is a Hub repository or a folder, with tokenizer.json and model.safetensors.
    """
    drss = [DRS(one.drs.clauses) for one in train if one.drs is not None]
    if not drss:
        raise HfDrsError("SIM-SPAR needs training texts with DRSs.")
    means = _mean_vectors([*(one.text for one in train if one.drs is not None), *texts], vectors)
    known, new = means[: len(drss)], means[len(drss) :]
    blocks = np.array_split(new, 1 + len(new) * len(known) // _SIMILARITIES_AT_ONCE)
    nearest = np.concatenate([(block @ known.T).argmax(1) for block in blocks])
    return [replace(drss[index], sentence=text) for index, text in zip(nearest, texts, strict=True)]


def _mean_vectors(texts: list[str], name: str) -> np.ndarray:
    """A row of length 1 for each text, or of zeros for one with no words."""
    from scipy.sparse import csr_array
    from tokenizers import Tokenizer

    path = _file(name, "tokenizer.json")
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # noqa: BLE001 (tokenizers raises nothing narrower)
        raise HfDrsError(f"Cannot read the tokenizer of {name}: {error}") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    table = _table(name)
    if len(table) < tokenizer.get_vocab_size():
        raise HfDrsError(f"{name} has fewer word vectors than its tokenizer has tokens.")
    ids = [one.ids for one in tokenizer.encode_batch_fast(texts, add_special_tokens=False)]
    flat = np.array([index for row in ids for index in row], np.int64)
    ends = np.cumsum([0, *map(len, ids)])
    sums = csr_array((np.ones(len(flat), np.float32), flat, ends), (len(ids), len(table))) @ table
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-12)


def _table(name: str) -> np.ndarray:
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(_file(name, "model.safetensors"), "np") as file:
            keys = file.keys()
            for table in _TABLES:
                for key in keys:
                    if f".{key}".endswith(f".{table}"):
                        return file.get_tensor(key).astype(np.float32, copy=False)
    except (SafetensorError, TypeError) as error:
        raise HfDrsError(f"Cannot read the weights of {name}: {error}") from None
    raise HfDrsError(f"{name} has no table of word vectors, such as {_TABLES[0]}.")


def _file(name: str, file: str) -> Path:
    if Path(name).exists():
        if not Path(name, file).is_file():
            raise HfDrsError(f"The folder of word vectors, {name}, has no {file}.")
        return Path(name, file)
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except (OSError, ValueError) as error:
        raise HfDrsError(
            f"{name} is no folder, and the Hub gave no {file} for it: {error}"
        ) from None
