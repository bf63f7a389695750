"""The Parallel Meaning Bank, and corpora in its formats. Only `load_pmb` needs `datasets`."""

from hf_drs.data.documents import Document, read_documents
from hf_drs.data.layers import LayerSentence, LayerToken, read_layers
from hf_drs.data.splits import (
    MissingDataError,
    drop_held_out,
    held_out_texts,
    loose_text,
    read_split,
)

__all__ = [
    "Document",
    "LayerSentence",
    "LayerToken",
    "MissingDataError",
    "drop_held_out",
    "held_out_texts",
    "loose_text",
    "read_documents",
    "read_layers",
    "read_split",
]
