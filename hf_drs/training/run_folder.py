"""A run's folder: its checkpoint while it trains, its model and record once it has finished."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import safetensors.torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from torch import Tensor

from hf_drs._util.files import StrPath, atomic_write
from hf_drs.errors import FileError
from hf_drs.hub.record import RECORD, RECORD_VERSION
from hf_drs.model.base import DrsModel
from hf_drs.model.processing import DrsProcessor

FORMAT_VERSION = 1


@dataclass
class Progress:
    """Where a run stands: the next step to take, counted within its stage, and results so far."""

    identity: dict[str, Any]
    stage: int = 0
    step: int = 0
    epoch_loss: float = 0.0
    history: list[dict[str, Any]] = field(default_factory=list)


@contextmanager
def claimed(path: StrPath) -> Iterator[None]:
    """Make the folder, and keep other runs out. The system lifts the lock of a killed run."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot make this folder ({error.strerror}).") from None
    try:
        lock = FileLock(file := Path(path, ".lock")).acquire(blocking=False)
    except Timeout:
        raise FileError(path, "another run is training in it. Use another folder.") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file.
                file.unlink()


class RunFolder:
    def __init__(self, path: StrPath, overwrite: bool) -> None:
        self.path = Path(path)
        self.checkpoint = self.path / "checkpoint.safetensors"
        self.resumes = self.checkpoint.exists() and not overwrite
        if (self.path / "config.json").exists() and not (overwrite or self.resumes):
            raise FileError(path, "it holds a finished run. Use another folder, or --overwrite.")

    def save(self, progress: Progress, model: DrsModel, optimiser: dict[str, Tensor]) -> None:
        tensors = {f"model.{name}": tensor for name, tensor in model.state_dict().items()}
        tensors |= {f"optimiser.{name}": tensor for name, tensor in optimiser.items()}
        metadata = {"format_version": str(FORMAT_VERSION), "progress": json.dumps(asdict(progress))}
        with atomic_write(self.checkpoint, binary=True) as file:
            file.write(safetensors.torch.save(tensors, metadata))

    def resume(
        self, identity: dict[str, Any], model: DrsModel
    ) -> tuple[Progress, dict[str, Tensor]]:
        """Restore the weights. Returns the progress and the optimiser's state."""
        if not self.resumes:
            return Progress(identity), {}
        try:
            with safe_open(self.checkpoint, "pt") as file:
                metadata = file.metadata() or {}
            # `load_file` would keep the file mapped, and Windows could then not replace it.
            tensors = safetensors.torch.load(self.checkpoint.read_bytes())
        except SafetensorError as error:
            raise FileError(self.checkpoint, f"it is damaged ({error}). Use --overwrite.") from None
        if metadata.get("format_version") != str(FORMAT_VERSION):
            raise FileError(
                self.checkpoint, "this hf_drs does not know its format. Upgrade hf_drs."
            )
        progress = Progress(**json.loads(metadata["progress"]))
        # A setting that only one of the two has came or went with an upgrade of hf_drs.
        then = progress.identity
        if changed := [key for key, value in identity.items() if then.get(key, value) != value]:
            raise FileError(
                self.path,
                f"its unfinished run differs in {', '.join(changed)}. Resume it with the same "
                "settings, use another folder, or start anew with --overwrite.",
            )
        parts: dict[str, dict[str, Tensor]] = {"model": {}, "optimiser": {}}
        for key, tensor in tensors.items():
            part, name = key.split(".", 1)
            parts[part][name] = tensor
        model.load_state_dict(parts["model"])
        return progress, parts["optimiser"]

    def finish(
        self,
        model: DrsModel,
        processor: DrsProcessor,
        record: dict[str, Any],
        weights: dict[str, Tensor],
    ) -> None:
        """The checkpoint goes last: until then, a run that is killed here can still resume."""
        draft = self.path / ".finishing"
        shutil.rmtree(draft, ignore_errors=True)
        model.save_pretrained(draft, state_dict=weights)
        processor.save_pretrained(draft)
        record = {"format_version": RECORD_VERSION, **record}
        (draft / RECORD).write_text(json.dumps(record, indent=2) + "\n")
        for file in sorted(draft.iterdir(), key=lambda file: file.name == "config.json"):
            file.replace(self.path / file.name)
        draft.rmdir()
        self.checkpoint.unlink(missing_ok=True)
