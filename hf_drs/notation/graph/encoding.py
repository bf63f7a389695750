"""From a DRS to its nodes.

A referent keeps one concept and one box, and a role does not say which box it is in: it goes into
the deeper of its two referents' boxes. A chain of discourse relations is nested. SBN's CONJUNCTION
is no node, as it only marks a return to an outer box.
"""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from hf_drs.drs import DRS, Clause, is_concept, is_constant, main_box
from hf_drs.drs.release import get_release
from hf_drs.drs.structure import concept_of, is_introduction
from hf_drs.errors import HfDrsError
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.nodes import (
    BEFORE,
    BOTH,
    ENTITY,
    PROPOSITION,
    ROOT,
    SECOND,
    TIME,
    Constant,
    Node,
    is_argument,
    is_box,
    renumbered,
)
from hf_drs.notation.graph.projection import projected
from hf_drs.notation.graph.pronouns import add_pronouns
from hf_drs.notation.graph.values import with_value_nodes

# Of a referent's several concepts, these are the ones that a pronoun adds.
_VAGUE = ENTITY, "person.n.01", "male.n.02", "female.n.02"


def encode(drs: DRS, release: str, anchoring: Anchoring) -> list[Node]:
    """The nodes of a well-formed DRS, in the order of their words."""
    is_sbn = get_release(release).is_sbn
    reading = _SbnReading(drs) if is_sbn else _ClauseReading(drs, release)
    nodes = reading.nodes
    anchoring.place(drs, nodes, reading.referents, reading.operators, in_order=is_sbn)
    reading.finish()
    if anchoring.projected and is_sbn:
        tenses = [at for at, form in enumerate(anchoring.forms) if form in anchoring.cues.tense]
        nodes = projected(nodes, tenses)
    if not is_sbn:
        add_pronouns(nodes, drs, reading.referents, anchoring)

    def place(index: int) -> tuple[int, int, str, int]:
        word, label = nodes[index].word, nodes[index].label
        if is_box(label):
            return word, 3 * (label == PROPOSITION or is_argument(label)), "", index
        if is_sbn:  # Its order of writing counts in the official score.
            return word, 1, "", index
        is_own = label != TIME and anchoring.own_candidate(nodes[index]) is not None
        return word, 2 if is_own else 1, label, index

    ordered = renumbered(nodes, sorted(range(len(nodes)), key=place))
    return with_value_nodes(ordered, anchoring, is_sbn)


class _Reading:
    """`referents` gives each one's node, and `operators` the clause of each box's node."""

    def __init__(self, drs: DRS) -> None:
        self.clauses = drs.clauses
        self.nodes: list[Node] = []
        self.referents: dict[str, int] = {}
        self.operators: dict[int, int] = {}
        self.boxes: dict[str, int] = {}
        self.stands_in: dict[int, str] = {}
        self.box_names = {clause[0] for clause in drs.clauses}
        introductions = [clause for clause in drs.clauses if is_introduction(clause)]
        self.introduced = {name: box for box, _, name in reversed(introductions)}
        concepts: dict[str, list[str]] = {}
        for clause in filter(is_concept, drs.clauses):
            concepts.setdefault(clause[3], []).append(concept_of(clause))
        propositions = {clause[2] for clause in drs.clauses if clause[1] == PROPOSITION}
        for name in concepts | self.introduced:
            if name in self.introduced and name not in propositions:
                concept = min(concepts.get(name, [ENTITY]), key=_vagueness)
                self.referents[name] = self.add(concept, self.introduced[name])

    def add(self, label: str, box: str | None, clause: int | None = None) -> int:
        index = len(self.nodes)
        self.nodes.append(Node(0, label))
        if box is not None:
            self.stands_in[index] = box
        if clause is not None:
            self.operators[index] = clause
        return index

    def add_conditions(self) -> None:
        roles: dict[tuple[int, int], set[str]] = {}
        for clause in dict.fromkeys(self.clauses):
            if len(clause) != 4 or is_concept(clause):
                continue
            _, role, left, right = clause
            head, other = self.referents.get(left), self.referents.get(right)
            if self.add_stand_in(clause, head, other):
                continue
            if head is not None and is_constant(right):
                self.nodes[head].constants.append(Constant(role, right))
            elif other is not None and is_constant(left):
                self.nodes[other].constants.append(Constant(BEFORE + role, left))
            elif head is not None and other is not None and head != other:
                roles.setdefault((head, other), set()).add(role)
        for (head, other), names in roles.items():
            self.nodes[head].links.append((BOTH.join(sorted(names)), other))

    def add_stand_in(self, clause: Clause, head: int | None, other: int | None) -> bool:
        """Whether the condition needs a referent of its own to stay in its box, and has got one."""
        return False

    def settle(self) -> None:
        for index, box in self.stands_in.items():
            self.nodes[index].home = self.boxes.get(box, ROOT)

    def finish(self) -> None:
        """What can be decided only when each node has its word."""


