"""The graph parser's network in ONNX Runtime, over the weights that PyTorch loads too."""

from collections.abc import Mapping
from pathlib import Path

import ml_dtypes
import numpy as np
import onnxruntime
import safetensors

from hf_drs.runtime.codec import Example
from hf_drs.runtime.network import INPUTS, LINKER, READER, NodeScores, Readings, WordScores
from hf_drs.runtime.sentence import gloss_rows

_TYPES = {
    "F32": np.float32,
    "F16": np.float16,
    "BF16": ml_dtypes.bfloat16,
    "F8_E4M3": ml_dtypes.float8_e4m3fn,
}


def read_weights(path: Path) -> dict[str, np.ndarray]:
    """As float32."""
    return {
        name: np.frombuffer(one["data"], _TYPES[one["dtype"]])
        .astype(np.float32)
        .reshape(one["shape"])
        for name, one in safetensors.deserialize(path.read_bytes())
    }


def open_session(
    graph: bytes, weights: Mapping[str, onnxruntime.OrtValue] | None = None
) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Threads would not survive a fork, and processes share Python's work too.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every shape.
    options.enable_cpu_mem_arena = bool(weights)  # A single product has nothing to reuse.
    options.log_severity_level = 4  # Errors are raised anyway.
    if weights:
        options.add_external_initializers(list(weights), list(weights.values()))
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Sessions:
    def __init__(self, graphs: Mapping[str, bytes], weights: Mapping[str, np.ndarray]) -> None:
        # The sessions may go on reading these.
        self._weights = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(one) for name, one in weights.items()
        }
        self.reader, self.linker = self._session(graphs[READER]), self._session(graphs[LINKER])

    def _session(self, graph: bytes) -> onnxruntime.InferenceSession:
        # A graph holds the names of the weights that it needs.
        return open_session(
            graph, {name: one for name, one in self._weights.items() if name.encode() in graph}
        )


class OnnxNetwork:
    """A `Network` on one core."""

    def __init__(self, sessions: Sessions, inputs: Example) -> None:
        self.sessions, self.inputs = sessions, inputs

    def read(self) -> WordScores:
        inputs = {name: self.inputs[name] for name in INPUTS} | {"glosses": gloss_rows()}
        states, meanings, *scores = self.sessions.reader.run(None, inputs)
        self.vectors = {"states": states, "meanings": meanings, "constants": inputs["constants"]}
        return WordScores(*scores)

    def link(self, readings: Readings) -> NodeScores:
        return NodeScores(*self.sessions.linker.run(None, self.vectors | readings._asdict()))
