"""A pretrained BERT-style encoder as one more source, tuned through low-rank adapters.

The encoder's own weights stay outside the module tree: they load from the Hub by name, on first
use, and only the adapters are trained and saved.
"""

from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, initialization
from transformers.utils import SAFE_WEIGHTS_NAME, logging

from hf_drs.errors import HfDrsError
from hf_drs.model.fused import normalise
from hf_drs.model.integers import checksum
from hf_drs.model.precision import multiplies_integers, product_dtype, search_precision
from hf_drs.model.sharing import without_progress_bars
from hf_drs.model.words.rounding import SAMPLE_TEXTS, replace_linears

_CPU = torch.device("cpu")
_LINEARS_IN_A_LAYER = 6
_REMEMBERED_SENTENCES = 100_000
# So many pieces go through the layers together on a CPU, and then stay in its cache.
_CACHED_PIECES = 400
_WORDS_IN_A_BATCH = 128
_MOST_COPIED = 10**8


def _from_hub(auto_class: Any, name: str, **options: Any) -> Any:
    try:
        # Only a download takes long enough to need a bar.
        is_here = Path(name).exists() or try_to_load_from_cache(name, SAFE_WEIGHTS_NAME)
        with without_progress_bars() if is_here else nullcontext():
            return auto_class.from_pretrained(name, **options)
    except (OSError, HFValidationError) as error:
        raise HfDrsError(f"Cannot load the pretrained encoder {name}: {error}") from error


shared_from_hub = cache(_from_hub)
"""For an encoder's config and tokenizer, which nothing changes."""


@torch.no_grad()
def word_vectors(name: str, words: Sequence[str], size: int) -> Tensor:
    """What a sentence encoder makes of each word alone, in `size` components of variance 1."""
    tokenizer, encoder = shared_from_hub(AutoTokenizer, name), _from_hub(AutoModel, name)
    means = []
    for start in range(0, len(words), _WORDS_IN_A_BATCH):
        batch = tokenizer(
            words[start : start + _WORDS_IN_A_BATCH], padding=True, return_tensors="pt"
        )
        states, mask = encoder(**batch).last_hidden_state, batch["attention_mask"][..., None]
        means.append(functional.normalize((states * mask).sum(1)))
    centred = (vectors := torch.cat(means)) - vectors.mean(0)
    components = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -size:]
    return functional.pad(components / components.std(), (0, size - components.shape[1]))


class Adapter(nn.Module):
    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.empty(inputs, rank))
        self.up = nn.Parameter(torch.empty(rank, outputs))

    def initialise(self) -> None:
        initialization.normal_(self.down, std=0.5 * len(self.down) ** -0.5)
        initialization.zeros_(self.up)


