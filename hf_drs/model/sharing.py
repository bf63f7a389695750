"""A model as others get it: small, with its processor and card, and without local paths."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import torch
from huggingface_hub import CommitInfo
from torch import Tensor
from transformers.utils import logging

from hf_drs.errors import HfDrsError
from hf_drs.hub import Repository, model_card
from hf_drs.hub.record import RECORD, Record, parse_record, shareable_record, shareable_settings

if TYPE_CHECKING:
    from hf_drs.model.base import DrsModel
    from hf_drs.model.processing import DrsProcessor

PROCESSOR = "processor_config.json"
# What an earlier upload may have left, and would be loaded with or in place of the new weights.
_REPLACED = re.compile(
    rf"{re.escape(RECORD)}|(reader|linker)-\d+\.onnx|model(-\d+-of-\d+)?\.safetensors(\.index\.json)?"
)


@contextmanager
def without_progress_bars() -> Iterator[None]:
    """Transformers shows one even for a local file that takes a moment."""
    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()


def narrowed(weights: dict[str, Tensor], bits: int) -> dict[str, Tensor]:
    """Smaller weights to save. They load as float32, the type that the config names."""
    dtype = {32: torch.float32, 16: torch.float16, 8: torch.float8_e4m3fn}[bits]
    # Gains and biases are few, and too sensitive for 8 bits.
    return {
        name: tensor.to(torch.float16 if bits == 8 and not name.endswith("weight") else dtype)
        for name, tensor in weights.items()
    }


def narrowest(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """The weights in as few bits as hold them exactly, which undoes the widening on loading."""
    for bits in 8, 16:
        narrow = narrowed(weights, bits)
        if all(torch.equal(narrow[name].to(one.dtype), one) for name, one in weights.items()):
            return narrow
    return weights


def weights_sha256(model: torch.nn.Module) -> str:
    """Ties a score to the weights that it was measured on, however many bits they are saved in."""
    digest = hashlib.sha256()
    for name, tensor in sorted(model.state_dict().items()):
        digest.update(name.encode())
        digest.update(tensor.float().cpu().contiguous().numpy().data)
    return digest.hexdigest()


def training_record(model: "DrsModel") -> Record | None:
    """The record that the model was loaded with."""
    content = model.companions.get(RECORD)
    return None if content is None else parse_record(content, f"{model.name_or_path}/{RECORD}")


def shared_files(
    model: "DrsModel",
    processor: "DrsProcessor | None",
    name: str,
    max_shard_size: int | str | None = None,
    **card: Any,
) -> dict[str, bytes]:
    """The files of the model's repository. They are written anew, so no other is among them."""
    if processor is None and PROCESSOR not in model.companions:
        raise HfDrsError(
            "This model was not loaded with a processor beside it, and is of no use without one. "
            "Pass it: model.push_to_hub(repo_id, processor=processor)."
        )
    with TemporaryDirectory() as folder, without_progress_bars():
        sharding: Any = {"max_shard_size": max_shard_size} if max_shard_size else {}
        model.save_pretrained(folder, state_dict=narrowest(model.state_dict()), **sharding)
        if processor is not None:
            processor.save_pretrained(folder)
        files = model.companions | {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    reading = shareable_settings(json.loads(files[PROCESSOR]))
    outputs = (
        reading["vocabularies"]["closed"]
        if "vocabularies" in reading
        else reading.get("vocabulary")
    )
    if outputs is not None and len(outputs) != model.config.vocab_size:
        raise HfDrsError("This processor is another model's: their vocabularies differ in size.")
    files[PROCESSOR] = _as_json(reading)
    settings = shareable_settings(model.config.to_dict()) | reading
    settings |= {"parameters": model.num_parameters(), "weights_sha256": weights_sha256(model)}
    if record := training_record(model):
        record = shareable_record(record, settings["weights_sha256"])
        files[RECORD] = _as_json(record)
    return files | {"README.md": model_card(name, settings, record, **card).encode()}


def _as_json(content: dict[str, Any]) -> bytes:
    return (json.dumps(content, indent=2) + "\n").encode()


def push_model(
    model: "DrsModel",
    processor: "DrsProcessor | None",
    repository: Repository,
    card: dict[str, Any],
    max_shard_size: int | str | None = None,
    **commit: Any,
) -> CommitInfo:
    # The files come first, so that a model which cannot be shared leaves no empty repository.
    files = shared_files(model, processor, given_name := repository.name, max_shard_size, **card)
    repository.create()
    if repository.name != given_name:  # The Hub has added the owner, whom the card must name.
        files = shared_files(model, processor, repository.name, max_shard_size, **card)
    return repository.upload(files, lambda name: bool(_REPLACED.fullmatch(name)), **commit)
