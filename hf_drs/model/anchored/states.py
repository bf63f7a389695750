"""The state of a hypothesis under the grammar, and what it shows the model.

Everything that the decoder can choose is a column: a vocabulary entry, a word, a candidate
constant or concept, or a slot for a referent or a box. All but slots have a row in the sentence's
table of vectors, with the same index. A slot is described by a bag of such rows: its word, its
concept, and features such as its distance from the referent in focus.

The loops run on the CPU, for training and search alike, whichever device the model is on.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from hf_drs.model.anchored.grammar import (
    NEVER,
    POINTER_KINDS,
    TRANSITIONS,
    Phase,
    pointer_id,
    slots_for,
)
from hf_drs.model.compiled import compiled
from hf_drs.notation.steps import StepKind

BAG_SIZE = 6
FOCUS_SIZE = 3
_REACH = 6
# Rows of the table that follow the vocabulary's: where each feature's values start.
(
    _EMPTY,
    _PHASE_ROWS,
    _ITEM_DISTANCE,
    _REFERENT_DISTANCE,
    _WORD_DISTANCE,
    _REFERENT_USES,
    _IN_FOCUS_BOX,
    _BOX_AGE,
    _BOX_USES,
    _IS_FOCUS_BOX,
    FEATURE_ROWS,
) = accumulate([1, len(Phase), *[2 * _REACH + 1] * 3, 3, 2, _REACH + 1, 4, 2], initial=0)

# A state is [9, slots]. Its rows hold each referent's word, concept, box and uses as an argument;
# each box's first word, last word, last concept and uses in links; and four counters.
WORD, _CONCEPT, _HOME, _USES, _FIRST_WORD, _LAST_WORD, _LAST_CONCEPT, _LINKS, COUNTERS = range(9)
# The focus is the referent being declared or given its conditions.
PHASE, FOCUS, REFERENTS, _BOXES = range(4)


class Columns(NamedTuple):
    """What the columns of one batch stand for."""

    kinds: ndarray
    indices: ndarray  # Of each word, constant, concept, referent and box, within its kind.
    token_ids: ndarray
    positions: ndarray  # [sentences, items]: the word that each starts at, or -1 for padding.
    capacities: ndarray  # How many slots each sentence may fill.
    vocab_size: int
    first_item: int
    first_slot: int
    slots: int


class Views(NamedTuple):
    """What some states show the model, as indices of table rows."""

    legal: ndarray  # [states, columns]
    item_features: ndarray  # [states, words + constants + concepts]
    bags: ndarray  # [states, 2 * slots, BAG_SIZE]
    focus: ndarray  # [states, FOCUS_SIZE]


def lay_out(vocabulary_kinds: Sequence[int], positions: Sequence[ndarray]) -> Columns:
    """`positions` are those of words, constants and concepts."""
    vocab_size = len(vocabulary_kinds)
    # One slot stays empty, for the focus to rest on after the last referent.
    slots = slots_for(positions[0].shape[1]) + 1
    sizes = [*(part.shape[1] for part in positions), slots, slots]
    ranges = [np.arange(size) for size in sizes]
    pointers = [pointer_id(vocab_size, *pair) for pair in zip(POINTER_KINDS, ranges, strict=True)]
    first_item = vocab_size + FEATURE_ROWS
    return Columns(
        np.concatenate(
            [vocabulary_kinds, np.repeat([NEVER, *POINTER_KINDS], [FEATURE_ROWS, *sizes])]
        ),
        np.concatenate([np.zeros(first_item, np.int64), *ranges]),
        np.concatenate([np.arange(vocab_size), np.full(FEATURE_ROWS, -1), *pointers]),
        np.concatenate(positions, 1, dtype=np.int64),
        slots_for((positions[0] >= 0).sum(1)),
        vocab_size,
        first_item,
        first_item + sum(sizes[:-2]),
        slots,
    )


def start(layout: Columns) -> tuple[ndarray, ndarray]:
    """Each sentence's first state, and the bag that stands for its last choice."""
    sentences, empty = len(layout.positions), layout.vocab_size + _EMPTY
    states = np.full((sentences, COUNTERS + 1, layout.slots), empty, np.int32)
    states[:, _HOME], states[:, [_USES, _LINKS, COUNTERS]] = -1, 0
    return states, np.full((sentences, BAG_SIZE), empty, np.int32)


@compiled
def advance(
    layout: Columns, before: ndarray, bags: ndarray, rows: ndarray, columns: ndarray, kinds: ndarray
) -> tuple[ndarray, ndarray]:
    """The states after each of `rows` takes its column as a step of that kind, and its bag."""
    states = np.empty((len(rows), COUNTERS + 1, layout.slots), np.int32)
    chosen = np.empty((len(rows), BAG_SIZE), np.int32)
    for new, row in enumerate(rows):
        state, column = states[new], columns[new]
        for part in range(COUNTERS + 1):
            for slot in range(layout.slots):
                state[part, slot] = before[row, part, slot]
        for place in range(BAG_SIZE):
            if column >= layout.first_slot:
                chosen[new, place] = bags[row, column - layout.first_slot, place]
            else:
                chosen[new, place] = layout.vocab_size + _EMPTY if place else column
        _take(state, column, kinds[new], layout.indices[column])
    return states, chosen