def _add_adapter(adapter: Adapter, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
    narrow = inputs[0].flatten(0, 1) @ adapter.down
    return torch.addmm(output.flatten(0, 1), narrow, adapter.up).view_as(output)


class PretrainedSource(nn.Module):
    """The first `layers` layers of the encoder `name`, of which the top `adapted` are tuned."""

    def __init__(self, name: str, size: int, layers: int, adapted: int, rank: int) -> None:
        super().__init__()
        self.name, self.layers, self.frozen = name, layers, layers - adapted
        # Query, key, value, attention output, and the two feed-forward products.
        shapes = [(size, size)] * 4 + [(size, 4 * size), (4 * size, size)]
        self.adapters: Any = nn.ModuleList(Adapter(*shape, rank) for shape in shapes * adapted)
        self._loaded: dict[tuple[torch.device, torch.dtype], Any] = {}
        self._remembered: dict[tuple[int, ...], Tensor] = {}
        self._rounded: dict[tuple[int, ...], Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy, as for a worker that was not forked, loads the encoder for itself."""
        return super().__getstate__() | {"_loaded": {}, "_remembered": {}, "_rounded": {}}

    def _encoder(self, device: torch.device, dtype: torch.dtype) -> Any:
        if (device, dtype) not in self._loaded:
            # Weights made in inference mode could not be used in training later.
            with torch.inference_mode(False), torch.random.fork_rng([]):
                encoder = self._load(dtype).to(device)
            tuned = encoder.encoder.layer[self.frozen :].modules()
            linears = [module for module in tuned if isinstance(module, nn.Linear)]
            for linear, adapter in zip(linears, self.adapters, strict=True):
                linear.register_forward_hook(partial(_add_adapter, adapter))
            # CUDA graphs go on reading the training's copy after a search in another type.
            kept = {key: one for key, one in self._loaded.items() if key[0] == device != _CPU}
            self._loaded, self._remembered = kept | {(device, dtype): encoder}, {}
        return self._loaded[device, dtype]

    def _rounded_encoder(self) -> Any:
        """With 8-bit products, and with the adapters, as they now are, added to the weights."""
        key = tuple(map(checksum, self.adapters.parameters()))
        if key not in self._rounded:
            with torch.random.fork_rng([]):
                encoder = self._load(torch.float32)
            untuned = [None] * (_LINEARS_IN_A_LAYER * self.frozen)
            replace_linears(encoder.encoder.layer, [*untuned, *self.adapters])
            tokenizer = shared_from_hub(AutoTokenizer, self.name).backend_tokenizer
            samples = [tokenizer.encode(text).ids for text in SAMPLE_TEXTS]
            length = min(map(len, samples))
            encoder(torch.tensor([[*ids[: length - 2], *ids[-2:]] for ids in samples]))
            # Copies let go of the mapped file. Of a huge vocabulary, few rows are ever read.
            for parameter in encoder.parameters():
                if parameter.numel() < _MOST_COPIED:
                    parameter.data = parameter.clone()
            self._rounded = {key: encoder}
        return self._rounded[key]

    def _load(self, dtype: torch.dtype) -> Any:
        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()  # It would list the layers that we leave out.
        try:
            return _from_hub(
                AutoModel,
                self.name,
                dtype=dtype,
                num_hidden_layers=self.layers,
                add_pooling_layer=False,
                attn_implementation="eager",  # On short sentences, fused attention is slower.
            ).requires_grad_(False)
        finally:
            logging.set_verbosity(verbosity)

    def _frozen_states(self, encoder: Any, ids: Tensor, padding: Tensor) -> Tensor:
        states: Tensor = encoder.embeddings(input_ids=ids)
        for layer in encoder.encoder.layer[: self.frozen]:
            states = layer(states, padding)
        return states

    def _remembered_states(self, encoder: Any, ids: Tensor, padding: Tensor) -> Tensor:
        """Frozen states never change, and a CPU is better off keeping them than redoing them."""
        lengths = (padding == 0).flatten(1).sum(1).tolist()
        keys = [tuple(row[:length]) for row, length in zip(ids.tolist(), lengths, strict=True)]
        found = {key: self._remembered[key] for key in keys if key in self._remembered}
        if new := [row for row, key in enumerate(keys) if key not in found]:
            computed = self._frozen_states(encoder, ids[new], padding[new])
            for row, states in zip(new, computed, strict=True):
                found[keys[row]] = states[: lengths[row]].clone()
            if len(self._remembered) < _REMEMBERED_SENTENCES:
                self._remembered.update(found)
        padded = pad_sequence([found[key] for key in keys], batch_first=True)
        return functional.pad(padded, (0, 0, 0, ids.shape[1] - padded.shape[1]))

    def _states(self, encoder: Any, ids: Tensor) -> Tensor:
        padding = torch.where(ids < 0, -torch.inf, 0.0)[:, None, None].to(encoder.dtype)
        lower = self._remembered_states if self.training and ids.is_cpu else self._frozen_states
        states = lower(encoder, ids.masked_fill(ids < 0, encoder.config.pad_token_id), padding)
        for layer in encoder.encoder.layer[self.frozen :]:
            states = layer(states, padding)
        return states

    def _current_encoder(self, device: torch.device) -> Any:
        if multiplies_integers(self):
            return self._rounded_encoder()
        return self._encoder(device, product_dtype(torch.empty(0, device=device)))

    def attention(self, ids: Tensor) -> np.ndarray:
        """[heads of all layers, pieces, pieces], for one row of ids."""
        weights: list[Tensor] = []
        with search_precision(ids.device), ExitStack() as hooks:
            encoder = self._current_encoder(ids.device)
            for layer in encoder.encoder.layer:
                hook = layer.attention.self.register_forward_hook(
                    lambda _, __, output: weights.append(output[1][0])
                )
                hooks.callback(hook.remove)
            self._states(encoder, ids)
        return torch.cat(weights).float().numpy(force=True)

    def piece_states(self, ids: Tensor) -> Tensor:
        """Padding has the id -1."""
        encoder = self._current_encoder(ids.device)
        if not multiplies_integers(self):
            return self._states(encoder, ids)
        states = torch.zeros(*ids.shape, encoder.config.hidden_size)
        size = max(1, _CACHED_PIECES // ids.shape[1])
        for part, out in zip(ids.split(size), states.split(size), strict=True):
            length = int((part >= 0).sum(1).max())
            out[:, :length] = self._states(encoder, part[:, :length])
        return states

    def forward(self, pieces: Tensor, words: int) -> Tensor:
        """The mean of each word's pieces: [sentences, words, size].

        pieces: [sentences, pieces, 2], each an id and its word's index. The index is -2 for
        special tokens, and both are -1 for padding.
        """
        ids, owners = pieces.unbind(-1)
        states = self.piece_states(ids)
        members = (owners[:, None] == torch.arange(words, device=ids.device)[:, None]).float()
        with torch.autocast(ids.device.type, enabled=False):
            return (members / members.sum(-1, keepdim=True).clamp(min=1)) @ normalise(states)
