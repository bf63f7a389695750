"""What a DRS is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

Clause = tuple[str, ...]
"""The fields as written, constants with their quotes: ``("b1", "dog", '"n.01"', "x1")``."""

SENSES = frozenset(f'"{pos}.{number:02}"' for pos in "nvar" for number in range(100))


class Token(NamedTuple):
    """A token of the text, with the character offsets of its start and end."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class DRS:
    """A DRS in clause form. It need not be well-formed: `check` tells.

    >>> print(DRS((("b1", "REF", "x1"), ("b1", "dog", '"n.01"', "x1"))))
    b1 REF x1
    b1 dog "n.01" x1
    """

    clauses: tuple[Clause, ...]
    alignments: tuple[tuple[Token, ...], ...] = ()
    """Empty, or for each clause the tokens that it comes from."""
    id: str | None = None
    sentence: str | None = None
    """The sentence in the header. The PMB's is tokenised."""
    unaligned: tuple[Token, ...] = field(default=(), kw_only=True)
    """The tokens that give no clause, such as punctuation."""
    lines: tuple[int, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """If it was read from text: each clause's line number or, with no clauses, the header's."""

    def __post_init__(self) -> None:
        if self.alignments and len(self.alignments) != len(self.clauses):
            raise ValueError(
                f"A DRS of {len(self.clauses)} clauses cannot have "
                f"{len(self.alignments)} alignments: give one for each clause, or none."
            )

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self.clauses))

    def line_of(self, clause: int | None = None) -> int | None:
        """The line that the clause with this index was read from; by default the first."""
        return self.lines[clause or 0] if self.lines else None


def is_concept(clause: Clause) -> bool:
    """Whether the clause is a word sense, as ``b1 dog "n.01" x1`` is."""
    return len(clause) == 4 and clause[2] in SENSES


def is_constant(term: str) -> bool:
    """Whether a field is in double quotes."""
    return len(term) > 1 and term[0] == '"' == term[-1]
