import os
import runpy
import shutil
from pathlib import Path

import datasets
import pytest

import hf_drs
from hf_drs.cli.main import main
from hf_drs.errors import HfDrsError


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")


def replace_quietly(path, old, new):
    """Change a file, but neither its size nor its time."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_rows(pmb, caplog):
    splits = hf_drs.load_pmb("2.2.0", data_dir=pmb)
    assert splits.num_rows == {"train": 2, "dev": 1}
    assert "gold test split has sentences but no DRSs" in caplog.text
    assert splits["dev"][0] == {
        "id": "gold/dev.txt:1",
        "text": "A fox.",
        "drs": 'b1 REF x1\nb1 fox "n.01" x1',
        "alignments": [
            [{"text": "A", "start": 0, "end": 1}],
            [{"text": "fox", "start": 2, "end": 5}],
        ],
        "quality": "gold",
    }


def test_several_qualities_and_unlabelled_sentences(pmb):
    qualities = ["gold", "silver", "bronze"]
    with pytest.raises(HfDrsError, match=r"bronze train split .* no DRSs"):
        hf_drs.load_pmb("2.2.0", quality=qualities, data_dir=pmb)
    splits = hf_drs.load_pmb("2.2.0", quality=qualities, data_dir=pmb, unlabelled=True)
    assert splits["train"]["quality"][:] == ["gold"] * 2 + ["silver"] * 3 + ["bronze"]
    assert splits["train"][-1]["drs"] is splits["test"][0]["alignments"] is None


def test_the_cache_is_used_until_a_file_changes(pmb):
    first = hf_drs.load_pmb(data_dir=pmb)["dev"]
    assert hf_drs.load_pmb(data_dir=pmb)["dev"].cache_files == first.cache_files != []
    replace_quietly(pmb / "en/gold/dev.txt", "fox", "cow")
    assert "cow" in hf_drs.load_pmb(data_dir=pmb)["dev"][0]["drs"]
    replace_quietly(pmb / "en/gold/dev.txt.raw", "fox", "cow")
    assert hf_drs.load_pmb(data_dir=pmb)["dev"][0]["text"] == "A cow."


def test_a_fault_in_a_file_is_our_error(pmb):
    (pmb / "en/gold/train.txt.raw").write_text("A cat.\n")
    with pytest.raises(HfDrsError, match=r"sentences is 1, .* is 2"):
        hf_drs.load_pmb(data_dir=pmb)


def test_the_built_folder_loads_and_never_goes_stale(pmb, tmp_path):
    folder = str(tmp_path / "built")
    command = ["data", "--data-dir", str(pmb), "-o", folder]
    assert main(command) == 0
    gold = hf_drs.load_pmb(data_dir=pmb)
    assert datasets.load_dataset(folder, "gold")["train"][:] == gold["train"][:]
    assert datasets.load_dataset(folder, "silver").num_rows == {"train": 3}
    replace_quietly(pmb / "en/gold/dev.txt.raw", "fox", "cow")
    assert main(command) == 0
    assert datasets.load_dataset(folder)["dev"][0]["text"] == "A cow."
    assert len(list(Path(folder).rglob("*.parquet"))) == 3


def test_missing_silver_is_an_error_only_if_asked_for(pmb, tmp_path, capsys):
    shutil.rmtree(pmb / "en/silver")
    command = ["data", "--data-dir", str(pmb), "-o", str(tmp_path / "built")]
    assert main([*command, "--quality", "gold", "silver"]) == 2
    assert not (tmp_path / "built").exists()
    capsys.readouterr()
    assert main(command) == 0
    assert "no silver data" in capsys.readouterr().err


def test_someone_elses_readme_is_left_alone(pmb, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert main(["data", "--data-dir", str(pmb), "-o", str(tmp_path)]) == 2
    assert (tmp_path / "README.md").read_text() == "Mine"


def test_the_build_script_fills_its_own_folder(pmb, tmp_path, monkeypatch):
    (folder := tmp_path / "scripts/pmb").mkdir(parents=True)
    script = shutil.copy(Path(__file__).parents[2] / "dataset_scripts/pmb/build.py", folder)
    monkeypatch.setattr("sys.argv", [script, "--data-dir", str(pmb)])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(script, run_name="__main__")
    monkeypatch.chdir(tmp_path)
    assert datasets.load_dataset("scripts/pmb", "gold").num_rows == {"train": 2, "dev": 1}
