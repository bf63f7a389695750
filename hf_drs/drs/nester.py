"""Puts clauses into boxes, and the boxes into each other."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from hf_drs.drs.signatures import EMBEDDING_KINDS, Kind, kinds_by_shape
from hf_drs.drs.structure import Clause, concept_of, is_concept

MAX_DEPTH = 20
"""Deeper boxes are set apart. That bounds recursion, ours and that of TeX and NLTK."""

_KINDS = kinds_by_shape()
_SYNONYMS = {"NEGATION": "NOT", "POSSIBILITY": "POS", "NECESSITY": "NEC", "Proposition": "PRP"}
# From 3.0.0 these are written as discourse relations, but do not assert the box that they name.
_SUBORDINATING = {"ALTERNATION", "ATTRIBUTION", "CONDITION", "SOURCE"}


class Atom(NamedTuple):
    """A concept, as ``owl.n.01(x1)``, a role or a comparison."""

    predicate: str
    arguments: tuple[str, ...]


class Relation(Atom):
    """A discourse relation. Its arguments are the names of boxes."""


class Complex(NamedTuple):
    """An operator over boxes. A box that has its place elsewhere is given by its name.

    The operator is as in release 2.2.0, or a relation that has no counterpart there, such as
    ATTRIBUTION. DRS lists all of a box's segments.
    """

    operator: str
    boxes: list["NestedBox | str"]
    referent: str | None = None


@dataclass(eq=False, slots=True)
class NestedBox:
    """A box. One without a name only holds together boxes that a relation joins."""

    name: str = ""
    referents: list[str] = field(default_factory=list)
    conditions: list[Atom | Complex] = field(default_factory=list)
    presupposed: bool = False
    """Whether it is an outermost box that is taken for granted, and not asserted."""
    presupposed_by: list[str] = field(default_factory=list)


@lru_cache(maxsize=1 << 14)
def _atom(fields: Clause) -> Atom:
    """For a clause without its box. What is no known clause keeps its fields as they are."""
    if is_concept(clause := ("", *fields)):
        return Atom(concept_of(clause), fields[2:])
    return Atom(fields[0] if fields else "?", fields[1:])


def _in_reading_order(segments: list[NestedBox | str], box: NestedBox) -> list[NestedBox | str]:
    """Each of a box's segments after those that a relation leads from."""
    earlier: dict[str, list[str]] = {}
    for condition in box.conditions:
        if isinstance(condition, Relation):
            earlier.setdefault(condition.arguments[1], []).append(condition.arguments[0])
    try:
        rank = {name: at for at, name in enumerate(TopologicalSorter(earlier).static_order())}
    except CycleError:
        return segments
    return sorted(segments, key=lambda one: rank.get(one if isinstance(one, str) else one.name, 0))


