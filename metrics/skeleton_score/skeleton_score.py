"""What ``evaluate.load("metrics/skeleton_score")`` finds, from the root of a clone."""

from hf_drs.integrations.metrics import SkeletonScore

__all__ = ["SkeletonScore"]
