import json
import re
from itertools import islice

import pytest

from hf_drs.cli.main import main
from hf_drs.data import Document
from hf_drs.data.building import BUILDERS
from hf_drs.data.composed import compose
from hf_drs.data.composed.inflection import verb_forms
from hf_drs.data.composed.mining import mine
from hf_drs.data.composed.vocabulary import PERSON
from hf_drs.drs import check, is_concept
from hf_drs.errors import HfDrsError
from hf_drs.formats import sbn

IDA = 'female.n.02 Name "Ida"'
GOLD = [
    Document(text, text, sbn.decode(line))
    for text, line in {
        "Ida sneezed.": f"{IDA} sneeze.v.01 Agent -1",
        "Ida mended a kite.": f"{IDA} mend.v.01 Agent -1 Patient +1 kite.n.01",
        "Ida waved to a baker.": (
            f"{IDA} wave.v.01 Agent -1 Recipient +1 person.n.01 Role +1 baker.n.01"
        ),
        "A bell rang.": "bell.n.01 ring.v.01 Theme -1",
        "A brick dented a van.": "brick.n.01 dent.v.01 Causer -1 Patient +1 van.n.01",
        "A cart rolled into a shed.": "cart.n.01 roll.v.01 Theme -1 Destination +1 shed.n.01",
        "A kite was torn.": "kite.n.01 tear.v.01 Patient -1",
    }.items()
]
EMBEDDINGS = {"NOT": ["NOT"], "POS": ["POS"], "NEC": ["NEC"], "IMP": ["IF", "THEN"], "DRS": [""]}


@pytest.fixture(scope="module")
def composed():
    return {release: list(islice(compose(release, GOLD), 2000)) for release in BUILDERS}


def clauses_at(drs, offset):
    pairs = zip(drs.clauses, drs.alignments, strict=True)
    return [clause for clause, (token, *_) in pairs if token.start <= offset < token.end]


def matches(drss, pattern):
    found = [(drs, match) for drs in drss for match in re.finditer(pattern, drs.sentence)]
    assert found, pattern
    return found


def operators_over(drs, box):
    for outer, name, *inner in drs.clauses:
        if name in EMBEDDINGS and box in inner:
            return [
                *operators_over(drs, outer),
                *filter(None, [EMBEDDINGS[name][inner.index(box)]]),
            ]
    return []


def test_frames_come_from_active_verbs_with_their_prepositions():
    frames = {frame.concept: frame for each in mine(GOLD).frames.values() for frame in each}
    (slot,) = frames["wave.v.01"].objects
    assert (slot.role, slot.kind, slot.preposition) == ("Recipient", PERSON, "to")
    assert slot.nouns[0].is_function
    assert "tear.v.01" not in frames


@pytest.mark.parametrize(
    "forms",
    ["stop stops stopped stopped stopping", "write writes wrote written writing",
     "show shows showed shown showing", "try tries tried tried trying", "cut cuts cut cut cutting",
     "win wins won won winning", "have has had had having", "go goes went gone going"],
)  # fmt: skip
def test_verbs_are_inflected(forms):
    assert " ".join(verb_forms(forms.split()[0])) == forms


@pytest.mark.parametrize("release", BUILDERS)
def test_every_drs_is_well_formed_and_aligned_to_its_text(composed, release):
    for drs in composed[release]:
        assert check(drs, release) is None, drs.sentence
        assert all(drs.alignments)
        for token in (token for tokens in drs.alignments for token in tokens):
            assert token.text == drs.sentence[token.start : token.end] != ""


@pytest.mark.parametrize("release", BUILDERS)
def test_every_negation_and_number_reaches_the_drs(composed, release):
    negations = r"(?i)\b(not(?! only)|never|no|nobody|nothing|none|neither|without|unless)\b|n't"
    for drs, match in matches(composed[release], negations):
        assert {"NOT", "NEGATION"} & {c[1] for c in clauses_at(drs, match.start())}, drs.sentence
    for drs, match in matches(composed[release], r"\d+"):
        clauses = clauses_at(drs, match.start())
        assert any(re.match(r'".*\d', clause[-1]) for clause in clauses), drs.sentence
    for drs, match in matches(composed[release], "not only"):
        assert not clauses_at(drs, match.start())


@pytest.mark.parametrize(
    ("words", "operators"),
    [
        (r"cannot (\w+)", ["NOT", "POS"]),
        (r"(?:must|should) not (\w+)", ["NEC", "NOT"]),
        (r"^If (?:the )?\w+ (?:do|does|did)(?: not|n't) (\w+)", ["IF", "NOT"]),
        (r"[Uu]nless (?:I|we|you) (sneeze|mend|wave)\b", ["IF", "NOT"]),
        (r"(?:^Every|^Each) \w+ who (sneezes|mends|waves) (?:a|to) ", ["IF"]),
    ],
)
def test_a_verb_lies_under_its_operators_in_their_order(composed, words, operators):
    verbs = [
        (drs, clause[0])
        for drs, match in matches(composed["2.2.0"], words)
        for clause in clauses_at(drs, match.start(1))
        if is_concept(clause) and clause[2].startswith('"v')
    ]
    assert verbs
    for drs, box in verbs:
        assert " ".join(operators) in " ".join(operators_over(drs, box)), drs.sentence


def test_the_seed_decides_and_held_out_texts_are_left_out(composed):
    first, second = (drs.sentence for drs in composed["2.2.0"][:2])
    assert next(compose("2.2.0", GOLD, held_out=[first.upper()])).sentence == second


def test_too_few_words_are_refused():
    with pytest.raises(HfDrsError, match="too few words"):
        next(compose("2.2.0", GOLD[:2]))


def test_the_command_writes_json_lines(shared, tmp_path, capsys):
    output = tmp_path / "composed.jsonl"
    command = ["compose", "--data-dir", str(shared / "pmb"), "-o", str(output), "--count"]
    assert main([*command, "0"]) == 2
    assert "at least 1" in capsys.readouterr().err
    assert main([*command, "20"]) == 0
    records = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    assert [record["release"] for record in records] == ["2.2.0"] * 20
