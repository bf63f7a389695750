import pytest
import tiny
from transformers import AutoProcessor

from hf_drs.errors import HfDrsError
from hf_drs.model import PaperProcessor
from hf_drs.model.processing import TrainingText
from hf_drs.parsing import Parser
from hf_drs.training.loop import train
from hf_drs.training.recipe import Recipe

CHARACTERS = "^^^ i d a ||| s i n g s"


@pytest.mark.parametrize(
    ("encoders", "expected"),
    [
        ("one", ["^^^ i d a ||| i t NN *** s i n g s ||| s i n g VBZ"]),
        ("two", [CHARACTERS, "i t NN *** s i n g VBZ"]),
        ("each", [CHARACTERS, "i t *** s i n g", "NN *** VBZ"]),
    ],
)
def test_sources(rules, encoders, expected):
    processor = PaperProcessor(features=["lemma", "pos"], encoders=encoders)
    assert [" ".join(tokens) for tokens in processor.read("Ida sings")] == expected


@pytest.mark.parametrize(("encoders", "sizes"), [("one", [14]), ("two", [4, 5])])
def test_only_the_characters_vocabulary_is_cut(rules, encoders, sizes):
    blank = PaperProcessor(features="pos", encoders=encoders)
    survey = blank.survey(TrainingText(*tiny.DOCUMENTS[0]))
    assert blank.fitted(survey, source_tokens=4).config_sizes()["source_vocab_sizes"] == sizes


def test_a_saved_model_knows_its_features(rule_pipeline, tiny_corpus, tmp_path):
    settings = {
        "features": "supertag,pos",
        "encoders": "each",
        "spacy_pipeline": str(rule_pipeline),
    }
    changes = {"epochs": 1, "processor": settings, "dev_file": None}
    train(Recipe(**tiny.recipe_settings("paper", tiny_corpus, **changes)), tmp_path / "run")
    processor = AutoProcessor.from_pretrained(tmp_path / "run", trust_remote_code=False)
    tags = processor("Zoe sings")["input_ids_2"][0]
    assert processor.source_tokenizers[2].decode(tags) == "NN *** VBZ </s>"
    parses = Parser.load(tmp_path / "run").parse(["Zoe sings", "", "\u200b", "a" * 3000], beams=1)
    assert [parse.status == "refused" for parse in parses] == [False, True, True, True]
    assert processor("\u200b")["input_ids_2"].tolist() == [[0]]  # No words, and so no features.


def test_wrong_settings_are_explained():
    with pytest.raises(HfDrsError, match="one or two or each, not 2"):
        PaperProcessor(features="pos", encoders=2)
    with pytest.raises(HfDrsError, match="2 source"):
        PaperProcessor(source_vocabularies=[["</s>", "<unk>"]], features="pos")
