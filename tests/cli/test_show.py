import json
from pathlib import Path

import pytest
from drs_samples import FALLBACK, NAMED, REFUSED

from hf_drs.cli import show
from hf_drs.cli.main import main
from hf_drs.drs import load
from hf_drs.errors import FileError
from hf_drs.formats import FORMATS, render

DRSS = [NAMED, REFUSED, FALLBACK]


@pytest.fixture(params=["clauses", "json"])
def parsed(request, tmp_path):
    path = tmp_path / "parsed"
    path.write_text(render(DRSS, request.param), "utf-8")
    return str(path)


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"json", "sbn"}))
def test_show_gives_what_the_parses_themselves_would(parsed, name, capsys, monkeypatch):
    monkeypatch.setattr(show, "_HELD", 2)
    assert main(["show", parsed, "--format", name]) == 0
    assert capsys.readouterr() == (render(DRSS, name), "")


def test_check_and_score_read_both_data_formats(parsed, capsys):
    assert main(["check", parsed, "--quiet"]) == 0
    assert main(["score", parsed, parsed, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["f1"] == 1


def test_the_suffix_chooses_the_format(parsed, tmp_path):
    assert main(["show", parsed, "-o", str(tmp_path / "out.SVG")]) == 0
    assert (tmp_path / "out.SVG").read_text("utf-8") == render(DRSS, "svg")


def test_only_keeps_the_numbers(parsed, capsys):
    assert main(["show", parsed, "--only", "3,1-2", "--format", "json"]) == 0
    assert [json.loads(line)["index"] for line in capsys.readouterr().out.splitlines()] == [3, 1, 2]
    assert main(["show", parsed, "--only", "2-999999999999"]) == 2
    assert "the last is 3" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["show", parsed, "--only", "0"])


def test_the_input_is_never_written_over(parsed):
    assert main(["show", parsed, "-o", parsed]) == 2
    assert len(load(parsed)) == 3


def test_nor_are_its_sentences(parsed):
    (raw := Path(f"{parsed}.raw")).write_text("Ida never hoots.\n")
    assert main(["show", parsed, "-o", str(raw), "--overwrite"]) == 2
    assert raw.read_text() == "Ida never hoots.\n"


def test_check_remarks_on_placeholders(parsed, capsys):
    assert main(["check", parsed]) == 0
    out, err = capsys.readouterr()
    assert ["only a placeholder" in line for line in out.splitlines()] == [False, True, True]
    assert "placeholders, which only keep a text's place: 2 of 3" in err
    main(["check", parsed, "--json"])
    assert json.loads(capsys.readouterr().out.splitlines()[1])["placeholder"] == REFUSED.reason


@pytest.mark.parametrize("command", [["check"], ["show", "--format", "clauses"]])
def test_a_file_cannot_steer_the_terminal(command, tmp_path, capsys):
    (tmp_path / "in").write_text("b1 \x1b[2J x1\n")
    main([*command, str(tmp_path / "in")])
    out, err = capsys.readouterr()
    assert "\\x1b[2J" in out and "\x1b" not in out + err


def test_an_ill_formed_drs_does_not_lose_the_others(tmp_path, capsys):
    (tmp_path / "in").write_text("b1 NOT b1\n\nhello\n\nb1 REF x1\nb1 Of x1 x1\n")
    assert main(["show", str(tmp_path / "in"), "--format", "fol"]) == 0
    out, err = capsys.readouterr()
    assert [line[:10] for line in out.splitlines()] == ["ILL_FORMED", "ILL_FORMED", "exists x1."]
    assert "2 of 3" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"clauses": [["b1"', "not one whole JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ("7", 'a list of "clauses"'),
        ('{"clauses": ["b1 REF x1"]}', "a clause must be a list"),
        ('{"clauses": [["b1", "a b"]]}', "a clause must be a list"),
        ('{"clauses": [], "text": 3}', '"text" must be a string'),
        ('{"clauses": [], "unaligned": [{"text": "a"}]}', "tokens must be listed"),
        ('{"clauses": [], "alignments": [[]]}', "one for each clause"),
        ('{"clauses": [], "version": 2}', "Upgrade"),
        ('{"clauses": [], "warnings": [1]}', "a list of strings"),
        ('{"clauses": [], "release": "5"}', '"release" must be'),
    ],
    ids=range(11),
)
def test_a_bad_json_line_is_named(line, cause, tmp_path):
    (tmp_path / "in").write_text(f'{{"clauses": []}}\r\n\r\n{line}\r\n')
    with pytest.raises(FileError, match=f"in, line 3: .*{cause}"):
        load(tmp_path / "in")
