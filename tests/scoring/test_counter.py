import csv
from pathlib import Path

import pytest

from hf_drs._util import parallel
from hf_drs.drs import DRS, ClauseFile, load, loads
from hf_drs.errors import HfDrsError
from hf_drs.scoring import Counts, UnscorableError, by_name, by_type, score
from hf_drs.scoring.analysis import by_length, role_confusions, sense_confusions


def drs(text):
    return loads(f"b REF x;b REF y;{text}".replace(";", "\n"))[0]


def counts(result):
    return result.matched, result.predicted, result.gold


@pytest.mark.parametrize(
    ("predicted", "gold", "options", "expected"),
    [
        ("b PartOf x y", "b Part y x", {}, (1, 1, 1)),
        ('b PartOf x "a";b Of x y', 'b Part x "a";b Of y x', {}, (1, 2, 2)),
        ('b EQU "now" x;b NEQ x y', 'b EQU x "now";b NEQ y x', {}, (2, 2, 2)),
        ('b TPR "now" x;b Of x y', 'b TPR x "now";b Of x y', {}, (1, 2, 2)),
        ("b EQU x y;b EQU y x", "b EQU x y", {}, (1, 2, 1)),
        ("b Agent x x", "b Agent y y", {}, (2, 2, 2)),
        ("b Agent x x", "b Agent x y", {}, (0, 2, 1)),
        ("b Agent x y;b Agent x y", "b Agent x y", {}, (1, 1, 1)),
        ("b Agent x y", "b Agent x y", {"keep_refs": True}, (3, 3, 3)),
        ("b NOT c;c Agent x y", "b Agent x y", {}, (1, 4, 1)),
        ('b sofa "n.01" x;b couch "n.01" x', 'b couch "n.01" y', {}, (2, 2, 2)),
        ('b zzq "n.01" x;b zzr "n.01" y', 'b zzq "n.01" x;b zzr "n.02" y', {}, (1, 2, 2)),
        ('b bank "v.02" x', 'b bank "n.01" x', {"ignore": ["senses"]}, (2, 2, 2)),
        ('b bank "n.02" x', 'b bank "n.01" x', {"ignore": ["senses"]}, (1, 2, 2)),
        ('b automobile "n.01" x', 'b car "n.02" x', {"ignore": ["senses"]}, (2, 2, 2)),
        ('b bank "n.02" x', 'b owl "n.01" x', {"ignore": ["concepts"]}, (2, 2, 2)),
        ("b Agent x y", "b Theme x y", {"ignore": "roles"}, (1, 1, 1)),
        ("b Agent x y;b Nope x y;b", "b Agent x y", {}, (0, 1, 1)),
        ("b Agent x y;b Nope x y;b", "b Agent x y", {"ill_formed": "score"}, (1, 3, 1)),
        ("b", "b Agent x y", {"ill_formed": "spar", "release": "2.2.0"}, (1, 6, 1)),
        ("b", "b Agent x y", {"ill_formed": "spar", "release": "3.0.0"}, (1, 10, 1)),
        ("b", "b Agent x y", {"ill_formed": "spar", "release": "4.0.0"}, (1, 10, 1)),
    ],
)
def test_counts(predicted, gold, options, expected):
    assert counts(score([drs(predicted)], [drs(gold)], **options)) == expected


@pytest.mark.parametrize("policy", ["dummy", "score"])
def test_an_empty_prediction_is_the_dummy_and_is_reported(policy):
    result = score([DRS(())], [drs("b Agent x y")], ill_formed=policy)
    assert (counts(result), result.ill_formed) == ((0, 1, 1), 1)


def test_a_prediction_may_follow_any_release_that_the_gold_fits():
    predicted = [drs("b NEGATION c")]
    assert score(predicted, [drs("")]).ill_formed == 0
    result = score(predicted, [drs("b DRS c;b RESULT c c")])
    assert result.ill_formed == 1
    assert "|release:2.2.0|" in result.signature


def test_one_gold_drs_among_many_settles_the_release_for_all():
    gold = [drs("")] * 99 + [drs("b DRS c;b RESULT c c")]  # The sample misses the last.
    assert score([drs("b NEGATION c")] * 100, gold).ill_formed == 100
    gold[-1] = drs("b Agent x z")
    with pytest.raises(UnscorableError, match="gold DRS 100"):
        score(gold, gold)


def test_errors():
    good, bad = drs(""), drs("b Agent x z")
    with pytest.raises(HfDrsError, match="2 predicted DRSs and 1 gold"):
        score([good, good], [good])
    with pytest.raises(UnscorableError, match=r"gold DRS 2 .*unbound referent") as caught:
        score([good, good], [good, bad])
    assert (caught.value.side, caught.value.line) == ("gold", 3)
    with pytest.raises(UnscorableError, match="predicted DRS 1"):
        score([bad], [good], ill_formed="error")
    with pytest.raises(HfDrsError, match="must be one of"):
        score([good], [good], ill_formed="skip")
    with pytest.raises(HfDrsError, match="Cannot ignore"):
        score([good], [good], ignore=["boxes"])


