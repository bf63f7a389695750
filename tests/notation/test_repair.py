import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_drs.drs import DRS, RELEASES, Token, check, load, loads
from hf_drs.notation import repair as repair_module
from hf_drs.notation.repair import FALLBACK, first_well_formed, repair


def parse(text):
    [drs] = loads(text.replace(";", "\n"))
    return drs


CAT = 'b1 REF x1; b1 cat "n.01" x1'
RAIN = 'b2 REF e1; b2 rain "v.01" e1'
SNOW = 'b3 REF e2; b3 snow "v.01" e2'


@pytest.mark.parametrize(
    ("release", "faulty", "mended"),
    [
        ("2.2.0", f'{CAT}; b1 Agent x1; b1 Sings x1 x1; "b" REF x2', CAT),
        ("2.2.0", 'b1 cat "n.01" x1', CAT),
        ("2.2.0", 'b1 REF b1; b1 cat "n.01" b1', CAT),
        ("2.2.0", f"{CAT}; b1 NOT b2; b2 NOT b1", f"{CAT}; b1 NOT b2"),
        ("2.2.0", f"{CAT}; b1 DRS b2", CAT),
        (
            "2.2.0",
            f"{CAT}; b1 NOT b2; {RAIN}; b1 Theme e1 x1",
            f"{CAT}; b1 NOT b2; {RAIN}; b2 Theme e1 x1",
        ),
        (
            "2.2.0",
            f"{RAIN}; {SNOW}; b1 DRS b2; b1 CONTRAST b2 b3",
            f"{RAIN}; {SNOW}; b1 DRS b2; b1 DRS b3; b1 CONTRAST b2 b3",
        ),
        (
            "2.2.0",
            f"{CAT}; {RAIN}; b2 Theme e1 x1; {SNOW}",
            f"{CAT}; {RAIN}; b2 Theme e1 x1; {SNOW}; b4 DRS b2; b4 DRS b3; b4 CONTINUATION b2 b3",
        ),
        (
            "3.0.0",
            f"{CAT}; b4 NEGATION b2; {RAIN}; {SNOW}",
            f"{CAT}; b4 NEGATION b2; {RAIN}; {SNOW}; b4 CONTINUATION b3; b1 PRESUPPOSITION b4",
        ),
    ],
)
def test_repairs(release, faulty, mended):
    assert check(parse(faulty), release)
    assert repair(parse(faulty), release) == parse(mended)


def test_alignments_and_header_stay():
    drs = repair(parse('%%% id: 7; b1 Oops % A [0...1]; b1 cat "n.01" x1 % cat [2...5]'), "4.0.0")
    assert (drs.id, drs.alignments) == ("7", ((), (Token("cat", 2, 5),)))


def test_a_tangle_past_the_search_limit_is_merged_into_one_box(monkeypatch):
    monkeypatch.setattr(repair_module, "_LOOP_SEARCH_LIMIT", 0)
    drs = repair(parse(f"{CAT}; {RAIN}; b1 NOT b2; b2 NOT b1"), "2.2.0")
    assert [clause[1] for clause in drs.clauses] == ["REF", "cat", "REF", "rain"]
    assert len({clause[0] for clause in drs.clauses}) == 1


@pytest.mark.parametrize(
    ("candidates", "index", "status"),
    [
        ([CAT, RAIN], 0, "best"),
        (['b1 cat "n.01" x1', CAT], 1, "later"),
        (["b1 Oops", 'b1 cat "n.01" x1', 'b1 dog "n.01" x1'], 1, "repaired"),
    ],
)
def test_the_choice_among_candidates(candidates, index, status):
    decoded = first_well_formed(map(parse, candidates), "2.2.0")
    assert (decoded.drs, decoded.index, decoded.status) == (parse(CAT), index, status)


def test_later_candidates_are_not_built_without_need():
    candidates = iter([parse(CAT), parse(RAIN)])
    first_well_formed(candidates, "2.2.0")
    assert list(candidates) == [parse(RAIN)]


@pytest.mark.parametrize("release", RELEASES)
def test_the_fallback(release):
    decoded = first_well_formed([parse("b1 Oops")], release)
    assert (decoded.drs.clauses, decoded.status) == (FALLBACK, "fallback")
    assert check(decoded.drs, release) is None


BOX = st.sampled_from(["b1", "b2", "b3", "b4", "b5"])
REFERENT = st.sampled_from(["x1", "x2", "x3", "x4"])
FIELD = BOX | REFERENT | st.sampled_from(['"now"', '"n.01"', "REF", "Name", "PRP", ""])
CLAUSE = st.one_of(
    st.tuples(BOX, st.just("REF"), REFERENT),
    st.tuples(BOX, st.just("go"), st.just('"v.01"'), REFERENT),
    st.tuples(BOX, st.just("Agent"), REFERENT, REFERENT),
    st.tuples(BOX, st.sampled_from(["NOT", "DRS", "CONTRAST", "PRESUPPOSITION"]), BOX),
    st.tuples(BOX, st.sampled_from(["IMP", "DIS", "CONTRAST"]), BOX, BOX),
    st.lists(FIELD, max_size=5).map(tuple),
)


@settings(max_examples=500)
@given(st.lists(CLAUSE, max_size=14), st.sampled_from(RELEASES))
def test_any_drs_becomes_well_formed_and_keeps_its_concepts(clauses, release):
    alignments = tuple((Token("w", index, index + 1),) for index in range(len(clauses)))
    mended = repair(DRS(tuple(clauses), alignments), release)
    assert check(mended, release) is None
    assert repair(mended, release) is mended
    for clause, tokens in zip(mended.clauses, mended.alignments, strict=False):
        assert all(clauses[token.start][1] == clause[1] for token in tokens)
    assert any("go" in clause for clause in mended.clauses) == any("go" in c for c in clauses)


@pytest.mark.parametrize("release", RELEASES)
def test_the_referees_ill_formed_cases_keep_most_clauses(shared, release):
    cases = [drs for drs in load(shared / f"referee/cases-{release}.txt") if check(drs, release)]
    mended = [repair(drs, release) for drs in cases]
    assert not any(check(drs, release) for drs in mended)
    kept = sum(len({*old.clauses} & {*new.clauses}) for old, new in zip(cases, mended, strict=True))
    assert kept > 0.9 * sum(len({*drs.clauses}) for drs in cases)
