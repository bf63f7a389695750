import json
import subprocess
import sys
from pathlib import Path

import pytest

from hf_drs.cli.main import main
from hf_drs.drs import RELEASES

GOLD = """\
%%% An owl <b>hoots</b>
b1 REF x1
b1 REF e1
b1 owl "n.01" x1
b1 hoot "v.01" e1
b1 Agent e1 x1

%%% Fog
b1 REF x1
b1 fog "n.01" x1
"""
PREDICTED = GOLD.replace("Agent", "Theme").replace('fog "n.01" x1', '<script> "n.01" x2')
GOLD_SBN = "An owl hoots.\towl.n.01 hoot.v.01 Agent -1\nFog.\tfog.n.01\n"
PREDICTED_SBN = "owl.n.01 hoot.v.01 Theme -1\n\n"
ROOT = Path(__file__).parents[2]


@pytest.fixture
def hf_drs(tmp_path, monkeypatch, capsys):
    """Run a command line among the files above. Gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    files = {"gold": GOLD, "out": PREDICTED, "one": GOLD.split("\n\n")[1], "blank": "\n"}
    files |= {"gold.sbn": GOLD_SBN, "out.sbn": PREDICTED_SBN}
    for name, text in files.items():
        Path(name).write_text(text)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_the_official_flags_give_the_official_lines(hf_drs):
    status, output, messages = hf_drs("score -f1 out -f2 gold -ill dummy -r 20 -p 2 -sig 3")
    assert status == 0
    assert output.startswith(
        "Clauses prod : 4\nClauses gold : 4\nMatching clauses: 2\n"
        "Precision: 0.5\nRecall   : 0.5\nF-score  : 0.5\nIll-formed: 1 of 2\n"
    )
    assert "out, line 10: predicted DRS 2 is ill-formed" in messages


def test_the_official_long_flags_mean_what_the_short_ones_do(hf_drs):
    long = (
        "--restarts 5 --parallel 1 --significant 2 --detailed_stats 1 --default_sense "
        "--default_role --default_concept --include_ref --all_idv -ms_file f"
    )
    assert hf_drs(f"score out gold {long}") == hf_drs(
        "score out gold -sig 2 -ds 1 -dse -dr -dc -ic"
    )
    assert Path("f").read_text() == "5 5 5\n0 1 2\n"
    idle = "-s conc --smart no -mem 1000 -runs 2 -nm"
    assert hf_drs(f"score out gold {idle}") == hf_drs("score out gold")


def test_sbn_is_scored_by_smatch(hf_drs):
    status, output, messages = hf_drs("score out.sbn gold.sbn --json -prin")
    result = json.loads(output)
    assert (status, result["f1"], result["ill_formed"], result["exact"]) == (0, 2 / 3, 1, True)
    assert result["macro_f1"] == result["official_f1"] == 5 / 12
    assert result["by_type"]["members"]["matched"] == 2
    assert result["signature"].startswith("smatch|release:5.1.0|")
    assert "out.sbn, line 2: predicted DRS 2 is ill-formed (empty" in messages
    assert "Macro F  : 0.4167\nOfficial F: 0.4167\n" in hf_drs("score out.sbn gold.sbn")[1]


def test_only_the_blank_lines_that_are_due_are_predictions(hf_drs):
    expected = hf_drs("score out.sbn gold.sbn")
    Path("out.sbn").write_text(PREDICTED_SBN + "\n\n")
    assert hf_drs("score out.sbn gold.sbn") == expected
    assert "Ill-formed: 0 of 1\n" in hf_drs("score out.sbn out.sbn")[1]
    Path("out.sbn").write_text(PREDICTED_SBN.strip())
    assert "it holds 1 DRSs, but gold.sbn holds 2" in hf_drs("score out.sbn gold.sbn")[2]


def test_ill_formed_gold_sbn_is_named_and_scores_nothing(hf_drs):
    Path("gold.sbn").write_text(GOLD_SBN.replace("fog.n.01", "fog.n.01 Of +0"))
    _, output, messages = hf_drs("score gold.sbn gold.sbn --json")
    assert [json.loads(output)[key] for key in ("f1", "macro_f1", "official_f1")] == [1, 1, 0.5]
    assert "gold.sbn, line 2: gold DRS 2 is ill-formed (cycle" in messages


def test_compare_and_report_take_sbn(hf_drs):
    systems = json.loads(hf_drs("compare gold.sbn out.sbn --gold gold.sbn --json")[1])["systems"]
    assert [(one["f1"], one["official_f1"]) for one in systems] == [(1, 1), (2 / 3, 5 / 12)]
    assert "official F" in hf_drs("compare out.sbn --gold gold.sbn")[1]
    page = hf_drs("report out.sbn gold.sbn")[1]
    assert "<dt>Official F</dt><dd>41.7</dd>" in page
    assert '<li class="unmatched">b1 Theme e1 x1</li>' in page
    assert "<h3>An owl hoots.</h3>" in page


def test_headers_that_name_other_sentences_are_noticed(hf_drs):
    Path("tokenised").write_text(GOLD.replace("Fog", "ø Sea~fog , is n't it ?"), "utf-8")
    Path("raw").write_text(GOLD.replace("Fog", "sentence: Sea fog, isn’t it?"), "utf-8")
    assert hf_drs("score raw tokenised")[2] == hf_drs("score one gold -b")[2] == ""
    Path("swapped").write_text("\n\n".join(reversed(GOLD.split("\n\n"))))
    messages = hf_drs("score swapped gold")[2]
    assert "swapped, line 2: 2 of 2 DRSs are for other sentences" in messages
    assert "DRS 1 is for 'Fog', and its gold DRS for 'An owl" in messages


@pytest.mark.parametrize("system", ["boxer", "sim_spar"])
@pytest.mark.parametrize("corpus", ["exp_data_2.2.0", "pmb_exp_data_3.0.0"])
def test_published_headers_raise_no_alarm(shared, capsys, corpus, system):
    files = f"outputs/{corpus[-5:]}/{system}.txt", f"pmb/{corpus}/en/gold/dev.txt"
    assert main(["score", *(str(shared / name) for name in files)]) == 0
    assert "other sentences" not in capsys.readouterr().err


def test_the_report_counts_stand_ins_and_errors(hf_drs):
    Path("out").write_text(GOLD.replace("Agent", "Theme").replace("fog", "alwayswrongconcept"))
    page = hf_drs("report out gold")[1]
    assert "<dt>Ill-formed</dt><dd>0</dd></div><div><dt>Stand-ins</dt><dd>1</dd>" in page
    assert "<th>Matched</th><th>Errors</th>" in page
    for row in ("roles 1 1 0 2", "Theme 0 1 0 1", "fog.n.01 1 0 0 1", "owl.n.01 1 1 1 0"):
        assert "".join(f"<td>{cell}</td>" for cell in row.split()) in page
    assert page.index("<td>fog.n.01") < page.index("<td>owl.n.01")


def test_json(hf_drs):
    result = json.loads(hf_drs("score out gold --json -prin -ms -ds 1 -dr")[1])
    assert (result["f1"], result["ill_formed"], result["exact"]) == (0.75, 1, True)
    assert result["by_type"]["verbs"]["f1"] == result["by_name"]["concepts"]["owl.n.01"]["f1"] == 1
    assert [pair["well_formed"] for pair in result["pairs"]] == [True, False]
    assert "|ignore:roles|" in result["signature"]


def test_tables_and_files_of_pairs(hf_drs):
    output = hf_drs("score out gold -ms -prin -ds 1 -ms_file f -sig 2")[1]
    rows = [" ".join(line.split()) for line in output.split("\n")]
    assert {"1 3 3 2 0.67 0.67 0.67", "Agent 0 1 0 0.00 0.00 0.00"} <= set(rows)
    assert Path("f").read_text() == "0.67\n0.0\n"
    hf_drs("score one gold -b -ms_file f -al")
    assert Path("f").read_text() == "0 1 3\n1 1 1\n"


@pytest.mark.parametrize("release", RELEASES)
def test_an_official_signature_file_names_its_release(hf_drs, shared, release):
    Path("signature").write_bytes((shared / f"referee/signature-{release}.yaml").read_bytes())
    assert f"|release:{release}|" in hf_drs("score gold gold -g signature")[1]
    assert f"|release:{release}|" in hf_drs("score gold gold --signature signature")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score out", "two files"),
        ("score one gold", "one: it holds 1 DRSs, but gold holds 2"),
        ("score gold out", "out, line 10: gold DRS 2 is ill-formed"),
        ("score out gold -ill error", "out, line 10: predicted DRS 2"),
        ("score out gold -b", "a baseline is one DRS"),
        ("score out gold -g one", "not a signature file"),
        ("score out gold -ms_file gold", "an input file"),
        ("score out gold -m 20", "-m (--max_clauses)"),
        ("score out gold -st file", "-st (--stats)"),
        ("score out gold -coda name", "-coda (--codalab)"),
        ("score out gold -pa", "-pa (--partial)"),
        ("score out.sbn gold", "out.sbn: the predicted DRSs are of release 5.1.0"),
        ("score out.sbn gold.sbn --release 4.0.0", "gold.sbn: the gold DRSs are of release 5"),
        ("score out.sbn gold.sbn -dse", "Only COUNTER can"),
        ("score out.sbn gold.sbn -ill error", "out.sbn, line 2: predicted DRS 2"),
        ("check missing", "missing: cannot read it"),
        ("check blank", "no DRSs"),
        ("compare --gold gold -s a", "has no file"),
        ("compare --gold gold -s out gold", "a name first"),
        ("compare --gold gold out out", "Two systems are named out"),
        ("report out gold --sentences out", "10 lines, but gold holds 2"),
        ("report out gold -o out", "an input file"),
    ],
)
def test_bad_input_gets_one_message(hf_drs, line, message):
    status, output, messages = hf_drs(line)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert message in messages


def test_check(hf_drs):
    assert hf_drs("check gold -q")[:2] == (0, "")
    status, output, _ = hf_drs("check out --json --release 2.2.0")
    reason = "unbound referent: no REF clause introduces x2"
    assert status == 1
    assert [json.loads(line) for line in output.splitlines()] == [
        {"index": 1, "line": 2, "well_formed": True, "reason": None},
        {"index": 2, "line": 10, "well_formed": False, "reason": reason},
    ]


def test_compare(hf_drs):
    result = json.loads(hf_drs("compare gold --gold gold -s mixed out gold --json")[1])
    assert [system["f1"] for system in result["systems"]] == [1, 0.75]
    assert result["differences"][0]["wins"] == 2
    assert "gold - out  50.00" in hf_drs("compare gold out --gold gold")[1]


def test_the_report_marks_errors_and_keeps_text_as_text(hf_drs):
    assert hf_drs("report out gold -o page.html")[0] == 0
    page = Path("page.html").read_text("utf-8")
    assert '<li class="unmatched">b1 Theme e1 x1</li>' in page
    assert '<li class="matched">b1 owl &quot;n.01&quot; x1</li>' in page
    assert "<td>Agent</td><td>Theme</td><td>1</td>" in page
    assert "&lt;b&gt;hoots" in page
    assert not any(markup in page for markup in ("<script", "<b>", "src=", "http"))


def test_scoring_imports_no_heavy_library(hf_drs, tmp_path):
    code = "import sys, hf_drs.cli.main as m; m.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "score", tmp_path / "out", tmp_path / "gold"]
    words = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "F-score" in words
    assert not {"numpy", "scipy", "torch", "yaml"} & set(words)


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "hf_drs", "check", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        process.stdout.close()
        _, messages = process.communicate(b"b1 REF x1\n\n" * 5000)
    assert (process.returncode, messages) == (141, b"")
