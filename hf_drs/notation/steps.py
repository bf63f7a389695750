"""The steps that the anchored notation is written in."""

from enum import IntEnum
from typing import NamedTuple

from hf_drs.drs import Kind, get_release, is_constant, signature

INVERSE = "^-1"
TO_BOX = "^box"
"""Marks a role whose argument is a box, as SBN allows. It is written among the links."""


class StepKind(IntEnum):
    END = 0
    NEXT = 1
    IN = 2
    NO_CONCEPT = 3
    REF = 4
    WORD = 5
    REFERENT = 6
    BOX = 7
    CONCEPT = 8
    CONSTANT = 9
    ROLE = 10
    INVERSE_ROLE = 11
    LINK_TO_BOX = 12
    LINK_TO_BOXES = 13
    PROPOSITION = 14


class Step(NamedTuple):
    """A pointer's value is an index; any other step's is its text."""

    kind: StepKind
    value: str | int
    words: range = range(0)
    """The words that a concept or constant was copied from."""


END = Step(StepKind.END, "</s>")
NEXT = Step(StepKind.NEXT, "<next>")
IN = Step(StepKind.IN, "<in>")
NO_CONCEPT = Step(StepKind.NO_CONCEPT, "<none>")
REF = Step(StepKind.REF, "REF")
_OPERATOR_KINDS = {
    "bx": StepKind.REF,
    "bb": StepKind.LINK_TO_BOX,
    "bbb": StepKind.LINK_TO_BOXES,
    "bxb": StepKind.PROPOSITION,
}


def operator_tokens(release: str) -> list[str]:
    """The vocabulary's entries for a release's operators, and for their marked forms."""
    rules, types = get_release(release), signature(release)
    return [
        *(name for name, kind in rules.operators.items() if kind is not Kind.EMPTY),
        *(name + INVERSE for name in types if types[name] == "btt"),
        *(name + TO_BOX for name in types if rules.is_sbn and rules.operators[name] is Kind.ROLE),
    ]


def step_for(token: str, release: str) -> Step:
    """The step that a vocabulary entry stands for."""
    if types := signature(release).get(token):
        return Step(_OPERATOR_KINDS.get(types, StepKind.ROLE), token)
    for marker in (END, NEXT, IN, NO_CONCEPT):
        if token == marker.value:
            return marker
    if is_constant(token):
        return Step(StepKind.CONSTANT, token)
    if token.endswith(TO_BOX):
        return Step(StepKind.PROPOSITION, token)
    return Step(StepKind.INVERSE_ROLE if token.endswith(INVERSE) else StepKind.CONCEPT, token)
