from pathlib import Path

import evaluate
import pytest

from hf_drs.errors import HfDrsError
from hf_drs.formats.sbn import decode
from hf_drs.integrations.metrics import Counter, SkeletonScore, Smatch

OWL = ["b1 REF x1", 'b1 owl "n.01" x1', "b1 REF e1", 'b1 hoot "v.01" e1', "b1 Agent e1 x1"]
SBN = "owl.n.01 hoot.v.01 Agent -1"


@pytest.mark.parametrize(
    ("name", "kind", "drs"),
    [("counter", Counter, OWL), ("smatch", Smatch, SBN), ("skeleton_score", SkeletonScore, OWL)],
)
def test_a_clone_loads_the_shipped_metric_and_add_takes_either_name(name, kind, drs, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    assert Path(f"metrics/{name}/{name}.py").is_file()  # Or `evaluate` would ask the Hub.
    metric = evaluate.load(f"metrics/{name}", keep_in_memory=True)
    assert (type(metric), metric.name) == (kind, name)
    metric.add(predictions=drs, references=drs)
    metric.add(prediction="", reference=drs)
    assert metric.compute()["recall"] == 0.5


def test_metrics_combine_in_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    both = evaluate.combine([Counter(keep_in_memory=True), SkeletonScore(keep_in_memory=True)])
    both.add(OWL, OWL)
    both.add(predictions=OWL, references=OWL)
    both.add_batch([OWL], [OWL])
    result = both.compute(predictions=[""], references=[OWL])
    assert result["counter_recall"] == result["skeleton_score_recall"] == 0.75


def test_smatch_takes_every_form_of_drs():
    lines = "owl.n.01 % An owl\nhoot.v.01 Agent -1 % hoots\n"
    forms = [SBN, f"{SBN}\r\n", lines, SBN.split(), decode(SBN), decode(SBN).clauses, "", "oops"]
    result = Smatch(keep_in_memory=True).compute(
        predictions=forms, references=[SBN] * 8, per_pair=True
    )
    assert [pair["f1"] for pair in result["pairs"]] == [1] * 6 + [0] * 2
    assert (result["official_f1"], result["ill_formed"]) == (0.75, 2)
    assert result["by_type"]["roles"]["matched"] == 6
    with pytest.raises(HfDrsError, match="Score SBN with Smatch"):
        Counter(keep_in_memory=True).compute(predictions=[SBN], references=[SBN])
