"""The Parallel Meaning Bank, and corpora in its formats. Only `load_pmb` needs `datasets`."""

from typing import TYPE_CHECKING, Any

from hf_drs.data.documents import Document, loose_text, read_documents
from hf_drs.data.held_out import HeldOut, drop_held_out, held_out_texts, read_held_out
from hf_drs.data.layers import LayerSentence, LayerToken, read_layers
from hf_drs.data.layouts import LANGUAGES, QUALITIES
from hf_drs.data.splits import MissingDataError, is_pmb, read_split

if TYPE_CHECKING:
    from hf_drs.data.dataset import load_pmb

__all__ = [
    "LANGUAGES",
    "QUALITIES",
    "Document",
    "HeldOut",
    "LayerSentence",
    "LayerToken",
    "MissingDataError",
    "drop_held_out",
    "held_out_texts",
    "is_pmb",
    "load_pmb",
    "loose_text",
    "read_documents",
    "read_held_out",
    "read_layers",
    "read_split",
]


def __getattr__(name: str) -> Any:
    if name != "load_pmb":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hf_drs.data.dataset import load_pmb

    return load_pmb