class Nester:
    def __init__(self, clauses: tuple[Clause, ...]) -> None:
        self.boxes: dict[str, NestedBox] = {}
        self.inner: dict[str, list[Clause]] = {}  # For each box, the clauses that embed others,
        self.sequels: dict[str, list[Clause]] = {}  # its relations to boxes beside it,
        self.consequences: dict[str, list[str]] = {}  # and the boxes that it implies.
        self.named: set[str] = set()
        self.propositions: set[str] = set()
        for clause in dict.fromkeys(clauses):
            if clause:
                self._file(clause)
        self.root = ""
        self.root_of: dict[str, str] = {}  # It has every box that has been given a place.
        self.places: dict[str, NestedBox] = {}
        self.apart: list[NestedBox] = []
        self.too_deep: deque[str] = deque()

    def _box(self, name: str) -> NestedBox:
        return self.boxes.get(name) or self.boxes.setdefault(name, NestedBox(name))

    def _file(self, clause: Clause) -> None:
        name, box = clause[0], self._box(clause[0])
        kind = None
        if len(clause) > 2 and not is_concept(clause):
            kind = _KINDS.get((clause[1], len(clause)))
        if kind is Kind.REFERENT:
            box.referents.append(clause[2])
        elif kind is Kind.PRESUPPOSITION:
            box.presupposed_by.append(self._box(clause[2]).name)
        elif kind is Kind.RELATION and len(clause) == 4:
            box.conditions.append(Relation(clause[1], clause[2:]))
        elif kind is Kind.RELATION or kind in EMBEDDING_KINDS:
            operator = _SYNONYMS.get(clause[1], clause[1])
            targets = clause[3:] if operator == "PRP" else clause[2:]
            self.named.update(self._box(target).name for target in targets)
            if operator == "PRP":
                self.propositions.update(targets)
            if operator == "CONSEQUENCE":
                self.consequences.setdefault(name, []).append(clause[2])
            elif kind in EMBEDDING_KINDS or clause[1] in _SYNONYMS or operator in _SUBORDINATING:
                self.inner.setdefault(name, []).append((operator, *clause[2:]))
            else:
                self.sequels.setdefault(name, []).append(clause)
        else:
            box.conditions.append(_atom(clause[1:]))

    def nest_all(self) -> dict[str, NestedBox]:
        """The outermost boxes, by the name of the first box in each."""
        roots = {}
        # Boxes that others name are left over only if they form a loop.
        for name in sorted(self.boxes, key=self.named.__contains__):
            if self._claim(name, root=name):
                self.root = name
                roots[name] = self._build(name, 1)
                while self.too_deep:
                    self.apart.append(self._build(self.too_deep.popleft(), 1))
        return roots

    def _claim(self, name: str, root: str | None = None) -> bool:
        """Whether the box still needed a place. The caller now gives it one."""
        if name in self.root_of:
            return False
        self.root_of[name] = root or self.root
        return True

    def _place(self, name: str, depth: int, implied: list[str] | None = None) -> NestedBox | str:
        if not self._claim(name):
            return name
        if depth > MAX_DEPTH:
            self.too_deep.append(name)
            return name
        return self._build(name, depth, implied)

    def _build(self, name: str, depth: int, implied: list[str] | None = None) -> NestedBox:
        """A box with those that follow it in the discourse, side by side however many they are.

        If it is an antecedent, the consequences of them all are added to `implied`.
        """
        names, relations = [name], []
        for source in names:
            for _, operator, target in self.sequels.get(source, ()):
                relations.append(Relation(operator, (source, target)))
                if self._claim(target):
                    names.append(target)
        segments: list[NestedBox | str] = []
        for segment in names:
            self.places[segment] = box = self._segment(segment, depth + bool(relations), implied)
            segments.append(box)
        if relations:
            box = self.places[name] = NestedBox(conditions=[Complex("DRS", segments), *relations])
        return box

    def _segment(self, name: str, depth: int, implied: list[str] | None) -> NestedBox:
        consequences = self.consequences.get(name, [])
        if implied is not None:
            implied += consequences
        elif consequences:
            # With no CONDITION before it, the box itself is the antecedent.
            antecedent = self._filled(name, depth + 1)
            return NestedBox(conditions=[self._implication(antecedent, consequences, depth + 1)])
        return self._filled(name, depth)

    def _implication(
        self, antecedent: NestedBox | str, consequences: list[str], depth: int
    ) -> Complex:
        return Complex("IMP", [antecedent, self._together(consequences, depth)])

    def _together(self, names: list[str], depth: int) -> NestedBox | str:
        several = len(names) > 1
        boxes = [self._place(name, depth + several) for name in names]
        return NestedBox(conditions=[Complex("DRS", boxes)]) if several else boxes[0]

    def _filled(self, name: str, depth: int) -> NestedBox:
        box, clauses = self.boxes[name], self.inner.get(name)
        if clauses is None:
            return box
        lists: dict[str, list[NestedBox | str]] = {"DRS": [], "ALTERNATION": []}
        for operator, *targets in clauses:
            if operator in lists:
                lists[operator].append(self._place(targets[0], depth + 1))
            elif operator == "ATTRIBUTION" and targets[0] in self.propositions:
                # Release 4.0.0 names the box twice, and its place is with its referent.
                box.conditions.append(Relation(operator, (name, targets[0])))
            else:
                box.conditions.append(self._complex(operator, targets, depth + 1))
        if segments := lists["DRS"]:
            box.conditions.insert(0, Complex("DRS", _in_reading_order(segments, box)))
        if choices := lists["ALTERNATION"]:
            box.conditions.append(Complex("DIS" if choices[1:] else "ALTERNATION", choices))
        return box

    def _complex(self, operator: str, targets: list[str], depth: int) -> Complex:
        referent = targets.pop(0) if operator == "PRP" else None
        implied: list[str] | None = [] if operator == "CONDITION" else None
        boxes = [self._place(target, depth, implied) for target in targets]
        if implied:
            return self._implication(boxes[0], implied, depth)
        return Complex(operator, boxes, referent)
