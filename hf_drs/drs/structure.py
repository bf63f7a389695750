"""What a DRS is made of."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hf_drs.drs.graph import Graph

Clause = tuple[str, ...]
"""The fields as written, constants with their quotes: ``("b1", "dog", '"n.01"', "x1")``."""

SENSES = frozenset(f'"{pos}.{number:02}"' for pos in "nvar" for number in range(100))
PLACEHOLDERS = {
    "refused": "The text was refused.",
    "fallback": "The parser found no well-formed DRS for a sentence.",
}
"""The statuses of a DRS that only keeps a text's place, and what each means."""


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
    confidence: float | None = field(default=None, kw_only=True, compare=False, repr=False)
    status: str | None = field(default=None, kw_only=True, repr=False)
    reason: str | None = field(default=None, kw_only=True, repr=False)
    """These three are what a parser said of the DRS, if known: see `hf_drs.parsing.Parse`."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """What a parser says that it left out, such as 'The negation "not" gave nothing.'"""
    release: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    """Its release, if known. It tells the clauses of SBN from those of 4.0.0, which look alike."""

    def __post_init__(self) -> None:
        if self.alignments and len(self.alignments) != len(self.clauses):
            raise ValueError(
                f"A DRS of {len(self.clauses)} clauses cannot have "
                f"{len(self.alignments)} alignments: give one for each clause, or none."
            )

    def __str__(self) -> str:
        lines = list(map(" ".join, self.clauses))
        if reason := self.placeholder:
            lines.insert(0, " ".join([f"%%% placeholder ({self.status}):", *reason.split()]))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from hf_drs.formats.drawing import html

        return html.fragment(self)

    def _repr_svg_(self) -> str:
        from hf_drs.formats.drawing import svg

        return svg.render(self)

    def __getstate__(self) -> dict[str, object]:
        # Pickle would recurse along the graph, which is quick to make again.
        return {name: value for name, value in vars(self).items() if name != "graph"}

    @cached_property
    def graph(self) -> "Graph":
        """Its boxes, referents, concepts and roles as objects."""
        from hf_drs.drs.graph import Graph

        return Graph(self.clauses)

    @property
    def spans(self) -> dict[str, tuple[int, int]]:
        """The start and end, in the text, of the words that each referent came from."""
        return {
            clause[2]: (tokens[0].start, tokens[-1].end)
            for clause, tokens in zip(self.clauses, self.alignments, strict=False)
            if tokens and is_introduction(clause)
        }

    @property
    def mentions(self) -> dict[str, list[tuple[int, int]]]:
        """The spans of all the words that refer to each referent, pronouns included, in order.

        A later mention is a further token in the alignment of the referent's concept.
        """
        spans = self.spans
        found = {referent: {span} for referent, span in spans.items()}
        for clause, tokens in zip(self.clauses, self.alignments, strict=False):
            if is_concept(clause) and (own := spans.get(clause[3])):
                later = (token[1:] for token in tokens if not own[0] <= token.start < own[1])
                found[clause[3]].update(later)
        return {referent: sorted(own) for referent, own in found.items()}

    @property
    def placeholder(self) -> str | None:
        """Why the clauses only stand in for a parse, or None if they do not."""
        if self.status not in PLACEHOLDERS:
            return None
        return self.reason or PLACEHOLDERS[self.status]

    def line_of(self, clause: int | None = None) -> int | None:
        """The line that the clause with this index was read from; by default the first."""
        return self.lines[clause or 0] if self.lines else None


def is_concept(clause: Clause) -> bool:
    """Whether the clause is a word sense, as ``b1 dog "n.01" x1`` is."""
    return len(clause) == 4 and clause[2] in SENSES


def concept_of(clause: Clause) -> str:
    """A concept clause's sense, as in ``dog.n.01``."""
    return f"{clause[1]}.{clause[2][1:-1]}"


def is_introduction(clause: Clause) -> bool:
    """Whether the clause introduces a referent, as ``b1 REF x1`` does."""
    return len(clause) == 3 and clause[1] == "REF"


def is_writable(clause: Clause) -> bool:
    """Whether a line of a clause file can hold the clause."""
    body = " ".join(clause)
    return bool(clause) and body.split() == list(clause) and " %" not in f" {body}"


def is_constant(term: str) -> bool:
    """Whether a field is in double quotes."""
    return len(term) > 1 and term[0] == '"' == term[-1]
