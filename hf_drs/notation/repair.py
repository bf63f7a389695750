"""From what a model wrote, in any notation, to a well-formed DRS."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Literal

from hf_drs.drs import DRS, Clause, Kind, check, get_release, is_concept, is_constant
from hf_drs.drs.signatures import argument_types

Status = Literal["best", "later", "repaired", "fallback"]

FALLBACK: tuple[Clause, ...] = (("b1", "REF", "x1"), ("b1", "entity", '"n.01"', "x1"))
"""What is left when no clause can be kept: there is something. It is well-formed in any release."""

# Clauses to check in the search for loops, about a second's work. Past that, all boxes are merged.
_LOOP_SEARCH_LIMIT = 200_000

# A clause, and the index of the one that it comes from. Added clauses come from none.
_Draft = dict[Clause, int | None]


@dataclass(frozen=True)
class Decoded:
    """A well-formed DRS, and how it came from a ranked list of hypotheses."""

    drs: DRS
    index: int
    """The rank of its hypothesis, from 0. A fallback stands in for the first."""
    status: Status
    """Whether it is the best hypothesis, a later one, a repaired one, or none of them."""


def first_well_formed(candidates: Iterable[DRS], release: str) -> Decoded:
    """The first well-formed candidate, else the first that can be repaired, else `FALLBACK`.

    Candidates after a well-formed one are never taken from the iterable.
    """
    rejected = []
    for index, drs in enumerate(candidates):
        if check(drs, release) is None:
            return Decoded(drs, index, "later" if index else "best")
        rejected.append(drs)
    for index, drs in enumerate(rejected):
        if (mended := _mend(drs, release)) is not None:
            return Decoded(mended, index, "repaired")
    return Decoded(
        replace(rejected[0] if rejected else DRS(()), clauses=FALLBACK, alignments=(), lines=()),
        0,
        "fallback",
    )


def repair(drs: DRS, release: str) -> DRS:
    """Make a DRS well-formed, with as many of its clauses as can stay, and their alignments.

    >>> print(repair(DRS((("b1", "dog", '"n.01"', "x1"), ("b1", "Agent"))), "2.2.0"))
    b1 REF x1
    b1 dog "n.01" x1
    """
    return first_well_formed([drs], release).drs


def _mend(drs: DRS, release: str) -> DRS | None:
    if get_release(release).is_sbn:
        return None
    mender = _Mender(drs, release)
    mender.bind_referents()
    mender.break_loops()
    mender.join_boxes()
    if mender.fault(mender.draft):
        mender.flatten()
    origins = list(mender.draft.values())
    if all(origin is None for origin in origins):
        return None
    alignments = drs.alignments and tuple(
        () if origin is None else drs.alignments[origin] for origin in origins
    )
    return replace(drs, clauses=tuple(mender.draft), alignments=alignments, lines=())


class _Mender:
    """The steps of a repair. Each leaves in place what the steps before it achieved."""

    def __init__(self, drs: DRS, release: str) -> None:
        self.release = release
        self.has_segments = get_release(release).has_segments
        self.kinds = get_release(release).operators
        self.taken = {field for clause in drs.clauses for field in clause}
        self.draft: _Draft = {}
        shaped = {
            index: clause
            for index, clause in enumerate(drs.clauses)
            if argument_types(clause, release)
        }
        boxes = {box for clause in shaped.values() for box in self.boxes(clause)}
        # A name that is both a box and a referent becomes two names.
        twins: dict[str, str] = defaultdict(lambda: self.fresh("x"))
        for index, clause in shaped.items():
            clause = tuple(
                twins[field]
                if kind in "xt" and field in boxes and not is_constant(field)
                else field
                for field, kind in self.typed(clause)
            )
            if self.fault([clause]) not in ("unknown operator", "type clash"):
                self.draft.setdefault(clause, index)

    def bind_referents(self) -> None:
        """Introduce each unbound referent beside its concept, or else its first use."""
        bound = self.homes()
        hosts: dict[str, Clause] = {}
        for clause in sorted(self.draft, key=lambda clause: not is_concept(clause)):
            for referent in self.referents(clause):
                if referent not in bound:
                    hosts.setdefault(referent, clause)
        draft: _Draft = {}
        for clause, origin in self.draft.items():
            for referent in self.referents(clause):
                if hosts.get(referent) == clause:
                    draft[clause[0], "REF", referent] = None
            draft[clause] = origin
        self.draft = draft

    def break_loops(self) -> None:
        """Keep each clause that puts no box under itself, or move it to a box where it does not."""
        homes = self.homes()
        kept = [clause for clause in self.draft if self.kind(clause) is Kind.REFERENT]
        outcome = {clause: [clause] for clause in kept}

        checked = 0

        def admit(clauses: list[Clause]) -> bool:
            nonlocal checked
            added = [part for clause in clauses for part in self.with_segments(clause)]
            checked += len(kept) + len(added)
            if checked < _LOOP_SEARCH_LIMIT and self.fault(kept + added) == "subordination loop":
                return False
            kept.extend(added)
            return True

        def admit_most(clauses: list[Clause]) -> None:
            # Halving finds the few clauses at fault without a check for every clause.
            if admit(clauses):
                outcome.update((clause, self.with_segments(clause)) for clause in clauses)
            elif len(clauses) > 1:
                admit_most(clauses[: len(clauses) // 2])
                admit_most(clauses[len(clauses) // 2 :])
            else:
                [clause] = clauses
                moves = ((homes[name][0], *clause[1:]) for name in self.referents(clause))
                if moved := next((move for move in moves if admit([move])), None):
                    outcome[clause] = [moved]

        # Segments come back with the relations that name them. The boxes' structure goes first.
        rest = [c for c in self.draft if self.kind(c) not in (Kind.REFERENT, Kind.SEGMENT)]
        admit_most(sorted(rest, key=lambda clause: len(self.boxes(clause)) == 1))
        wanted = set(kept)
        draft: _Draft = {}
        for clause, origin in self.draft.items():
            for part in outcome.get(clause, [clause] if clause in wanted else []):
                own = origin if part[1] == clause[1] else None
                draft.setdefault(part, self.draft.get(part, own))
        self.draft = draft

    def join_boxes(self) -> None:
        """Attach the boxes that nothing relates to the rest, as a continuation."""
        if self.fault(self.draft) not in ("no unique main box", "disconnected boxes"):
            return
        homes = self.homes()
        links = [(clause[0], box) for clause in self.draft for box in self.boxes(clause)]
        uses = [
            (home, clause[0])
            for clause in self.draft
            for referent in self.referents(clause)
            if clause[0] not in homes[referent]
            for home in homes[referent]
        ]
        if self.has_segments:
            added = self._segments_for(links, uses)
        else:
            added = self._relations_for(links, uses)
        for clause in added:
            self.draft.setdefault(clause, None)

    def _segments_for(
        self, links: list[tuple[str, str]], uses: list[tuple[str, str]]
    ) -> Iterator[Clause]:
        """A new main box, over the outermost boxes whose referents no other box uses."""
        family = _components(links)
        presupposed = {family[home] for home, user in uses if family[home] != family[user]}
        embedded = {inner for outer, inner in links if inner != outer}
        loose = [box for box in family if box not in embedded and family[box] not in presupposed]
        main = self.fresh("b")
        for first, second in pairwise(loose):
            yield from self.with_segments((main, "CONTINUATION", first, second))

    def _relations_for(
        self, links: list[tuple[str, str]], uses: list[tuple[str, str]]
    ) -> Iterator[Clause]:
        """A group of boxes with an event continues the first such group. Others are presupposed."""
        group = _components(links + uses)
        backgrounds = {c[0] for c in self.draft if self.kind(c) is Kind.PRESUPPOSITION}
        embedded = {inner for outer, inner in links if outer != inner and outer not in backgrounds}
        heads: dict[str, str] = {}
        for box in sorted(group, key=lambda box: box in embedded or box in backgrounds):
            heads.setdefault(group[box], box)
        concepts = DRS(tuple(self.draft)).graph.concepts
        eventful = {group[concept.box.name] for concept in concepts if concept.pos in "va"}
        main, *strays = sorted(heads.values(), key=lambda box: group[box] not in eventful)
        for box in strays:
            if group[box] in eventful:
                yield main, "CONTINUATION", box
            else:
                yield box, "PRESUPPOSITION", main

    def flatten(self) -> None:
        """Merge all boxes into one. With its referents bound, that is always well-formed."""
        box = self.fresh("b")
        draft: _Draft = {}
        for clause, origin in self.draft.items():
            if len(self.boxes(clause)) == 1:
                draft.setdefault((box, *clause[1:]), origin)
        self.draft = draft

    def with_segments(self, clause: Clause) -> list[Clause]:
        """The clause, after the ``DRS`` clauses that a 2.2.0 discourse relation needs."""
        needs_segments = self.has_segments and self.kind(clause) is Kind.RELATION
        return [(clause[0], "DRS", box) for box in clause[2:] if needs_segments] + [clause]

    def homes(self) -> dict[str, list[str]]:
        """The boxes that introduce each referent."""
        homes = defaultdict(list)
        for clause in self.draft:
            if self.kind(clause) is Kind.REFERENT:
                homes[clause[2]].append(clause[0])
        return dict(homes)

    def fault(self, clauses: Iterable[Clause]) -> str | None:
        fault = check(DRS(tuple(clauses)), self.release)
        return fault.kind if fault else None

    def fresh(self, prefix: str) -> str:
        name = next(name for n in count(1) if (name := f"{prefix}{n}") not in self.taken)
        self.taken.add(name)
        return name

    def kind(self, clause: Clause) -> Kind | None:
        return None if is_concept(clause) else self.kinds[clause[1]]

    def typed(self, clause: Clause) -> Iterator[tuple[str, str]]:
        return zip(clause, argument_types(clause, self.release) or "", strict=True)

    def boxes(self, clause: Clause) -> list[str]:
        return [field for field, kind in self.typed(clause) if kind == "b"]

    def referents(self, clause: Clause) -> list[str]:
        return [f for f, kind in self.typed(clause) if kind in "xt" and not is_constant(f)]


def _components(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """For each box, in order of appearance, one box that stands for all that are joined to it."""
    parent = {box: box for pair in pairs for box in pair}

    def root(box: str) -> str:
        while parent[box] != box:
            parent[box] = box = parent[parent[box]]
        return box

    for first, second in pairs:
        parent[root(first)] = root(second)
    return {box: root(box) for box in parent}
