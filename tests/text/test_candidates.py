import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.drs import DRS, RELEASES, check, dumps, loads
from hf_drs.lexicon import wordnet
from hf_drs.text import (
    CONCEPT_KINDS,
    CONSTANT_KINDS,
    ConceptKind,
    ConstantKind,
    concept_candidates,
    constant_candidates,
    split_words,
)

PIECES = (
    "two hundred and a half point million dozen twenty first quarter past to o'clock p.m. 7 0 "
    "10:30 1/0 3/4 1,000 May of the New York 's Swedes $ % \" “ ' - . , look up REF NOT b1 é ½ ٣"
)
texts = st.one_of(
    st.text(max_size=30),
    st.lists(st.sampled_from([*PIECES.split(), *" " * 20]), min_size=4, max_size=30).map("".join),
    st.lists(st.sampled_from(PIECES.split()), min_size=2, max_size=12).map(" ".join),
)


@pytest.mark.parametrize(
    ("text", "concept", "kind", "last_word"),
    [
        ("cat", "cat.n.01", "AS_WRITTEN", 0),
        ("Geese", "goose.n.01", "PLURAL", 0),
        ("swims", "swim.v.01", "THIRD_PERSON", 0),
        ("saw", "see.v.01", "PAST", 0),
        ("running", "run.v.01", "GERUND", 0),
        ("taller", "tall.a.01", "COMPARATIVE", 0),
        ("tallest", "tall.a.01", "SUPERLATIVE", 0),
        ("Capt.", "captain.n.01", "SHORTENED", 0),
        ("Mr. Li", "mr.n.01", "AS_WRITTEN", 0),
        ("credit cards", "credit_card.n.01", "TWO_WORDS", 1),
        ("re-elected", "reelect.v.01", "TWO_WORDS", 2),
        ("mothers-in-law", "mother-in-law.n.01", "MORE_WORDS", 4),
        ("made up her mind", "make_up_one's_mind.v.01", "MORE_WORDS", 3),
        ("gave up", "give_up.v.01", "ADJACENT_PARTICLE", 1),
        ("looked the word up", "look_up.v.01", "SEPARATED_PARTICLE", 3),
        ("unkind", "kind.a.01", "WITHOUT_NEGATION", 0),
        ("weekly", "week.n.01", "DERIVED", 0),
        ("cafés", "cafe.n.01", "RESPELLED", 0),
        ("kitchne", "kitchen.n.01", "RESPELLED", 0),
        ("blorf", "blorf.n.01", "UNKNOWN", 0),
        ("vlogging", "vlog.v.01", "UNKNOWN_INFLECTED", 0),
        ("cat-proof", "cat-proof.a.01", "UNKNOWN_COMPOUND", 2),
    ],
)
def test_concepts_of_the_first_word(text, concept, kind, last_word):
    found = {one.concept: one for one in concept_candidates(split_words(text))[0]}[concept]
    assert (found.kind, found.last_word) == (ConceptKind[kind], last_word)


def test_a_candidate_carries_wordnets_figures():
    found = {one.concept: one for one in concept_candidates(split_words("good"))[0]}["good.n.02"]
    assert found[1:7] == (wordnet.synset("good", "n", 2), 0, 2, 9, 26, 7)


def test_function_words_offer_no_nouns():
    candidates = concept_candidates(split_words("I was in a, he has it"))
    assert [one for word in candidates for one in word if one.pos == 0] == []


@pytest.mark.parametrize(("text", "lemma"), [("was her", "washer"), ("look, then up", "look_up")])
def test_accidental_neighbours_make_no_phrase(text, lemma):
    assert lemma not in {one.concept[:-5] for one in concept_candidates(split_words(text))[0]}


