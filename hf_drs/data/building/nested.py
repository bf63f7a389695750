"""Release 2.2.0: nested boxes, with presupposed ones beside them."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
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
    common_box,
)
from hf_drs.drs import DRS

PRESUPPOSED, SEGMENT = "presupposed", "DRS"
# The comparison, and whether the quantity is its first argument.
_BOUNDS = {
    "about": ("APX", True),
    "less": ("LES", True),
    "more": ("LES", False),
    "at most": ("LEQ", True),
    "at least": ("LEQ", False),
}


class NestedBuilder(Builder):
    GROUP, MEMBER, ATTRIBUTE = "group.n.01", "Part", "Theme"

    def __init__(self) -> None:
        super().__init__()
        self._links: list[tuple[Scope, str, Anchor, tuple[Scope | Referent, ...]]] = []

    def presupposed(self, scope: Scope) -> Scope:
        return Scope(scope, PRESUPPOSED, holds_tense=True)

    def negation(self, scope: Scope, cue: Anchor, *, holds_tense: bool = False) -> Scope:
        inner = self._embed(scope, "NOT", cue)
        inner.holds_tense = holds_tense
        return inner

    def possibility(self, scope: Scope, cue: Anchor) -> Scope:
        return self._embed(scope, "POS", cue)

    def necessity(self, scope: Scope, cue: Anchor) -> Scope:
        return self._embed(scope, "NEC", cue)

    def conditional(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        antecedent, consequent = self._embed_two(scope, "IMP", cue)
        consequent.sees = antecedent
        return antecedent, consequent

    def universal(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        return self.conditional(scope, cue)

    def disjunction(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        return self._embed_two(scope, "DIS", cue)

    def relation(self, scope: Scope, name: str, cue: Anchor) -> tuple[Scope, Scope]:
        first, second = self._embed(scope, SEGMENT, cue), self._embed(scope, SEGMENT, cue)
        first.holds_tense = second.holds_tense = True
        second.sees = first
        self._links.append((scope, name, cue, (first, second)))
        return first, second

    def proposition(self, head: Referent, role: str, *, infinitive: bool = False) -> Scope:
        referent = self.referent(head.scope, "", head.word)
        self.role(head, role, referent)
        inner = Scope(head.scope, "PRP")
        self._links.append((head.scope, "PRP", head.word, (referent, inner)))
        return inner

    def participant(
        self, scope: Scope, who: Literal["speaker", "hearer"], word: Anchor, *, plural: bool = False
    ) -> Term:
        return Constant(who, word)

    def pronoun(
        self, scope: Scope, concept: str, word: Anchor, antecedent: Referent | None = None
    ) -> Referent:
        if antecedent:
            antecedent.pronouns += (word,)
        return antecedent or self.referent(self.presupposed(scope), concept, word)

    def tense(self, event: Referent, tense: Tense, word: Anchor) -> Referent:
        scope = event.scope
        while scope.parent and not scope.holds_tense:
            left, scope = scope, scope.parent
            if left.operator == "PRP":
                break
        time = event.time = self.referent(scope, "time.n.08", word)
        if tense == "future":
            self.role(Constant("now"), "TPR", time)
        else:
            self.role(time, "TPR" if tense == "past" else "EQU", Constant("now"))
        self.role(event, "Time", time, word)
        return time

    def date(self, head: Referent, role: str, pieces: Sequence[DatePiece]) -> Referent:
        time = head.time if role == "Time" else None
        if time is None:
            time = self.referent(head.scope, "time.n.08", pieces[0].word)
            self.role(head, role, time)
        for piece in pieces:
            width = 2 if piece.role in ("DayOfMonth", "MonthOfYear") else 0
            value = Constant(piece.value.zfill(width), piece.word)
            self.role(time, piece.role, value, scope=head.scope)
        return time

    def quantity(self, counted: Referent, *bounds: Bound) -> None:
        if bounds[0].relation == "exactly":
            self.role(counted, "Quantity", bounds[0].number)
            return
        words = [bound.cue or bound.number.word or counted.word for bound in bounds]
        quantity = self.referent(counted.scope, "quantity.n.01", words[0])
        self.role(counted, "Quantity", quantity, words[0])
        for bound, word in zip(bounds, words, strict=True):
            limit = self.referent(counted.scope, "quantity.n.01", word)
            self.role(limit, "EQU", bound.number)
            name, forwards = _BOUNDS[bound.relation]
            first, second = (quantity, limit) if forwards else (limit, quantity)
            self.role(first, name, second, word)

    def measure(self, scope: Scope, unit: str, word: Anchor) -> Referent:
        measure = self.referent(scope, "measure.n.02", word)
        self.role(measure, "Unit", Constant(unit[:-5].replace("_", " "), word))
        return measure

    def finish(self, text: str, id: str | None = None) -> DRS:
        while not all(map(_place, self.conditions)) or self._accommodate():
            pass
        # Each entry is a word, and its clause's fields or the referent that it introduces.
        entries: list[tuple[Anchor | None, Referent | tuple[str | Scope | Term, ...]]] = [
            (cue, (scope.box, name, *arguments)) for scope, name, cue, arguments in self._links
        ]
        entries += [(referent.word, referent) for referent in self.referents]
        entries += [
            (each.word, (each.scope.box, each.name, _lower(each.first), _lower(each.second)))
            for each in self.conditions
        ]
        clauses = Clauses()
        for word, entry in sorted(entries, key=lambda pair: pair[0].start if pair[0] else 0):
            if isinstance(entry, Referent):
                clauses.introduce(entry.scope.box, entry)
            else:
                clauses.add(word, *entry)
        return clauses.drs(text, id, "2.2.0")

    def _embed(self, scope: Scope, operator: str, cue: Anchor) -> Scope:
        inner = Scope(scope, operator)
        self._links.append((scope, operator, cue, (inner,)))
        return inner

    def _embed_two(self, scope: Scope, operator: str, cue: Anchor) -> tuple[Scope, Scope]:
        pair = Scope(scope, operator), Scope(scope, operator)
        self._links.append((scope, operator, cue, pair))
        return pair

    def _accommodate(self) -> bool:
        """Merge a presupposed box that is in a cycle, or that no other uses. True if one was."""
        users: dict[Scope, list[Scope]] = {_root(each.scope): [] for each in self.referents}
        users |= {_root(scope): [] for scope, *_ in self._links}
        users |= {_root(condition.scope): [] for condition in self.conditions}
        for condition in self.conditions:
            user = _root(condition.scope)
            for referent in condition.referents:
                if (used := _root(referent.scope)) is not user:
                    users[used].append(user)
        try:
            TopologicalSorter(users).prepare()
            stray = [box for box in users if box is not self.top and not users[box]]
        except CycleError as error:
            stray = error.args[1]
        if stray:
            stray[0].merged = True
        return bool(stray)


def _lower(term: Term) -> Term:
    return Constant(term.value.lower()) if isinstance(term, Constant) else term


def _within_root(scope: Scope) -> Iterator[Scope]:
    for box in scope.outwards():
        yield box
        if box.operator == PRESUPPOSED:
            return


def _root(scope: Scope) -> Scope:
    """The main box, or the presupposed one, that the scope is in."""
    *_, root = _within_root(scope)
    return root


def _is_accessible(referent: Referent, scope: Scope) -> bool:
    home = referent.scope.box
    if home.operator == PRESUPPOSED:
        return True
    # A segment shows the referents of its own segments to the next.
    shown = [home]
    while shown[-1].operator == SEGMENT and (parent := shown[-1].parent):
        shown.append(parent.box)
    return any(
        box is home or (box.sees in shown and (box.sees is home or box.operator == SEGMENT))
        for box in _within_root(scope)
    )


def _place(condition: Condition) -> bool:
    """Find the condition a box. False if a referent or box had to move, which affects others."""
    referents, root = condition.referents, _root(condition.scope)
    for scope in (condition.scope, *(referent.scope for referent in referents)):
        if all(_is_accessible(each, scope) for each in referents) and _root(scope) is root:
            condition.scope = scope
            return True
    hidden = next(each for each in referents if not _is_accessible(each, condition.scope))
    its_root = _root(hidden.scope)
    if its_root is root:
        hidden.scope = common_box(hidden.scope, condition.scope)
    elif its_root.operator == PRESUPPOSED and its_root not in condition.scope.outwards():
        hidden.scope = its_root
    else:
        root.merged = True
    return False
