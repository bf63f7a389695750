"""What ``evaluate.load("metrics/smatch")`` finds, from the root of a clone."""

from hf_drs.integrations.metrics import Smatch

__all__ = ["Smatch"]
