import pytest
import tiny
import torch
from accelerate import Accelerator
from transformers import pipeline

from hf_drs.guidance import Guidance
from hf_drs.model.loading import load_model
from hf_drs.model.processing import TrainingText
from hf_drs.parsing import Parser
from hf_drs.pretrained import model_path
from hf_drs.training.gradients import Gradients

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
TEXTS = [
    "It.",
    "No valve leaks.",
    "Ann Lee bought 3 ice creams in May. She did not eat them.",
    "If a farmer owns a donkey and does not feed it, he must sell it.",
]


def test_replayed_gradients_are_the_cpus(trained):
    compare_gradients(trained)


def test_replayed_gradients_are_the_cpus_with_a_pretrained_encoder(adapted):
    compare_gradients(adapted)


def compare_gradients(folder):
    reference, processor = load_model(folder)
    model = load_model(folder)[0].cuda()
    gradients = Gradients(model, processor, Accelerator(), bfloat16=False)
    examples = [processor.example(TrainingText(*document)) for document in tiny.DOCUMENTS]
    for batch in examples[:4], examples[4:8], examples[8:12]:  # Eager, recorded, replayed.
        reference.zero_grad()
        expected = reference(**processor.pad(batch)).loss
        expected.backward()
        assert gradients.compute(batch, 1e9).item() == pytest.approx(expected.item(), rel=1e-4)
        for ours, theirs in zip(model.parameters(), reference.parameters(), strict=True):
            torch.testing.assert_close(ours.grad.cpu(), theirs.grad, atol=2e-3, rtol=1e-2)
    assert len(gradients.recordings) == model.has_fixed_shapes


def test_the_search_finds_the_cpus_hypotheses(trained):
    model, processor = load_model(trained)
    inputs = processor(tiny.TEXTS)
    expected = model.generate(**inputs)
    assert torch.equal(model.cuda().generate(**inputs.to("cuda")).cpu(), expected)


@pytest.mark.parametrize("release", ["2.2.0", "5.1.0"])
@pytest.mark.parametrize("guided", [False, True])
def test_the_default_model_writes_the_runtimes_drss(release, guided):
    parsers = [Parser.load(device=device, release=release) for device in ("cpu", "cuda")]
    assert [one.engine.hardware for one in parsers] == ["cpu", "cuda"]
    if guided:
        for parser in parsers:
            parser.guidance = Guidance(parsers[0].parse(["The pump leaks."]), 0.5)
    expected, found = ([one.clauses for one in parser.parse(TEXTS)] for parser in parsers)
    assert found == expected


def test_the_pipeline_takes_the_gpu():
    parse = pipeline("drs-parsing", model=str(model_path()), trust_remote_code=True)
    assert parse.model.device.type == "cuda"
    assert [one["drs"] for one in parse(TEXTS)] == list(map(str, Parser.load().parse(TEXTS)))
