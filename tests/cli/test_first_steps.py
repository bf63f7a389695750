"""What a newcomer types first."""

import io

from hf_drs.cli.main import main
from hf_drs.training.command import read_settings


def test_parse_says_that_it_waits_for_a_terminal_and_that_nothing_came(monkeypatch, capsys):
    terminal = io.TextIOWrapper(io.BytesIO())
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr("sys.stdin", terminal)
    assert main(["parse"]) == 0
    output, messages = capsys.readouterr()
    assert not output
    assert "Ctrl-D" in messages and "standard input: it is empty" in messages


def test_an_exponent_makes_a_number_in_a_recipe_as_in_an_option(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("release: 3.0.0\nmodel: {dropout: 1e-1}\n")
    options = ["--recipe", str(path), "--output-dir", "run", "--model.beam_margin", "1e1"]
    recipe, _ = read_settings(options)
    assert (recipe.release, recipe.model) == ("3.0.0", {"dropout": 0.1, "beam_margin": 10.0})
