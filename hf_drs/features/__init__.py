"""Linguistic features: a label for each word of a text. docs/features.md describes them."""

from hf_drs.features.annotation import Columns, annotate, check_features, feature_names
from hf_drs.features.registry import feature, feature_tokens
from hf_drs.features.spacy_pipeline import DEFAULT_PIPELINE

__all__ = [
    "DEFAULT_PIPELINE",
    "Columns",
    "annotate",
    "check_features",
    "feature",
    "feature_names",
    "feature_tokens",
]
