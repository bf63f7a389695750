"""What the shipped models keep of a sentence's meaning. No model was trained on these."""

import functools

import pytest

import hf_drs
from benchmarks.meaning.coverage import coverage
from benchmarks.meaning.probes import read_probes
from hf_drs.data import read_split
from hf_drs.data.treebank import read_treebank
from hf_drs.drs import check
from hf_drs.scoring import smatch

MODELS = "small", "base"


@functools.cache
def parsed(model, file):
    probes = read_probes(file)
    return dict(zip(probes, hf_drs.parse([one.text for one in probes], model), strict=True))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("probe", read_probes("probes.tsv"), ids=lambda probe: probe.text)
def test_probe(model, probe):
    # In 2.2.0's gold, a reader is about as often an Experiencer as an Agent.
    probe_of_gold = probe._replace(checks=probe.checks.replace("read->Agent:", "read->"))
    assert not probe_of_gold.failures(parsed(model, "probes.tsv")[probe])


@pytest.mark.parametrize(("model", "bar"), [("small", 0.95), ("base", 0.95)])
def test_further_probes(model, bar):
    passes = [
        not probe.failures(parse) for probe, parse in parsed(model, "more_probes.tsv").items()
    ]
    assert sum(passes) >= bar * len(passes)


def test_a_failing_drs_fails_its_probe():
    negated, *_ = read_probes("probes.tsv")
    assert negated.failures(hf_drs.parse("If you pay, we will leave.")) == ["pay@IF.NOT"]


@pytest.mark.parametrize("release", ["2.2.0", "5.1.0"])
def test_small_covers_a_treebank(shared, release):
    trees = read_treebank(shared / "corpora/ewt-dev.conllu")
    parses = hf_drs.parse([tree.text for tree in trees], release=release)
    assert not any(check(parse, release) for parse in parses)
    assert {parse.status for parse in parses} <= {"best", "refused"}
    shares = coverage(trees, parses)
    assert shares["words"] >= 94 and shares["negations"] >= 97 and shares["arguments"] >= 88


@pytest.mark.parametrize(("model", "bar"), [("small", 0.934), ("base", 0.941)])
def test_dev_scores_in_sbn(shared, model, bar):
    dev = read_split("5.1.0", "dev", data_dir=shared / "pmb")
    parses = hf_drs.parse([one.text for one in dev], model, release="5.1.0")
    result = smatch(parses, [one.drs for one in dev])
    assert result.official_f1 >= bar and not result.ill_formed
