"""The anchored notation's grammar: what may follow what, and how its steps are numbered."""

from enum import IntEnum
from typing import Any

import numpy as np

from hf_drs.notation.anchored import Kind

# Token ids do not depend on the batch: after the vocabulary they take turns among these kinds.
POINTER_KINDS = Kind.WORD, Kind.CONSTANT, Kind.CONCEPT, Kind.REFERENT, Kind.BOX
NEVER = len(Kind)


def pointer_id(vocab_size: int, kind: Kind, index: Any) -> Any:
    """For one index, or an array of them."""
    return vocab_size + index * len(POINTER_KINDS) + POINTER_KINDS.index(kind)


def slots_for(words: Any) -> Any:
    """How many referents, and how many boxes, a sentence may have."""
    return 2 * words + 6


class Phase(IntEnum):
    """What comes next."""

    WORD = 0
    CONCEPT = 1
    HOME = 2
    CONDITION = 3
    OTHER_BOX = 4
    CONDITION_ELSEWHERE = 5
    ROLE = 6
    LINK = 7
    THREE_BOXES = 8
    TWO_BOXES = 9
    LAST_BOX = 10
    BOX_REFERENT_BOX = 11
    REFERENT_BOX = 12
    BOX_TWO_TERMS = 13
    TWO_TERMS = 14
    BOX_TERM = 15
    LAST_TERM = 16


_CONDITION = {
    Kind.REFERENT: Phase.ROLE,
    Kind.CONSTANT: Phase.ROLE,
    Kind.CONCEPT: Phase.CONDITION,
    Kind.REF: Phase.CONDITION,
}
_RULES = {
    Phase.WORD: {Kind.WORD: Phase.CONCEPT, Kind.NEXT: Phase.CONDITION},
    Phase.CONCEPT: {Kind.CONCEPT: Phase.HOME, Kind.NO_CONCEPT: Phase.HOME},
    Phase.HOME: {Kind.BOX: Phase.WORD},
    Phase.CONDITION: {**_CONDITION, Kind.IN: Phase.OTHER_BOX, Kind.NEXT: Phase.CONDITION},
    Phase.OTHER_BOX: {Kind.BOX: Phase.CONDITION_ELSEWHERE},
    Phase.CONDITION_ELSEWHERE: _CONDITION,
    Phase.ROLE: {Kind.ROLE: Phase.CONDITION, Kind.INVERSE_ROLE: Phase.CONDITION},
    Phase.LINK: {
        Kind.END: Phase.LINK,
        Kind.LINK_TO_BOX: Phase.TWO_BOXES,
        Kind.LINK_TO_BOXES: Phase.THREE_BOXES,
        Kind.PROPOSITION: Phase.BOX_REFERENT_BOX,
        Kind.ROLE: Phase.BOX_TWO_TERMS,
        Kind.CONCEPT: Phase.BOX_TERM,
    },
    Phase.THREE_BOXES: {Kind.BOX: Phase.TWO_BOXES},
    Phase.TWO_BOXES: {Kind.BOX: Phase.LAST_BOX},
    Phase.LAST_BOX: {Kind.BOX: Phase.LINK},
    Phase.BOX_REFERENT_BOX: {Kind.BOX: Phase.REFERENT_BOX},
    Phase.REFERENT_BOX: {Kind.REFERENT: Phase.LAST_BOX},
    Phase.BOX_TWO_TERMS: {Kind.BOX: Phase.TWO_TERMS},
    Phase.TWO_TERMS: {Kind.CONSTANT: Phase.LAST_TERM},
    Phase.BOX_TERM: {Kind.BOX: Phase.LAST_TERM},
    Phase.LAST_TERM: {Kind.CONSTANT: Phase.LINK},
}
TRANSITIONS = np.array([[*(_RULES[phase].get(kind, -1) for kind in Kind), -1] for phase in Phase])
"""The phase that follows each phase and kind, or -1 where that kind is not allowed."""
