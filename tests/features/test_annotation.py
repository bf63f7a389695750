import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hf_drs.errors import HfDrsError
from hf_drs.features import DEFAULT_PIPELINE, annotate, feature, feature_tokens
from hf_drs.features.spacy_pipeline import SpacyPipeline

FIVE = ["lemma", "semantic_tag", "pos", "supertag", "dependency"]


def test_the_papers_example():
    try:
        SpacyPipeline(DEFAULT_PIPELINE).identity([])
    except HfDrsError as error:
        pytest.skip(str(error))
    row, curly = annotate(["I am not working for Tom.", "They don’t."], FIVE)
    assert " ".join(row["lemma"]) == "I be not work for Tom ."
    assert " ".join(row["pos"]) == "PRP VBP RB VBG IN NNP ."
    assert row["dependency"][:4] == ["nsubj", "aux", "neg", "ROOT"]
    assert " ".join(row["semantic_tag"]) == "PRO NOW NOT EXG REL PER NIL"
    assert row["supertag"][:3] == ["np", r"(s:dcl\np)/(s:ng\np)", r"(s\np)\(s\np)"]
    assert (curly["words"][2], curly["lemma"][2]) == ("n’t", "not")


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=30) | st.just("It ran. Who\ud800 won?\n\nNo"), max_size=3))
def test_every_word_of_any_text_has_one_label(rules, texts):
    rows = annotate(texts, FIVE)
    assert [{len(column) for column in row.values()} for row in rows] == [
        {len(row["words"])} for row in rows
    ]
    assert len(rows) == len(texts)


def test_cached_texts_need_no_pipeline(rules, monkeypatch):
    expected = annotate(["Ida sings."], "lemma")
    assert expected == [{"words": ["Ida", "sings", "."], "lemma": ["it", "sing", "it"]}]
    monkeypatch.setenv("HF_DRS_SPACY", "no/such/folder")
    assert annotate(["Ida sings."], "lemma") == expected
    with pytest.raises(HfDrsError, match="python -m spacy download en_core_web_sm"):
        annotate(["Ida swims."], "lemma")


def test_another_pipeline_has_a_cache_of_its_own(rule_pipeline, tmp_path, cache):
    other = shutil.copytree(rule_pipeline, tmp_path / "other")
    with (other / "meta.json").open("a") as file:
        file.write("\n")
    for folder in rule_pipeline, other, other:
        annotate(["Ida sings."], "pos", spacy_pipeline=str(folder))
    assert [len(list(folder.iterdir())) for folder in cache.iterdir()] == [1, 1]


def test_a_missing_pipeline_is_named_with_its_command():
    with pytest.raises(HfDrsError, match="`python -m spacy download en_no_such_one`"):
        annotate(["Hello."], "pos", spacy_pipeline="en_no_such_one")


@pytest.mark.parametrize("content", ["{", '{"format_version": 2, "texts": {}}'])
def test_a_damaged_cache_file_is_named(rules, cache, content):
    annotate(["Ida sings."], "pos")
    [file] = cache.glob("*/*.json")
    file.write_text(content)
    with pytest.raises(HfDrsError, match=f"{file.name}.*Delete it"):
        annotate(["Ida sings."], "pos")


def test_ones_own_feature_is_cached_by_its_version():
    calls = []

    def length(words):
        calls.append(words)
        return map(len, words)

    for version, expected_calls in (None, 1), (None, 2), (1, 3), (1, 3), (2, 4):
        feature("length", version=version)(length)
        assert annotate(["A cat."], "length")[0]["length"] == ["1", "3", "1"]
        assert len(calls) == expected_calls


def test_a_feature_file_adds_features(tmp_path, monkeypatch):
    file = tmp_path / "mine.py"
    file.write_text(
        "from hf_drs.features import feature\n"
        "feature('reversed', spelled=True)(lambda words: [word[::-1] for word in words])\n"
    )
    monkeypatch.setenv("HF_DRS_FEATURE_FILE", str(file))
    assert annotate(["to"], "reversed")[0]["reversed"] == ["ot"]
    assert list(feature_tokens("reversed", "o t")) == ["o", "_", "t"]


def test_mistakes_are_explained():
    feature("short")(lambda words: words[1:])
    with pytest.raises(HfDrsError, match="short gave 1 labels for the 2 words"):
        annotate(["Go home"], "short")
    with pytest.raises(HfDrsError, match="Did you mean lemma"):
        annotate(["Go home"], "lemmas")
    with pytest.raises(HfDrsError, match="cannot be called 'pos'"):
        feature("pos")
    with pytest.raises(HfDrsError, match="up to 100,000 characters"):
        annotate(["a " * 60_000], "supertag")
