"""The anchored notation's grammar, as a state machine over many hypotheses at once.

Everything that the decoder can choose is a column: a vocabulary entry, a word, a candidate
constant or concept, or a slot for a referent or a box. All but slots have a row in the sentence's
table of vectors, with the same index. A slot is described by a bag of such rows: its word, its
concept, and features such as its distance from the referent in focus.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from hf_drs.notation.anchored import Kind

# Token ids do not depend on the batch: after the vocabulary they take turns among these kinds.
POINTER_KINDS = Kind.WORD, Kind.CONSTANT, Kind.CONCEPT, Kind.REFERENT, Kind.BOX
NEVER = len(Kind)
BAG_SIZE = 6
Number = TypeVar("Number", int, Tensor)


def pointer_id(vocab_size: int, kind: Kind, index: Number) -> Number:
    return vocab_size + index * len(POINTER_KINDS) + POINTER_KINDS.index(kind)


def slots_for(words: Number) -> Number:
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
TRANSITIONS = [[int(_RULES[phase].get(kind, -1)) for kind in Kind] + [-1] for phase in Phase]

REACH = 6
_FEATURE_SIZES = {
    "empty": 1,
    "phase": len(Phase),
    "item_distance": 2 * REACH + 1,
    "referent_distance": 2 * REACH + 1,
    "word_distance": 2 * REACH + 1,
    "referent_uses": 3,
    "in_focus_box": 2,
    "box_age": REACH + 1,
    "box_uses": 4,
    "is_focus_box": 2,
}
*_FEATURE_STARTS, FEATURE_ROWS = accumulate(_FEATURE_SIZES.values(), initial=0)
_FEATURES = dict(zip(_FEATURE_SIZES, _FEATURE_STARTS, strict=True))


class State(NamedTuple):
    """counters: [..., 4] (phase, focus, referents, boxes); slots: [..., 8, slots].

    The focus is the referent being declared or given its conditions. For each referent the slots
    hold its word, concept, box and uses as an argument; for each box its first word, last word,
    last concept and uses in links.
    """

    counters: Tensor
    slots: Tensor


class View(NamedTuple):
    """What a state shows the model, as indices of table rows."""

    legal: Tensor  # [..., columns]
    item_features: Tensor  # [..., words + constants + concepts]
    bags: Tensor  # [..., 2 * slots, BAG_SIZE]
    focus: Tensor  # [..., 3]


class Grammar:
    """The columns of one batch, and the moves between states.

    Args:
        vocabulary_kinds: each vocabulary entry's `Kind`, or `NEVER`.
        transitions: `TRANSITIONS`, on the batch's device.
        positions: for words, constants and concepts, [sentences, items]: the word that each
            starts at, or -1 for padding.
    """

    def __init__(
        self, vocabulary_kinds: Tensor, transitions: Tensor, positions: Sequence[Tensor]
    ) -> None:
        vocab_size, device = len(vocabulary_kinds), vocabulary_kinds.device
        self.transitions = transitions
        self.positions = torch.cat(list(positions), 1)
        self.capacities = slots_for((positions[0] >= 0).sum(1))
        # One slot stays empty, for the focus to rest on after the last referent.
        self.slot_range = torch.arange(slots_for(positions[0].shape[1]) + 1, device=device)
        self.features = {name: vocab_size + start for name, start in _FEATURES.items()}
        self.first_item = vocab_size + FEATURE_ROWS
        self.first_slot = self.first_item + self.positions.shape[1]

        sizes = [part.shape[1] for part in positions] + [len(self.slot_range)] * 2
        ranges = [torch.arange(size, device=device) for size in sizes]
        unused = vocabulary_kinds.new_full((FEATURE_ROWS,), NEVER)
        pointers = list(zip(POINTER_KINDS, ranges, strict=True))
        self.kinds = torch.cat(
            [vocabulary_kinds, unused, *(torch.full_like(span, kind) for kind, span in pointers)]
        )
        self.indices = torch.cat([unused.new_zeros(self.first_item), *ranges])
        self.token_ids = torch.cat(
            [
                torch.arange(vocab_size, device=device),
                -unused,
                *(pointer_id(vocab_size, kind, span) for kind, span in pointers),
            ]
        )
        self.vocab_size = vocab_size
        self.starts = list(accumulate(sizes[:-1], initial=self.first_item))
        self.allowed = (transitions >= 0)[:, self.kinds]
        self.needs_no_referent = vocabulary_kinds != Kind.PROPOSITION
        self.item_kinds = self.kinds[self.first_item : self.first_slot]

    def columns_of(self, token_ids: Tensor) -> Tensor:
        offsets = token_ids - self.vocab_size
        indices, turns = offsets // len(POINTER_KINDS), offsets % len(POINTER_KINDS)
        starts = sum((turns == turn) * start for turn, start in enumerate(self.starts))
        return torch.where(offsets < 0, token_ids, starts + indices)

    def start(self) -> State:
        sentences = len(self.positions)
        counters = self.positions.new_zeros(sentences, 4)
        slots = counters.new_full((sentences, 8, len(self.slot_range)), self.features["empty"])
        slots[:, 2], slots[:, 3], slots[:, 7] = -1, 0, 0
        return State(counters, slots)

    def advance(self, state: State, columns: Tensor, kinds: Tensor | None = None) -> State:
        """The state after each row takes its column, which may be said to be of another kind."""
        phase, focus, referents, boxes = state.counters[..., None].unbind(-2)
        word, concept, home, uses, first_word, last_word, last_concept, links = state.slots.unbind(
            1
        )
        column = columns[:, None]
        kind = self.kinds[column] if kinds is None else kinds[:, None]
        index = self.indices[column]

        declares, is_box, homes = kind == Kind.WORD, kind == Kind.BOX, phase == Phase.HOME
        focus = torch.where(declares, referents, focus)
        focus = torch.where(kind == Kind.NEXT, (focus + 1) * (phase != Phase.WORD), focus)
        focused, pointed = self.slot_range == focus, self.slot_range == index
        focus_word, focus_concept = word.gather(1, focus), concept.gather(1, focus)
        housed = pointed & homes
        slots = [
            torch.where(focused & declares, column, word),
            torch.where(focused & (phase == Phase.CONCEPT), column, concept),
            torch.where(focused & homes, index, home),
            uses + (pointed & (kind == Kind.REFERENT)),
            torch.where(housed & (index == boxes), focus_word, first_word),
            torch.where(housed, focus_word, last_word),
            torch.where(housed, focus_concept, last_concept),
            links | (pointed & (is_box & ~homes)) * (1 + (phase == Phase.LAST_BOX)),
        ]
        referents, boxes = referents + declares, boxes + (is_box & (index == boxes))
        phase = self.transitions[phase, kind]
        phase = torch.where((phase == Phase.CONDITION) & (focus == referents), Phase.LINK, phase)
        return State(torch.cat([phase, focus, referents, boxes], 1), torch.stack(slots, 1))

    def view(self, state: State, owners: Tensor) -> View:
        """`owners` gives each state's sentence, and broadcasts against the states."""
        feature = self.features
        phase, focus, referents, boxes = state.counters[..., None].unbind(-2)
        word, concept, home, uses, first_word, last_word, last_concept, links = state.slots.unbind(
            -2
        )
        focus_word, focus_concept = word.gather(-1, focus), concept.gather(-1, focus)
        focus_home = home.gather(-1, focus)

        def near(distances: Tensor, name: str) -> Tensor:
            return distances.clamp(-REACH, REACH) + (feature[name] + REACH)

        positions, capacity = self.positions[owners], self.capacities[owners][..., None]
        distances = positions - (focus_word - self.first_item).clamp(min=-1)
        # Referents come in sentence order, and a concept must be one of the focus word's.
        in_reach = torch.where(
            self.item_kinds == Kind.WORD,
            (distances >= 0) & (referents < capacity),
            (distances == 0) | (self.item_kinds == Kind.CONSTANT),
        )
        exists = [
            in_reach & (positions >= 0),
            self.slot_range < referents,
            self.slot_range < torch.minimum(boxes + 1, capacity),
        ]
        legal = self.allowed[phase[..., 0]]
        legal[..., self.first_item :] &= torch.cat(exists, -1)
        # Without a referent to point at, a proposition would be a dead end.
        legal[..., : self.vocab_size] &= (referents > 0) | self.needs_no_referent

        referent_bags = [
            word,
            concept,
            near(self.slot_range - focus, "referent_distance"),
            near(word - focus_word, "word_distance"),
            uses.clamp(max=2) + feature["referent_uses"],
            (home == focus_home) + feature["in_focus_box"],
        ]
        box_bags = [
            first_word,
            last_word,
            last_concept,
            (boxes - self.slot_range).clamp(0, REACH) + feature["box_age"],
            links + feature["box_uses"],
            (self.slot_range == focus_home) + feature["is_focus_box"],
        ]
        bags = torch.cat([torch.stack(referent_bags, -1), torch.stack(box_bags, -1)], -2)
        focus_bag = torch.cat([focus_word, focus_concept, phase + feature["phase"]], -1)
        return View(legal, near(distances, "item_distance"), bags, focus_bag)

    def bag_of(self, bags: Tensor, columns: Tensor) -> Tensor:
        """The rows that describe each chosen column: [..., BAG_SIZE]."""
        slots = (columns - self.first_slot)[..., None, None]
        chosen = bags.gather(-2, slots.clamp(min=0).expand(*columns.shape, 1, BAG_SIZE))[..., 0, :]
        single = torch.nn.functional.pad(
            columns[..., None], (0, BAG_SIZE - 1), value=self.features["empty"]
        )
        return torch.where(slots[..., 0] >= 0, chosen, single)
