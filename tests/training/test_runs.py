import json
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import tiny
import torch
import yaml
from safetensors.torch import load_file

from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.training.loop import train
from hf_drs.training.optimiser import rate_factor
from hf_drs.training.recipe import Recipe, load_recipe
from hf_drs.training.run_folder import RunFolder

TRAIN = str(Path(__file__).parents[2] / "train.py")
CPU_ONLY = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}


def arguments(settings, folder):
    recipe = folder.with_suffix(".yaml")
    recipe.write_text(yaml.safe_dump(settings))
    return [TRAIN, "--recipe", str(recipe), "--output-dir", str(folder)]


def run(*command):
    result = subprocess.run(
        [sys.executable, *command], env=CPU_ONLY, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stderr


def weights(folder):
    return load_file(folder / "model.safetensors")


def record(folder):
    return json.loads((folder / "training.json").read_text())


def test_a_model_learns_the_tiny_corpus(trained):
    assert record(trained)["dev"]["f1"] > 0.5


def test_a_killed_and_resumed_run_ends_as_an_unbroken_one(architecture, tiny_corpus, tmp_path):
    settings = tiny.recipe_settings(
        architecture, tiny_corpus, epochs=2, data={"gold": 2}, stages=[{}, {}], checkpoint_steps=2
    )
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    unbroken = subprocess.Popen([sys.executable, *arguments(settings, whole)], env=CPU_ONLY)
    with subprocess.Popen([sys.executable, *arguments(settings, broken)], env=CPU_ONLY) as process:
        while process.poll() is None and not (broken / "checkpoint.safetensors").exists():
            time.sleep(0.005)
        process.kill()
    assert not (broken / "config.json").exists()
    assert "resuming stage 1" in run(*arguments(settings, broken))
    assert unbroken.wait() == 0
    torch.testing.assert_close(weights(broken), weights(whole), rtol=0, atol=0)
    losses = [[epoch["loss"] for epoch in record(one)["history"]] for one in (whole, broken)]
    assert losses[0] == losses[1]


def test_two_processes_stay_in_step_and_count_each_dev_sentence_once(tmp_path, launch_two):
    # Seven sentences make an uneven batch, a batch that one process has no part of, and an odd dev.
    corpus = tiny.write_corpus(tmp_path / "train.txt", tiny.DOCUMENTS[:7])
    settings = tiny.recipe_settings(
        "paper", corpus, epochs=2, batch_size=3, learning_rate=1e-4, bfloat16=False
    )
    settings["model"] = {**settings["model"], "dropout": 0.0}
    one, two = tmp_path / "one", tmp_path / "two"
    subprocess.run([*launch_two, *arguments(settings, two)], check=True)
    run(*arguments(settings, one))
    assert record(two)["processes"] == 2
    # A step moves a weight by about the learning rate, so a missed or wrong half of any gradient
    # would show. The mean is taken because Adam blows rounding up where a gradient is near zero.
    first, second = (torch.cat([w.flatten() for w in weights(f).values()]) for f in (one, two))
    assert (first - second).abs().mean() < 2e-6
    assert record(two)["dev"]["sentences"] == 7
    assert record(two)["dev"]["gold"] == record(one)["dev"]["gold"]


def test_a_finished_run_is_overwritten_only_when_asked(tiny_corpus, tmp_path):
    settings = tiny.recipe_settings("anchored", tiny_corpus, epochs=1, dev_file=None)
    train(Recipe(**settings), tmp_path)
    with pytest.raises(HfDrsError, match="finished run"):
        train(Recipe(**settings, seed=2), tmp_path)
    assert record(tmp_path)["recipe"]["seed"] == 1
    train(Recipe(**settings, seed=2), tmp_path, overwrite=True)
    assert record(tmp_path)["recipe"]["seed"] == 2


def test_a_run_does_not_resume_with_other_settings_or_data(tiny_corpus, tmp_path, monkeypatch):
    settings = tiny.recipe_settings("anchored", tiny_corpus, epochs=1, dev_file=None)
    monkeypatch.setattr("hf_drs.training.run_folder.RunFolder.finish", lambda *_: None)
    train(Recipe(**settings), tmp_path)
    with pytest.raises(HfDrsError, match="differs in seed"):
        train(Recipe(**settings, seed=2), tmp_path)
    settings["train_file"] = tiny.write_corpus(tmp_path / "other.txt", tiny.DOCUMENTS[::-1])
    with pytest.raises(HfDrsError, match="differs in examples"):
        train(Recipe(**settings), tmp_path)


def test_a_checkpoint_outlives_new_settings_and_is_not_kept_mapped(
    tiny_corpus, tmp_path, monkeypatch
):
    recipe = Recipe(**tiny.recipe_settings("anchored", tiny_corpus, epochs=1, dev_file=None))
    monkeypatch.setattr(RunFolder, "finish", lambda *_: None)
    train(recipe, tmp_path)
    model = SimpleNamespace(load_state_dict=lambda _: None)
    progress, state = RunFolder(tmp_path, False).resume({"seed": 1, "new_setting": 1}, model)
    assert progress.step == 3
    assert state
    assert not [one for one in psutil.Process().memory_maps() if str(tmp_path) in one.path]


def test_two_runs_cannot_share_a_folder(tiny_corpus, tmp_path, monkeypatch):
    recipe = Recipe(**tiny.recipe_settings("anchored", tiny_corpus, epochs=1, dev_file=None))
    # The second run starts when the first is about to write its checkpoint.
    monkeypatch.setattr(RunFolder, "save", lambda *_: train(recipe, tmp_path, overwrite=True))
    with pytest.raises(HfDrsError, match="another run is training in it"):
        train(recipe, tmp_path)
    monkeypatch.undo()
    assert train(recipe, tmp_path)["examples"] == {"gold": 18}


def test_a_model_trains_on_sbn(architecture, tmp_path):
    lines = [
        'Ida sings.\tfemale.n.02 Name "Ida" sing.v.01 Agent -1',
        'Bram never swims.\tmale.n.02 Name "Bram" NEGATION <1 swim.v.01 Agent -1',
    ]
    (file := tmp_path / "train.sbn").write_text("\n".join(lines))
    settings = tiny.recipe_settings(architecture, str(file), release="5.1.0", epochs=1)
    result = train(Recipe(**settings | {"data": {"gold": 9}}), tmp_path)
    assert result["examples"] == {"gold": 2}
    assert "smatch" in result["dev"]["signature"].lower()
    assert 0 < result["dev"]["official_f1"] <= 1


def test_a_language_is_refused_where_it_has_no_rules(tmp_path):
    (file := tmp_path / "train.sbn").write_text("Es regnet.\train.v.01\n")
    settings = {"train_file": str(file), "release": "5.1.0", "language": "de", "epochs": 1}
    with pytest.raises(HfDrsError, match="anchored model reads only English"):
        train(Recipe(**tiny.recipe_settings("anchored", **settings)), tmp_path)
    with pytest.raises(HfDrsError, match="'fi' cannot be read"):
        train(Recipe(**tiny.recipe_settings("paper", **settings | {"language": "fi"})), tmp_path)
    assert train(Recipe(**tiny.recipe_settings("paper", **settings)), tmp_path)["dev"]["gold"] == 3
    assert json.loads((tmp_path / "processor_config.json").read_text())["language"] == "de"


def test_other_data_loses_dev_sentences_and_ill_formed_drss(tiny_corpus, tmp_path, capsys):
    unbound = DRS((("b1", "dog", '"n.01"', "x1"),))
    labelled = [("IDA  sings", tiny.DRSS[0]), ("A dog.", unbound), ("Ida hums.", tiny.DRSS[0])]
    labelled.append(("La la.", f"%%% placeholder (refused): too long\n{tiny.DRSS[0]}"))
    settings = tiny.recipe_settings(
        "anchored",
        tiny_corpus,
        epochs=1,
        labelled_file=tiny.write_corpus(tmp_path / "labelled.txt", labelled),
        stages=[{"data": {"gold": 1, "labelled": 1}}, {}],
    )
    assert train(Recipe(**settings), tmp_path)["examples"] == {"gold": 18, "labelled": 1}
    messages = capsys.readouterr().err
    assert "dropped 1 dev and test" in messages
    assert "'A dog.': ill-formed" in messages


def test_fine_tuning_starts_from_the_given_model(trained, architecture, tiny_corpus, tmp_path):
    settings = tiny.recipe_settings(
        architecture, tiny_corpus, epochs=1, learning_rate=1e-5, init_from=str(trained)
    )
    assert train(Recipe(**settings), tmp_path)["dev"]["f1"] == pytest.approx(
        record(trained)["dev"]["f1"], abs=0.03
    )


def test_figures_reach_accelerates_trackers(tiny_corpus, tmp_path, monkeypatch):
    logged = []
    monkeypatch.setattr("accelerate.Accelerator.log", lambda _, values, step: logged.append(values))
    train(
        Recipe(**tiny.recipe_settings("anchored", tiny_corpus, epochs=1, evaluate_every=1)),
        tmp_path,
    )
    assert {"loss", "f1"} <= logged[0].keys()


def test_the_papers_rate_falls_from_epoch_nine():
    factors = [rate_factor(load_recipe("paper"), epoch * 10 + 9, 10) for epoch in range(15)]
    assert factors == pytest.approx([1] * 8 + [0.8**n for n in range(1, 8)])
