"""Uploads to the Hugging Face Hub, and the cards that go with them. Nothing here needs torch."""

from hf_drs.hub.card import model_card
from hf_drs.hub.datasets import push_dataset
from hf_drs.hub.repository import PrivateByDefault, Repository

__all__ = ["PrivateByDefault", "Repository", "model_card", "push_dataset"]
