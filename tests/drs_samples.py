"""DRSs of every construction, for the tests of pictures and formats."""

from hypothesis import strategies as st

from hf_drs.drs import DRS, Token, load

GOLD = ("exp_data_2.2.0", "pmb_exp_data_3.0.0", "exp_data_4.0.0")
ODD = "</svg><b>&amp; $x$ \\input{a} %_#^~ [*] -- 北京 😀 Zoë \x1b[2J\u202e\x00\udcff"


def drs(text, **fields):
    """From clauses with semicolons between them."""
    return DRS(tuple(tuple(clause.split()) for clause in text.split(";")), **fields)


def read_gold(shared, folder):
    return load(shared / "pmb" / folder / "en/gold/dev.txt")


def chain(operator, length):
    return drs(";".join(f"b{n} REF x{n}; b{n} {operator} b{n + 1}" for n in range(length)))


OWL, HOOT = 'b2 REF x1; b2 owl "n.01" x1', "b3 REF e1; b3 Agent e1 x1"
IDA = 'b9 REF x1; b9 Name x1 "ida"'
NAMED = DRS(
    drs(f'{IDA}; b1 NOT b3; {HOOT}; b3 hoot "v.01" e1').clauses,
    (*[(Token("Ida", 0, 3),)] * 2, (Token("never", 4, 9),), *[(Token("hoots", 10, 15),)] * 3),
    sentence="Ida never hoots.",
    confidence=0.75,
    status="best",
)
_STAND_IN = 'b1 REF x1; b1 entity "n.01" x1'
REFUSED = drs(_STAND_IN, sentence="", status="refused", reason="The text is empty.")
FALLBACK = drs(_STAND_IN, sentence="Hm hm.", status="fallback")
_FIELD = "~".join(ODD.split())
ROUGH = DRS(
    (
        ("b1", "REF", _FIELD),
        ("b1", "Name", _FIELD, f'"{_FIELD}"'),
        ("b1", _FIELD, '"n.01"', _FIELD),
    ),
    ((Token(ODD, 0, len(ODD)),), (), ()),
    id=ODD,
    sentence=ODD,
)

_boxes, _referents = st.sampled_from("b1 b2 b3 b4 b5".split()), st.sampled_from("x1 x2 y".split())
_UNARY = """NOT POS NEC DRS NEGATION CONDITION CONSEQUENCE ALTERNATION ATTRIBUTION CONTRAST
    PRESUPPOSITION SOURCE"""
tangles = st.lists(
    st.tuples(_boxes, st.sampled_from(_UNARY.split()), _boxes)
    | st.tuples(_boxes, st.sampled_from(["IMP", "DIS", "DUP", "CONTRAST"]), _boxes, _boxes)
    | st.tuples(_boxes, st.sampled_from(["PRP", "Proposition"]), _referents, _boxes)
    | st.tuples(_boxes, st.just("REF"), _referents)
    | st.tuples(_boxes, st.just("Theme"), _referents, _referents)
    | st.lists(st.sampled_from(["b1", "REF", "NOT", '"n.01"']), min_size=1, max_size=5).map(tuple),
    max_size=12,
).map(lambda clauses: DRS(tuple(clauses)))
"""Mostly ill-formed: loops, shared boxes, wrong arities."""
