"""Where a formula binds each referent, and where it states what is presupposed."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import takewhile
from typing import NamedTuple

from hf_drs.drs import is_constant
from hf_drs.drs.boxes import Nesting
from hf_drs.drs.nester import MAX_DEPTH, Atom, Complex, NestedBox, Relation

# A box that two operators share is written out for each, which could double at every level.
_MOST_COPIES = 10


class UntranslatableError(Exception):
    """The formula would be past a limit."""


class Operation(NamedTuple):
    operator: str
    scopes: list["Scope"]
    referent: str | None


class Scope:
    """A conjunction and the referents bound over it. Segments of a discourse share one."""

    def __init__(self, outer: "Scope | None", depth: int) -> None:
        self.path: tuple[Scope, ...] = (*outer.path, self) if outer else (self,)
        """The scopes whose referents it can use, the outermost first."""
        self.depth = depth
        self.bound: list[str] = []
        self.conjuncts: list[Atom | Operation] = []


class Scoping:
    """The scopes of a well-formed DRS, under `top`."""

    def __init__(self, nesting: Nesting) -> None:
        self.top = Scope(None, 0)
        self.homes: dict[str, list[Scope]] = {}
        self._uses: dict[str, set[Scope]] = {}
        self._places = nesting.places
        self._copies: dict[NestedBox, int] = {}
        for box in nesting.boxes:
            if not box.presupposed:
                self._add(box, self.top)
        asserted, self.top.conjuncts = self.top.conjuncts, []
        for box, borrowed in _in_order([box for box in nesting.boxes if box.presupposed]):
            # A presupposition projects as far as its referents allow: in "Every owl feeds its
            # young", no further than the owl.
            hosts = (self.homes[name][0] for name in borrowed if name in self.homes)
            self._add(box, max(hosts, key=lambda scope: len(scope.path), default=self.top))
        self.top.conjuncts += asserted
        for name in self.homes:
            for scope in self._binders(name):
                scope.bound.append(name)

    def _add(self, first: NestedBox | str, scope: Scope) -> Scope:
        if scope.depth > MAX_DEPTH:
            raise UntranslatableError(f"Operators are nested more than {MAX_DEPTH} deep.")
        pending = [first]
        while pending:
            box = pending.pop()
            box = self._places[box] if isinstance(box, str) else box
            self._copies[box] = self._copies.get(box, 0) + 1
            if self._copies[box] > _MOST_COPIES:
                raise UntranslatableError(f"A box would be written over {_MOST_COPIES} times.")
            for name in box.referents:
                self.homes.setdefault(name, []).append(scope)
            for condition in box.conditions:
                for name in _referents(condition):
                    self._uses.setdefault(name, set()).add(scope)
                if isinstance(condition, Relation):
                    continue
                if isinstance(condition, Atom):
                    scope.conjuncts.append(condition)
                elif condition.operator == "DRS":
                    pending += reversed(condition.boxes)
                else:
                    scope.conjuncts.append(self._operation(condition, scope))
        return scope

    def _operation(self, condition: Complex, outer: Scope) -> Operation:
        scopes: list[Scope] = []
        for box in condition.boxes:
            above = scopes[0] if scopes and condition.operator in ("IMP", "DUP") else outer
            scopes.append(self._add(box, Scope(above, outer.depth + 1)))
        return Operation(condition.operator, scopes, condition.referent)

    def _binders(self, name: str) -> list[Scope]:
        homes, uses = set(self.homes[name]), self._uses.get(name, ())
        if all(not homes.isdisjoint(scope.path) for scope in uses):
            return [home for home in homes if homes.isdisjoint(home.path[:-1])]
        # The Referee lets a box use a referent that DRT would not let it reach, such as one of
        # another disjunct. It is then bound just high enough.
        levels = zip(*(scope.path for scope in (*homes, *uses)), strict=False)
        *_, lowest = takewhile(lambda level: len(set(level)) == 1, levels)
        return [lowest[0]]


def _referents(condition: Atom | Complex) -> list[str]:
    """Those that the condition itself uses."""
    if isinstance(condition, Complex):
        return [condition.referent] if condition.referent else []
    if isinstance(condition, Relation):
        return []
    return [term for term in condition.arguments if not is_constant(term)]


def _within(box: NestedBox) -> Iterator[NestedBox]:
    yield box
    for condition in box.conditions:
        if isinstance(condition, Complex):
            for inner in condition.boxes:
                if isinstance(inner, NestedBox):
                    yield from _within(inner)


def _in_order(presupposed: list[NestedBox]) -> list[tuple[NestedBox, list[str]]]:
    """Each box with the referents that it borrows, after the boxes that it borrows from."""
    borrowed, owners = {}, {}
    for root in presupposed:
        boxes = list(_within(root))
        own = {name: root for box in boxes for name in box.referents}
        used = (name for box in boxes for one in box.conditions for name in _referents(one))
        borrowed[root] = [name for name in used if name not in own]
        owners.update(own)
    lenders = {
        box: [owners[name] for name in names if name in owners] for box, names in borrowed.items()
    }
    try:
        return [(box, borrowed[box]) for box in TopologicalSorter(lenders).static_order()]
    except CycleError:  # Boxes inside two of them borrow from each other, so no order is better.
        return list(borrowed.items())
