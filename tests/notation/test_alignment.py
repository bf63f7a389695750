import pytest

from hf_drs.data import read_split
from hf_drs.drs import DRS, loads
from hf_drs.errors import HfDrsError
from hf_drs.notation.alignment import anchor_referents
from hf_drs.text import concept_candidates, constant_candidates, split_words


def anchors(drs, text):
    words = split_words(text)
    return anchor_referents(drs, words, concept_candidates(words), constant_candidates(words))


def one_box(conditions):
    """A DRS from conditions between semicolons. Each concept introduces its referent."""
    lines = []
    for condition in conditions.split(";"):
        fields = condition.partition("%")[0].split()
        if fields[0].islower():
            lines.append(f"b1 REF {fields[2]}")
        lines.append(f"b1 {condition}")
    return loads("\n".join(lines))[0]


@pytest.mark.parametrize(
    ("text", "conditions", "expected"),
    [
        (
            "Ann Lee did not give up",
            'female "n.02" x; Name x "ann~lee"; give_up "v.01" e; time "n.08" t; TPR t "now";'
            "Time e t",
            {"x": "Ann", "e": "give", "t": "did"},
        ),
        (
            "He has hired a cook",
            'male "n.02" x; hire "v.01" e; time "n.08" t; TPR t "now"; Time e t; person "n.01" y;'
            'cook "n.01" z; Role y z',
            {"x": "He", "e": "hired", "t": "hired", "y": "cook", "z": "cook"},
        ),
        (
            "It waited under a tree for two hours",
            'entity "n.01" x; location "n.01" l; tree "n.01" y; SZP y l; measure "n.02" m;'
            'Quantity m "2"; Unit m "hour"',
            {"x": "It", "l": "under", "y": "tree", "m": "hours"},
        ),
        (
            'Play the song "Rain"',
            'song "n.01" x; Name x "rain"',
            {"x": "song"},
        ),
        (
            "They snore",
            'snore "v.01" e; noise "n.01" x; Result e x; idea "n.01" y',
            {"e": "snore", "x": "snore", "y": "They"},
        ),
    ],
)
def test_anchors_are_inferred(text, conditions, expected):
    words = split_words(text)
    found = anchors(one_box(conditions), text)
    assert {name: words[word].text for name, word in found.items()} == expected


def test_like_referents_take_like_words_in_turn():
    drs = one_box('dog "n.01" x; dog "n.01" y')
    assert anchors(drs, "dogs chase dogs") == {"x": 0, "y": 2}


def test_an_alignment_overrules_inference():
    drs = one_box('dog "n.01" x % dogs [11...15]; dog "n.01" y')
    assert anchors(drs, "dogs chase dogs") == {"x": 2, "y": 0}


@pytest.mark.parametrize("token", ["dogs [0...4]", "dogs [90...94]", "ø [0...0]", "dogs [-1...-1]"])
def test_an_alignment_that_contradicts_the_text_is_ignored(token):
    assert anchors(one_box(f'dog "n.01" x % {token}'), "cats chase dogs") == {"x": 2}


def test_a_sentence_with_no_words_is_refused():
    with pytest.raises(HfDrsError, match="no words"):
        anchors(one_box('dog "n.01" x'), " ")


def test_inferred_anchors_agree_with_the_pmb(shared):
    agreements = []
    for document in read_split("2.2.0", "train", data_dir=shared / "pmb")[::5]:
        inferred = anchors(DRS(document.drs.clauses), document.text)
        aligned = anchors(document.drs, document.text)
        agreements += [inferred[name] == word for name, word in aligned.items()]
    assert sum(agreements) / len(agreements) > 0.985
