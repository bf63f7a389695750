"""Traces the search's steps into ONNX graphs, which name their weights and do not hold them."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn

from hf_drs.lexicon import glosses
from hf_drs.model.graph.steps import Link, Read
from hf_drs.runtime.network import INPUTS, LINKER, READER, NodeScores, Readings, WordScores
from hf_drs.runtime.sentence import Concept, spelling_features

if TYPE_CHECKING:
    from hf_drs.model.graph.modeling import GraphModel

_OPSET = 18


@torch.no_grad()
def graphs(model: "GraphModel") -> dict[str, bytes]:
    """By the names of their files. They depend on the model's config alone."""
    with torch.random.fork_rng([]), torch.inference_mode(False):
        twin = type(model)(model.config).cpu().eval()
        for weight in twin.parameters():  # The exporter would make one of those that are equal.
            weight.data.uniform_(-0.1, 0.1)
    columns = Concept.COLUMNS + model.config.evidence_size
    shapes = (2, 3, 1 + len(spelling_features("a"))), (2, 4, 3), (2, 5, columns)
    inputs = {name: torch.zeros(shape).long() for name, shape in zip(INPUTS, shapes, strict=True)}
    inputs["glosses"] = torch.zeros(6, glosses.DIMENSIONS).half()
    states, meanings, *_ = Read(twin)(**inputs)
    read = {"states": states, "meanings": meanings, "constants": inputs["constants"]}
    nodes = {name: torch.zeros(2, 7).long() for name in Readings._fields}
    nodes["sentences"] = torch.arange(2)
    return {
        READER: _graph(Read(twin), inputs, ["states", "meanings", *WordScores._fields]),
        LINKER: _graph(Link(twin), read | nodes, NodeScores._fields),
    }


def _graph(step: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str]) -> bytes:
    import onnx

    file: Any = io.BytesIO()
    # The last axis of a vector, or of a row of features, has a fixed size.
    axes = {
        name: {axis: f"{name}{axis}" for axis in range(one.ndim - (name not in Readings._fields))}
        for name, one in inputs.items()
    }
    with warnings.catch_warnings(action="ignore"):
        # Tracing takes under a second, which every save pays, and needs no onnxscript.
        torch.onnx.export(
            step.eval(),
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=list(outputs),
            opset_version=_OPSET,
            dynamic_axes=axes,
            dynamo=False,
            export_params=False,
            do_constant_folding=False,
        )
    exported = onnx.load_from_string(file.getvalue())
    graph = exported.graph
    for weight in [one for one in graph.input if one.name not in inputs]:
        graph.input.remove(weight)
        kind = weight.type.tensor_type
        graph.initializer.add(
            name=weight.name,
            dims=[axis.dim_value for axis in kind.shape.dim],
            data_type=kind.elem_type,
            data_location=onnx.TensorProto.EXTERNAL,
        ).external_data.add(key="location", value="model.safetensors")
    for node in graph.node:
        node.ClearField("name")
        node.ClearField("doc_string")  # It would name this machine's paths.
        if node.op_type == "Reshape":  # A batch may have no links, and a size of 0 must mean that.
            del node.attribute[:]
            node.attribute.append(onnx.helper.make_attribute("allowzero", 1))
    return exported.SerializeToString()
