"""Nests the boxes of SBN, and finds the conditionals and disjunctions among its negations."""

from hf_drs.drs.graph import Graph, Link
from hf_drs.drs.nester import Atom, Complex, NestedBox, Nester, Relation
from hf_drs.drs.signatures import EMPTY_BOX
from hf_drs.drs.structure import DRS, Clause, is_concept


class SbnNester(Nester):
    """docs/sbn.md lists what it rewrites."""

    def __init__(self, drs: DRS) -> None:
        graph = Graph(drs.clauses)  # Not kept on the DRS, which may be one of a corpus.
        # A role's target is not enough to make a box: in an ill-formed line it is a bad index.
        boxes = {clause[0] for clause in drs.clauses if clause}
        boxes.update(box.name for link in graph.links for box in link.targets)
        self.pointed = {drs.clauses[role.clause][3] for role in graph.roles} & boxes
        self.preconditions: dict[str, list[str]] = {}
        super().__init__(_without_conjunctions(drs, graph.links, self.pointed))

    def _file(self, clause: Clause) -> None:
        name, box = clause[0], self._box(clause[0])
        if is_concept(clause) or len(clause) not in (2, 3, 4):
            super()._file(clause)
        elif len(clause) == 4 and clause[3] in self.pointed:
            box.conditions.append(Relation(clause[1], clause[2:]))
            super()._file((name, "PRP", *clause[2:]))
        elif len(clause) == 4:
            box.conditions.append(Atom(clause[1], clause[2:]))
        elif clause[1] in ("CONJUNCTION", "CONTINUATION") and clause[-1] in self.pointed:
            box.conditions.append(Relation(clause[1], (name, clause[-1])))  # It is not asserted.
        elif clause[1] == "PRECONDITION" and len(clause) == 3:
            self.named.add(self._box(clause[2]).name)
            self.preconditions.setdefault(name, []).append(clause[2])
        elif clause[1:] != (EMPTY_BOX,):
            super()._file(clause)

    def _filled(self, name: str, depth: int) -> NestedBox:
        conditions = self.preconditions.get(name)
        if not conditions:
            return super()._filled(name, depth)
        consequent = super()._filled(name, depth + 1)
        antecedent = self._together(conditions, depth + 1)
        return NestedBox(conditions=[Complex("IMP", [antecedent, consequent])])

    def nest_all(self) -> dict[str, NestedBox]:
        roots = super().nest_all()
        pending = [*roots.values(), *self.apart]
        while pending:
            box = pending.pop()
            for at, condition in enumerate(box.conditions):
                if isinstance(condition, Complex):
                    box.conditions[at] = condition = self._plainer(condition)
                    pending += [one for one in condition.boxes if isinstance(one, NestedBox)]
        return roots

    def _plainer(self, condition: Complex) -> Complex:
        """¬(A ∧ ¬B) as A ⇒ B, and ¬(¬A ∧ ¬B) as a disjunction."""
        box = condition.boxes[0]
        if condition.operator != "NOT" or isinstance(box, str) or box.name in self.pointed:
            return condition
        negations = [
            one for one in box.conditions if isinstance(one, Complex) and one.operator == "NOT"
        ]
        if not box.referents and len(box.conditions) == len(negations):
            choices = [negation.boxes[0] for negation in negations]
            return Complex("DIS", choices) if choices[1:] else condition
        if not negations:
            return condition
        box.conditions = [one for one in box.conditions if one is not negations[-1]]
        return Complex("IMP", [box, negations[-1].boxes[0]])


def _without_conjunctions(drs: DRS, links: list[Link], pointed: set[str]) -> tuple[Clause, ...]:
    """CONJUNCTION only goes back to an outer box, so what it opens is more of that box."""
    opened: dict[str, list[str]] = {}
    dropped = set()
    for operator, outer, targets, index in links:
        if operator == "CONJUNCTION" and targets[0].name not in pointed:
            opened.setdefault(outer.name, []).append(targets[0].name)
            dropped.add(index)
    inner = {name for names in opened.values() for name in names}
    hosts = {name: name for name in opened if name not in inner}
    pending = list(hosts)
    for outer_name in pending:
        fresh = [name for name in opened.get(outer_name, ()) if name not in hosts]
        hosts.update(dict.fromkeys(fresh, hosts[outer_name]))
        pending += fresh
    return tuple(
        (hosts.get(clause[0], clause[0]), *clause[1:])
        for index, clause in enumerate(drs.clauses)
        if clause and not (index in dropped and clause[0] in hosts)
    )
