"""Choosing the release, models that write SBN, and what a parse says that it left out."""

import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest
import spacy
import tiny
from spacy.tokens import Doc

import hf_drs
import hf_drs.integrations.spacy_component
from hf_drs.cli.main import main
from hf_drs.drs import Token, check
from hf_drs.errors import HfDrsError
from hf_drs.formats import sbn
from hf_drs.model import ARCHITECTURES
from hf_drs.model.loading import load_model
from hf_drs.model.processing import TrainingText
from hf_drs.parsing import Parser
from hf_drs.pipeline import DrsParsingPipeline
from hf_drs.pretrained import model_path
from hf_drs.training.loop import train
from hf_drs.training.recipe import Recipe

SBN = {
    "Ida sings.": 'female.n.02 Name "Ida" sing.v.01 Agent -1',
    "Ida never sings.": 'female.n.02 Name "Ida" NEGATION <1 sing.v.01 Agent -1',
    "Ida says it rains.": 'female.n.02 Name "Ida" say.v.01 Agent -1 Proposition >1 '
    "CONTINUATION <0 rain.v.01",
}


@pytest.mark.parametrize("architecture", ["paper", "anchored"], indirect=True)
def test_a_processors_labels_hold_sbn(architecture):
    blank = ARCHITECTURES[architecture][1]("5.1.0")
    items = [TrainingText(text, sbn.decode(line)) for text, line in SBN.items()]
    processor = blank.fitted(sum(map(blank.survey, items), Counter()))
    for text, drs in ((item.text, item.drs) for item in items):
        [labels] = processor(text, drs)["labels"]
        token_ids = labels.view(len(labels), -1)[:, 0]
        assert sbn.encode(processor.decode(token_ids, text)) == SBN[text]


@pytest.fixture(scope="module")
def sbn_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sbn")
    (corpus := folder / "train.sbn").write_text(
        "".join(f"{t}\t{line}\n" for t, line in SBN.items())
    )
    settings = tiny.recipe_settings("anchored", str(corpus), epochs=1, data={"gold": 120})
    settings |= {
        "release": "5.1.0",
        "schedule": "linear",
        "batch_size": 3,
        "dev_file": None,
        "bfloat16": False,
    }
    settings["model"] = {**settings["model"], "dropout": 0.0}
    train(Recipe(**settings), folder / "model")
    return folder / "model"


def test_a_model_learns_sbn_and_writes_it_by_default(sbn_model, tmp_path, capsys):
    (tmp_path / "in").write_text("\n".join(["", *SBN]))
    assert main(["parse", str(tmp_path / "in"), "--model", str(sbn_model)]) == 0
    assert capsys.readouterr().out.splitlines() == ["", *SBN.values()]
    result = DrsParsingPipeline(*load_model(sbn_model))("Ida sings.")
    assert result["sbn"] == SBN["Ida sings."]


def test_an_unseen_name_is_copied_with_its_case(sbn_model):
    assert 'Name "Noor"' in sbn.encode(hf_drs.parse("Noor sings.", sbn_model))


def test_sentences_are_joined_by_the_models_release(sbn_model):
    parse = hf_drs.parse("Ida sings. Ida never sings.", sbn_model)
    assert (parse.release, check(parse, "5.1.0")) == ("5.1.0", None)
    assert sbn.encode(parse) == " CONTINUATION <1 ".join(list(SBN.values())[:2])


@pytest.mark.parametrize("options", ["--release 5.1.0 -o out", "--format sbn -o out", "-o out.sbn"])
def test_the_release_chooses_among_the_shipped_models(sbn_model, options, tmp_path, monkeypatch):
    shutil.copytree(sbn_model, tmp_path / "small-5.1.0")
    monkeypatch.setattr("hf_drs.pretrained._HOME", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["parse", "--text", "Ida sings.", *options.split()]) == 0
    assert (tmp_path / options.split()[-1]).read_text() == SBN["Ida sings."] + "\n"
    assert Parser.load(release="5.1.0").codec.release == "5.1.0"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--language", "fi"], "Text in 'fi' cannot be read"),
        (["--release", "3.0.0"], "not for 3.0.0"),
        (["--model", "paper", "--format", "sbn"], "paper ships for release 2.2.0, not for 5.1.0"),
        (["--release", "2.2.0", "--format", "sbn"], "SBN cannot hold DRSs of release 2.2.0"),
        (["--model", str(model_path("paper")), "--release", "5.1.0"], "2.2.0, not 5.1.0"),
    ],
)
def test_a_release_or_language_that_the_model_lacks_is_refused(options, message, capsys):
    assert main(["parse", "--text", "Hi.", *options]) == 2
    assert message in capsys.readouterr().err


