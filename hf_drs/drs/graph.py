"""The boxes, referents, concepts and roles of a DRS, as objects that point at each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_drs.drs.signatures import EMBEDDING_KINDS, Kind, kinds_by_shape
from hf_drs.drs.structure import Clause, is_concept, is_constant

_LINK_KINDS = (*EMBEDDING_KINDS, Kind.RELATION, Kind.PRESUPPOSITION)
_ROLES_TO_BOXES = "PRP", "Proposition"


@dataclass(eq=False)
class Box:
    """A box, with what its clauses say, in their order."""

    name: str
    referents: list["Referent"] = field(default_factory=list, repr=False)
    concepts: list["Concept"] = field(default_factory=list, repr=False)
    roles: list["Role"] = field(default_factory=list, repr=False)
    links: list["Link"] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Referent:
    """A discourse referent, with its concepts and the roles that start from it."""

    name: str
    box: Box | None = field(default=None, repr=False)
    """The first that introduces it. In a well-formed DRS there is one."""
    concepts: list["Concept"] = field(default_factory=list, repr=False)
    roles: list["Role"] = field(default_factory=list, repr=False)

    @property
    def concept(self) -> "Concept | None":
        """Its first concept. From release 5.0.0 it has exactly one."""
        return self.concepts[0] if self.concepts else None


class Constant(NamedTuple):
    """A name, a number or a word such as ``now``, with no quotes and with spaces for ``~``."""

    value: str


class Concept(NamedTuple):
    """A word sense. `clause` is the index of its clause, which also finds its alignment."""

    lemma: str
    pos: str
    sense: int
    referent: Referent | Constant
    box: Box
    clause: int

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}.{self.sense:02}"


class Role(NamedTuple):
    """A role or a comparison, as it is written: ``PartOf`` is not turned round."""

    name: str
    source: Referent | Constant
    target: Referent | Constant | Box
    box: Box
    clause: int


class Link(NamedTuple):
    """An operator or a discourse relation, from the box that states it to those that it names."""

    operator: str
    box: Box
    targets: tuple[Box, ...]
    clause: int


class Graph:
    """The graph of any DRS, as `DRS.graph` gives it.

    >>> from hf_drs.formats.sbn import decode
    >>> graph = decode('male.n.02 Name "Tom" NEGATION <1 pay.v.01 Agent -1').graph
    >>> [agent] = graph.referents["e1"].roles
    >>> agent.name, str(agent.target.concept), agent.box
    ('Agent', 'male.n.02', Box(name='b2'))
    """

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.boxes = {clause[0]: Box(clause[0]) for clause in clauses if clause}
        self.referents: dict[str, Referent] = {}
        self.concepts: list[Concept] = []
        self.roles: list[Role] = []
        self.links: list[Link] = []
        self.unknown: list[int] = []
        """The indices of the clauses that no release has."""
        kinds = [
            kinds_by_shape().get((clause[1], len(clause)))
            if len(clause) > 1 and not is_concept(clause)
            else None
            for clause in clauses
        ]
        # Roles come last, as their targets are only then known to be boxes or referents.
        roles = []
        for index, (clause, kind) in enumerate(zip(clauses, kinds, strict=True)):
            if is_concept(clause):
                self._add_concept(clause, index)
            elif kind is None:
                self.unknown.append(index)
            elif kind is Kind.REFERENT:
                referent, box = self._referent(clause[2]), self.boxes[clause[0]]
                referent.box = referent.box or box
                box.referents.append(referent)
            elif kind in _LINK_KINDS and clause[1] not in _ROLES_TO_BOXES:
                self._add_link(clause, index)
            elif kind is not Kind.EMPTY:
                roles.append(index)
        for index in roles:
            self._add_role(clauses[index], index)

    def _box(self, name: str) -> Box:
        return self.boxes.get(name) or self.boxes.setdefault(name, Box(name))

    def _referent(self, name: str) -> Referent:
        return self.referents.get(name) or self.referents.setdefault(name, Referent(name))

    def _term(self, term: str) -> Referent | Constant:
        return Constant(term[1:-1].replace("~", " ")) if is_constant(term) else self._referent(term)

    def _add_concept(self, clause: Clause, index: int) -> None:
        box, referent = self.boxes[clause[0]], self._term(clause[3])
        pos, sense = clause[2][1:-1].split(".")
        concept = Concept(clause[1], pos, int(sense), referent, box, index)
        self.concepts.append(concept)
        box.concepts.append(concept)
        if isinstance(referent, Referent):
            referent.concepts.append(concept)

    def _add_link(self, clause: Clause, index: int) -> None:
        link = Link(clause[1], self.boxes[clause[0]], tuple(map(self._box, clause[2:])), index)
        self.links.append(link)
        link.box.links.append(link)

    def _add_role(self, clause: Clause, index: int) -> None:
        box, name, first, second = clause
        is_term = second in self.referents or is_constant(second)
        is_box = not is_term and (second in self.boxes or name in _ROLES_TO_BOXES)
        source, target = self._term(first), self._box(second) if is_box else self._term(second)
        role = Role(name, source, target, self.boxes[box], index)
        self.roles.append(role)
        role.box.roles.append(role)
        if isinstance(source, Referent):
            source.roles.append(role)
