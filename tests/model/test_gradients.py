import pytest
import torch
from tiny import DRSS, TEXTS, step_by_step

from hf_drs.model import PaperConfig, PaperModel, fused
from hf_drs.model.layers import Projection


def gradients(model, inputs):
    torch.manual_seed(0)
    return torch.autograd.grad(model(**inputs).loss, list(model.parameters()))


@step_by_step
@pytest.mark.parametrize("kernels", [True, False], ids=["cpu loops", "as on a gpu"])
def test_gradients_are_plain_autograds(untrained, monkeypatch, kernels):
    model, processor = untrained
    inputs = processor(TEXTS[:3], DRSS[:3])
    monkeypatch.setattr(fused, "has_kernels", lambda tensor: kernels)
    fast = gradients(model.train(), inputs)
    bind = Projection.bind
    monkeypatch.setattr(Projection, "bind", lambda self, *size: bind(self))
    monkeypatch.setattr(fused, "has_kernels", lambda tensor: False)
    for ours, plain in zip(fast, gradients(model, inputs), strict=True):
        assert (ours - plain).norm() <= 1e-3 * plain.norm() + 1e-5
        if not kernels:  # The forward pass is then the same to the bit, so each entry must agree.
            torch.testing.assert_close(ours, plain, atol=1e-4, rtol=1e-4)


def test_gradients_through_two_sources_are_plain_autograds(monkeypatch):
    torch.manual_seed(0)
    config = PaperConfig(source_vocab_sizes=(9, 7), vocab_size=8, embedding_size=20, hidden_size=24)
    model = PaperModel(config).train()
    inputs = {
        "input_ids": torch.randint(9, (2, 5)),
        "input_ids_1": torch.randint(7, (2, 3)),
        "attention_mask_1": torch.tensor([[1, 1, 1], [1, 1, 0]]),
        "labels": torch.randint(8, (2, 6)),
    }
    fast = gradients(model, inputs)
    with torch.autocast("cpu", torch.bfloat16):
        rounded = gradients(model, inputs)
    monkeypatch.setattr(fused, "has_kernels", lambda tensor: False)
    with torch.autocast("cpu", torch.bfloat16):
        as_on_a_gpu = gradients(model, inputs)
    exact = gradients(model, inputs)
    for ours, *mixed, plain in zip(fast, rounded, as_on_a_gpu, exact, strict=True):
        assert (ours - plain).norm() <= 1e-4 * plain.norm()
        assert all((one - plain).norm() <= 0.2 * plain.norm() for one in mixed)


def test_padding_changes_no_loss(untrained):
    model, processor = untrained
    alone = [
        model(**processor(*pair)).loss.item() for pair in zip(TEXTS[:3], DRSS[:3], strict=True)
    ]
    assert model(**processor(TEXTS[:3], DRSS[:3])).loss.item() == pytest.approx(
        sum(alone) / len(alone)
    )