def test_python_refuses_such_a_release_too():
    with pytest.raises(HfDrsError, match="not for 4"):
        hf_drs.parse("Hi.", release="4.0.0")


@pytest.fixture
def forgetful(trained, monkeypatch):
    """The folder of a model that says of each sentence that its first word gave nothing."""
    family = type(load_model(trained)[1])
    decode = family.decode_hypotheses

    def with_warning(self, hypotheses, reading):
        decoded, word = decode(self, hypotheses, reading), Token(*reading.words[0])
        drs = replace(decoded.drs, unaligned=(word,), warnings=(f"{word.text} gave nothing.",))
        return replace(decoded, drs=drs)

    monkeypatch.setattr(family, "decode_hypotheses", with_warning)
    return trained


@pytest.mark.parametrize("architecture", ["anchored"], indirect=True)
def test_what_was_left_out_survives_joining_tidying_and_saving(forgetful):
    text = "\x1b[1mIda sings.\x1b[0m Bram swims."
    parse = hf_drs.parse(text, forgetful)
    assert parse.warnings == ("Ida gave nothing.", "Bram gave nothing.")
    assert [text[token.start : token.end] for token in parse.unaligned] == ["Ida", "Bram"]
    assert {"sings", "swims"} <= {text[start:end] for start, end in parse.spans.values()}
    result = DrsParsingPipeline(*load_model(forgetful))(text)
    assert (result["warnings"], result["unaligned"]) == ("\n".join(parse.warnings), "Ida Bram")
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_parser", config={"model": str(forgetful)})
    saved = Doc(nlp.vocab).from_bytes(nlp(text).to_bytes())._.drs
    assert saved == parse and saved.unaligned[1].text == "Bram"


@pytest.mark.parametrize("architecture", ["anchored"], indirect=True)
def test_the_command_shows_a_few_warnings_and_counts_the_rest(forgetful, tmp_path, capsys):
    (tmp_path / "in").write_text("\n".join(["Ida sings. " * 7, *tiny.TEXTS[:8]]))
    assert main(["parse", str(tmp_path / "in"), "--model", str(forgetful), "--format", "json"]) == 0
    output, messages = capsys.readouterr()
    assert [len(json.loads(line)["warnings"]) for line in output.splitlines()] == [7, *[1] * 8]
    assert messages.count("gave nothing") == 5 + 4
    for part in "line 1: And 2 more", "line 2: Ida gave nothing", "9 of 9 DRSs have warnings":
        assert part in messages


def test_the_demo_offers_a_model_of_ones_own_and_shows_its_warnings_as_text(sbn_model, monkeypatch):
    demo = pytest.importorskip("hf_drs.demo", reason="the demo extra is not installed")
    parser = Parser.load(sbn_model, "cpu")
    [parse] = parser.parse(["Ida sings."])
    warned = replace(parse, warnings=("<b> gave nothing.",), unaligned=(Token("Ida", 0, 3),))
    monkeypatch.setattr(parser, "parse", lambda texts: [warned])
    models = demo._Models(parser)
    assert models.names[:2] == ["model (custom)", "small"]
    assert {"2.2.0", "5.1.0"} <= set(models.releases)
    _, messages, notation, *_ = models.views("Ida sings.", "model (custom)", "5.1.0", "en")
    assert "&lt;b&gt; gave nothing." in messages and "no clause: Ida" in messages
    assert notation == SBN["Ida sings."] + "\n"
    for model, release in ("model (custom)", "2.2.0"), ("paper", "5.1.0"):
        boxes, messages, *rest = models.views("Ida sings.", model, release, "en")
        assert release in messages and not any([boxes, *rest])
