import pytest
import torch
from tiny import DRSS, TEXTS

from hf_drs.model import fused
from hf_drs.model.layers import Projection


def gradients(model, inputs):
    torch.manual_seed(0)
    return torch.autograd.grad(model(**inputs).loss, list(model.parameters()))


def test_fused_and_deferred_gradients_are_plain_autograds(untrained, monkeypatch):
    model, processor = untrained
    inputs = processor(TEXTS[:3], DRSS[:3])
    deferred = gradients(model.train(), inputs)
    bind = Projection.bind
    monkeypatch.setattr(Projection, "bind", lambda self, *size: bind(self))
    monkeypatch.setattr(fused, "has_kernels", lambda tensor: False)
    for ours, plain in zip(deferred, gradients(model, inputs), strict=True):
        assert (ours - plain).norm() <= 1e-3 * plain.norm() + 1e-5


def test_padding_changes_no_loss(untrained):
    model, processor = untrained
    alone = [
        model(**processor(*pair)).loss.item() for pair in zip(TEXTS[:3], DRSS[:3], strict=True)
    ]
    assert model(**processor(TEXTS[:3], DRSS[:3])).loss.item() == pytest.approx(
        sum(alone) / len(alone)
    )
