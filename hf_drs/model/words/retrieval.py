"""The states of a multilingual encoder, by which a word finds English concepts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoTokenizer

from hf_drs._util.batches import batches_by_length
from hf_drs.lexicon.usages import ENCODER, LAYERS, usages
from hf_drs.model.precision import search_precision
from hf_drs.model.words.pretrained import PretrainedSource, shared_from_hub
from hf_drs.runtime.translation import Retrieved
from hf_drs.text import Language

_PIECES_IN_A_BATCH, _MOST_PIECES = 800, 512
_WORDS_IN_A_BATCH, _NEAREST = 128, 32
Spans = Sequence[tuple[int, int]]
_prepared: dict[str, dict[str, Retrieved]] = {}


@cache
def _source() -> PretrainedSource:
    size = shared_from_hub(AutoConfig, ENCODER).hidden_size
    return PretrainedSource(ENCODER, size, LAYERS, 0, 0).eval()


def span_states(texts: Sequence[tuple[str, Spans]]) -> Iterator[tuple[int, np.ndarray]]:
    """Each text's index, in any order, with the mean state of the pieces in each of its spans."""
    tokenizer = shared_from_hub(AutoTokenizer, ENCODER).backend_tokenizer
    encodings = [tokenizer.encode(text) for text, _ in texts]
    for encoding in encodings:
        encoding.truncate(_MOST_PIECES)
    for batch in batches_by_length(list(map(len, encodings)), _PIECES_IN_A_BATCH):
        ids = pad_sequence([torch.tensor(encodings[index].ids) for index in batch], True, -1)
        with search_precision(ids.device):
            states = _source().piece_states(ids).float().numpy()
        for index, own in zip(batch, states, strict=True):
            pieces, spans = np.array(encodings[index].offsets), np.array(texts[index][1])
            inside = (pieces[:, 0] < spans[:, 1:]) & (pieces[:, 1] > spans[:, :1])
            shares = inside / inside.sum(1, keepdims=True).clip(1)
            yield index, shares.astype(np.float32) @ own[: len(pieces)]


def prepare(texts: Iterable[str], language: Language) -> None:
    """Retrieve for many sentences at once, in the place of the language's last ones."""
    _prepared[language.code] = _retrieve(texts, language)


def retrieved(text: str, language: Language) -> Retrieved:
    return _prepared.get(language.code, {}).get(text) or _retrieve([text], language)[text]


def _retrieve(texts: Iterable[str], language: Language) -> dict[str, Retrieved]:
    split = ((text, language.split_words(text)) for text in dict.fromkeys(texts))
    spans = [(text, [word[1:] for word in words]) for text, words in split if words]
    table = usages()
    vectors = {spans[at][0]: table.project(own, language.code) for at, own in span_states(spans)}
    if not vectors:
        return {}
    # One pass over the table serves many words. Unlike NumPy, PyTorch keeps to a worker's thread.
    priors, rows = torch.from_numpy(table.priors), torch.from_numpy(table.vectors).T
    words = torch.from_numpy(np.concatenate(list(vectors.values())))
    parts = words.split(_WORDS_IN_A_BATCH)
    nearest = torch.cat([priors.addmm(part, rows).topk(_NEAREST).indices for part in parts])
    each = nearest.split([len(own) for own in vectors.values()])
    return {
        text: Retrieved(own, found.numpy())
        for (text, own), found in zip(vectors.items(), each, strict=True)
    }
