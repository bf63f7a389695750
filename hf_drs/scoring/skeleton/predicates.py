"""Predicates: a root type, and the type of the argument in each of its roles."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from hf_drs.drs import (
    ALL_RELEASES,
    DRS,
    RELEASES,
    Clause,
    Kind,
    get_release,
    is_concept,
    is_constant,
    operator_kinds,
)
from hf_drs.drs.structure import concept_of
from hf_drs.errors import HfDrsError
from hf_drs.lexicon.tree import canonical

NO_CONCEPT = "no-concept"
"""The type of a referent without a concept, such as one that stands for a proposition."""

_ROLES = frozenset(
    name
    for release in ALL_RELEASES
    for name, kind in operator_kinds(release).items()
    if kind is Kind.ROLE and name != "Proposition"
)
# One rule for all releases, so that a library of one serves the others.
_INVERSE_OF = get_release(RELEASES[-1]).inverse_of
_NAME = re.compile(r'"\S*"|[^\s():"][^\s()"]*')

Links = set[tuple[str, str]]
"""A referent's roles, each with its argument: a referent or a constant."""


class Predicate(NamedTuple):
    """Made by `parse` or `drs_predicates`, which put names in lower case and roles in order."""

    root: str
    roles: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Predicate":
        """Read TRIPS's notation.

        >>> print(Predicate.parse("(ONT::WANT :Neutral ONT::SWEETS :Experiencer person)"))
        (want :experiencer person :neutral sweets)
        """
        body = text.strip()
        if not (body.startswith("(") and body.endswith(")")):
            raise _malformed(body, "it must start with ( and end with )")
        root, *rest = [canonical(name) for name in body[1:-1].split()] or [""]
        if not _NAME.fullmatch(root):
            raise _malformed(body, "it must start with a type")
        roles = []
        for role, argument in zip(rest[::2], [*rest[1::2], ""], strict=False):
            if not (role.startswith(":") and _NAME.fullmatch(role[1:])):
                raise _malformed(body, f"expected a role such as :agent, not {role:.40}")
            if not _NAME.fullmatch(argument):
                raise _malformed(body, f"{role:.40} needs one type after it")
            roles.append((canonical(role[1:]), argument))
        return cls(root, tuple(sorted(roles)))

    @property
    def types(self) -> list[str]:
        """The type of each element, the root first."""
        return [self.root, *[argument for _, argument in self.roles]]

    def __str__(self) -> str:
        return f"({self.root}{''.join(f' :{role} {argument}' for role, argument in self.roles)})"


def _malformed(text: str, cause: str) -> HfDrsError:
    return HfDrsError(f"{text[:100]!r} is not a predicate: {cause}.")


def as_predicate(value: Predicate | str) -> Predicate:
    return value if isinstance(value, Predicate) else Predicate.parse(value)


def drs_predicates(drs: DRS) -> dict[str, Predicate]:
    """The predicate of each referent that has roles.

    >>> drs = DRS((("b1", "sing", '"v.01"', "e1"), ("b1", "Agent", "e1", '"speaker"')))
    >>> print(drs_predicates(drs)["e1"])
    (sing.v.01 :agent "speaker")
    """
    concepts, links = describe(drs.clauses)
    return {referent: predicate_of(referent, own, concepts) for referent, own in links.items()}


def describe(
    clauses: Iterable[Clause],
    known_concepts: Mapping[str, str] = {},
    known_links: Mapping[str, Links] = {},
) -> tuple[dict[str, str], dict[str, Links]]:
    """The concepts and the links of the referents that these clauses say something about.

    What earlier clauses made known is taken into account. The order of clauses does not matter:
    of several concepts, the first in the alphabet counts.
    """
    concepts: dict[str, str] = {}
    links: dict[str, Links] = {}
    for referent, role, value in filter(None, map(_statement, clauses)):
        if role:
            if referent not in links:
                links[referent] = set(known_links.get(referent, ()))
            links[referent].add((role, value))
        else:
            other = concepts.get(referent) or known_concepts.get(referent)
            concepts[referent] = min(other, value) if other else value
    return concepts, links


def predicate_of(referent: str, links: Links, concepts: Mapping[str, str]) -> Predicate:
    roles = [
        (role, concepts.get(term) or (term.lower() if is_constant(term) else NO_CONCEPT))
        for role, term in links
    ]
    roles.sort()
    return Predicate(concepts.get(referent, NO_CONCEPT), tuple(roles))


@lru_cache(maxsize=1 << 16)
def _statement(clause: Clause) -> tuple[str, str, str] | None:
    """A referent with a role and its argument, or with no role and its concept."""
    if len(clause) != 4:
        return None
    _, name, first, second = clause
    if is_concept(clause):
        return None if is_constant(second) else (second, "", concept_of(clause).lower())
    if name not in _ROLES:
        return None
    # As in COUNTER, `PartOf x y` is `Part y x`. A constant can have no roles, so it stays last.
    if (inverse := _INVERSE_OF(name)) and not is_constant(second):
        name, first, second = inverse, second, first
    return None if is_constant(first) else (first, name.lower(), second)
