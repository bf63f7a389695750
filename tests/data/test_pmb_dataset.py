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


def test_an_edited_card_is_replaced_only_if_asked(pmb, tmp_path):
    command, card = ["data", "--data-dir", str(pmb), "-o", str(tmp_path)], tmp_path / "README.md"
    assert main(command) == 0
    card.write_text(card.read_text() + "My licence")
    assert (main(command), "My licence" in card.read_text()) == (2, True)
    assert (main([*command, "--overwrite"]), "My licence" in card.read_text()) == (0, False)


def test_the_build_script_fills_its_own_folder(pmb, tmp_path, monkeypatch):
    (folder := tmp_path / "scripts/pmb").mkdir(parents=True)
    script = shutil.copy(Path(__file__).parents[2] / "dataset_scripts/pmb/build.py", folder)
    monkeypatch.setattr("sys.argv", [script, "--data-dir", str(pmb)])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(script, run_name="__main__")
    monkeypatch.chdir(tmp_path)
    assert datasets.load_dataset("scripts/pmb", "gold").num_rows == {"train": 2, "dev": 1}


def test_load_dataset_gives_a_hint_until_the_build(pmb, tmp_path):
    ours = Path(__file__).parents[2] / "dataset_scripts/pmb/data"
    folder = str(shutil.copytree(ours, tmp_path / "pmb/data").parent)
    with pytest.raises(ValueError, match="run_hf_drs_data_first"):
        datasets.load_dataset(folder, "gold")
    assert main(["data", "--data-dir", str(pmb), "-o", folder]) == 0
    assert datasets.load_dataset(folder).num_rows == {"train": 2, "dev": 1}


def test_release_5_loads_from_a_zip_file_with_its_lines_of_sbn(pmb5, tmp_path):
    archive = shutil.make_archive(tmp_path / "pmb", "zip", tmp_path, pmb5.name)
    splits = hf_drs.load_pmb("5.1.0", quality=["gold", "silver"], data_dir=archive)
    assert splits.num_rows == {"train": 4, "dev": 1, "test": 1, "test_long": 1}
    assert (splits["dev"][0]["id"], splits["dev"][0]["drs"]) == ("p44/d0005", "fox.n.01")
    assert hf_drs.load_pmb("5.1.0", data_dir=pmb5 / "seq2seq")["dev"]["text"][:] == ["A fox."]


def test_copper_is_prepared_like_any_quality(pmb5, tmp_path):
    folder = str(tmp_path / "built")
    options = "--release 5.1.0 --language de --quality gold copper".split()
    assert main(["data", *options, "--data-dir", str(pmb5), "-o", folder]) == 0
    assert datasets.load_dataset(folder, "copper")["train"]["text"][:] == ["A Aal."]


def test_an_empty_document_of_a_full_release_is_counted_and_skipped(tmp_path, caplog):
    header = "%%% This output was generated by the following command:\n"
    for name, sbn in ("d0001", "cat.n.01 Quantity 1 % A cat. [0-6]\n"), ("d0002", ""):
        (home := tmp_path / "pmb-5.0.0/data/en/gold/p01" / name).mkdir(parents=True)
        (home / "en.raw").write_text("A cat.\n")
        (home / "en.drs.sbn").write_text(header + sbn)
    [row] = hf_drs.load_pmb("5.0.0", data_dir=tmp_path)["train"]
    assert (row["id"], row["drs"]) == ("p01/d0001", "cat.n.01 Quantity 1")
    assert row["alignments"][1] == [{"text": "A cat.", "start": 0, "end": 6}]
    assert "Skipped 1 empty document" in caplog.text
    assert "which documents are dev and test" in caplog.text
