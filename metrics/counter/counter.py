"""What ``evaluate.load("metrics/counter")`` finds, from the root of a clone."""

from hf_drs.integrations.metrics import Counter

__all__ = ["Counter"]
