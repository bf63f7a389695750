from collections import Counter

import pytest
import tiny

import hf_drs
from hf_drs.cli.main import main
from hf_drs.drs import loads
from hf_drs.errors import HfDrsError
from hf_drs.model import AnchoredModel, AnchoredProcessor
from hf_drs.training.batches import epoch_batches, fitted_to_steps
from hf_drs.training.loop import train
from hf_drs.training.recipe import Recipe, load_recipe


@pytest.mark.parametrize("size", [15, 1000, 20_000])
def test_the_steps_suit_the_size_of_the_data(size):
    [stage] = load_recipe("fine-tune").expanded_stages()
    examples = {"gold": [{"input_ids": [0]}] * size}
    fitted = fitted_to_steps(stage, examples, print)
    steps = stage.epochs * len(epoch_batches(examples, fitted, (1,), 0))
    assert steps == {15: stage.min_steps, 1000: 315, 20_000: stage.max_steps}[size]


def test_the_command_takes_any_model_and_names_what_it_did_not_learn(
    trained, architecture, tmp_path, capsys
):
    text, drs = tiny.DOCUMENTS[0]
    [corrected] = loads(str(drs).replace("sing", "heart_pump"))
    file = tiny.write_corpus(tmp_path / "mine.txt", [(text, corrected)])
    options = "--recipe fine-tune --epochs 1 --min-steps 1 --model.dropout 0.1".split()
    places = ["--init-from", str(trained), "--train-file", file, "--output-dir", str(tmp_path)]
    assert main(["train", *options, *places]) == 0
    assert "heart_pump.v.01" in capsys.readouterr().err.partition("not learnt")[2]
    assert f'"architecture": "{architecture}"' in (tmp_path / "training.json").read_text()


def test_the_release_is_that_of_the_model_unless_another_is_asked_for(tmp_path):
    (tmp_path / "mine.txt").write_text('b1 REF x1\nb1 cat "n.01" x1\n')
    (tmp_path / "mine.txt.raw").write_text("A cat.\n")
    shared = {"train_file": str(tmp_path / "mine.txt"), "epochs": 1}
    settings = tiny.recipe_settings("anchored", **shared, dev_file=None, release="4.0.0")
    train(Recipe(**settings), tmp_path / "first")
    shared |= {"init_from": str(tmp_path / "first"), "min_steps": 1}
    with pytest.raises(HfDrsError, match=r"cannot be fine-tuned on 2\.2\.0"):
        train(load_recipe("fine-tune", shared | {"release": "2.2.0"}), tmp_path / "second")
    record = train(load_recipe("fine-tune", shared), tmp_path / "second")
    assert record["recipe"]["release"] == "4.0.0"


def test_each_text_is_analysed_once_and_a_model_that_can_grow_does(
    tiny_corpus, tmp_path, monkeypatch
):
    analysed, surveys, grown = Counter(), [], []
    hooks = [
        (AnchoredProcessor, "analysed", lambda _, item: analysed.update([item.text]) or item),
        (AnchoredProcessor, "extended", lambda self, survey: surveys.append(survey) or self),
        (AnchoredModel, "grow", lambda _, processor: grown.append(processor)),
    ]
    for hook in hooks:
        monkeypatch.setattr(*hook, raising=False)
    settings = tiny.recipe_settings("anchored", tiny_corpus, epochs=1, dev_file=None)
    train(Recipe(**settings), tmp_path / "first")
    assert (analysed, grown) == (Counter(tiny.TEXTS), [])
    train(Recipe(**settings, init_from=str(tmp_path / "first")), tmp_path / "second")
    assert (surveys[0]["word", "ida"], len(grown)) == (6, 1)


def test_the_default_learns_a_correction_with_a_new_concept(tmp_path):
    texts = ["The pump failed.", *tiny.TEXTS[:3]]
    drss = [loads(str(one).replace("pump", "heart_pump"))[0] for one in hf_drs.parse(texts)]
    file = tiny.write_corpus(tmp_path / "mine.txt", list(zip(texts, drss, strict=True)))
    train(load_recipe("fine-tune", {"train_file": file}), tmp_path / "run")
    corrected, other = hf_drs.parse([texts[0], "A dog ate the cake."], tmp_path / "run")
    assert 'heart_pump "n.01"' in str(corrected) and "heart_pump" not in str(other)
