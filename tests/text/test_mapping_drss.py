"""`Tidied.apply` and `Tidied.restore` carry a DRS between a text and its tidied form."""

import pytest

from hf_drs.drs import DRS, Token
from hf_drs.text import Tidied


def token(text, piece):
    return Token(piece, text.index(piece), text.index(piece) + len(piece))


@pytest.mark.parametrize(
    ("source", "operator", "written", "value", "read", "read_value"),
    [
        ("“Zoë Müller” sang.", "Name", "Zoë Müller", "zoë~müller", "Zoe Muller", "zoe~muller"),
        ("“Zoë Müller” sang.", "Name", "Zoë Müller", "Zoë~Müller", "Zoe Muller", "Zoe~Muller"),
        ("We called AT&T.", "Name", "AT&T", "at&t", "Danton", "danton"),
        ("We called AT&T.", "Name", "AT&T", "AT&T", "Danton", "Danton"),
        ("We saw AT&T Park.", "Name", "AT&T Park", "AT&T~Park", "Danton Park", "Danton~Park"),
        ("😀 I met Νίκος.", "Name", "Νίκος", "Νίκος", "Danton", "Danton"),
        ("It is −5 now.", "Quantity", "−5", "-5", "32", "32"),
        ("I owe $2k.", "Quantity", "2k", "2000", "2,000", "2000"),
    ],
)
def test_apply_and_restore_undo_each_other(source, operator, written, value, read, read_value):
    def drs(text, piece, constant):
        clause = ("b1", operator, "x1", f'"{constant}"')
        return DRS((clause,), ((token(text, piece),),), None, text, unaligned=(token(text, "."),))

    tidied = Tidied(source)
    given, tidy = drs(source, written, value), drs(tidied.text, read, read_value)
    assert tidied.apply(given) == tidy
    assert tidied.restore(tidy) == given


def test_what_was_dropped_has_an_empty_span_and_no_token():
    tidied = Tidied("Ida 😀 sings")
    start, end = tidied.span(4, 5)
    assert start == end
    assert tidied.apply(DRS((), unaligned=(Token("😀", 4, 5),))).unaligned == ()
