import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.errors import HfDrsError
from hf_drs.text import Tidied, get_language

english = get_language("en")
PIECES = (
    "1 12 0 2020 000 - / : . , ' ^ e 10 k m am pm h $ % < > ( ) * _ ` ² ½ Mon Jan. May BC minus "
    "one twenty nineteen half and a of to at no not can million quarter oh zero below negative"
).split()
texts = st.lists(st.sampled_from([*PIECES, *" " * 25]), max_size=16).map("".join)


def test_another_language_is_refused_by_name():
    with pytest.raises(HfDrsError, match="'fi' cannot be read"):
        Tidied("Koira nukkuu.", language="fi")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She can't come.", [("modal", "ca"), ("negation", "n't")]),
        ("No one has two hundred.", [("negation", "No one"), ("number", "two hundred")]),
        ("We neither ate nor slept.", [("negation", "neither")]),
        ("Ask Ugo Rossi by 10:30.", [("name", "Ugo Rossi"), ("number", "10:30")]),
        ("May I go?", [("modal", "May")]),
        ("No, thanks.", []),
        ("She not only sang in May, but had no more than a can of it.", []),
        ("It is the first one, isn't it?", []),
        ("Great Service On Monday", []),
    ],
)
def test_cues(text, expected):
    words = english.split_words(text)
    found = english.cues(words)
    assert [(kind, text[words[a].start : words[z].end]) for kind, a, z in found] == expected


@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("Ich habe keinen Hund.", True),
        ("Wij wonen in een dorp.", True),
        ("Il gatto dorme.", True),
        ("Nous ne savons pas.", True),
        ("Собака спит.", True),
        ("今日は晴れです。", True),
        ("Ludwig van Beethoven died in Vienna.", False),
        ("We ordered gnocchi al pomodoro.", False),
        ("Zbigniew Brzezinski", False),
        ("...", False),
    ],
)
def test_is_foreign(text, is_foreign):
    assert english.is_foreign(english.split_words(text)) == is_foreign


@given(texts)
def test_any_shorthand_is_read_and_maps_back(text):
    tidied = english.tidy(text)
    words = english.split_words(tidied.text)
    found = [*english.constant_candidates(words), *english.cues(words)]
    assert all(0 <= one.first <= one.last < len(words) for one in found)
    start, end = tidied.span(0, len(text))
    assert tidied.text[start:end].strip() == tidied.text.strip()
