import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tiny import TEXTS

from hf_drs.model import integers, kernels, precision
from hf_drs.model.integers import IntegerMatrix, integer_product
from hf_drs.model.loading import load_model
from hf_drs.model.precision import search_precision
from hf_drs.runtime.sessions import read_weights


def random(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


def test_the_loops_tanh_is_right_to_float32():
    points = np.concatenate([np.linspace(-12, 12, 2001), [1e-20, -1e-6, 1e30, np.inf]]).astype("f4")
    np.testing.assert_allclose([kernels.tanh(x) for x in points], np.tanh(points), rtol=6e-7)
    assert np.isnan(kernels.tanh(np.float32("nan")))


def test_a_product_is_close_and_does_not_depend_on_the_other_rows():
    weight, bias, rows = random(70, 90), random(90), random(200, 70) * random(200, 1).exp()
    rows[3] = 0
    matrix, exact = IntegerMatrix(weight, bias), rows @ weight + bias
    together = matrix(rows)
    assert ((together - exact).norm(dim=1) <= 0.02 * exact.norm(dim=1)).all()
    assert torch.equal(together[:5], matrix(rows[:5]))


def test_a_cpu_without_vnni_gives_the_same_products(monkeypatch):
    weight, rows = random(300, 40).sign(), random(9, 300).sign()
    here = IntegerMatrix(weight)(rows)
    monkeypatch.setattr(integers, "_signed_is_exact", lambda: False)
    assert torch.equal(IntegerMatrix(weight)(rows), here)
    torch.testing.assert_close(here, rows @ weight, atol=1e-3, rtol=0)


def test_training_goes_on_where_triton_cannot_compile(monkeypatch):
    def failing(*_):
        raise torch._dynamo.exc.TorchDynamoException("no Python.h")

    monkeypatch.setattr(precision, "compiles", lambda tensor: True)
    monkeypatch.setattr(torch, "compile", lambda *_, **__: failing)
    doubled = precision.fused_on_gpu(lambda values: 2 * values)
    with pytest.warns(UserWarning, match="no Python.h") as caught:
        assert doubled(torch.ones(1)) == doubled(torch.ones(1)) == 2
    assert len(caught) == 1


def test_a_weight_is_rounded_anew_however_it_was_changed():
    layer, rows = torch.nn.Linear(8, 8), random(2, 8)
    before = integer_product(layer, layer.weight)(rows)
    layer.weight.data.mul_(3)
    torch.testing.assert_close(integer_product(layer, layer.weight)(rows), 3 * before)


def test_a_replaced_bias_is_seen():
    layer, rows = torch.nn.Linear(8, 8), random(2, 8)
    before = integer_product(layer, layer.weight, layer.bias)(rows)
    layer.bias.data = layer.bias + 1
    torch.testing.assert_close(integer_product(layer, layer.weight, layer.bias)(rows), before + 1)


@pytest.mark.parametrize("change", [0.0, 1.0])
def test_a_rounded_encoder_follows_its_adapters(adapted, change):
    model, processor = load_model(adapted)
    source, inputs = model.reader.pretrained, processor(TEXTS)
    arguments = inputs["pieces"], inputs["input_ids"].shape[1]

    def rounded():
        with search_precision(model.device):
            return source(*arguments)

    first = rounded()
    for adapter in source.adapters:
        adapter.up.data += change * random(*adapter.up.shape)
    exact = source(*arguments).detach()
    assert (rounded() - exact).norm() < 0.03 * exact.norm()
    assert ((first - exact).norm() > 0.1 * exact.norm()) == bool(change)


@pytest.mark.parametrize("dtype", [torch.float8_e4m3fn, torch.bfloat16, torch.float16])
def test_narrow_weights_are_read_as_pytorch_reads_them(dtype, tmp_path):
    every = torch.arange(256, dtype=torch.uint8).view(torch.float8_e4m3fn).float()
    weight = every[every.isfinite()].to(dtype)
    save_file({"weight": weight}, tmp_path / "weights")
    assert read_weights(tmp_path / "weights")["weight"].tolist() == weight.float().tolist()
