import pytest

from hf_drs.data import read_documents
from hf_drs.drs import Token, load
from hf_drs.errors import FileError
from hf_drs.formats import render


def test_sentences_meet_their_drss(tmp_path, write_split):
    path = write_split(tmp_path / "own.clf", "cat", "dog")
    path.write_text("%%% id: first\n" + path.read_text())
    first, second = read_documents(path)
    assert (first.id, first.text) == ("first", "A cat.")
    assert (second.id, second.text) == ("own.clf:2", "A dog.")
    assert second.drs.clauses[1] == ("b1", "dog", '"n.01"', "x1")
    assert second.drs.alignments[1] == (Token("dog", 2, 5),)


@pytest.mark.parametrize(
    "raw", ["\ufeffA cat.\r\nA dog.\r\n", "A cat. \nA dog.", "\nA cat.\n\nA dog.\n\n\n"]
)
def test_sentences_as_people_save_them(tmp_path, write_split, raw):
    path = write_split(tmp_path / "own.clf", "cat", "dog")
    clean = read_documents(path)
    (tmp_path / "own.clf.raw").write_bytes(raw.encode())
    assert read_documents(path) == clean


def test_the_placeholder_of_a_blank_line_is_no_document(tmp_path, write_split):
    path = write_split(tmp_path / "own.clf", "cat", "dog")
    blank = "%%% placeholder (refused): The text is empty.\n%%% sentence:\nb1 REF x1\n\n"
    path.write_text(blank + path.read_text())
    (tmp_path / "own.clf.raw").write_text("\nA cat.\nA dog.\n")
    assert [one.text for one in read_documents(path)] == ["A cat.", "A dog."]


@pytest.mark.parametrize(("raw", "count"), [("A cat.\n\n", 1), ("a\nb\nc\n", 3), ("", 0)])
def test_a_raw_file_of_the_wrong_length_is_refused_with_both_counts(
    tmp_path, write_split, raw, count
):
    path = write_split(tmp_path / "own.clf", "cat", "dog")
    (tmp_path / "own.clf.raw").write_text(raw)
    with pytest.raises(FileError, match=rf"own.clf.raw: .* is {count}, .* own.clf is 2\."):
        read_documents(path)


def test_a_missing_raw_file_is_named(tmp_path):
    (tmp_path / "own.clf").write_text("b1 REF x1\n")
    with pytest.raises(FileError, match=r"beside it in own\.clf\.raw"):
        read_documents(tmp_path / "own.clf")


@pytest.mark.parametrize("raw", ["A hat.\nA cat.\n", "A cat.\nNobody came home.\n"])
def test_sentences_that_are_not_those_of_the_headers_are_refused(tmp_path, write_split, raw):
    path = write_split(tmp_path / "own.clf", "cat", "hat")
    path.write_text("%%% ø A cat .\nb1 REF x1\n\n%%% sentence: A hatt.\nb1 REF x1\n")
    assert [one.text for one in read_documents(path)] == ["A cat.", "A hat."]
    (tmp_path / "own.clf.raw").write_text(raw)
    with pytest.raises(FileError, match=r"sentence \d is .* but DRS \d of own\.clf says"):
        read_documents(path)


@pytest.mark.parametrize(
    "text",
    [
        "p01/d0001\nA cat.\ncat.n.01\n\np01/d0002\nA dog.\ndog.n.01\n",
        "A cat.\tcat.n.01\nA dog.\tdog.n.01",
    ],
)
def test_sbn_and_json_lines_hold_their_own_sentences(tmp_path, text):
    (tmp_path / "own.sbn").write_text(text)
    (tmp_path / "own.jsonl").write_text(render(load(tmp_path / "own.sbn"), "json"))
    for name in "own.sbn", "own.jsonl":
        read = [(one.text, one.drs.clauses[1][1]) for one in read_documents(tmp_path / name)]
        assert read == [("A cat.", "cat"), ("A dog.", "dog")]


def test_bare_sbn_takes_its_sentences_line_for_line(tmp_path):
    (path := tmp_path / "own.sbn").write_text("cat.n.01\n\ndog.n.01\n")
    with pytest.raises(FileError, match="sentences are missing"):
        read_documents(path)
    (tmp_path / "own.sbn.raw").write_text("A cat.\n\nA dog.\n")
    assert [one.drs.clauses[1][1] for one in read_documents(path)] == ["cat", "dog"]
