"""Model folders and checkpoints that the first release wrote. Never make `format_1` anew.

Each architecture has a recipe, the model that it gave with its parses, and that run's checkpoint
from five steps before the end.
"""

import json
import shutil
from pathlib import Path

import pytest
import torch

from hf_drs.model.loading import load_model
from hf_drs.parsing import Parser
from hf_drs.training.command import main as train

OLD = Path(__file__).with_name("format_1")
pytestmark = pytest.mark.parametrize("family", ["paper", "anchored"])


def test_a_model_folder_parses_as_it_did(family):
    expected = json.loads((OLD / family / "parses.json").read_text())
    parses = Parser.load(OLD / family / "model", "cpu").parse(one["text"] for one in expected)
    assert list(map(str, parses)) == [one["drs"] for one in expected]
    assert [one.confidence for one in parses] == pytest.approx(
        [one["confidence"] for one in expected], abs=1e-3
    )


def test_a_checkpoint_resumes_to_the_same_weights(family, tmp_path, monkeypatch, capsys):
    shutil.copy(OLD / family / "checkpoint.safetensors", tmp_path)
    monkeypatch.chdir(OLD)
    assert train(["--recipe", f"{family}/recipe.yaml", "--output-dir", str(tmp_path)]) == 0
    assert "after step 475" in capsys.readouterr().err
    resumed, old = (load_model(one)[0].state_dict() for one in (tmp_path, OLD / family / "model"))
    torch.testing.assert_close(resumed, old, atol=1e-3, rtol=2e-3)
