"""Bring a DRS's clauses into the form in which COUNTER compares them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hf_drs.drs import RELEASES, Clause, get_release, is_concept, is_constant
from hf_drs.lexicon.wordnet import synset

SYMMETRIC = frozenset({"APX", "EQU", "NEQ", "TAB"})
IGNORABLE = ("senses", "roles", "concepts")
WORD_CLASSES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}

_RELEASE = get_release(RELEASES[0])  # All that COUNTER scores turn the same roles round.


class Atom(NamedTuple):
    """A normalised clause or a triple. Two match if labels are equal and variables map."""

    label: str
    """All but the variables' names: the predicate, the constants, where each variable stands."""
    variables: tuple[str, ...]
    """Each variable once, in order of appearance."""
    swapped: tuple[str, ...] | None
    """The variables in the other order that matches, for a symmetric operator."""
    terms: tuple[str, ...]
    """The box and the arguments, constants too."""
    type: str
    """As in `ScoredClause`."""
    name: str
    """The operator, the role, or a concept as ``lemma.p.NN``."""
    predicate: str | int
    """The name or, for a concept in WordNet, its synset."""


def normalise(
    clauses: Sequence[Clause], keep_refs: bool = False, ignore: tuple[str, ...] = ()
) -> list[tuple[Atom, int]]:
    """The clauses that count, each with its index in `clauses`."""
    used: set[tuple[str, str]] = set()
    references: dict[Clause, int] = {}
    atoms: dict[str, tuple[Atom, int]] = {}
    for index, clause in enumerate(clauses):
        # A repeated REF is itself "another clause that holds the referent", so both are dropped.
        if len(clause) == 3 and clause[1] == "REF" and not keep_refs:
            if references.setdefault(clause, index) != index:
                used.add((clause[0], clause[2]))
            continue
        identity, atom, uses = _atom(clause, ignore)
        used.update(uses)
        if identity not in atoms:
            if atom.swapped and f"{atom.label}{atom.swapped}" in atoms:
                # Written in both orders, it counts twice, and one clause must not match both.
                atom = atom._replace(label=f"{atom.label} again")
            atoms[identity] = (atom, index)
    counted = list(atoms.values())
    for clause, index in references.items():
        if (clause[0], clause[2]) not in used:
            counted.append((_atom(clause, ignore)[1], index))
    return counted


@lru_cache(maxsize=1 << 16)
def _atom(clause: Clause, ignore: tuple[str, ...]) -> tuple[str, Atom, tuple[tuple[str, str], ...]]:
    """What repeats of a clause share, its atom, and the (box, term) pairs that make REFs idle."""
    # An ill-formed DRS that is scored as it is may have clauses of any length.
    name, terms = "".join(clause[1:2]), [*clause[:1], *clause[2:]]
    predicate: str | int
    if is_concept(clause):
        written = terms.pop(1)[1:-1]
        clause_type = WORD_CLASSES[written[0]]
        found = synset(name, written[0], int(written[2:]))
        predicate = f"{name}.{written}" if found is None else found
        if "senses" in ignore:
            predicate = f"{_first_lemma(found) or name}.n.01"
        name = f"{name}.{written}"
        if "concepts" in ignore:
            name = predicate = "any concept"
    elif name.isupper():
        clause_type, predicate = "operators", name
        if name in SYMMETRIC:
            # Constants get one order. Variables keep theirs, as their names mean nothing.
            terms[1:] = sorted(terms[1:], key=lambda term: term if is_constant(term) else "")
    else:
        if len(terms) == 3 and (inverse := _RELEASE.inverse_of(name)):
            name, terms[1:] = inverse, (terms[2], terms[1])
        # Proposition takes a box, so it must never match a role that takes a referent.
        if "roles" in ignore and name != "Proposition":
            name = "any role"
        clause_type, predicate = "roles", name
    numbers: dict[str, int] = {}
    places = [one if is_constant(one) else numbers.setdefault(one, len(numbers)) for one in terms]
    variables = tuple(numbers)
    swapped = None
    if name in SYMMETRIC and places == [0, 1, 2]:
        swapped = (variables[0], variables[2], variables[1])
    # Strings remember their hash, which makes them faster keys than tuples.
    label = repr((predicate, places))
    atom = Atom(label, variables, swapped, tuple(terms), clause_type, name, predicate)
    return f"{label}{variables}", atom, tuple([(clause[0], term) for term in clause[-2:]])


def _first_lemma(synset: int | None) -> str:
    from hf_drs.scoring.first_lemmas import first_lemmas

    return "" if synset is None else first_lemmas()[synset]
