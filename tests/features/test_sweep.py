import json
import os
from functools import partial

import pytest
import tiny

from hf_drs.cli.main import main
from hf_drs.drs import DRS, check, load
from hf_drs.experiments.tables import TABLES, table_cells
from hf_drs.training import devices

SMALL = ["epochs=1", "evaluate_every=9", "model.embedding_size=4", "model.hidden_size=4"]
SMALL += ["model.max_length_factor=0.2"]
ILL_FORMED = "Nobody is here.", DRS((("b1", "Agent", "e1", "x1"),))


@pytest.fixture
def sweep(tmp_path, rules, capsys):
    """Runs the command on a tiny release. Gives its status, its output and its messages."""
    for name, documents in {
        "gold/train.txt": tiny.DOCUMENTS[:2],
        "gold/dev.txt": tiny.DOCUMENTS[2:4],
        "gold/test.txt": tiny.DOCUMENTS[4:5],
        "silver/train.txt": [*tiny.DOCUMENTS[3:7], ILL_FORMED],
    }.items():
        path = tmp_path / "pmb/en" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        tiny.write_corpus(path, documents)

    def run(*words):
        places = ["--data-dir", str(tmp_path / "pmb"), "-o", str(tmp_path / "runs")]
        status = main(["sweep", *places, *(f"--set={one}" for one in SMALL), *words])
        return status, *capsys.readouterr()

    return run


def test_the_tables_have_the_papers_cells():
    cells = {table: table_cells(table) for table in TABLES}
    assert [len({cell.name for cell in one}) for one in cells.values()] == [11, 11, 11, 11, 6]
    assert cells["4c"][-1].name == "gold-two-lemma+semantic_tag+pos+supertag+dependency"
    assert cells["4d"][5].name == "silver-one-lemma+pos+supertag"
    models = {(cell.name, cell.paper_dev) for table in TABLES[:4] for cell in cells[table]}
    assert {(cell.name, cell.paper_dev) for cell in cells["5"][2:]} <= models
    assert table_cells("4a", ["shape"])[-1].name == "gold-two-shape"


@pytest.mark.parametrize("tables", [("4a", "4c"), ("4b", "4d")])
def test_every_cell_trains_and_parses(sweep, tmp_path, tables):
    for table, finished in zip(tables, (0, 3), strict=True):
        status, output, messages = sweep(table, "--seeds", "1", "--json")
        assert status == 0, messages
        assert f"{finished} of 11 runs are finished" in messages
        rows = list(map(json.loads, output.splitlines()))
        assert [row["gain"] is None for row in rows] == [True] + [False] * 10
        for cell in table_cells(table):
            folder = tmp_path / "runs" / cell.name / "seed-1"
            [parses] = folder.glob("dev-*.txt")
            assert [check(drs, "2.2.0") for drs in load(parses)] == [None, None]
            sizes = json.loads((folder / "config.json").read_text())["source_vocab_sizes"]
            assert len(sizes) == {"one": 1, "two": 2}[cell.encoders]
            history = json.loads((folder / "training.json").read_text())["history"]
            assert len(history) == {"gold": 1, "silver": 2}[cell.system]


def test_model_labelled_data_is_called_that_and_its_faults_are_counted(sweep, tmp_path):
    file = str(tmp_path / "pmb/en/silver/train.txt")
    _, output, messages = sweep("4b", "--labelled-file", file, "--seeds=1", "--cells", "labelled")
    assert "labelled: dropped 2 dev and test sentences" in messages
    assert "labelled: 2 examples; left out 1" in messages
    assert "model-labelled" in output
    assert "84.5" not in output


def test_a_sweep_resumes_and_keeps_settings_apart(sweep):
    cells = "5", "--cells", "spar", "gold"
    sweep(*cells, "--seeds=1")
    _, output, messages = sweep(*cells, "--seeds=2")
    assert "1 of 2 runs are finished" in messages
    spar, gold = (line.split() for line in output.splitlines()[1:3])
    assert (spar[:2], spar[-3], gold[:2], gold[6]) == (["spar", "1"], "40.0", ["gold", "2"], "to")
    _, output, messages = sweep(*cells, "--seeds=1", "--split=test")
    assert "81.5" in output
    assert "epoch" not in messages
    status, _, messages = sweep(*cells, "--set", "batch_size=5")
    assert (status, "differs in batch_size" in messages) == (2, True)


def test_missing_data_stops_a_sweep_before_it_trains(sweep, tmp_path):
    (tmp_path / "pmb/en/silver/train.txt").unlink()
    status, _, messages = sweep("5", "--cells", "gold", "silver")
    assert (status, "have no DRSs" in messages) == (2, True)
    assert not (tmp_path / "runs").exists()


def test_each_gpu_that_is_visible_gets_its_slots(monkeypatch):
    monkeypatch.setattr("torch.cuda.device_count", lambda: 2)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
    assert [slot["CUDA_VISIBLE_DEVICES"] for slot in devices.slots(2)] == ["3", "5", "3", "5"]


def test_jobs_run_in_their_slots_and_one_failure_stops_no_other(tmp_path):
    show = partial(exec, "import os, sys; print(os.environ['SLOT'], file=sys.stderr)")
    jobs = {tmp_path / "a": show, tmp_path / "b": show, tmp_path / "c": partial(int, "x")}
    results = dict(devices.run_side_by_side(jobs, [{"SLOT": "0"}, {"SLOT": "1"}]))
    assert [results[log] for log in jobs] == [True, True, False]
    assert [(tmp_path / name).read_text() for name in "ab"] == ["0\n", "1\n"]
    assert "ValueError" in (tmp_path / "c").read_text()
    assert "SLOT" not in os.environ
