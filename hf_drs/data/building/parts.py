"""What a DRS is made of while it is built."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from hf_drs.drs import DRS, Clause, Token
from hf_drs.errors import HfDrsError

Tense = Literal["past", "present", "future"]


class UnwritableError(HfDrsError):
    """What was built is no DRS: it is empty or, in the Simplified Box Notation, has a cycle."""


class Anchor(Protocol):
    """A word, or a run of words such as a name. A `Token` will do. It is read only at the end."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(eq=False, slots=True)
class Scope:
    """A box to be."""

    parent: "Scope | None" = None
    operator: str = ""
    cue: Anchor | None = None
    sees: "Scope | None" = None
    """The antecedent, or earlier segment, whose referents are accessible here."""
    merged: bool = False
    """Whether its contents go into its parent's box."""
    holds_tense: bool = False

    @property
    def box(self) -> "Scope":
        return next(self.outwards())

    def outwards(self) -> Iterator["Scope"]:
        """Its own box, and then each box around it."""
        scope: Scope | None = self
        while scope:
            if not scope.merged:
                yield scope
            scope = scope.parent


@dataclass(eq=False, slots=True)
class Referent:
    concept: str
    """As in ``dog.n.01``. Empty for a proposition of release 2.2.0."""
    word: Anchor
    scope: Scope
    time: "Referent | None" = None
    """The referent of its tense."""
    function: "Referent | None" = None
    """A person's role, such as teacher."""
    pronouns: tuple[Anchor, ...] = ()
    """In release 2.2.0, those that refer to it."""


class Constant(NamedTuple):
    """A value without its quotes, and the words that give it, if any do."""

    value: str
    word: Anchor | None = None


Term = Referent | Constant


class Bound(NamedTuple):
    """How a quantity relates to a number, and the words that say so."""

    relation: Literal["exactly", "about", "more", "less", "at least", "at most"]
    number: Constant
    cue: Anchor | None = None


class DatePiece(NamedTuple):
    """ClockTime ("06:40"), DayOfWeek ("monday"), DayOfMonth, MonthOfYear or YearOfCentury."""

    role: str
    value: str
    word: Anchor


@dataclass(eq=False, slots=True)
class Condition:
    scope: Scope
    name: str
    first: Term
    second: Term
    word: Anchor | None

    @property
    def referents(self) -> list[Referent]:
        return [term for term in (self.first, self.second) if isinstance(term, Referent)]


def common_box(one: Scope, other: Scope) -> Scope:
    """The innermost box that holds both."""
    around = set(other.outwards())
    return next(box for box in one.outwards() if box in around)


class Clauses:
    """Writes clauses, naming each variable where it first occurs."""

    def __init__(self) -> None:
        self._clauses: dict[Clause, tuple[Token, ...]] = {}
        self._names: dict[Scope | Referent, str] = {}
        self._counts: Counter[str] = Counter()

    def add(
        self, word: Anchor | None, *fields: str | Scope | Term, also: tuple[Anchor, ...] = ()
    ) -> None:
        tokens = tuple(Token(one.text, one.start, one.end) for one in (word, *also) if one)
        self._clauses.setdefault(tuple(map(self._write, fields)), tokens)

    def introduce(self, box: Scope, referent: Referent) -> None:
        self.add(referent.word, box, "REF", referent)
        if concept := referent.concept:
            self.add(
                referent.word,
                box,
                concept[:-5],
                f'"{concept[-4:]}"',
                referent,
                also=referent.pronouns,
            )

    def drs(self, text: str, id: str | None, release: str) -> DRS:
        if not self._clauses:
            raise UnwritableError("No word gives a concept.")
        return DRS(tuple(self._clauses), tuple(self._clauses.values()), id, text, release=release)

    def _write(self, field: str | Scope | Term) -> str:
        if isinstance(field, str):
            return field
        if isinstance(field, Constant):
            return '"' + "~".join(field.value.split()) + '"'
        if field not in self._names:
            letter = "b" if isinstance(field, Scope) else _letter(field.concept)
            self._counts[letter] += 1
            self._names[field] = f"{letter}{self._counts[letter]}"
        return self._names[field]


def _letter(concept: str) -> str:
    if concept == "time.n.08":
        return "t"
    return {"": "p", "n": "x", "v": "e"}.get(concept[-4:-3], "s")
