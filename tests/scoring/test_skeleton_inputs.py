import json
import subprocess
import sys
from pathlib import Path

import pytest

from hf_drs.cli.main import main
from hf_drs.drs import DRS, loads
from hf_drs.errors import HfDrsError
from hf_drs.scoring.skeleton import Library, Predicate, drs_predicates, load_items
from hf_drs.scoring.skeleton.reading import read_items

OWL = """\
%%% An owl hoots .
b1 REF x1
b1 REF e1
b1 owl "n.01" x1
b1 hoot "v.02" e1
b1 Agent e1 x1
"""
HOOT = "(hoot.v.02 :agent owl.n.01)"
MAP = """\
An owl hoots.
\t(hoot :agent owl)
(Sighs) Fog fell: thick (and grey)
\t(fall :affected fog :time past)
\t(thick :figure fog)
"""


def read(text):
    problems = []
    items = read_items(text, "file", problems.append)
    found = [(item.sentence, *map(str, item.predicates)) for item in items]
    return found, [problem.line for problem in problems]


def test_the_predicates_of_a_drs():
    [drs] = loads("""
        b1 Say "v.01" e1
        b1 Agent e1 "speaker"
        b2 Agent e1 "speaker"
        b1 Topic e1 p1
        b1 PRP p1 b2
        b2 TPR t1 "now"
        b2 time "n.08" t1
        b2 PartOf x1 x2
        b2 PartOf x1 "hearer"
        b2 wheel "n.01" x1
        b2 van "n.05" x2
        b2 car "n.01" x2
        b2 Name "speaker" "ida"
    """)
    expected = {
        "e1": '(say.v.01 :agent "speaker" :topic no-concept)',
        "x2": "(car.n.01 :part wheel.n.01)",
        "x1": '(wheel.n.01 :partof "hearer")',
    }
    for clauses in (drs.clauses, drs.clauses[::-1]):
        assert drs_predicates(DRS(clauses)) == {r: Predicate.parse(p) for r, p in expected.items()}


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        "\ufeff" + MAP.replace("\n", " \r\n\r\n").replace("\t", "  "),
        "; Two sentences\n" + MAP.replace("(hoot :agent owl)", "( ONT::HOOT\t:AGENT  ont::Owl )"),
        MAP.replace("\t(thick", "(thick"),
    ],
)
def test_predicates_under_their_sentences(text):
    fog = "(fall :affected fog :time past)", "(thick :figure fog)"
    first, second = ("An owl hoots.", "(hoot :agent owl)"), (MAP.split("\n")[2], *fog)
    assert read(text) == ([first, second], [])


@pytest.mark.parametrize(
    "line",
    [
        "(:agent owl)",
        "(hoot :agent)",
        "(hoot agent owl)",
        "(hoot :agent :time past)",
        "(hoot :agent (owl))",
        "(hoot :agent owl",
        "hoot :agent owl)",
        "()",
        "(a :b c) (d :e f)",
        f"(hoot{' :agent owl' * 201})",
    ],
)
def test_a_malformed_line_is_reported_and_keeps_its_place(line):
    assert read(f"(a)\n\n{line}\n(b)") == ([(None, "(a)"), (None,), (None, "(b)")], [3])
    assert read(f"Text.\n\t{line}\n\t(b)") == ([("Text.", "(b)")], [2])


def test_a_slip_in_a_clause_is_reported(tmp_path):
    (tmp_path / "drs").write_text(OWL.replace('"n.01"', "n.01"))
    with pytest.warns(UserWarning, match="drs, line 4: 'b1 owl n.01 x1' is neither"):
        assert str(*Library(tmp_path / "drs").predicates) == "(hoot.v.02 :agent no-concept)"


def test_a_slip_in_json_lines_names_the_file(tmp_path):
    (tmp_path / "cut.jsonl").write_text('{"clauses": [\n')
    with pytest.raises(HfDrsError, match=r"cut\.jsonl, line 1"):
        load_items(tmp_path / "cut.jsonl")


def test_the_authors_library(shared):
    problems = []
    items = load_items(shared / "trips/predmap.txt", problems.append)
    assert (len(items), [problem.line for problem in problems]) == (350, [1698])
    library = Library(items, shared / "trips/ontology-2018.json")
    assert (len(library), len(library.scorer.outside(library.predicates))) == (1587, 42)


