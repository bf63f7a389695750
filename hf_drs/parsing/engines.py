"""What runs a model's search: ONNX Runtime where it can, and otherwise PyTorch."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from hf_drs._util.files import StrPath
from hf_drs.pretrained import SHIPPED, model_path
from hf_drs.runtime.codec import Codec, Example
from hf_drs.runtime.hypotheses import Hypothesis, Steering
from hf_drs.runtime.network import READER
from hf_drs.runtime.resolver import Attention


class Engine(Protocol):
    codec: Codec
    place: str
    """The folder or the repository that it was loaded from."""
    hardware: str
    """Either "cpu" or "cuda"."""
    batch_overhead: float
    """How many positions of padding take as long as one more batch."""
    prunes: bool
    """Whether a search without pruning can find more."""

    def workers(self) -> int:
        """How many processes to parse in, by default."""

    def attention(self, text: str, encoder: str) -> Attention | None:
        """For the resolver, if the model has that pretrained encoder."""

    def search(
        self, inputs: Example, beams: int | None, prune: bool, steering: Steering | None
    ) -> list[list[Hypothesis]]:
        """For each sentence of a padded batch, its hypotheses, best first."""


def load_engine(
    name: StrPath, device: Any, release: str | None, revision: str | None, language: str | None
) -> Engine:
    on_cpu = str(device or "cpu") == "cpu"
    folder = model_path(str(name), release, language) if name in SHIPPED else Path(name)
    if on_cpu and not revision and (folder / READER).exists():
        from hf_drs.runtime.engine import OnnxEngine, UnfitFolderError

        with suppress(UnfitFolderError):  # PyTorch then loads it, or says what is wrong.
            engine = OnnxEngine.from_folder(folder)
            if name in SHIPPED or release in (None, engine.codec.release):
                engine.codec = engine.codec.in_language(language)
                return engine

    from hf_drs.model.loading import load_model
    from hf_drs.model.precision import best_device
    from hf_drs.parsing.torch_engine import TorchEngine

    model, processor = load_model(name, release=release, revision=revision, language=language)
    if on_cpu and (graphs := model.runtime_files()):
        from hf_drs.runtime.engine import OnnxEngine

        weights = {name: one.numpy() for name, one in model.state_dict().items()}
        beams = model.generation_config.num_beams
        return OnnxEngine(
            str(model.name_or_path), vars(model.config), processor, graphs, weights, beams
        )
    return TorchEngine(model.to(device or best_device()), processor)
