"""The Referee's rules from release 5.0.0: a DRS is well-formed if SBN can say it with no cycle."""

import re
from collections.abc import Sequence

from hf_drs.drs.faults import IllFormedError
from hf_drs.drs.signatures import EMPTY_BOX, Kind, operator_kinds
from hf_drs.drs.structure import SENSES, Clause

INDEX = re.compile(r"[-+<>][0-9]+")
# Only a single word that SBN writes without quotes can hold one, as 6'2" does.
_CONSTANT = re.compile(r'"[^"]*"|"[^"~][^~]*"')


class SbnStructure:
    """The nodes and edges of a well-formed DRS. Raises `IllFormedError` for any other."""

    def __init__(self, clauses: Sequence[Clause], release: str) -> None:
        self.clauses = clauses
        self.concepts: dict[str, int] = {}
        """For each referent, the index of its concept's clause."""
        self.links: dict[str, int] = {}
        """For each box that has one, the index of the clause that opens it."""
        self.roles: list[int] = []
        self.boxes: dict[str, list[str]] = {}
        """Each box, with the referents and boxes that it leads to."""
        self._read(release)
        self._check_cycles(self._edges(release))

    def main(self) -> str:
        """The first box that nothing leads to."""
        reached = self.links.keys() | {self.clauses[index][3] for index in self.roles}
        return next(box for box in self.boxes if box not in reached)

    def _read(self, release: str) -> None:
        kinds, boxes, concepts = operator_kinds(release), self.boxes, self.concepts
        if not self.clauses:
            raise IllFormedError("empty", "the DRS has no clauses")
        introduced: dict[str, int] = {}
        referent, relation = Kind.REFERENT, Kind.RELATION
        for index, clause in enumerate(self.clauses):
            size = len(clause)
            if size < 2:
                raise IllFormedError("arity", f"a clause has 3 or 4 fields, not {size}", index)
            if clause[0] not in boxes:
                boxes[clause[0]] = []
            if size == 4 and clause[2] in SENSES:
                if concepts.setdefault(clause[3], index) != index:
                    raise IllFormedError("two concepts", f"{clause[3]} already has one", index)
                boxes[clause[0]].append(clause[3])
            elif (kind := kinds.get(clause[1])) is None:
                detail = f"{clause[1]} is no concept, role or operator of release {release}"
                raise IllFormedError("unknown operator", detail, index)
            elif size == 3 and kind is referent:
                if introduced.setdefault(clause[2], index) != index:
                    raise IllFormedError("arity", f"{clause[2]} is introduced twice", index)
            elif size == 3 and kind is relation:
                self._link(clause, index)
            elif size == 4 and (kind is Kind.ROLE or kind is Kind.COMPARISON):
                self.roles.append(index)
            elif clause[1:] != (EMPTY_BOX,):
                problem = "has no argument" if size < 4 else "has too many arguments"
                raise IllFormedError("arity", f"{clause[1]} {problem}", index)
        self._check_referents(introduced)

    def _link(self, clause: Clause, index: int) -> None:
        outer, operator, box = clause
        if INDEX.fullmatch(outer):
            raise IllFormedError("bad index", f"{operator} {outer} links from no box", index)
        if self.links.setdefault(box, index) != index:
            raise IllFormedError("two links", f"another operator already opens {box}", index)
        self.boxes[outer].append(box)
        self.boxes.setdefault(box, [])

    def _check_referents(self, introduced: dict[str, int]) -> None:
        clauses = self.clauses
        for referent, index in self.concepts.items():
            if referent not in introduced or clauses[introduced[referent]][0] != clauses[index][0]:
                detail = f"no REF clause introduces {referent} in the box of its concept"
                raise IllFormedError("unbound referent", detail, index)
            if referent in self.boxes or referent[:1] == '"':
                raise IllFormedError("type clash", f"{referent} cannot be a referent", index)
        if len(introduced) > len(self.concepts):
            referent = min(introduced.keys() - self.concepts.keys())
            raise IllFormedError("no concept", f"{referent} needs one", introduced[referent])

    def _edges(self, release: str) -> dict[str, list[str]]:
        clauses, concepts, kinds = self.clauses, self.concepts, operator_kinds(release)
        edges: dict[str, list[str]] = {referent: [] for referent in concepts}
        for index in self.roles:
            box, role, source, target = clauses[index]
            if source not in concepts:
                raise IllFormedError("no concept", f"{role} follows no concept", index)
            if clauses[concepts[source]][0] != box:
                detail = f"{role} is not in the box of the concept of {source}"
                raise IllFormedError("misplaced role", detail, index)
            if target in concepts or (target in self.boxes and kinds[role] is Kind.ROLE):
                edges[source].append(target)
            elif target in self.boxes or not _CONSTANT.fullmatch(target):
                raise IllFormedError(*self._bad_argument(role, target), index)
        return edges | self.boxes

    def _bad_argument(self, role: str, target: str) -> tuple[str, str]:
        if target in self.boxes:
            return "type clash", f"{role} is an operator, and only a role can point at a box"
        if target.startswith('"'):
            return "unclosed quote", f"the quotes after {role} do not pair"
        if INDEX.fullmatch(target):
            missing = "box" if target[0] in "<>" else "concept"
            return "bad index", f"{role} {target} points at no {missing}"
        return "unbound referent", f"no REF clause introduces {target}"

    def _check_cycles(self, edges: dict[str, list[str]]) -> None:
        # A walk of our own is five times as fast as graphlib's, and scoring waits for it.
        finished: dict[str, bool] = {}
        path = [("", iter(edges))]
        while path:
            for node in path[-1][1]:
                if node not in finished:
                    finished[node] = not edges[node]
                    if edges[node]:
                        path.append((node, iter(edges[node])))
                        break
                elif not finished[node]:
                    raise self._cycle([step for step, _ in path], node)
            else:
                finished[path.pop()[0]] = True

    def _cycle(self, path: list[str], start: str) -> IllFormedError:
        nodes = path[path.index(start) :]
        if index := next((self.concepts[node] for node in nodes if node in self.concepts), None):
            detail = f"the roles of {self.clauses[index][1]} lead back to it"
            return IllFormedError("cycle", detail, index)
        return IllFormedError("cycle", f"{start} leads back to itself", self.links.get(start))