@pytest.mark.parametrize(
    ("text", "value", "kind", "covered"),
    [
        ("Did Ann Lee call?", "ann~lee", "NAME", "Ann Lee"),
        ("ask ann", "ann", "WORD", "ann"),
        ("by J. K. Ames", "j.~k.~ames", "NAME", "J. K. Ames"),
        ("to Baden-Baden", "baden-baden", "NAME", "Baden-Baden"),
        ("the Bay of Pigs", "bay~of~pigs", "LINKED_NAME", "Bay of Pigs"),
        ("at Smith & Sons", "smith~&~sons", "LINKED_NAME", "Smith & Sons"),
        ("Sing “Let it snow.”", "let~it~snow", "QUOTED", "Let it snow"),
        ("two Norwegians", "norway", "PLACE_OF_ORIGIN", "Norwegians"),
        ("a Frenchwoman", "france", "PLACE_OF_ORIGIN", "Frenchwoman"),
        ("six feet", "foot", "UNIT", "feet"),
        ("6km", "kilometer", "UNIT", "km"),
        ("€4", "euro", "UNIT", "€"),
        ("4%", "percent", "UNIT", "%"),
        ("3,000.50", "3000.5", "NUMBER", "3,000.50"),
        ("2.4 million", "2400000", "NUMBER", "2.4 million"),
        ("two thousand six hundred and one", "2601", "NUMBER", "two thousand six hundred and one"),
        ("forty-two", "42", "NUMBER", "forty-two"),
        ("three and a half", "3.5", "NUMBER", "three and a half"),
        ("two point oh", "2", "NUMBER", "two"),
        ("two point seven", "2.7", "NUMBER", "two point seven"),
        ("two dozen", "24", "NUMBER", "two dozen"),
        ("half a dozen", "6", "NUMBER", "half a dozen"),
        ("thirty-third", "33", "ORDINAL", "thirty-third"),
        ("three quarters", "0.75", "FRACTION", "three quarters"),
        ("won 4 to 2", "4-2", "SCORE", "4 to 2"),
        ("in 1871", "1871", "YEAR", "1871"),
        ("in 800", "0800", "YEAR", "800"),
        ("nineteen sixty-one", "1961", "YEAR", "nineteen sixty-one"),
        ("the 1920s", "192X", "DECADE", "1920s"),
        ("the sixties", "196X", "DECADE", "sixties"),
        ("April 2", "04", "MONTH", "April"),
        ("April 2", "02", "DAY_OF_MONTH", "2"),
        ("on Fridays", "friday", "WEEKDAY", "Fridays"),
        ("half past two", "02:30", "CLOCK_AM", "half past two"),
        ("half past two", "14:30", "CLOCK_PM", "half past two"),
        ("ten to one", "12:50", "CLOCK_PM", "ten to one"),
        ("a quarter to midnight", "23:45", "CLOCK", "quarter to midnight"),
        ("7 p.m.", "19:00", "CLOCK", "7 p.m."),
        ("12:05 am", "00:05", "CLOCK", "12:05 am"),
        ("at nine forty-five", "09:45", "CLOCK_AM", "nine forty-five"),
        ("got an A", "A", "LETTER", "A"),
    ],
)
def test_constants(text, value, kind, covered):
    words = split_words(text)
    found = [
        (one.value, one.kind, text[words[one.first].start : words[one.last].end])
        for one in constant_candidates(words)
    ]
    assert (f'"{value}"', ConstantKind[kind], covered) in found


@given(texts)
def test_any_text_gives_candidates_that_fit_a_clause_file(text):
    words = split_words(text)
    clauses = [("b1", "REF", "x1")]
    for at, candidates in enumerate(concept_candidates(words)):
        assert len({one.concept for one in candidates}) == len(candidates)
        for one in candidates:
            lemma, pos = one.concept[:-5], "nvar"[one.pos]
            assert one.kind < CONCEPT_KINDS and at + one.last_word < len(words)
            assert one.synset == wordnet.synset(lemma, pos, one.rank) or not wordnet.senses(
                lemma, pos
            )
            clauses.append(("b1", lemma, f'"{one.concept[-4:]}"', "x1"))
    for value, first, last, kind in constant_candidates(words):
        assert 0 <= first <= last < len(words) and kind < CONSTANT_KINDS
        assert value.count('"') == 2 and "%" not in value
        clauses.append(("b1", "Name", "x1", value))
    drs = DRS(tuple(clauses))
    assert loads(dumps(drs).encode().decode()) == [drs]
    assert [check(drs, release) for release in RELEASES] == [None] * len(RELEASES)


@pytest.mark.parametrize("piece", ["Ann ", "one hundred and ", "a-", '"A ', "9", "look up "])
def test_candidates_grow_linearly(piece):
    def count(repeats):
        words = split_words(piece * repeats)
        return len(constant_candidates(words)) + sum(map(len, concept_candidates(words)))

    assert count(5000) <= 11 * count(500)
