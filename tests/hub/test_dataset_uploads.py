import subprocess
import sys

import pytest
import tiny
from huggingface_hub import DatasetCard

import hf_drs
from hf_drs.cli.main import main

LOAD = """
from datasets import load_dataset
print(*load_dataset("ida/drss", "gold")["train"]["text"], sep="\\n")
"""


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")

    def run(documents=tiny.DOCUMENTS, source="exp_data_2.2.0/en/gold"):
        (data := tmp_path / source).mkdir(parents=True, exist_ok=True)
        tiny.write_corpus(data / "train.txt", documents)
        assert main(["data", "--data-dir", str(data), "-o", str(tmp_path / "prepared")]) == 0
        return tmp_path / "prepared"

    return run


def test_a_pushed_dataset_replaces_the_last_and_loads_in_a_fresh_process(hub, prepare, tmp_path):
    assert main(["push", str(prepare()), "drss"]) == 0
    folder = prepare(tiny.DOCUMENTS[:3])
    (folder / "notes.txt").write_text("secret")
    (folder / "gold/mine.parquet").write_text("secret")
    assert main(["push", str(folder), "drss"]) == 0
    repo = hub.repos["datasets/ida/drss"]
    [rows] = folder.glob("gold/train-*.parquet")
    assert (set(repo.files), repo.private) == ({"README.md", f"gold/{rows.name}"}, True)
    assert not any(str(tmp_path).encode() in content for content in repo.files.values())
    assert DatasetCard(repo.files["README.md"].decode()).data.license == "odc-by"
    result = subprocess.run([sys.executable, "-c", LOAD], capture_output=True, text=True)
    assert result.stdout.splitlines() == tiny.TEXTS[:3], result.stderr


def test_ones_own_data_is_not_given_the_pmbs_name_or_licence(hub, prepare):
    assert main(["push", str(prepare(source="mine")), "drss", "--public"]) == 0
    repo = hub.repos["datasets/ida/drss"]
    card = DatasetCard(repo.files["README.md"].decode())
    assert (card.data.license, repo.private) == ("unknown", False)
    assert "Groningen" not in card.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("path: gold/", "path: ../gold/", "not among the prepared files"),
        ("configs:", "configs: [", "metadata is damaged"),
        ("format_version: 1", "format_version: 2", "Upgrade hf_drs"),
    ],
)
def test_a_changed_card_gives_a_message(hub, prepare, capsys, old, new, message):
    card = prepare() / "README.md"
    card.write_text(card.read_text().replace(old, new))
    assert main(["push", str(card.parent), "drss"]) == 2
    assert message in capsys.readouterr().err
    assert not hub.repos


def test_the_loaded_dataset_is_pushed_as_private_too(prepare, tmp_path, monkeypatch):
    def stock(self, repo_id, config_name="default", private=None):
        return private

    prepare()
    pmb = hf_drs.load_pmb(data_dir=tmp_path / "exp_data_2.2.0")
    monkeypatch.setattr("datasets.DatasetDict.push_to_hub", stock)
    assert pmb.push_to_hub("drss") is True
    assert pmb.push_to_hub("drss", "gold", False) is False
