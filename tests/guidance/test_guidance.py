import argparse
import copy
import functools
import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest
import tiny
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_drs.cli import _guidance
from hf_drs.cli.main import main
from hf_drs.drs import DRS, loads
from hf_drs.errors import HfDrsError
from hf_drs.experiments.guidance.cells import Variant, altered_parses, holm, measure
from hf_drs.guidance import Guidance
from hf_drs.guidance.steering import PredicateSteering
from hf_drs.model.loading import load_model
from hf_drs.notation import paper
from hf_drs.parsing import Parser
from hf_drs.runtime.hypotheses import END
from hf_drs.scoring import score
from hf_drs.scoring.skeleton import Item, Library, Predicate, adjustment, drs_predicates

TEXTS = [
    "The valve broke.",
    "Ida says that the old wheel of her van is not red.",
    "The nurse changed the dressing.",
    "Who sings?",
]
EXAMPLES = [
    "(break.v.02 :patient pump.n.01 :time time.n.08)",
    "(infect.v.01 :agent worm.n.03 :patient computer.n.01 :time time.n.08)",
]
LIBRARY = Library([*EXAMPLES, *tiny.DRSS], threshold=0)
loaded = functools.cache(lambda name: Parser.load(name, "cpu"))


def guided(name, guidance):
    parser = copy.copy(loaded(name))
    parser.guidance = guidance
    return parser


def log_product(drs, size):
    scores = (LIBRARY.scorer.scan(one, LIBRARY.predicates) for one in drs_predicates(drs).values())
    return sum(math.log(adjustment(match.score, size)) for match in scores)


@pytest.mark.parametrize("name", ["small", "paper"])
def test_a_hypothesis_has_the_factors_of_its_drs(name, monkeypatch):
    model, processor = load_model(name)
    readings = [processor.read(text) for text in TEXTS]
    steering = Guidance(LIBRARY, 0.7).steering(processor, readings, TEXTS)
    advance, early_gains = steering.advance, []

    def recorded(owners, rows, tokens):
        gains = advance(owners, rows, tokens)
        early_gains.extend(gains[(tokens != END) & (gains != 0)])
        return gains

    monkeypatch.setattr(steering, "advance", recorded)
    found = model.search(length_penalty=0.0, prune=False, steering=steering, **processor(TEXTS))
    checked = 0
    for reading, hypotheses in zip(readings, found, strict=True):
        for tokens, log_probability, total in hypotheses:
            decoded = processor.decode_hypotheses([tokens], reading)
            if decoded.status == "best":
                assert total - log_probability == pytest.approx(log_product(decoded.drs, 0.7))
                checked += 1
    assert checked >= 10
    if name == "paper":
        assert len(early_gains) >= checked / 2
    else:
        assert not early_gains  # The graph parser writes a hypothesis all at once.


referents = st.sampled_from(["@-1", "@0", "@1", '"speaker"'])
clauses = st.one_of(
    st.just("$0 ||| REF"),
    st.just("$0 ||| Agent"),
    st.builds(
        '$0 ||| {} ||| " v . 0 1 " ||| {}'.format, st.sampled_from(["s i n g", "g o"]), referents
    ),
    st.builds(
        "$0 ||| {} ||| {} ||| {}".format, st.sampled_from(["Agent", "PartOf"]), referents, referents
    ),
)


@given(st.lists(clauses, max_size=12))
def test_late_roles_and_concepts_replace_earlier_factors(parts):
    processor = loaded("paper").codec
    tokens = " *** ".join(["$NEW ||| REF", *parts]).split()
    steering = PredicateSteering(processor, [None], [Guidance(LIBRARY, 0.7).log_factor])
    first = np.zeros(1, int)
    ids = [*map(processor.vocabulary.index, tokens), END]
    total = sum(steering.advance(first, first, np.array([token]))[0] for token in ids)
    assert total == pytest.approx(log_product(DRS(tuple(paper._read(tokens))), 0.7), abs=1e-9)


@pytest.mark.parametrize("name", ["small", "paper"])
@settings(max_examples=5)
@given(st.lists(st.sampled_from(TEXTS + tiny.TEXTS), min_size=1, max_size=3), st.integers(1, 5))
def test_a_range_of_zero_changes_no_parse(name, texts, beams):
    steered = guided(name, Guidance(LIBRARY, 0)).parse(texts, beams)
    plain = loaded(name).parse(texts, beams)
    assert steered == plain
    assert [one.confidence for one in steered] == pytest.approx([one.confidence for one in plain])