def test_several_processes_give_the_result_and_the_errors_of_one(monkeypatch):
    monkeypatch.setattr(parallel, "_BATCH_COST", 300)
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    gold = [drs(f'b Agent x y;b Quantity x "{number}"') for number in range(30)]
    predicted = [gold[number // 3 * 3] for number in range(29)] + [DRS(())]
    assert score(predicted, gold, processes=2, details=True) == score(predicted, gold, details=True)
    with pytest.raises(UnscorableError, match="predicted DRS 30"):
        score(predicted, gold, processes=2, ill_formed="error")


def test_breakdowns_and_confusions():
    predicted = drs('b sofa "n.01" x;b sag "v.02" y;b Agent y x;b EQU y "now"')
    gold = drs('b couch "n.01" x;b sag "v.01" y;b Theme y x;b EQU y "now"')
    result = score([predicted], [gold], details=True)
    types, names = by_type(result), by_name(result)
    assert types["operators"] == types["nouns"] == Counts(1, 1, 1)
    assert types["roles"] == types["events"] == Counts(0, 1, 1)
    assert types["concepts"] == Counts(1, 2, 2)
    assert names["roles"] == {"Theme": Counts(0, 0, 1), "Agent": Counts(0, 1, 0)}
    assert names["concepts"]["couch.n.01"] == Counts(1, 1, 1)
    assert role_confusions(result) == {("Theme", "Agent"): 1}
    assert sense_confusions(result) == {("sag.v.01", "sag.v.02"): 1}
    with pytest.raises(ValueError, match="details=True"):
        by_type(score([predicted], [gold]))


def test_rare_lengths_join_their_neighbours():
    gold = [drs("b Agent x y")] * 100
    groups = by_length(score(gold, gold), [1] + [3] * 49 + [4] * 49 + [30])
    assert groups == [(range(1, 4), 50, Counts(50, 50, 50)), (range(4, 31), 50, Counts(50, 50, 50))]


def test_the_evaluate_metric_takes_every_form_of_drs():
    import evaluate

    metric = evaluate.load(str(Path(__file__).parents[2] / "metrics/counter"), keep_in_memory=True)
    gold = drs("b Agent x y")
    forms = [str(gold), str(gold).split("\n"), [list(c) for c in gold.clauses], gold, "", []]
    metric.add(prediction=forms[1], reference=gold)
    metric.add_batch(predictions=[], references=[])
    result = metric.compute(predictions=forms, references=[str(gold)] * 6, per_pair=True)
    assert (result["matched"], result["predicted"], result["ill_formed"]) == (5, 7, 2)
    assert result["by_type"]["roles"]["recall"] == 5 / 7
    assert result["pairs"][0]["mapping"] == {"b": "b", "x": "x", "y": "y"}
    assert result["signature"].startswith("counter|")
    for wrong, message in [([None], "not None"), ("b REF x", "a list"), (["a\n\nb"], "2 DRSs")]:
        with pytest.raises(HfDrsError, match=message):
            metric.compute(predictions=wrong, references=[gold])


@pytest.mark.parametrize(("system", "matched"), [("marian_gold_1", 458), ("boxer", 389)])
def test_ignoring_senses_gives_the_official_count(shared, system, matched):
    files = f"outputs/2.2.0/{system}.txt", "pmb/exp_data_2.2.0/en/gold/dev.txt"
    sides = (ClauseFile.read(shared / name)[:60] for name in files)
    assert score(*sides, ignore="senses").matched == matched


def test_an_ill_formed_prediction_gives_way_to_he_smiled():
    smiled = loads(
        'a REF x;a male "n.02" x;b REF t;b time "n.08" t;b TPR t "now";'
        'c REF e;c smile "v.01" e;c Agent e x;c Time e t'.replace(";", "\n")
    )
    assert score([DRS(())], smiled, ill_formed="spar", release="2.2.0").f1 == 1


@pytest.mark.parametrize(
    ("folder", "corpus"),
    [("2.2.0", "exp_data_2.2.0"), ("3.0.0", "pmb_exp_data_3.0.0"), ("long", None)],
)
def test_every_published_count(shared, folder, corpus):
    tables = sorted((shared / "outputs" / folder).glob("*.tsv"))
    assert tables
    dev = corpus and load(shared / "pmb" / corpus / "en/gold/dev.txt")
    for table in tables:
        output = table.with_suffix(".txt")
        gold = dev or load(output.with_name(output.name.replace("predicted", "gold")))
        result = score(load(output), gold)
        rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t")
        columns = ("well_formed", "matched", "predicted", "gold")
        expected = [tuple(int(row[name]) for name in columns) for row in rows]
        assert [(pair.fault is None, *counts(pair)) for pair in result.pairs] == expected, table
        assert result.exact
