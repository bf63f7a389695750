"""The graph parser in ONNX Runtime."""

import shutil
import subprocess
import sys

import pytest
import tiny
import torch

from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model
from hf_drs.model.sharing import narrowed
from hf_drs.parsing import Parser
from hf_drs.runtime.engine import OnnxEngine
from hf_drs.runtime.network import LINKER, READER

pytestmark = pytest.mark.parametrize("architecture", ["graph"], indirect=True)
TEXTS = [
    *tiny.TEXTS,
    "It.",
    "Of the.",
    "Ann Lee gave the 3 ice creams up, if Bram never swims in May.",
]


def assert_alike(parses, expected):
    assert [one.clauses for one in parses] == [one.clauses for one in expected]
    confidences = [one.confidence for one in expected]
    assert [one.confidence for one in parses] == pytest.approx(confidences, abs=1e-3)


@pytest.mark.parametrize("beams", [1, 3])
def test_it_parses_as_pytorch_does(trained, beams):
    parser = Parser.load(trained)
    assert isinstance(parser.engine, OnnxEngine)
    assert_alike(parser.parse(TEXTS, beams), Parser(*load_model(trained)).parse(TEXTS, beams))


def test_a_parse_does_not_depend_on_its_batch(trained):
    parser = Parser.load(trained)
    assert_alike([parser.parse([text])[0] for text in TEXTS], parser.parse(TEXTS))


def test_a_trained_model_parses_with_no_heavy_library(trained):
    code = (
        "import sys; from hf_drs.cli.main import main;"
        f"assert main(['parse', '--model', {str(trained)!r}, '--text', 'Ida sings.']) == 0;"
        "assert not {'torch', 'transformers', 'numba'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize("bits", [16, 8])
def test_it_reads_the_weights_that_were_saved_last(trained, tmp_path, bits):
    model, processor = load_model(trained)
    torch.nn.init.zeros_(model.linker.rule.weight)
    model.save_pretrained(tmp_path, state_dict=narrowed(model.state_dict(), bits))
    parses = Parser(*load_model(tmp_path)).parse(TEXTS)
    assert parses != Parser.load(trained).parse(TEXTS)
    parser = Parser.load(tmp_path)
    assert parser.codec.vocabularies == processor.vocabularies
    assert_alike(parser.parse(TEXTS), parses)


@pytest.mark.parametrize("content", [None, b"no graph"])
def test_graphs_that_are_missing_or_damaged_are_made_anew(trained, tmp_path, content):
    folder = shutil.copytree(trained, tmp_path / "model")
    for name in READER, LINKER:
        (folder / name).write_bytes(content) if content else (folder / name).unlink()
    parser = Parser.load(folder)
    assert isinstance(parser.engine, OnnxEngine)
    assert_alike(parser.parse(TEXTS), Parser.load(trained).parse(TEXTS))


def test_damaged_weights_and_another_release_are_refused(trained, tmp_path):
    with pytest.raises(HfDrsError, match=r"release 2\.2\.0, not 5\.1\.0"):
        Parser.load(trained, release="5.1.0")
    folder = shutil.copytree(trained, tmp_path / "model")
    (folder / "model.safetensors").write_bytes(b"no weights")
    with pytest.raises(HfDrsError, match="Cannot load the model"):
        Parser.load(folder)