def _vagueness(concept: str) -> int:
    return len(_VAGUE) - _VAGUE.index(concept) if concept in _VAGUE else 0


class _SbnReading(_Reading):
    def __init__(self, drs: DRS) -> None:
        super().__init__(drs)
        self.add_conditions()
        resumed: dict[str, str] = {}
        for at, clause in enumerate(drs.clauses):
            if len(clause) == 3 and not is_introduction(clause):
                if clause[1] == "CONJUNCTION":
                    resumed[clause[2]] = clause[0]
                else:
                    self.boxes[clause[2]] = self.add(clause[1], clause[0], at)
        for at, clause in enumerate(drs.clauses):
            box = clause[-1]
            is_free = box in self.box_names and box not in self.boxes and box not in resumed
            if is_free and len(clause) == 4 and clause[2] in self.referents:
                self.boxes[box] = self.add(clause[1], None, at)
                self.nodes[-1].home = self.referents[clause[2]]
        for box, outer in resumed.items():
            while outer in resumed:
                outer = resumed[outer]
            self.boxes[box] = self.boxes.get(outer, ROOT)
        self.settle()
        try:
            TopologicalSorter({at: [node.home] for at, node in enumerate(self.nodes)}).prepare()
        except CycleError:
            raise HfDrsError("A proposition holds the referent that takes it.") from None


class _ClauseReading(_Reading):
    def __init__(self, drs: DRS, release: str) -> None:
        super().__init__(drs)
        self.main = main_box(drs, release)
        for at, clause in enumerate(drs.clauses):
            if is_concept(clause) or clause[1] in ("REF", "DRS"):
                continue
            if clause[1] == PROPOSITION:
                index = self.referents[clause[2]] = self.add(PROPOSITION, clause[0], at)
                self.boxes.setdefault(clause[3], index)
            elif len(clause) == 3:
                self.boxes.setdefault(clause[2], self.add(clause[1], clause[0], at))
            elif not any(term in self.introduced or is_constant(term) for term in clause[2:]):
                self._add_pair(clause, at)
        self.bare = self.boxes.keys() - self.stands_in.values()
        self.disjuncts = {box for one in drs.clauses if one[1] == "DIS" for box in one[2:]}
        self.equals: dict[int, list[int]] = {}
        self.add_conditions()
        self.settle()

    def add_stand_in(self, clause: Clause, head: int | None, other: int | None) -> bool:
        box, role, left, right = clause
        ends = [one for one in (head, other) if one is not None]
        if not ends or any(self.stands_in[one] == box for one in ends):
            return False
        if role == "EQU" and box in self.disjuncts:
            # "Ida or Bram" is someone who is Ida, or someone who is Bram.
            index, terms = self.add(ENTITY, box), [(left, head), (right, other)]
        elif box in self.bare and head is not None:
            # "Without Ida" is with nobody who is Ida.
            index, terms, ends = self.add(ENTITY, box), [(right, other)], ends[-1:]
            self.nodes[head].links.append((role, index))
        else:
            return False
        self.equals[index] = ends
        for term, node in terms:
            if node is None:
                self.nodes[index].constants.append(Constant("EQU", term))
            else:
                self.nodes[index].links.append(("EQU", node))
        return True

    def _add_pair(self, clause: Clause, at: int) -> None:
        box, operator, *pair = clause
        shared = [self.boxes[name] for name in pair if name in self.boxes]
        if len(shared) == 2:
            return
        first = self.add(operator, None if shared else box, at)
        second = self.add(operator + SECOND, None)
        self.nodes[first].home, self.nodes[second].home = shared[0] if shared else ROOT, first
        self.boxes.update(zip(pair, (first, second), strict=True))

    def finish(self) -> None:
        """A presupposed box is opened by the referent that other boxes use."""
        for equal, ends in self.equals.items():
            word = self.nodes[self.nodes[equal].home].word
            words = [self.nodes[end].word for end in ends]
            self.nodes[equal].word = max(words, key=lambda one: abs(one - word))
        members: dict[str, list[int]] = {}
        for index, box in self.stands_in.items():
            if box != self.main and box not in self.boxes:
                members.setdefault(box, []).append(index)
        used = self._used_elsewhere(self.clauses)
        for indices in members.values():
            if referents := [at for at in indices if not is_box(self.nodes[at].label)]:
                owner = min(referents, key=lambda at: (at not in used, self.nodes[at].word))
                for index in indices:
                    self.nodes[index].home = owner

    def _used_elsewhere(self, clauses: Sequence[Clause]) -> set[int]:
        outer = {clause[-1]: clause[0] for clause in clauses if clause[-1] in self.boxes}
        outer |= {clause[-2]: clause[0] for clause in clauses if clause[-2] in self.boxes}

        def outermost(box: str) -> str:
            return outermost(outer[box]) if box in outer else box

        return {
            self.referents[term]
            for clause in clauses
            for term in clause[2:]
            if term in self.referents and outermost(clause[0]) != self.introduced[term]
        }
