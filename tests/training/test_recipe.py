import pytest

from hf_drs.errors import HfDrsError
from hf_drs.training.command import main
from hf_drs.training.recipe import RECIPES, load_recipe


def test_an_override_holds_for_every_stage(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("epochs: 3\nmodel: {dropout: 0.1}\nstages: [{epochs: 5, batch_size: 2}, {}]\n")
    assert [stage.epochs for stage in load_recipe(str(path)).expanded_stages()] == [5, 3]
    recipe = load_recipe(str(path), {"epochs": 1, "model.hidden_size": 8})
    assert [(one.epochs, one.batch_size) for one in recipe.expanded_stages()] == [(1, 2), (1, 12)]
    assert recipe.model == {"dropout": 0.1, "hidden_size": 8}


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_packages_recipes_load_by_name(path):
    assert load_recipe(path.stem) == load_recipe(str(path))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("epoch: 3", "Did you mean epochs"),
        ("epochs: 0", "greater than 0"),
        ("seed: 1\nmodel: {a: 1\n", "line 3"),
        ("epochs: 1\nseed: 1\nepochs: 2", "line 3.*twice"),
        ("stages: [{seed: 2}]", "seed: there is no such setting"),
        ("", "expected settings"),
    ],
)
def test_a_wrong_recipe_names_the_cause(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(HfDrsError, match=message):
        load_recipe(str(tmp_path / "mine.yaml"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--learning-rat 1e-3", "Did you mean learning_rate"),
        ("--model.hiden_size 8", "Did you mean hidden_size"),
        ("--model.dropout some", "is a number"),
        ("--model.hidden_size many", "No model can be built"),
        ("--data {layers:1}", "data"),
        ("--architecture cnn", "Choose from paper"),
        ("--release 9", "Unknown release"),
        ("--log-with [nowhere]", "nowhere"),
    ],
)
def test_a_wrong_option_gives_a_message(tiny_corpus, tmp_path, capsys, options, message):
    common = ["--recipe", "paper", "--train-file", tiny_corpus, "--output-dir", str(tmp_path)]
    assert main([*common, *options.split()]) == 2
    assert message in capsys.readouterr().err
