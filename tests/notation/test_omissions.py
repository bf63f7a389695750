import pytest

from hf_drs.drs import DRS, Token
from hf_drs.notation.omissions import omissions
from hf_drs.text import get_language, split_words

TEXT = "Tom cannot lift 40 crates."
SAID = {
    "Tom": ("b1", "Name", "x1", '"tom"'),
    "can": ("b2", "POS", "b3"),
    "not": ("b1", "NOT", "b2"),
    "40": ("b3", "Quantity", "x2", '"40"'),
}


def lost(text, said):
    words = split_words(text)
    aligned = [(Token(*next(word for word in words if word.text == one)),) for one in said]
    found = omissions(DRS(tuple(said.values()), tuple(aligned)), words, get_language("en"))
    return [(kind, text[start:end]) for kind, start, end in found]


def test_nothing_is_reported_where_all_is_said():
    assert lost(TEXT, SAID) == []


@pytest.mark.parametrize(
    ("word", "kind"), [("Tom", "name"), ("can", "modal"), ("not", "negation"), ("40", "number")]
)
def test_what_gave_nothing_is_named(word, kind):
    assert lost(TEXT, {one: SAID[one] for one in SAID if one != word}) == [(kind, word)]


def test_a_referent_without_its_name_has_lost_it():
    assert lost(TEXT, SAID | {"Tom": ("b1", "male", '"n.02"', "x1")}) == [("name", "Tom")]


def test_an_operator_counts_on_whichever_word_it_is():
    moved = {one.replace("not", "lift"): clause for one, clause in SAID.items()}
    assert lost(TEXT, moved) == []


def test_another_language_is_reported_as_that_alone():
    text = "Er ist heute nicht in der Schule."
    assert lost(text, {}) == [("foreign", text)]
