"""Release 5.1.0: concepts in the order of their words, each in the box that was opened last."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal

from hf_drs.data.building.builder import Builder
from hf_drs.data.building.parts import (
    Anchor,
    Bound,
    Clauses,
    Condition,
    Constant,
    DatePiece,
    Referent,
    Scope,
    Tense,
    Term,
    UnwritableError,
    common_box,
)
from hf_drs.drs import DRS

_TENSES = {"past": "TPR", "present": "EQU", "future": "TSU"}
_BOUNDS = {"less": "LES", "more": "MOR", "at most": "TOP", "at least": "BOT"}
_INVERSES = {role: f"{role}Of" for role in ("Attribute", "Colour", "Content", "Part", "Sub")}
_INVERSES |= {"TPR": "TSU", "LES": "MOR", "TIN": "TCT"}
_INVERSES |= {inverse: role for role, inverse in _INVERSES.items()}


class SequentialBuilder(Builder):
    GROUP, MEMBER, ATTRIBUTE = "entity.n.01", "Sub", "AttributeOf"

    def __init__(self) -> None:
        super().__init__()
        self._pairs: list[tuple[Scope, Scope]] = []
        self._propositions: list[tuple[Referent, str | None, Scope]] = []

    def presupposed(self, scope: Scope) -> Scope:
        return scope

    def negation(self, scope: Scope, cue: Anchor, *, holds_tense: bool = False) -> Scope:
        return Scope(scope, "NEGATION", cue)

    def possibility(self, scope: Scope, cue: Anchor) -> Scope:
        return Scope(scope, "POSSIBILITY", cue)

    def necessity(self, scope: Scope, cue: Anchor) -> Scope:
        return Scope(scope, "NECESSITY", cue)

    def conditional(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        return self._pair(Scope(scope, "PRECONDITION", cue), Scope(scope, "CONSEQUENCE", cue))

    def universal(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        restrictor = self.negation(scope, cue)
        return restrictor, self.negation(restrictor, cue)

    def disjunction(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        return Scope(scope, "ALTERNATION", cue), Scope(scope, "ALTERNATION", cue)

    def _alternatives(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        neither = self.negation(scope, cue)
        return self.negation(neither, cue), self.negation(neither, cue)

    def relation(self, scope: Scope, name: str, cue: Anchor) -> tuple[Scope, Scope]:
        return self._pair(Scope(scope, name, cue), Scope(scope, name, cue))

    def _pair(self, first: Scope, second: Scope) -> tuple[Scope, Scope]:
        second.sees = first
        self._pairs.append((first, second))
        return first, second

    def proposition(self, head: Referent, role: str, *, infinitive: bool = False) -> Scope:
        inner = Scope(head.scope)
        self._propositions.append((head, role if infinitive else None, inner))
        return inner

    def participant(
        self, scope: Scope, who: Literal["speaker", "hearer"], word: Anchor, *, plural: bool = False
    ) -> Term:
        person = self.referent(scope, "person.n.01", word)
        self.role(person, "Sub" if plural else "EQU", Constant(who))
        return person

    def pronoun(
        self, scope: Scope, concept: str, word: Anchor, antecedent: Referent | None = None
    ) -> Referent:
        referent = self.referent(scope, concept, word)
        if antecedent:
            self.role(referent, "ANA", antecedent)
        return referent

    def tense(self, event: Referent, tense: Tense, word: Anchor) -> Referent:
        time = event.time = self.referent(event.scope, "time.n.08", word)
        self.role(time, _TENSES[tense], Constant("now"))
        self.role(event, "Time", time)
        return time

    def date(self, head: Referent, role: str, pieces: Sequence[DatePiece]) -> Referent:
        times = [self.referent(head.scope, "time.n.08", piece.word) for piece in pieces]
        for time, piece in zip(times, pieces, strict=True):
            value = piece.value.lstrip("0") if piece.value.isdigit() else piece.value
            self.role(time, piece.role, Constant(value, piece.word))
        for time, following in pairwise(times):
            self.role(time, "EQU", following)
        self.role(head, role, times[0])
        return times[0]

    def quantity(self, counted: Referent, *bounds: Bound) -> None:
        relation, number, cue = bounds[0]
        if number.value in ("+", "-", "?"):
            self.role(counted, "Quantity", number)
            return
        quantity = self.referent(counted.scope, "quantity.n.01", cue or number.word or counted.word)
        self.role(counted, "Quantity", quantity)
        if relation in ("exactly", "about"):
            self.role(quantity, "EQU" if relation == "exactly" else "APX", number)
            return
        for bound in bounds:
            limit = self.referent(counted.scope, "quantity.n.01", bound.number.word or counted.word)
            self.role(limit, "EQU", bound.number)
            self.role(quantity, _BOUNDS[bound.relation], limit)

    def measure(self, scope: Scope, unit: str, word: Anchor) -> Referent:
        return self.referent(scope, unit, word)

    def finish(self, text: str, id: str | None = None) -> DRS:
        self.referents.sort(key=lambda referent: referent.word.start)
        self._merge_first_segments()
        taken = self._merge_infinitives()
        while not all(map(_reach, self.conditions)):
            pass
        return _Writer(self.referents, self.conditions, taken).clauses.drs(text, id, "5.1.0")

    def _merge_first_segments(self) -> None:
        """Of two related clauses, the one that comes first stays in the box at hand."""
        for pair in self._pairs:
            inside = (box for each in self.referents for box in each.scope.outwards())
            next((box for box in inside if box in pair), pair[0]).merged = True

    def _merge_infinitives(self) -> list[tuple[Referent, Scope]]:
        """Returns the propositions that keep their box, with what takes each."""
        taken = []
        for head, role, inner in self._propositions:
            inside = [each for each in self.referents if inner in each.scope.outwards()]
            predicate = next((each for each in inside if each.concept[-4] in "va"), None)
            if role and predicate and predicate.scope.box is inner:
                inner.merged = True
                self.role(head, role, predicate)
            elif inside:
                taken.append((head, inner))
        return taken


def _reach(condition: Condition) -> bool:
    """Let a role reach its argument. False if that had to move, which affects other roles."""
    head, argument = condition.first, condition.second
    if isinstance(argument, Constant) or condition.name == "ANA":
        return True
    if isinstance(head, Referent) and argument.scope.box in head.scope.outwards():
        return True
    if isinstance(head, Constant) or head.scope.box in argument.scope.outwards():
        # As in the PMB's "without a degree", a role that has no inverse keeps its name.
        condition.first, condition.second = argument, head
        condition.name = _INVERSES.get(condition.name, condition.name)
        return True
    argument.scope = common_box(argument.scope, head.scope)
    return False


class _Writer:
    def __init__(
        self,
        referents: list[Referent],
        conditions: list[Condition],
        taken: list[tuple[Referent, Scope]],
    ) -> None:
        self.clauses = Clauses()
        self._opened: dict[Scope, Scope] = {}  # A box, and the CONJUNCTION that last resumed it.
        self._edges: defaultdict[object, list[object]] = defaultdict(list)
        places: dict[object, int] = {referent: place for place, referent in enumerate(referents)}
        roles: defaultdict[Term, list[tuple[Anchor | None, str, Scope | Term]]] = defaultdict(list)
        for head, inner in taken:
            roles[head].append((head.word, "Proposition", inner))
        for each in sorted(conditions, key=lambda each: places.get(each.second, -1)):
            roles[each.first].append((each.word, each.name, each.second))
        filled = {box for referent in referents for box in referent.scope.outwards()}
        present = None
        for referent in referents:
            if referent.scope.box is not present:
                present = referent.scope.box
                self._enter(present, referent.word)
            box = self._opened[referent.scope.box]
            self.clauses.introduce(box, referent)
            self._edges[box].append(referent)
            for word, name, argument in roles[referent]:
                if not isinstance(argument, Scope) or argument in filled:
                    self.clauses.add(word, box, name, referent, argument)
                    self._edges[referent].append(argument)
        try:
            TopologicalSorter(self._edges).prepare()
        except CycleError:
            raise UnwritableError("The roles make a cycle.") from None

    def _enter(self, box: Scope, word: Anchor) -> None:
        if box in self._opened:
            self._link(box, "CONJUNCTION", word, resumed := Scope())
            self._opened[box] = resumed
            return
        if box.operator and box.parent:
            if box.parent.box not in self._opened:
                self._enter(box.parent.box, word)
            self._link(box.parent.box, box.operator, box.cue, box)
        self._opened[box] = box

    def _link(self, outer: Scope, operator: str, cue: Anchor | None, inner: Scope) -> None:
        self.clauses.add(cue, self._opened[outer], operator, inner)
        self._edges[self._opened[outer]].append(inner)
