"""The anchored notation's grammar: what may follow what, and how its steps are numbered."""

from enum import IntEnum
from typing import Any

import numpy as np

from hf_drs.notation.steps import StepKind

# Token ids do not depend on the batch: after the vocabulary they take turns among these kinds.
POINTER_KINDS = StepKind.WORD, StepKind.CONSTANT, StepKind.CONCEPT, StepKind.REFERENT, StepKind.BOX
NEVER = len(StepKind)


def pointer_id(vocab_size: int, kind: StepKind, index: Any) -> Any:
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
    StepKind.REFERENT: Phase.ROLE,
    StepKind.CONSTANT: Phase.ROLE,
    StepKind.CONCEPT: Phase.CONDITION,
    StepKind.REF: Phase.CONDITION,
}
_RULES = {
    Phase.WORD: {StepKind.WORD: Phase.CONCEPT, StepKind.NEXT: Phase.CONDITION},
    Phase.CONCEPT: {StepKind.CONCEPT: Phase.HOME, StepKind.NO_CONCEPT: Phase.HOME},
    Phase.HOME: {StepKind.BOX: Phase.WORD},
    Phase.CONDITION: {**_CONDITION, StepKind.IN: Phase.OTHER_BOX, StepKind.NEXT: Phase.CONDITION},
    Phase.OTHER_BOX: {StepKind.BOX: Phase.CONDITION_ELSEWHERE},
    Phase.CONDITION_ELSEWHERE: _CONDITION,
    Phase.ROLE: {StepKind.ROLE: Phase.CONDITION, StepKind.INVERSE_ROLE: Phase.CONDITION},
    Phase.LINK: {
        StepKind.END: Phase.LINK,
        StepKind.LINK_TO_BOX: Phase.TWO_BOXES,
        StepKind.LINK_TO_BOXES: Phase.THREE_BOXES,
        StepKind.PROPOSITION: Phase.BOX_REFERENT_BOX,
        StepKind.ROLE: Phase.BOX_TWO_TERMS,
        StepKind.CONCEPT: Phase.BOX_TERM,
    },
    Phase.THREE_BOXES: {StepKind.BOX: Phase.TWO_BOXES},
    Phase.TWO_BOXES: {StepKind.BOX: Phase.LAST_BOX},
    Phase.LAST_BOX: {StepKind.BOX: Phase.LINK},
    Phase.BOX_REFERENT_BOX: {StepKind.BOX: Phase.REFERENT_BOX},
    Phase.REFERENT_BOX: {StepKind.REFERENT: Phase.LAST_BOX},
    Phase.BOX_TWO_TERMS: {StepKind.BOX: Phase.TWO_TERMS},
    Phase.TWO_TERMS: {StepKind.CONSTANT: Phase.LAST_TERM},
    Phase.BOX_TERM: {StepKind.BOX: Phase.LAST_TERM},
    Phase.LAST_TERM: {StepKind.CONSTANT: Phase.LINK},
}
TRANSITIONS = np.array(
    [[*(_RULES[phase].get(kind, -1) for kind in StepKind), -1] for phase in Phase]
)
"""The phase that follows each phase and kind, or -1 where that kind is not allowed."""
