"""The graph parser's network in ONNX Runtime, over the weights that PyTorch loads too."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime
import safetensors

from hf_drs.runtime.codec import Example
from hf_drs.runtime.network import INPUTS, LINKER, READER, NodeScores, Readings, WordScores
from hf_drs.runtime.sentence import gloss_rows


def _floats(data: bytes, kind: str) -> np.ndarray:
    """NumPy lacks two of these types, and importing `ml_dtypes` would double a cold start."""
    if kind == "F8_E4M3":
        # These are the first bits of a float16, with an exponent that is 8 too low.
        codes = np.arange(256, dtype=np.uint16)
        values = ((codes & 0x80) << 8 | (codes & 0x7F) << 7).view(np.float16) * np.float32(2**8)
        return values.take(np.frombuffer(data, np.uint8))
    if kind == "BF16":
        return (np.frombuffer(data, np.uint16).astype(np.uint32) << 16).view(np.float32)
    return np.frombuffer(data, {"F32": np.float32, "F16": np.float16}[kind]).astype(np.float32)


def read_weights(path: Path) -> dict[str, np.ndarray]:
    """As float32."""
    stored = safetensors.deserialize(path.read_bytes())
    return {name: _floats(one["data"], one["dtype"]).reshape(one["shape"]) for name, one in stored}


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
        self._graphs = graphs
        self.reader, self.linker = self._session(graphs[READER]), self._session(graphs[LINKER])

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that was not forked opens sessions of its own."""
        return Sessions, (self._graphs, {name: one.numpy() for name, one in self._weights.items()})

    def _session(self, graph: bytes) -> onnxruntime.InferenceSession:
        # A graph holds the names of the weights that it needs.
        return open_session(
            graph, {name: one for name, one in self._weights.items() if name.encode() in graph}
        )


class OnnxNetwork:
    """A `Network` on one core."""

    link_overhead = 50.0

    def __init__(self, sessions: Sessions, inputs: Example) -> None:
        self.sessions, self.inputs = sessions, inputs

    def read(self) -> WordScores:
        inputs = {name: self.inputs[name] for name in INPUTS} | {"glosses": gloss_rows()}
        states, meanings, *scores = self.sessions.reader.run(None, inputs)
        self.vectors = {"states": states, "meanings": meanings, "constants": inputs["constants"]}
        return WordScores(*scores)

    def link(self, readings: Readings) -> NodeScores:
        return NodeScores(*self.sessions.linker.run(None, self.vectors | readings._asdict()))
