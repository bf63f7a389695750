import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tiny
import torch
import yaml
from huggingface_hub import ModelCard
from loopback_hub import Repo

import hf_drs
from hf_drs.cli.main import main
from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model
from hf_drs.pretrained import model_path
from hf_drs.runtime.network import LINKER, READER
from hf_drs.training.command import main as train

CARDS = Path(__file__).parents[2] / "model_cards"
BUILD = runpy.run_path(CARDS / "build.py")
OWN_FILES = {
    *("README.md", "config.json", "generation_config.json", "model.safetensors"),
    *("modeling_hf_drs.py", "processor_config.json", "training.json"),
}
LOAD_AND_PUSH = """
import json, sys
from transformers import AutoModel, pipeline
model = AutoModel.from_pretrained("ida/parser", trust_remote_code=True)
model.push_to_hub("copy")
parse = pipeline("drs-parsing", model="ida/copy", trust_remote_code=True)
print(json.dumps([one["drs"] for one in parse(sys.argv[1:])]))
"""


def card(repo):
    return ModelCard(repo.files["README.md"].decode())


def record(repo):
    return json.loads(repo.files["training.json"])


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "run")


@pytest.fixture
def training(tiny_corpus, tmp_path):
    """Runs train.py for one short epoch, into the folder `tiny`."""

    def run(*options, folder="tiny", **changes):
        settings = tiny.recipe_settings("anchored", tiny_corpus, epochs=1, **changes)
        (recipe := tmp_path / "recipe.yaml").write_text(yaml.safe_dump(settings))
        return train(["--recipe", str(recipe), "--output-dir", str(tmp_path / folder), *options])

    return run


