import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.text import split_sentences, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann's dog won't bark.", "Ann 's dog wo n't bark ."),
        ("I’m sure they’d’ve come", "I ’m sure they ’d ’ve come"),
        ("DON'T, we cannot", "DO N'T , we can not"),
        ("a well-fed cat", "a well - fed cat"),
        ("3,000.5 at 10:30, or 1,2", "3,000.5 at 10:30 , or 1 , 2"),
        ("8pm on the 2nd in the 1980's", "8 pm on the 2nd in the 1980's"),
        ("“Dr. O'Neil” of the U.S. left...", "“ Dr. O'Neil ” of the U.S. left ..."),
        ("\ufeffcafe\u0301\tनमस्ते\r\n", "cafe\u0301 नमस्ते"),
        (" ", ""),
    ],
)
def test_split_words(text, words):
    assert [word.text for word in split_words(text)] == words.split()


@given(st.text())
def test_words_are_ordered_slices_that_lose_no_letter(text):
    words = split_words(text)
    assert all(word.text and text[word.start : word.end] == word.text for word in words)
    joined = "".join(word.text for word in words)
    assert list(filter(str.isalnum, joined)) == list(filter(str.isalnum, text))


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Did it stop?", "No!"],
        ["Mr. Li met J. K. Ames at 5 p.m. on Monday.", "They talked."],
        ["She moved to the U.S.", "He stayed."],
        ["The U.S. Senate met in room No. 5."],
        ['"Who is there?" Ann asked.', '"Me."', '"Come in."'],
        ['He said, "Sit down.', 'Eat."', "We ate."],
        ["It costs 3.50 (or so. Roughly) each."],
        ["1. Boil the water.", "2. Add rice."],
        ["wait... what?", "no idea.", "it took 5 min. or so.", "i left."],
        ["Cpl. Ortiz cited Ng et al. (2019) in Fig. 3.", "See Roe v. Wade."],
        ["E. coli grows in milk, etc. when it is warm."],
        ["Call os.path.join in ASP.NET or on Example.Org/x."],
    ],
)
def test_split_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_a_blank_line_ends_a_sentence(newline):
    text = newline.join(["A title", "", "one line", "And more"])
    assert [text[start:end].split() for start, end in split_sentences(text)] == [
        ["A", "title"],
        ["one", "line", "And", "more"],
    ]


@given(st.lists(st.sampled_from(["A", "b", ".", "?", '"', " ", "\n", "(", ")", "Mr.", "1"])))
def test_sentences_hold_every_word_once(pieces):
    text = "".join(pieces)
    spans = split_sentences(text)
    words = split_words(text)
    assert [word for a, z in spans for word in words if a <= word.start < word.end <= z] == words


def test_a_missing_space_hides_no_sentence():
    text = "It rained.Nobody came!Why?we left.i slept."
    assert [text[start:end] for start, end in split_sentences(text)] == [
        *("It rained.", "Nobody came!", "Why?", "we left.", "i slept.")
    ]
