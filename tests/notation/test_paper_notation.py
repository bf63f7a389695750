import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_drs._util.files import read_lines
from hf_drs.data import read_split
from hf_drs.drs import DRS, RELEASES, check, dumps, is_constant, loads
from hf_drs.notation.paper import NotationError, decode, encode, source_tokens


def drs_of(text):
    return DRS(tuple(tuple(clause.split()) for clause in text.split(";") if clause))


def renamed(drs):
    """The clauses with variables numbered as they appear, which is equal for equal DRSs."""
    numbers = {}
    return [
        [
            field if place == 1 or is_constant(field) else numbers.setdefault(field, len(numbers))
            for place, field in enumerate(clause)
        ]
        for clause in drs.clauses
    ]


NEGATED = drs_of(
    'k0 REF a; k0 Name a "al"; k1 NOT k2; k2 Agent e a; k2 REF e; k2 go "v.01" e; k2 Time e "now"'
)
NEGATED_TOKENS = (
    '$NEW ||| REF *** $0 ||| Name ||| @0 ||| " a l " *** $NEW ||| NOT ||| $NEW *** '
    '$0 ||| Agent ||| @1 ||| @0 *** $0 ||| REF *** $0 ||| g o ||| " v . 0 1 " ||| @0 *** '
    '$0 ||| Time ||| @0 ||| "now"'
).split()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Al ran.", "^^^ a l ||| r a n ."),
        ("  a \t\n b ", "a ||| b"),
        ("É |||", "^^^ é ||| | | |"),
        ("", ""),
    ],
)
def test_source_tokens(text, tokens):
    assert source_tokens(text) == tokens.split()


def test_encode_and_decode():
    assert encode(NEGATED, "2.2.0") == NEGATED_TOKENS
    decoded = decode([NEGATED_TOKENS], "2.2.0")
    assert (renamed(decoded.drs), decoded.index, decoded.status) == (renamed(NEGATED), 0, "best")


@pytest.mark.parametrize("word", ["REF", "@0", "$NEW", "***", "|||", "Agent"])
def test_words_that_look_like_the_notation_stay_words(word):
    drs = drs_of(f'b1 REF x1; b1 {word} "n.01" x1; b1 Name x1 "{word}"')
    assert decode([encode(drs, "2.2.0")], "2.2.0").drs == drs


@pytest.mark.parametrize(
    ("clauses", "cause"),
    [
        ("", "no clauses"),
        ('b1 cat "n.01" x1', "x1 has no REF"),
        ("b1 REF x1; b1 NOT b2; b2 REF x1", "two REF"),
        ("b1 NEGATION b2", "not a clause of release 2.2.0"),
        ("b1 REF x1; b1 NOT x1", "wrong type"),
        ('b1 REF "now"', "constant"),
    ],
)
def test_what_the_notation_cannot_hold(clauses, cause):
    with pytest.raises(NotationError, match=cause):
        encode(drs_of(clauses), "2.2.0")


def test_a_referent_of_two_boxes_is_split_on_request():
    drs = drs_of('b1 REF t; b1 NOT b2; b2 EQU t "now"; b2 REF t; b2 TPR t "now"')
    decoded = decode([encode(drs, "2.2.0", split_referents=True)], "2.2.0")
    assert decoded.drs == drs_of(
        'b1 REF x1; b1 NOT b2; b2 EQU x1 "now"; b2 REF x2; b2 TPR x2 "now"'
    )


@pytest.mark.parametrize(
    "ending",
    [
        "$0 ||| Agent ||| @0",
        "$0 ||| Agent ||| @0 ||| @4",
        "$0 ||| Agent ||| @0 ||| @-9",
        "$-7 ||| Agent ||| @0 ||| @-1",
        "$0 ||| Agent ||| @0 ||| x 1",
        '$0 ||| Name ||| @0 ||| " a <unk> "',
        '$0 ||| @0 ||| " n . 0 1 " ||| @0',
    ],
)
def test_a_faulty_hypothesis_gives_way_or_is_repaired(ending):
    faulty = [*NEGATED_TOKENS, "***", *ending.split()]
    later = decode([faulty, NEGATED_TOKENS], "2.2.0")
    assert (later.index, later.status) == (1, "later")
    repaired = decode([faulty], "2.2.0")
    assert repaired.status == "repaired"
    assert set(repaired.drs.clauses) >= set(later.drs.clauses)


@pytest.mark.parametrize("hypotheses", [[], [[]], [["|||", "a"], ["***"]]])
def test_nothing_readable_gives_the_fallback(hypotheses):
    assert decode(hypotheses, "2.2.0").status == "fallback"


BOXES = st.sampled_from(["$NEW", "$0", "$0", "$-1", "$-2", "$1"])
TERMS = st.sampled_from(["@0", "@-1", "@-2", "@1", '"now"', '" % "'])
OPERATORS = st.sampled_from("NOT IMP PRP DRS CONTRAST PRESUPPOSITION Agent Name % x".split())
CLAUSES = st.one_of(
    st.tuples(BOXES, st.just("REF")),
    st.tuples(BOXES, OPERATORS, BOXES),
    st.tuples(BOXES, OPERATORS, BOXES | TERMS | st.just('" n . 0 1 "'), BOXES | TERMS),
).map(" ||| ".join)
ALMOST_RIGHT = st.lists(CLAUSES, max_size=15).map(lambda clauses: " *** ".join(clauses).split())
NOISE = st.lists(BOXES | TERMS | OPERATORS | st.sampled_from(["|||", "***"]) | st.text(max_size=2))


@settings(max_examples=300)
@given(st.lists(ALMOST_RIGHT | NOISE, max_size=2), st.sampled_from(RELEASES))
def test_any_tokens_decode_to_a_well_formed_drs_that_can_be_saved(hypotheses, release):
    drs = decode(hypotheses, release).drs
    assert check(drs, release) is None
    assert loads(dumps(drs)) == [drs]


def test_the_dev_set_is_written_as_the_authors_wrote_it(shared):
    dev = read_split("2.2.0", "dev", data_dir=shared / "pmb")
    sources = [" ".join(source_tokens(document.text)) for document in dev]
    targets = [" ".join(encode(document.drs, "2.2.0", split_referents=True)) for document in dev]
    assert sources == read_lines(shared / "marian/dev.source")
    assert targets == read_lines(shared / "marian/dev.target")


@pytest.mark.parametrize(
    ("release", "split", "refusals"),
    [("2.2.0", "train", 30), ("2.2.0", "dev", 3), ("3.0.0", "dev", 4), ("4.0.0", "dev", 0)],
)
def test_gold_drss_come_back_the_same(shared, release, split, refusals):
    causes = []
    for document in read_split(release, split, data_dir=shared / "pmb"):
        try:
            decoded = decode([encode(document.drs, release)], release)
        except NotationError as error:
            causes.append(str(error))
        else:
            assert (renamed(decoded.drs), decoded.status) == (renamed(document.drs), "best")
    assert len(causes) == refusals
    assert all("two REF clauses" in cause for cause in causes)