def test_a_pushed_model_loads_in_a_fresh_process_and_can_be_pushed_on(hub, tmp_path, capsys):
    assert main(["push", "small", "parser"]) == 0
    assert "private model repository ida/parser" in capsys.readouterr().err
    texts = ["Ida does not sing.", "Bram bought two boats."]
    result = subprocess.run(
        [sys.executable, "-c", LOAD_AND_PUSH, *texts], capture_output=True, text=True, cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == list(map(str, hf_drs.parse(texts)))
    first, copy = hub.repos["ida/parser"], hub.repos["ida/copy"]
    assert copy.private
    assert set(copy.files) == OWN_FILES | {READER, LINKER}
    assert len(copy.files["model.safetensors"]) < 12e6
    assert 'model="ida/copy"' in card(copy).text
    f1 = json.loads((model_path() / "training.json").read_text())["dev"]["f1"]
    for repo in first, copy:
        assert card(repo).data.license == "mit"
        scores = {one.metric_type: one.metric_value for one in card(repo).data.eval_results}
        assert scores["f1"] == round(100 * f1, 1)


def test_only_the_models_own_files_go_up_in_one_commit(hub, folder, tmp_path):
    for name in "checkpoint.safetensors", "train.log", ".env", "README.md", "modeling_hf_drs.py":
        (folder / name).write_text("# secret")
    assert main(["push", str(folder), "ida/parser", "--license", "cc-by-4.0"]) == 0
    repo = hub.repos["ida/parser"]
    assert (set(repo.files) - {READER, LINKER}, repo.commits, repo.private) == (OWN_FILES, 1, True)
    for content in repo.files.values():
        assert b"# secret" not in content
        assert str(tmp_path.parent).encode() not in content
    dev = record(repo)["dev"]
    assert f"| {100 * dev['f1']:.1f} |" in card(repo).text
    assert dev["signature"] in card(repo).text
    # The tiny corpus is not the PMB.
    assert "| 18 | Files given to the run |" in card(repo).text
    assert (card(repo).data.license, card(repo).data.eval_results) == ("cc-by-4.0", None)


@pytest.mark.parametrize("route", ["in memory", "saved over the run", "an older record"])
def test_no_score_is_claimed_for_weights_that_it_may_not_belong_to(hub, folder, route):
    model, _ = load_model(folder)
    if route == "an older record":
        old = json.loads((folder / "training.json").read_text())
        del old["weights_sha256"], old["origins"], old["dev"]["signature"]
        (folder / "training.json").write_text(json.dumps(old))
    else:
        with torch.no_grad():
            next(model.parameters()).view(-1)[0] += 1
        model.save_pretrained(folder)
    (model if route == "in memory" else load_model(folder)[0]).push_to_hub("parser")
    repo = hub.repos["ida/parser"]
    assert "No score is on record" in card(repo).text
    assert "may have been trained further" in card(repo).text
    assert not {"dev", "history"} & set(record(repo))


def test_a_model_without_a_record_needs_its_processor_and_inherits_no_record(hub, trained):
    loaded, processor = load_model(trained)
    loaded.push_to_hub("parser")
    model = type(loaded)(loaded.config)
    with pytest.raises(HfDrsError, match="processor=processor"):
        model.push_to_hub("other")
    with pytest.raises(HfDrsError, match="another model's"):
        model.push_to_hub("other", processor=type(processor)())
    model.push_to_hub("parser", processor=processor, revision="main", tags=["mine"])
    assert set(hub.repos) == {"ida/parser"}
    assert set(hub.repos["ida/parser"].files) - {READER, LINKER} == OWN_FILES - {"training.json"}
    assert "mine" in card(hub.repos["ida/parser"]).data.tags


def test_the_processor_is_the_one_that_was_loaded_with_the_weights(hub, folder):
    model, processor = load_model(folder)
    shutil.copy(model_path() / "processor_config.json", folder)
    model.push_to_hub("parser")
    sent = json.loads(hub.repos["ida/parser"].files["processor_config.json"])
    assert sent == json.loads(processor.to_json_string())


ROUTES = {
    "model": lambda model, _, __, **how: model.push_to_hub("it", **how),
    "saving": lambda model, _, to, **how: model.save_pretrained(to, push_to_hub=True, **how),
    "config": lambda model, _, __, **how: model.config.push_to_hub("it", **how),
    "saving the config": lambda model, _, to, **how: model.config.save_pretrained(to, True, **how),
    "processor": lambda _, processor, __, **how: processor.push_to_hub("it", **how),
    "saving the processor": lambda _, one, to, **how: one.save_pretrained(to, True, **how),
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("how", [{}, {"private": None}, {"private": False}])
@pytest.mark.parametrize("architecture", ["anchored"], indirect=True)
def test_a_new_repository_is_private_unless_asked(hub, trained, tmp_path, route, how, monkeypatch):
    # Transformers would look for a card at an address that was fixed when it was imported.
    blank = ModelCard("---\nlanguage: en\n---\n")
    monkeypatch.setattr("transformers.utils.hub.create_and_tag_model_card", lambda *_, **__: blank)
    ROUTES[route](*load_model(trained), str(tmp_path / "it"), **how)
    assert hub.repos["ida/it"].files
    assert hub.repos["ida/it"].private == (how.get("private") is not False)


def test_a_public_repository_stays_public_and_is_refused_if_privacy_is_asked(hub, trained, capsys):
    repo = hub.repos["ida/open"] = Repo(private=False)
    assert main(["push", str(trained), "ida/open", "--private"]) == 2
    assert not repo.files
    assert main(["push", str(trained), "ida/open"]) == 0
    assert "public model repository" in capsys.readouterr().err


def test_a_model_that_needs_a_local_encoder_is_refused(hub, adapted):
    with pytest.raises(HfDrsError, match="pretrained_encoder is the local path"):
        load_model(adapted)[0].push_to_hub("parser")
    assert not hub.repos


@pytest.mark.parametrize("architecture", ["paper"], indirect=True)
def test_a_spacy_folder_goes_up_as_its_name(hub, trained, tmp_path):
    model, processor = load_model(trained)
    (tmp_path / "meta.json").write_text('{"lang": "en", "name": "core_web_md"}')
    processor.spacy_pipeline = str(tmp_path)
    model.push_to_hub("parser", processor=processor)
    sent = json.loads(hub.repos["ida/parser"].files["processor_config.json"])
    assert sent["spacy_pipeline"] == "en_core_web_md"


def test_a_fine_tuned_model_credits_its_parent_and_names_no_path(hub, training, tmp_path):
    assert training(folder="first", init_from="small", model={}) == 0
    assert training("--push-to-hub", "--public", init_from=str(tmp_path / "first"), model={}) == 0
    repo = hub.repos["ida/tiny"]
    assert not repo.private
    assert not any(str(tmp_path).encode() in content for content in repo.files.values())
    assert "began from an earlier model" in card(repo).text
    assert "began from `small`" in card(repo).text
    assert "| 4,597 | The PMB |" in card(repo).text
    assert card(repo).data.license is None
    assert "dev" in record(repo)
    assert "dev" not in record(repo)["parent"]["parent"]


@pytest.mark.parametrize(
    ("token", "name", "message"),
    [
        ("", "parser", "needs a token"),
        ("hf_expired", "parser", "refused the token"),
        ("hf_dummy", "my parser/a/b", "cannot name a repository"),
    ],
)
def test_what_would_stop_the_upload_stops_the_run_first(
    hub, training, monkeypatch, capsys, token, name, message
):
    monkeypatch.setenv("HF_TOKEN", token)
    assert training("--push-to-hub", name) == 2
    messages = capsys.readouterr().err
    assert message in messages
    assert "epoch" not in messages
    assert not hub.repos


def test_a_failed_upload_keeps_the_model_and_says_how_to_retry(hub, training, tmp_path, capsys):
    hub.refuses_commits = True
    assert training("--push-to-hub", "parser") == 2
    messages = capsys.readouterr().err
    assert "The storage is full" in messages
    hub.refuses_commits = False
    assert main(messages.rpartition("hf-drs ")[2].split()) == 0
    assert set(hub.repos["ida/parser"].files) == OWN_FILES
    assert hub.repos["ida/parser"].private


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"format_version": 2, "recipe": {}, "examples": {}}']
)
@pytest.mark.parametrize("architecture", ["anchored"], indirect=True)
def test_a_damaged_record_gives_a_message(hub, folder, content, capsys):
    (folder / "training.json").write_text(content)
    assert main(["push", str(folder), "parser"]) == 2
    assert "training.json" in capsys.readouterr().err
    assert not hub.repos


@pytest.mark.parametrize("model", BUILD["MODELS"], ids=" ".join)
def test_our_cards_are_up_to_date_and_hold_scores(model):
    written = (CARDS / f"{model_path(*model).name}.md").read_text("utf-8")
    assert BUILD["card"](*model).decode() == written
    assert len(ModelCard(written).data.eval_results) >= 3
