import pytest

from hf_drs.data import read_split
from hf_drs.drs import check, loads
from hf_drs.notation import anchored
from hf_drs.notation.alignment import anchor_referents
from hf_drs.scoring import score
from hf_drs.text import concept_candidates, constant_candidates, split_words

[NEGATED] = loads("""
    b7 REF x9
    b7 Name x9 "ida"
    b7 female "n.02" x9
    b2 NOT b5
    b5 REF e4
    b5 Agent e4 x9
    b5 sing "v.01" e4
    b5 TPR "now" e4
""")


def test_referents_then_conditions_then_links():
    steps = anchored.encode(NEGATED, {"x9": 0, "e4": 3}, "2.2.0")
    assert " ".join(str(step.value) for step in steps) == (
        '0 female.n.02 0 3 sing.v.01 1 <next> "ida" Name <next> "now" TPR^-1 0 Agent <next> '
        "NOT 2 1 </s>"
    )


def test_clauses_are_aligned_to_their_referents_word():
    steps = anchored.encode(NEGATED, {"x9": 0, "e4": 3}, "2.2.0")
    drs = anchored.decode(steps, split_words("Ida does not sing"))
    aligned = dict(zip(drs.clauses, drs.alignments, strict=True))
    assert aligned["b2", "Agent", "e1", "x1"] == (("sing", 13, 17),)
    assert aligned["b3", "NOT", "b2"] == ()


def test_steps_cut_anywhere_give_a_part_of_the_drs():
    steps = anchored.encode(NEGATED, {"x9": 0, "e4": 3}, "2.2.0")
    words = split_words("Ida does not sing")
    parts = [set(anchored.decode(steps[:end], words).clauses) for end in range(len(steps) + 1)]
    assert all(part <= parts[-1] for part in parts)
    assert len(parts[-1]) == len(NEGATED.clauses)


@pytest.mark.parametrize(
    ("release", "split"), [("2.2.0", "train"), ("2.2.0", "dev"), ("3.0.0", "dev"), ("4.0.0", "dev")]
)
def test_the_notation_loses_nothing(shared, release, split):
    documents = read_split(release, split, data_dir=shared / "pmb")
    decoded = []
    for document in documents:
        words = split_words(document.text)
        candidates = concept_candidates(words), constant_candidates(words)
        anchors = anchor_referents(document.drs, words, *candidates)
        decoded.append(anchored.decode(anchored.encode(document.drs, anchors, release), words))
    assert not any(check(drs, release) for drs in decoded)
    assert score(decoded, [one.drs for one in documents], keep_refs=True).f1 == 1
