import json

import pytest
import tiny
import torch

from hf_drs.cli.main import main
from hf_drs.drs import loads
from hf_drs.errors import HfDrsError
from hf_drs.formats.sbn import decode
from hf_drs.model import GraphProcessor
from hf_drs.model.graph.labels import TemplateLabel
from hf_drs.model.loading import load_model
from hf_drs.model.processing import TrainingText
from hf_drs.parsing import Parser
from hf_drs.runtime.graph_codec import GraphCodec
from hf_drs.training.loop import train
from hf_drs.training.recipe import Recipe

pytestmark = pytest.mark.parametrize("architecture", ["graph"], indirect=True)


def loss(model, processor, item):
    return model(**processor.pad([processor.example(item)])).loss.item()


def test_further_beams_are_other_readings(trained):
    model, processor = load_model(trained)
    [[best]], [ranked] = (model.search(**processor("Ida cooks."), num_beams=n) for n in (1, 3))
    assert best.tokens in [one.tokens for one in ranked]
    assert len({tuple(one.tokens) for one in ranked}) > 1
    assert [one.score for one in ranked] == sorted((one.score for one in ranked), reverse=True)


def test_words_that_give_nothing_are_unaligned(trained):
    [parse] = Parser.load(trained).parse(["Ida sings. Bram swims."])
    assert [tuple(token) for token in parse.unaligned] == [(".", 9, 10), (".", 21, 22)]


def test_what_is_lost_is_said_and_lowers_the_confidence(trained, capsys, monkeypatch):
    text = "Ida must sing $2k."  # The tiny corpus has no modal and no number.
    assert main(["parse", "--model", str(trained), "--format", "json", "--text", text]) == 0
    out, err = capsys.readouterr()
    record = json.loads(out)
    assert 'The modal "must" gave nothing.' in record["warnings"]
    assert 'The modal "must" gave nothing.' in err
    monkeypatch.setattr(GraphCodec, "omissions", lambda *_: [])
    assert Parser.load(trained).parse([text])[0].confidence >= 1.99 * record["confidence"]


def test_bare_punctuation_gives_no_concept(trained):
    alone, after, plain = Parser.load(trained).parse(["?!", "Ida sings.\n\n***", "Ida sings."])
    assert (alone.status, alone.reason) == ("refused", "The text has no words.")
    assert after.clauses == plain.clauses


def test_a_weak_sense_costs_no_more_than_the_likeliest(trained):
    model, processor = load_model(trained)
    [odd] = loads(str(tiny.DRSS[0]).replace('sing "v.01"', 'sing "v.04"'))
    strong, weak = (
        loss(model, processor, TrainingText(tiny.TEXTS[0], odd, weak_senses=is_weak))
        for is_weak in (False, True)
    )
    assert weak < strong - 1


def test_another_release_teaches_roles_but_no_structure(untrained):
    _, processor = untrained
    drs = decode("person.n.01 EQU speaker NEGATION <1 sing.v.01 Agent -1")
    example = processor.example(TrainingText("I never sing.", other_drs=drs))
    assert example["links"].tolist() == [[1, 0, processor.vocabularies["roles"].index("Agent")]]
    assert (example["templates"][:, TemplateLabel.TEMPLATE] < 0).all()
    assert not example["templates"][:, TemplateLabel.IS_WHOLE].any()


def test_fine_tuning_learns_a_new_concept_role_and_constant(trained, tmp_path):
    [drs] = loads('b1 REF x1\nb1 heart_pump "n.01" x1\nb1 Colour x1 "beige"')
    corpus = tiny.write_corpus(tmp_path / "new.txt", [("The gadget.", drs)])
    settings = {"epochs": 1, "data": {"gold": 60}, "batch_size": 1, "learning_rate": 0.01}
    train(Recipe(init_from=str(trained), train_file=corpus, **settings), tmp_path / "run")
    [parse] = Parser.load(tmp_path / "run").parse(["The gadget."])
    assert set(parse.clauses) == set(drs.clauses)


def test_growing_keeps_every_weight(trained):
    model, processor = load_model(trained)
    before = {name: weight.clone() for name, weight in model.state_dict().items()}
    model.grow(processor.extended(processor.survey(TrainingText("Owls hoot."))))
    after = model.state_dict()
    assert len(after["reader.words.weight"]) == len(before["reader.words.weight"]) + 2
    assert all(torch.equal(after[name][: len(old)], old) for name, old in before.items())


def test_a_release_that_it_cannot_write_is_refused(architecture):
    with pytest.raises(HfDrsError, match=r"cannot write release 4\.0\.0"):
        GraphProcessor("4.0.0")
