"""The parsers as Hugging Face models. Importing this registers them with the Auto classes."""

from transformers import AutoConfig, AutoModel, AutoProcessor

from hf_drs.model.anchored.configuration import AnchoredConfig
from hf_drs.model.anchored.modeling import AnchoredModel
from hf_drs.model.anchored.processing import AnchoredProcessor
from hf_drs.model.base import DrsModel
from hf_drs.model.graph.configuration import GraphConfig
from hf_drs.model.graph.modeling import GraphModel
from hf_drs.model.graph.processing import GraphProcessor
from hf_drs.model.paper.modeling import PaperConfig, PaperModel
from hf_drs.model.paper.processing import PaperProcessor
from hf_drs.model.processing import DrsProcessor

__all__ = [
    "ARCHITECTURES",
    "AnchoredConfig",
    "AnchoredModel",
    "AnchoredProcessor",
    "GraphConfig",
    "GraphModel",
    "GraphProcessor",
    "PaperConfig",
    "PaperModel",
    "PaperProcessor",
]

ARCHITECTURES: dict[str, tuple[type[DrsModel], type[DrsProcessor]]] = {
    "paper": (PaperModel, PaperProcessor),
    "anchored": (AnchoredModel, AnchoredProcessor),
    "graph": (GraphModel, GraphProcessor),
}

for _model, _processor in ARCHITECTURES.values():
    AutoConfig.register(_model.config_class.model_type, _model.config_class, exist_ok=True)
    AutoModel.register(_model.config_class, _model, exist_ok=True)
    AutoProcessor.register(_model.config_class, _processor, exist_ok=True)
