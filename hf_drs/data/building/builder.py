"""The calls that build a DRS, whatever its release."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from hf_drs.data.building.parts import (
    Anchor,
    Bound,
    Condition,
    Constant,
    DatePiece,
    Referent,
    Scope,
    Tense,
    Term,
)
from hf_drs.drs import DRS


class Builder(ABC):
    """Start from `top`, make calls in any order, and end with `finish`.

    Introduce each referent in the scope where its word stands: a subject outside the "not" of its
    verb, an object inside. `finish` moves it outwards if a role could not reach it there.
    """

    GROUP: ClassVar[str]
    MEMBER: ClassVar[str]
    ATTRIBUTE: ClassVar[str]
    """The usual role from an adjective to what it describes."""

    def __init__(self) -> None:
        self.top = Scope()
        self.referents: list[Referent] = []
        self.conditions: list[Condition] = []

    @abstractmethod
    def finish(self, text: str, id: str | None = None) -> DRS:
        """The DRS, aligned to `text`. Call it once. Raises `UnwritableError`."""

    # Scopes. Each lies in `scope`, and its operator is aligned to `cue`.

    @abstractmethod
    def presupposed(self, scope: Scope) -> Scope:
        """For a definite or possessed noun with its modifiers and restrictive relatives."""

    @abstractmethod
    def negation(self, scope: Scope, cue: Anchor, *, holds_tense: bool = False) -> Scope:
        """Set `holds_tense` for "never", under which the time stays in release 2.2.0."""

    @abstractmethod
    def possibility(self, scope: Scope, cue: Anchor) -> Scope: ...

    @abstractmethod
    def necessity(self, scope: Scope, cue: Anchor) -> Scope: ...

    @abstractmethod
    def conditional(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        """The antecedent and the consequent, whichever comes first in the text."""

    @abstractmethod
    def universal(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        """The scope for the noun and its modifiers, and that for the verb."""

    @abstractmethod
    def disjunction(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        """For two clauses or verb phrases; nest for more. `either` is for nouns."""

    @abstractmethod
    def relation(self, scope: Scope, name: str, cue: Anchor) -> tuple[Scope, Scope]:
        """Two segments, as for CONTINUATION or CONTRAST. For more, nest in the second.

        With EXPLANATION the second is the reason, wherever it stands in the text.
        """

    @abstractmethod
    def proposition(self, head: Referent, role: str, *, infinitive: bool = False) -> Scope:
        """The clause that `head` takes. `role` is that of release 2.2.0, such as Topic.

        In 5.1.0 an `infinitive` has no box: the role goes to the first verb or adjective in it.
        If that is negated, or the like, it does get one.
        """

    # Referents.

    def referent(self, scope: Scope, concept: str, word: Anchor) -> Referent:
        """A referent with a concept such as ``dog.n.01``."""
        self.referents.append(referent := Referent(concept, word, scope))
        return referent

    def person(self, scope: Scope, function: str, word: Anchor) -> Referent:
        """A person with a Role such as ``teacher.n.01``, which is its `function`."""
        person = self.referent(scope, "person.n.01", word)
        person.function = self.referent(scope, function, word)
        self.role(person, "Role", person.function)
        return person

    def name(self, scope: Scope, concept: str, name: str, word: Anchor) -> Referent:
        """Something named, which is presupposed. Give the name in its own case."""
        referent = self.referent(self.presupposed(scope), concept, word)
        self.role(referent, "Name", Constant(name, word))
        return referent

    @abstractmethod
    def participant(
        self, scope: Scope, who: Literal["speaker", "hearer"], word: Anchor, *, plural: bool = False
    ) -> Term:
        """I, we (`plural`) or you. For an imperative, give the verb as the word."""

    @abstractmethod
    def pronoun(
        self, scope: Scope, concept: str, word: Anchor, antecedent: Referent | None = None
    ) -> Referent:
        """The concept is male.n.02, female.n.02, entity.n.01 (it) or person.n.01 (they)."""

    def group(self, scope: Scope, word: Anchor, members: Sequence[Term] = ()) -> Referent:
        """Nouns joined by "and". The role `MEMBER` adds further ones."""
        group = self.referent(scope, self.GROUP, word)
        for member in members:
            self.role(group, self.MEMBER, member)
        return group

    def either(self, scope: Scope, cue: Anchor) -> tuple[Referent, Scope, Scope]:
        """Nouns joined by "or": what takes their role, and a scope for each noun.

        Join each with ``role(noun, "EQU", entity, scope=its_scope)``.
        """
        return self.referent(scope, "entity.n.01", cue), *self._alternatives(scope, cue)

    def _alternatives(self, scope: Scope, cue: Anchor) -> tuple[Scope, Scope]:
        return self.disjunction(scope, cue)

    # Conditions.

    def role(
        self,
        head: Term,
        name: str,
        argument: Term,
        word: Anchor | None = None,
        *,
        scope: Scope | None = None,
    ) -> None:
        """A role or comparison, by default in the head's scope, or the argument's if deeper.

        It is aligned to its constant's words, or else to `word`, or else to the head's.
        """
        terms = head, argument
        owner = next((term for term in terms if isinstance(term, Referent)), None)
        words = [term.word for term in terms if isinstance(term, Constant)]
        word = next(filter(None, (*words, word, owner.word if owner else None)), None)
        scope = scope or (owner.scope if owner else self.top)
        self.conditions.append(Condition(scope, name, head, argument, word))

    @abstractmethod
    def tense(self, event: Referent, tense: Tense, word: Anchor) -> Referent:
        """The time of a verb or adjective, given by the finite verb or auxiliary."""

    def order(self, main: Referent, conjunction: str, other: Referent, word: Anchor) -> None:
        """Relate two clauses' times, unless a negation or the like hides one from the other."""
        if main.scope is other.scope:
            earlier, later = (other, main) if conjunction == "after" else (main, other)
            is_ordered = conjunction in ("after", "before", "until", "till")
            self.role(earlier, "TPR" if is_ordered else "EQU", later, word)

    @abstractmethod
    def date(self, head: Referent, role: str, pieces: Sequence[DatePiece]) -> Referent:
        """A date or clock time as the Time, Start or Finish of `head`. Call `tense` first."""

    @abstractmethod
    def quantity(self, counted: Referent, *bounds: Bound) -> None:
        """How many there are. A range has two bounds; "many" is exactly "+"."""

    @abstractmethod
    def measure(self, scope: Scope, unit: str, word: Anchor) -> Referent:
        """An amount of a unit such as ``dollar.n.01``, to be given its `quantity`."""
