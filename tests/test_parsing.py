"""The shipped models, through the interfaces that users call."""

import re
import shutil

import evaluate
import pytest
from pandas import DataFrame
from tiny import TEXTS

import hf_drs
from hf_drs.cli.main import main
from hf_drs.data import read_split
from hf_drs.drs import check, dumps, is_concept, loads
from hf_drs.errors import HfDrsError
from hf_drs.parsing import Parser
from hf_drs.pretrained import SHIPPED, model_path
from hf_drs.scoring import score
from hf_drs.text.concepts import is_false_sense

ROUGH = [
    "Zoë paid $3.50 — 20% too much — at “Joe's % Bar”.",
    "SEE https://example.org/a?b=1 NOW",
    "REF NOT </s> <next> b1 *** ||| @0",
    "Привет 你好 🙂",
    "?! a",
    "He said " + "that she said " * 30 + "no",
]


@pytest.fixture(scope="module")
def dev(shared):
    return read_split("2.2.0", "dev", data_dir=shared / "pmb")


@pytest.mark.parametrize("model", SHIPPED)
def test_the_readmes_sentence_has_a_negation(model, capsys):
    assert main(["parse", "--model", model, "--text", "I am not working for Tom."]) == 0
    [drs] = loads(capsys.readouterr().out)
    assert check(drs, "2.2.0") is None
    assert {"NOT", "work", "Name"} <= {clause[1] for clause in drs.clauses}


@pytest.mark.parametrize(("model", "bar"), [("small", 0.903), ("base", 0.906), ("paper", 0.798)])
def test_dev_scores(dev, model, bar, request):
    parses = hf_drs.parse([one.text for one in dev], model)
    counter = evaluate.load(str(request.config.rootpath / "metrics/counter"), keep_in_memory=True)
    result = counter.compute(
        predictions=[str(one) for one in parses], references=[str(one.drs) for one in dev]
    )
    assert result["f1"] >= bar
    assert result["ill_formed"] == 0

    ranked = sorted(zip(parses, dev, strict=True), key=lambda pair: pair[0].confidence)
    lowest, highest = (
        score([parse for parse, _ in fifth], [one.drs for _, one in fifth]).f1
        for fifth in (ranked[:136], ranked[-136:])
    )
    assert highest > lowest + 0.08
    if model != "paper":
        concepts = [clause for parse in parses for clause in parse.clauses if is_concept(clause)]
        assert not any(is_false_sense(f"{one[1]}.{one[2][1:-1]}") for one in concepts)


def test_referents_have_the_spans_of_their_words():
    text = "It rained. Tom bought a credit card in New York."
    parse = hf_drs.parse(text)
    assert {"rained", "Tom", "credit card", "New York"} <= {
        text[start:end] for start, end in parse.spans.values()
    }
    assert "CONTINUATION" in {clause[1] for clause in parse.clauses}
    assert check(parse, "2.2.0") is None


def test_a_long_sentence_is_covered_to_its_end():
    text = "The " + "dog of the farmer in the village near the river saw the " * 6 + "old grey cat."
    assert max(end for _, end in hf_drs.parse(text).spans.values()) > len(text) - 25


def test_an_unseen_word_is_copied_with_a_real_sense():
    assert re.search(r'\baardwolf "n.01"', str(hf_drs.parse("I fed two aardwolves.")))


def test_rough_text_gives_drss_that_read_back():
    parses = hf_drs.parse(ROUGH)
    read = loads(dumps(parses))
    assert [drs.clauses for drs in read] == [parse.clauses for parse in parses]
    assert not any(check(drs, "2.2.0") for drs in read)


def test_a_refused_line_keeps_its_place(tmp_path, capsys):
    (tmp_path / "in.txt").write_text(f"Tom ran.\r\n\r\n{'la ' * 400}\r\nMary ran.\r\n")
    assert main(["parse", str(tmp_path / "in.txt")]) == 0
    captured = capsys.readouterr()
    drss = loads(captured.out)
    assert ['"mary"' in str(drs) for drs in drss] == [False, False, False, True]
    assert "in.txt, line 2: The text is empty" in captured.err
    assert "line 3: A sentence may have up to 300 words" in captured.err
    with pytest.raises(HfDrsError, match="empty"):
        hf_drs.parse(" ")


def test_a_missing_value_keeps_its_place():
    parses = hf_drs.parse(["Tom ran.", None, float("nan"), "Tom ran."])
    assert [one.status == "refused" for one in parses] == [False, True, True, False]
    assert parses[1].reason == "This is not a text, but None."


@pytest.mark.parametrize(
    "given", [{"text": "Hi."}, [{"text": "Hi."}], DataFrame({"text": ["Hi."]}), b"Hi.", None]
)
def test_what_is_not_texts_is_not_parsed_as_if_it_were(given):
    with pytest.raises(HfDrsError, match="Expected"):
        hf_drs.parse(given)


def test_a_folder_gives_the_same_as_the_name(tmp_path):
    folder = shutil.copytree(model_path("small"), tmp_path / "copy")
    assert Parser.load(folder).parse(TEXTS) == hf_drs.parse(TEXTS)


def test_the_input_file_is_never_written_over(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("Tom ran.\n")
    assert main(["parse", str(path), "-o", str(path)]) == 2
    assert path.read_text() == "Tom ran.\n"


def test_an_unknown_model_gives_a_message(capsys):
    assert main(["parse", "--model", "tiny", "--text", "Hi."]) == 2
    assert "There is no model in tiny" in capsys.readouterr().err


def test_a_line_that_is_not_text_loses_no_other(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_bytes(b"Tom ran.\nJos\xe9 ran.\n\x1b[1mMary\x1b[0m ran.\n")
    assert main(["parse", str(source), "-o", str(output)]) == 0
    first, second, third = loads(written := output.read_text())
    assert '"tom"' in str(first) and "not UTF-8" in second.placeholder and '"mary"' in str(third)
    assert "\x1b" not in written


@pytest.mark.parametrize("data", [bytes(range(256)) * 9, "Tom ran.\nHi.\n".encode("utf-16")])
def test_a_file_that_is_not_text_is_refused(tmp_path, capsys, data):
    (tmp_path / "in").write_bytes(data)
    assert main(["parse", str(tmp_path / "in"), "-o", str(tmp_path / "out")]) == 2
    assert "line 1: " in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
