"""A graph parser with no pretrained encoder, run without PyTorch."""

import inspect
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np

from hf_drs._util.parallel import cores
from hf_drs.runtime.codec import FORMAT_VERSION, Codec, Example
from hf_drs.runtime.graph_codec import GraphCodec
from hf_drs.runtime.hypotheses import Hypothesis, SearchOptions, Steering, checked_beams
from hf_drs.runtime.network import LINKER, READER
from hf_drs.runtime.search import Search
from hf_drs.runtime.sessions import OnnxNetwork, Sessions, read_weights


class UnfitFolderError(Exception):
    """The folder's files are damaged, of another model or format, or in shards."""


class OnnxEngine:
    hardware, prunes, batch_overhead = "cpu", False, 60.0

    def __init__(
        self,
        place: str,
        config: Mapping[str, Any],
        codec: Codec,
        graphs: Mapping[str, bytes],
        weights: Mapping[str, np.ndarray],
        beams: int | None,
    ) -> None:
        self.place, self.codec, self._beams = place, codec, beams
        self._search, self._sessions = Search(config), Sessions(graphs, weights)

    @classmethod
    def from_folder(cls, folder: Path) -> Self:
        try:
            config, generation, processor = (
                json.loads((folder / f"{part}config.json").read_bytes())
                for part in ("", "generation_", "processor_")
            )
            if config["format_version"] != FORMAT_VERSION or config["pretrained_encoder"]:
                raise UnfitFolderError
            arguments = inspect.signature(GraphCodec).parameters
            codec = GraphCodec(**{name: processor[name] for name in processor if name in arguments})
            graphs = {name: (folder / name).read_bytes() for name in (READER, LINKER)}
            weights = read_weights(folder / "model.safetensors")
            return cls(str(folder), config, codec, graphs, weights, generation.get("num_beams"))
        except Exception as error:  # Those of ONNX Runtime and safetensors share no other base.
            raise UnfitFolderError from error

    def workers(self) -> int:
        threads = os.environ.get("OMP_NUM_THREADS", "")
        return min(cores(), int(threads) or 1) if threads.isdecimal() else cores()

    def attention(self, text: str, encoder: str) -> None:
        """It has no encoder."""

    def search(
        self, inputs: Example, beams: int | None, prune: bool, steering: Steering | None
    ) -> list[list[Hypothesis]]:
        options = SearchOptions(checked_beams(beams, self._beams), steering=steering)
        return self._search(OnnxNetwork(self._sessions, inputs), options)
