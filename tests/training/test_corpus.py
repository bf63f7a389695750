import pytest

from hf_drs.drs import loads
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.hub.card import model_card
from hf_drs.training.corpus import read_corpus
from hf_drs.training.recipe import load_recipe
from hf_drs.training.sources import origins

SPLIT = "{}\nA {noun}.\n{noun}.n.01\n\n"


def documents(**ids):
    return "".join(SPLIT.format(id, noun=noun) for noun, id in ids.items())


@pytest.fixture
def settings(tmp_path):
    """Each source but gold has a dev or test document, and one more."""
    mixed = documents(eel="p01/d0002", yak="p09/d0009")
    files = {
        "pmb-5.1.0/split/en/train/gold.sbn": documents(cat="p01/d0001", fox="p01/d0004"),
        "pmb-5.1.0/split/en/dev/standard.sbn": documents(fox="p01/d0002"),
        "pmb-5.1.0/split/en/test/standard.sbn": documents(owl="p01/d0003"),
        "pmb-5.0.0/split/en/train/gold.sbn": documents(cat="p01/d0001") + mixed,
        "mixed.jsonl": render(loads(mixed), "json"),
        "samples.sbn": "A owl.\towl.n.01\nA hen.\then.n.01\nA very big elk.\telk.n.01\n",
        "semcor.tsv": "A\tDT\t_\nfox\tNN\tfox.n.01\n\nGo\tVB\tgo.v.01\n",
        "further.raw": "A hen.\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    names = "gold", "composed", "treebank", "samples", "semcor", "other_gold"
    return {
        "release": "5.1.0",
        "data_dir": str(tmp_path),
        "data": dict.fromkeys(names, 1),
        "composed_file": str(tmp_path / "mixed.jsonl"),
        "treebank_file": str(tmp_path / "mixed.jsonl"),
        "samples_files": str(tmp_path / "samples.sbn"),
        "semcor_file": str(tmp_path / "semcor.tsv"),
        "other_release": "5.0.0",
    }


def read(settings, **changes):
    return read_corpus(load_recipe("anchored", settings | changes), print)


def test_every_source_but_gold_loses_dev_and_test(settings, capsys):
    corpus = read(settings)
    assert {name: [one.text for one in items] for name, items in corpus.sources.items()} == {
        "gold": ["A cat.", "A fox."],
        "composed": ["A yak."],
        "treebank": ["A yak."],
        "samples": ["A hen.", "A very big elk."],
        "semcor": ["Go."],
        "other_gold": ["A yak."],
    }
    assert list(corpus.dropped.values()) == [{"held_out": 1}] * 5
    assert "treebank: dropped 1 dev and test" in capsys.readouterr().out
    weak = [name for name, items in corpus.sources.items() if items[0].weak_labels]
    assert weak == ["treebank", "samples"]
    [other] = corpus.sources["other_gold"]
    assert (other.drs, other.labels[0][:3]) == (None, (2, 5, "yak.n.01"))


def test_further_texts_and_long_sentences_are_kept_out(settings, tmp_path):
    corpus = read(settings, held_out_files=[str(tmp_path / "further.raw")], longest={"samples": 3})
    assert corpus.sources["samples"] == []
    assert corpus.dropped["samples"] == {"held_out": 2, "too_long": 1}


def test_gold_that_came_without_splits_loses_the_dev_file(settings, tmp_path):
    dev_file = str(tmp_path / "pmb-5.1.0/split/en/dev/standard.sbn")
    corpus = read(settings, release="5.0.0", data={"gold": 1}, dev_file=dev_file)
    assert [one.text for one in corpus.sources["gold"]] == ["A cat.", "A yak."]


def test_a_source_names_the_option_that_it_needs(settings):
    with pytest.raises(HfDrsError, match="needs --samples-files"):
        read(settings, samples_files=[])


def test_the_card_credits_the_treebank_only_if_it_was_used(settings):
    model = {"model_type": "drs-anchored", "release": "5.1.0", "parameters": 1}
    for names in ["gold"], ["gold", "treebank"]:
        found = origins(load_recipe("anchored", settings), names, has_dev=False)
        record = {"examples": dict.fromkeys(names, 1), "origins": found}
        card = model_card("mine", model | {"weights_sha256": ""}, record)
        assert ("CC BY-SA 4.0" in card) == ("treebank" in names)
