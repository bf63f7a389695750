"""Guiding a parser by example: SkeletonScore changes the ranking of hypotheses in the search."""

from hf_drs.guidance.factors import Guidance

__all__ = ["Guidance"]
