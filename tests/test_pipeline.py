import json
import shutil
import subprocess
import sys

import pytest
import spacy
from datasets import Dataset
from spacy.tokens import Doc, DocBin
from transformers import pipeline
from transformers.pipelines.pt_utils import KeyDataset

import hf_drs
import hf_drs.integrations.spacy_component
import hf_drs.pipeline
from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model
from hf_drs.parsing import Parser
from hf_drs.pretrained import SHIPPED, model_path

TEXTS = ["Ida does not sing.", "", "Bram bought two boats. He sold one.", "Who cooks?"]
FRESH = """
import sys
import spacy
from spacy.tokens import DocBin
nlp = spacy.load("nlp")
assert "hf_drs.parsing" not in sys.modules
[doc] = DocBin().from_disk("docs.spacy").get_docs(nlp.vocab)
print(doc._.drs, nlp(doc.text)._.drs, sep="\\n\\n", end="\\n\\n")
assert "transformers.pipelines" not in sys.modules

from transformers import pipeline
print(pipeline("drs-parsing", model="saved", trust_remote_code=True)(doc.text)["drs"])
"""


@pytest.fixture(scope="module", autouse=True)
def modules_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = str(tmp_path_factory.mktemp("modules"))
        patch.setenv("HF_MODULES_CACHE", folder)
        patch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", folder)
        yield


@pytest.fixture(scope="module")
def pipe(modules_cache):
    return pipeline("drs-parsing", model=model_path(), trust_remote_code=True)


@pytest.fixture(scope="module")
def expected():
    return hf_drs.parse(TEXTS)


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_parser")
    return nlp


@pytest.fixture
def searches(monkeypatch):
    """The number of texts in each call of `Parser.stream`."""
    sizes, stream = [], Parser.stream

    def counted(self, texts, beams=None):
        texts = list(texts)
        sizes.append(len(texts))
        return stream(self, texts, beams)

    monkeypatch.setattr(Parser, "stream", counted)
    return sizes


def test_a_text_gives_plain_data(pipe):
    result, parse = pipe(TEXTS[0]), hf_drs.parse(TEXTS[0])
    assert json.loads(json.dumps(result)) == result
    assert (result["drs"], result["confidence"]) == (str(parse), pytest.approx(parse.confidence))
    assert "Ida" in [TEXTS[0][span["start"] : span["end"]] for span in result["spans"]]
    with pytest.raises(HfDrsError, match="empty"):
        pipe(" ")


@pytest.mark.parametrize(
    ("shape", "is_list"),
    [
        (list, True),
        (tuple, True),
        (lambda texts: Dataset.from_dict({"text": texts})["text"], True),
        (lambda texts: [{"text": text} for text in texts], True),
        (lambda texts: Dataset.from_dict({"text": texts}).to_pandas(), True),
        (lambda texts: (text for text in texts), False),
        (lambda texts: Dataset.from_dict({"text": texts, "other": texts}), False),
        (lambda texts: Dataset.from_dict({"text": texts}).to_iterable_dataset(), False),
        (lambda texts: KeyDataset(Dataset.from_dict({"raw": texts}), "raw"), False),
    ],
)
def test_many_texts_are_parsed_together_and_in_order(pipe, expected, searches, shape, is_list):
    results = pipe(shape(TEXTS), return_parses=True, batch_size=1)
    assert isinstance(results, list) == is_list
    assert list(results) == expected
    assert searches == [len(TEXTS)]


def test_map_adds_columns(pipe, expected):
    rows = Dataset.from_dict({"raw": TEXTS}).map(
        pipe, batched=True, fn_kwargs={"text_column": "raw"}, new_fingerprint="parsed"
    )
    assert rows["drs"][:] == list(map(str, expected))
    assert rows["status"][1] == "refused"
    assert pipe([]) == []


def test_a_row_without_a_text_does_not_stop_map(pipe):
    rows = Dataset.from_dict({"text": [None, "", TEXTS[0]]}).map(pipe, new_fingerprint="parsed")
    assert [status == "refused" for status in rows["status"]] == [True, True, False]


def test_options_reach_the_search_and_mistakes_give_messages(pipe):
    with pytest.raises(HfDrsError, match="at least one beam"):
        pipe(TEXTS, num_beams=0)
    with pytest.raises(HfDrsError, match="does not take `do_sample`"):
        pipe(TEXTS, do_sample=True)
    for rows in {"raw": "Hi."}, Dataset.from_dict({"raw": TEXTS}):
        with pytest.raises(HfDrsError, match="no column 'text' among raw"):
            list(pipe(rows))
    assert "custom_pipelines" in repr(pipe.model.config)


def test_a_folder_of_the_first_release_works_once_the_task_is_imported(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "old")
    config = json.loads((folder / "config.json").read_text())
    del config["custom_pipelines"]
    (folder / "config.json").write_text(json.dumps(config))
    shim = folder / "modeling_hf_drs.py"
    shim.write_text(shim.read_text().partition("def __getattr__")[0])
    parses = pipeline("drs-parsing", model=folder)(TEXTS, return_parses=True)
    assert parses == hf_drs.parse(TEXTS, folder)


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_folders_name_their_code_as_new_ones_do(name, tmp_path):
    load_model(name)[0].config.save_pretrained(tmp_path)
    shipped, new = (
        (
            json.loads((folder / "config.json").read_text())["custom_pipelines"],
            (folder / "modeling_hf_drs.py").read_text(),
        )
        for folder in (model_path(name), tmp_path)
    )
    assert shipped == new


def test_spacy_parses_a_batch_at_once(nlp, expected, searches):
    assert [doc._.drs for doc in nlp.pipe(TEXTS)] == expected
    assert searches == [len(TEXTS)]


def test_a_docs_drs_survives_bytes_and_belongs_to_its_own_text(nlp):
    doc = nlp(TEXTS[2])
    again = Doc(nlp.vocab).from_bytes(doc.to_bytes())._.drs
    assert again == hf_drs.parse(TEXTS[2])
    assert again.spans == hf_drs.parse(TEXTS[2]).spans != {}
    assert doc[:2].as_doc(copy_user_data=True)._.drs is None
    assert nlp.make_doc(TEXTS[2])._.drs is None


def test_what_is_saved_works_in_a_fresh_process_without_the_first_model(pipe, tmp_path):
    pipe.save_pretrained(tmp_path / "first")
    assert [path.name for path in (tmp_path / "first").glob("*.py")] == ["modeling_hf_drs.py"]
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_parser", config={"model": str(tmp_path / "first")})
    DocBin(docs=[nlp(TEXTS[0])], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "first").rename(tmp_path / "saved")
    result = subprocess.run(
        [sys.executable, "-c", FRESH], capture_output=True, text=True, cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.strip().split("\n\n") == [str(hf_drs.parse(TEXTS[0]))] * 3
