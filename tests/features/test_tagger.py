import json

import pytest
import tiny
import yaml

from hf_drs.data import read_layers, read_split
from hf_drs.features import annotate
from hf_drs.features.pmb_tags import SHIPPED_TAGGER
from hf_drs.features.tagger import Tagger, sentence_key
from hf_drs.features.words import by_sentence
from hf_drs.text import split_words
from hf_drs.training import taggers
from hf_drs.training.recipe import RECIPES
from hf_drs.training.tagger_fitting import accuracy


@pytest.fixture(scope="module")
def shipped():
    return Tagger.load(SHIPPED_TAGGER)


def test_the_shipped_tagger_is_small():
    assert SHIPPED_TAGGER.stat().st_size <= 4_000_000


def test_the_shipped_tagger_is_accurate(shipped, shared):
    found = accuracy(shipped, read_layers(shared / "pmb/layers-4.0.0/dev.conll"))
    assert found["semantic_tag"] >= 0.94
    assert found["supertag"] >= 0.93


@pytest.mark.parametrize(("split", "least", "most"), [("train", 0.99, 1), ("test", 0, 0)])
def test_only_training_sentences_have_tags_from_folds(shipped, shared, split, least, most):
    documents = read_split("2.2.0", split, data_dir=shared / "pmb/exp_data_2.2.0", unlabelled=True)
    known = [
        all(
            sentence_key(words) in shipped.cross_validated
            for words in by_sentence(one.text, split_words(one.text))
        )
        for one in documents
    ]
    assert least <= sum(known) / len(known) <= most


def test_training_holds_out_and_cross_validates(tmp_path, conll, capsys):
    tags = dict.fromkeys(["Ida", "Bram", "Noor", "Jan~Smit"], ("PER", "n"))
    tags |= dict.fromkeys(["sings", "swims", "cooks"], ("ENS", r"s:dcl\np"))
    sentences = [f"{name} {verb}" for name in list(tags)[:4] for verb in list(tags)[4:]]
    tags["alone"] = "ODD", "odd"
    (tmp_path / "train.conll").write_text(conll([*sentences, "Noor sings alone"], tags))
    (tmp_path / "dev.conll").write_text(conll(["Jan~Smit cooks"], tags))
    tiny.write_corpus(tmp_path / "dev.txt", tiny.DOCUMENTS[:1])
    recipe = yaml.safe_load((RECIPES / "taggers/default.yaml").read_text())
    recipe |= {"embedding_size": 8, "hidden_size": 8, "epochs": 25, "learning_rate": 0.05}
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump({**recipe, "dropout": 0, "folds": 2}))
    output = tmp_path / "tagger.safetensors"
    files = [tmp_path / "train.conll", tmp_path / "dev.conll", "--recipe", tmp_path / "recipe.yaml"]
    assert taggers.main(list(map(str, [*files, "--data-dir", tmp_path, "-o", output]))) == 0

    printed = capsys.readouterr()
    assert "dropped 2 dev and test sentences" in printed.err
    assert json.loads(printed.out)["dev"] == {"semantic_tag": 1, "supertag": 1}
    # One sentence alone has this tag, so the fold that tags it has never seen it.
    seen, new = annotate(["Noor sings alone", "Ida swims alone"], "supertag", tagger=str(output))
    assert seen["supertag"][-1] != "odd"
    assert new["supertag"][-1] == "odd"