@compiled
def _take(state: ndarray, column: int, kind: int, index: int) -> None:
    counters = state[COUNTERS]
    phase, focus = counters[PHASE], counters[FOCUS]
    if kind == StepKind.WORD:
        counters[FOCUS] = counters[REFERENTS]
        counters[REFERENTS] += 1
        state[WORD, counters[FOCUS]] = column
    elif kind == StepKind.NEXT:
        counters[FOCUS] = 0 if phase == Phase.WORD else focus + 1
    elif phase == Phase.CONCEPT:
        state[_CONCEPT, focus] = column
    elif kind == StepKind.REFERENT:
        state[_USES, index] += 1
    elif kind == StepKind.BOX:
        if phase == Phase.HOME:
            state[_HOME, focus] = index
            state[_LAST_WORD, index] = state[WORD, focus]
            state[_LAST_CONCEPT, index] = state[_CONCEPT, focus]
            if index == counters[_BOXES]:
                state[_FIRST_WORD, index] = state[WORD, focus]
        else:
            state[_LINKS, index] |= 2 if phase == Phase.LAST_BOX else 1
        counters[_BOXES] += index == counters[_BOXES]
    counters[PHASE] = TRANSITIONS[phase, kind]
    if counters[PHASE] == Phase.CONDITION and counters[FOCUS] == counters[REFERENTS]:
        counters[PHASE] = Phase.LINK.value


@compiled
def _near(distance: int) -> int:
    return min(max(distance, -_REACH), _REACH) + _REACH


@compiled
def view(layout: Columns, states: ndarray, owners: ndarray) -> Views:
    """`owners` gives each state's sentence."""
    kinds, base, slots = layout.kinds, layout.vocab_size, layout.slots
    count, items = len(states), layout.positions.shape[1]
    legal, features = np.empty((count, len(kinds)), np.bool_), np.empty((count, items), np.int32)
    bags = np.empty((count, 2 * slots, BAG_SIZE), np.int32)
    focus_bags = np.empty((count, FOCUS_SIZE), np.int32)
    for row, owner in enumerate(owners):
        state, capacity = states[row], layout.capacities[owner]
        phase, focus = state[COUNTERS, PHASE], state[COUNTERS, FOCUS]
        referents, boxes = state[COUNTERS, REFERENTS], state[COUNTERS, _BOXES]
        word, home = state[WORD, focus], state[_HOME, focus]
        focus_bags[row, 0], focus_bags[row, 1] = word, state[_CONCEPT, focus]
        focus_bags[row, 2] = base + _PHASE_ROWS + phase

        allowed = 0
        for kind in range(NEVER):
            allowed |= (TRANSITIONS[phase, kind] >= 0) << kind
        if not referents:  # With nothing to point at, a proposition would be a dead end.
            allowed &= ~(1 << StepKind.PROPOSITION.value)
        if referents >= capacity:
            allowed &= ~(1 << StepKind.WORD.value)
        for column in range(len(kinds)):
            legal[row, column] = (allowed >> kinds[column]) & 1

        # Referents come in sentence order, and a concept must be one of the focus word's.
        here = max(word - layout.first_item, -1)
        of_items, item_kinds = legal[row, layout.first_item :], kinds[layout.first_item :]
        for item in range(items):
            position, kind = layout.positions[owner, item], item_kinds[item]
            features[row, item] = base + _ITEM_DISTANCE + _near(position - here)
            ahead = (kind == StepKind.WORD) & (position > here)
            of_items[item] &= (position >= 0) & (
                ahead | (position == here) | (kind == StepKind.CONSTANT)
            )

        for slot in range(slots):
            box = slots + slot
            legal[row, layout.first_slot + slot] &= slot < referents
            legal[row, layout.first_slot + box] &= slot < min(boxes + 1, capacity)
            bags[row, slot, 0] = state[WORD, slot]
            bags[row, slot, 1] = state[_CONCEPT, slot]
            bags[row, slot, 2] = base + _REFERENT_DISTANCE + _near(slot - focus)
            bags[row, slot, 3] = base + _WORD_DISTANCE + _near(state[WORD, slot] - word)
            bags[row, slot, 4] = base + _REFERENT_USES + min(state[_USES, slot], 2)
            bags[row, slot, 5] = base + _IN_FOCUS_BOX + (state[_HOME, slot] == home)
            bags[row, box, 0] = state[_FIRST_WORD, slot]
            bags[row, box, 1] = state[_LAST_WORD, slot]
            bags[row, box, 2] = state[_LAST_CONCEPT, slot]
            bags[row, box, 3] = base + _BOX_AGE + min(max(boxes - slot, 0), _REACH)
            bags[row, box, 4] = base + _BOX_USES + state[_LINKS, slot]
            bags[row, box, 5] = base + _IS_FOCUS_BOX + (slot == home)
    return Views(legal, features, bags, focus_bags)


def unroll(layout: Columns, token_ids: ndarray, kinds: ndarray) -> dict[str, ndarray]:
    """For teacher forcing: each step's column, its view, and the bag of the step before.

    `token_ids` and `kinds` are [sentences, steps], and so are the first two axes of the results.
    """
    order = np.argsort(layout.token_ids)
    columns = order[np.searchsorted(layout.token_ids, token_ids, sorter=order)]
    rows, (states, previous), steps = np.arange(len(columns)), start(layout), []
    for column, kind in zip(columns.T.copy(), kinds.T.copy(), strict=True):
        views = view(layout, states, rows)
        steps.append((previous, *views))
        states, previous = advance(layout, states, views.bags, rows, column, kind)
    parts = (np.stack(part, 1) for part in zip(*steps, strict=True))
    return dict(zip(("previous", *Views._fields), parts, strict=True), columns=columns)
