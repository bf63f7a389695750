import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DRS_FEATURE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def rule_pipeline(tmp_path_factory):
    """A spaCy pipeline of two rules, so that most tests need no download."""
    import spacy

    pipeline = spacy.blank("en")
    pipeline.meta.update(name="core_web_sm", version="0.1")
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"LEMMA": "it", "TAG": "NN", "DEP": "dep"})
    ruler.add([[{"LOWER": "sings"}]], {"LEMMA": "sing", "TAG": "VBZ", "DEP": "ROOT"})
    folder = tmp_path_factory.mktemp("pipeline")
    pipeline.to_disk(folder)
    return folder


@pytest.fixture
def rules(rule_pipeline, monkeypatch):
    monkeypatch.setenv("HF_DRS_SPACY", str(rule_pipeline))


@pytest.fixture
def conll():
    """Token layers for sentences whose tokens are apart by spaces, as (tag, supertag) by token."""

    def text(sentences, tags):
        return "".join(
            f"# raw sent = {sentence.replace('~', ' ')}\n"
            + "".join(
                f"{token}\t{token}\t{token.lower()}\t{tags[token][0]}\t{tags[token][1]}\tO\t[]\n"
                for token in sentence.split()
            )
            + "\n"
            for sentence in sentences
        )

    return text