@pytest.fixture
def skeleton(tmp_path, monkeypatch, capsys):
    """Run the command among these files. Gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    files = {"owl": OWL, "map": MAP, "prose": "Owls hoot.\nFog falls.\n", "blank": "\n"}
    files["list"] = "(hoot.v.02 :agent hawk.n.01)\n(fall.v.01 :theme fgo.n.01)\n(oops\n"
    files["tree"] = "top\nbird top\nowl bird\nfog top\n"
    for name, text in files.items():
        Path(name).write_text(text)
    return lambda line: (main(["skeleton", *line.split()]), *capsys.readouterr())


def test_the_command_prints_a_line_for_each_predicate(skeleton):
    status, output, messages = skeleton("list --library owl --json --adjustment-range 0.5")
    first, second = map(json.loads, output.splitlines())
    assert (status, first["nearest"], first["line"]) == (0, HOOT, 1)
    assert first["score"] == pytest.approx((1 + 11 / 12) / 2) == first["adjustment"] - 0.5
    assert first["alignment"][1]["gold_type"] == "owl.n.01"
    assert (second["score"], second["adjustment"], second["nearest"]) == (0, 0.5, None)
    assert "list, line 3: '(oops' is not a predicate" in messages
    assert "lacks 1 of the types in the input, which match only themselves: fgo.n.01" in messages
    assert skeleton("owl --library list --explain --similarity Exact")[1].splitlines()[1:] == [
        f"1\t0.5000\t1.0000\t{HOOT}\t(hoot.v.02 :agent hawk.n.01)",
        "\t1.0000\troot\thoot.v.02\thoot.v.02",
        "\t0.0000\t:agent\towl.n.01\thawk.n.01",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("map --references map --ontology tree", {"score": 1, "f1": 1, "gold": 3}),
        ("map --library map --similarity exact", {"score": 1, "predicates": 3}),
        ("map --library map --similarity exact --leave-one-out", {"score": 0}),
        ("owl --library list --library owl --threshold 1 --leave-one-out", {"score": 0.5}),
    ],
)
def test_the_command_gives_means(skeleton, line, expected):
    assert expected.items() <= json.loads(skeleton(f"{line} --summary --json")[1]).items()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("owl --references map", "owl: it holds 1 items, but map holds 2"),
        ("prose --library owl", "prose, line 1: 'Owls hoot.' is neither"),
        ("owl --library blank", "blank: it holds no predicate"),
        ("owl --library owl --ontology wordnte", "wordnte: no such file"),
        ("list --library owl --leave-one-out", "list: --leave-one-out needs sentences"),
        ("owl --references owl --leave-one-out", "needs --library"),
    ],
)
def test_the_command_refuses(skeleton, line, message):
    status, output, messages = skeleton(line)
    assert (status, output) == (2, "")
    assert message in messages


def test_the_commands_start_without_heavy_libraries():
    program = (
        "import sys; from hf_drs.cli import _guidance, skeleton, skeleton_experiment;"
        "sys.exit(bool({'torch', 'scipy', 'numba', 'matplotlib'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_evaluate_metric():
    import evaluate

    folder = Path(__file__).parents[2] / "metrics/skeleton_score"
    metric = evaluate.load(str(folder), keep_in_memory=True)
    [drs], predicate = loads(OWL), Predicate.parse(HOOT)
    forms = [HOOT, [HOOT, HOOT], predicate, [predicate], OWL, drs, drs.clauses, "", "(oops"]
    metric.add(prediction="(hoot.v.02)", reference=drs)
    result = metric.compute(predictions=forms, references=[OWL] * 9)
    assert result["scores"] == [0.5, *[1] * 7, None, None]
    assert (result["score"], result["recall"]) == (8.5 / 9, 7.5 / 10)
    assert [problem[:24] for problem in result["malformed"]] == ["predictions[9], line 1: "]

    for library in ([HOOT], [drs], Library([OWL])):
        metric.add(prediction="(hoot.v.02 :agent olw)")
        result = metric.compute(predictions=[drs], library=library, per_predicate=True)
        assert (result["scores"], result["outside_ontology"]) == ([0.5, 1], ["olw"])
        assert [match["nearest"] for match in result["matches"]] == [HOOT, HOOT]
    assert metric.compute(predictions=[], references=[])["predicates"] == 0

    for options, message in [
        ({}, "either a reference for each prediction, or a library"),
        ({"references": [HOOT], "library": [HOOT]}, "either a reference"),
        ({"references": ["(oops"]}, r"references\[0\], line 1"),
        ({"references": [3]}, "Expected predicates or a DRS"),
        ({"library": [3]}, r"library\[0\] is not"),
        ({"library": []}, "at least one predicate"),
        ({"library": Library([HOOT]), "threshold": 0}, "its own threshold"),
    ]:
        with pytest.raises(HfDrsError, match=message):
            metric.compute(predictions=[HOOT], **options)