def test_examples_correct_a_sense_unless_they_are_left_out():
    def sense_of_broke(guidance):
        [parse] = guided("small", guidance).parse(TEXTS[:1])
        return next(clause[2] for clause in parse.clauses if clause[1] == "break")

    assert (sense_of_broke(None), sense_of_broke(Guidance(EXAMPLES, 0.9))) == ('"v.05"', '"v.02"')
    for sentence, sense in (("The valve broke .", '"v.05"'), ("Another.", '"v.02"')):
        library = [Item(tuple(map(Predicate.parse, EXAMPLES)), sentence), tiny.DRSS[0]]
        assert sense_of_broke(Guidance(library, 0.9, leave_one_out=True)) == sense


@pytest.mark.parametrize(
    ("library", "size", "message"),
    [
        (EXAMPLES, 1, "below 1"),
        (EXAMPLES, -0.1, "from 0 to 1"),
        (["(eat :agent man)"], 0, "senses"),
    ],
)
def test_what_cannot_guide_is_refused(library, size, message):
    with pytest.raises(HfDrsError, match=message):
        Guidance(library, size)


def test_the_options_of_parse(tmp_path):
    parser = argparse.ArgumentParser()
    _guidance.add_arguments(parser)
    (tmp_path / "examples").write_text("\n".join(EXAMPLES))
    assert _guidance.from_arguments(parser.parse_args([])) is None
    with pytest.raises(HfDrsError, match="--threshold needs --library"):
        _guidance.from_arguments(parser.parse_args(["--threshold", "0"]))
    options = ["--library", str(tmp_path / "examples"), "--adjustment-range", "0.5"]
    guidance = _guidance.from_arguments(parser.parse_args([*options, "--similarity", "exact"]))
    near = Predicate.parse(EXAMPLES[1].replace("worm", "virus"))
    assert guidance.log_factor(near) == math.log(1.25)


def test_a_cell_counts_as_the_paper_does():
    gold = tiny.DRSS[0]
    wrong, renamed, other = (
        loads(str(gold).replace(*change))[0]
        for change in (("Agent", "Theme"), ("x1", "x7"), ("Agent", "Pivot"))
    )
    pure, steered = [wrong, wrong, gold, wrong, gold], [gold, gold, wrong, other, renamed]
    altered = altered_parses(steered, pure, "2.2.0")
    cell = measure(
        Variant("exact", None), 0.5, altered, score(steered, [gold] * 5), score(pure, [gold] * 5)
    )
    assert (altered, cell.improved, cell.damaged, cell.impact_ratio) == ([0, 1, 2, 3], 2, 1, 0.8)
    assert cell.gain == pytest.approx((2 + 2 * 0.75) / (1 + 3 * 0.75) - 1)
    assert (cell.f1_change, cell.p_value) == (pytest.approx(1 / 20), 1)
    assert holm([0.01, 0.04, 0.03, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.9])


def test_the_experiment_is_one_command(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    [right] = guided("small", Guidance(EXAMPLES, 0.9)).parse(TEXTS[:1])
    corpus = tiny.write_corpus(tmp_path / "dev.txt", [(TEXTS[0], right), tiny.DOCUMENTS[0]])
    (tmp_path / "examples").write_text("\n".join(EXAMPLES))
    command = f"skeleton-experiment --gold {corpus} --thresholds 0.9 --ranges 0 0.9"
    command += f" --similarities wu_palmer -o {tmp_path}"
    assert main(command.split()) == 0
    assert "| Wu-Palmer 0.9 | 0 / 0 | 0 / " in capsys.readouterr().out  # Its own DRS is hidden.
    assert main([*command.split(), "--library", str(tmp_path / "examples")]) == 0
    assert capsys.readouterr().out == (tmp_path / "tables.md").read_text()
    cells = json.loads((tmp_path / "results.json").read_text())["cells"]
    assert [(cell["adjustment_range"], cell["improved"]) for cell in cells] == [(0, 0), (0.9, 1)]
    labels = {element.text for element in ElementTree.parse(tmp_path / "figure.svg").iter()}
    assert {"Wu-Palmer 0.9", "improved", "damaged"} <= labels
