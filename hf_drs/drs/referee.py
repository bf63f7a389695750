"""The Referee: whether a DRS is well-formed under a release's rules, and if not, why."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from hf_drs.drs import subordination
from hf_drs.drs.faults import Fault, IllFormedError
from hf_drs.drs.release import get_release
from hf_drs.drs.sbn_rules import SbnStructure
from hf_drs.drs.signatures import RELEASES, SBN_RELEASES, Kind, operators
from hf_drs.drs.structure import DRS, Clause, is_concept, is_constant

_ONLY_IN_SBN = set(operators(SBN_RELEASES[-1])).difference(*map(operators, RELEASES))


def check(drs: DRS, release: str) -> Fault | None:
    """The first fault found in a DRS, or None if it is well-formed.

    >>> print(check(DRS((("b1", "dog", '"n.01"', "x1"),)), "2.2.0"))
    unbound referent: no REF clause introduces x1
    """
    try:
        _judged(tuple(drs.clauses), release)
    except IllFormedError as error:
        return error.fault
    return None


def check_any(drs: DRS, releases: Sequence[str]) -> Fault | None:
    """None if the DRS is well-formed under any of the releases, else its most telling fault."""
    faults = []
    for release in releases:
        if (fault := check(drs, release)) is None:
            return None
        faults.append(fault)
    # These two may only mean that the DRS belongs to another of the releases: the one that reads
    # furthest into it.
    telling = (fault for fault in faults if fault.kind not in ("unknown operator", "arity"))
    return next(telling, None) or max(faults, key=lambda fault: fault.clause or 0)


def possible_releases(drs: DRS) -> tuple[str, ...]:
    """The release that a DRS names, or else those that its operators leave open."""
    if drs.release:
        return (drs.release,)
    uses_sbn = any(len(clause) > 1 and clause[1] in _ONLY_IN_SBN for clause in drs.clauses)
    return SBN_RELEASES[-1:] if uses_sbn and not check(drs, SBN_RELEASES[-1]) else RELEASES


def infer_releases(drss: Iterable[DRS]) -> tuple[str, ...]:
    """The releases under which the most DRSs are well-formed, oldest first. Never empty.

    DRSs that were read from SBN, or that all name one release, are of that release.
    """
    drss = list(drss)
    named = {drs.release for drs in drss}
    if len(named) == 1 and (name := named.pop()):
        return (name,)
    leaders = _best_fitting(drss, RELEASES)
    # Many clauses of release 4.0.0 would also pass as SBN, so it must have a sign and fit better.
    later = next((one for one in map(possible_releases, drss) if one[0] in SBN_RELEASES), None)
    return later if later and _best_fitting(drss, leaders + later) == later else leaders


def _best_fitting(drss: list[DRS], releases: tuple[str, ...]) -> tuple[str, ...]:
    faults = dict.fromkeys(releases, 0)
    checked = dict.fromkeys(releases, 0)
    # Only a release with the fewest faults so far goes on, so a wrong one costs little.
    while True:
        fewest = min(faults.values())
        leaders = tuple(release for release in releases if faults[release] == fewest)
        unfinished = [release for release in leaders if checked[release] < len(drss)]
        if not unfinished:
            return leaders
        for release in unfinished:
            while checked[release] < len(drss) and faults[release] == fewest:
                faults[release] += check(drss[checked[release]], release) is not None
                checked[release] += 1


def main_box(drs: DRS, release: str) -> str:
    """The outermost box of what a DRS asserts, to which a following sentence would be joined.

    Raises ValueError if the DRS is ill-formed.
    """
    try:
        boxes = _judged(tuple(drs.clauses), release)
    except IllFormedError as error:
        raise ValueError(f"An ill-formed DRS has no main box ({error.fault}).") from None
    return boxes.main()


@lru_cache(maxsize=4)  # Nesting and merging ask about one DRS several times.
def _judged(clauses: tuple[Clause, ...], release: str) -> "_Boxes | SbnStructure":
    if get_release(release).is_sbn:
        return SbnStructure(clauses, release)
    boxes = _Boxes(clauses, release)
    boxes.judge()
    return boxes


@lru_cache(maxsize=1 << 16)
def _typed(clause: Clause, release: str) -> tuple[Kind | None, tuple[str, ...], tuple[str, ...]]:
    """A clause's kind (None for a concept), the boxes after its operator, and its referents."""
    known = operators(release)
    kind: Kind | None
    if len(clause) not in (3, 4):
        raise IllFormedError("arity", f"a clause has 3 or 4 fields, not {len(clause)}")
    box, operator, *arguments = clause
    if is_concept(clause):
        kind, types = None, "bct"
        initial = operator[:1]
        if get_release(release).has_segments:
            allowed = initial not in "%"  # It would be read back as a comment.
        else:
            allowed = initial.isalnum() or initial in (".", "'")
        if not allowed:
            raise IllFormedError("unknown operator", f"a lemma cannot start with {initial!r}")
    elif operator in known:
        kind, types = known[operator]
    else:
        raise IllFormedError("unknown operator", f"release {release} has no {operator}")
    if len(types) != len(clause) - 1:
        raise IllFormedError(
            "arity", f"a {operator} clause has {len(types) + 1} fields, not {len(clause)}"
        )
    boxes, referents = [], []
    for term, expected in zip((box, *arguments), types, strict=True):
        if is_constant(term):
            if expected in "bx":
                raise IllFormedError("type clash", f"the constant {term} stands for a variable")
        elif expected == "c":
            raise IllFormedError("type clash", f"{term} must be a constant, in double quotes")
        elif expected == "b":
            boxes.append(term)
        else:
            referents.append(term)
    return kind, tuple(boxes[1:]), tuple(referents)


class _Boxes:
    """The boxes of a DRS, numbered as they first appear, and what relates them."""

    def __init__(self, clauses: Sequence[Clause], release: str) -> None:
        self.clauses = clauses
        self.release = release
        self.has_segments = get_release(release).has_segments
        self.numbers: dict[str, int] = {}
        self.introduced: dict[str, int] = {}  # A referent, and the set of boxes that introduce it.
        self.used: set[tuple[int, str]] = set()
        self.links: list[tuple[Kind | None, int, list[int]]] = []
        self.above: list[int] = []
        self.direct: list[tuple[int, int]] = []

    def judge(self) -> None:
        self._read()
        self._subordinate()
        looping = subordination.close(self.above, self.direct)
        if looping is not None:
            raise self._fault("subordination loop", "{} is under itself", self._name(looping))
        if self.has_segments:
            self._check_segments()
            self._check_main_box()
        elif any(self.above) and (apart := subordination.cut_off(self.above)) is not None:
            raise self._fault(
                "disconnected boxes", "nothing connects {} to the first box", self._name(apart)
            )

    def main(self) -> str:
        outermost = self._outermost()
        if not self.has_segments:
            # Here relations embed without being direct, and a presupposed box asserts nothing.
            related = {inner[0] for kind, _, inner in self.links if kind is Kind.RELATION}
            presupposed = {box for kind, box, _ in self.links if kind is Kind.PRESUPPOSITION}
            outermost = [box for box in outermost if box not in related]
            outermost = [box for box in outermost if box not in presupposed] or outermost
        return self._name(self._lowest(outermost))

    def _outermost(self) -> list[int]:
        embedded = {inner for _, inner in self.direct}
        return [box for box in range(len(self.above)) if box not in embedded]

    def _lowest(self, boxes: list[int]) -> int:
        return max(boxes, key=lambda box: self.above[box].bit_count())

    def _check_main_box(self) -> None:
        outermost = self._outermost()
        lowest = self._lowest(outermost)
        for box in outermost:
            if box != lowest and not self.above[lowest] >> box & 1:
                names = self._name(box), self._name(lowest)
                raise self._fault(
                    "no unique main box", "neither {} nor {} is under the other", *names
                )

    def _read(self) -> None:
        release, numbers, introduced, used = self.release, self.numbers, self.introduced, self.used
        if not self.clauses:
            raise IllFormedError("empty", "the DRS has no clauses")
        introduction = Kind.REFERENT
        for clause in self.clauses:
            try:
                kind, boxes, referents = _typed(clause, release)
            except IllFormedError as error:
                error.fault = error.fault._replace(clause=self.clauses.index(clause))
                raise
            box = numbers.get(clause[0])
            if box is None:
                box = numbers[clause[0]] = len(numbers)
            if kind is introduction:
                introduced[clause[2]] = introduced.get(clause[2], 0) | 1 << box
                continue
            for referent in referents:
                used.add((box, referent))
            if boxes:
                inner = [numbers.setdefault(name, len(numbers)) for name in boxes]
                self.links.append((kind, box, inner))

    def _subordinate(self) -> None:
        introduced = self.introduced
        above = self.above = [0] * len(self.numbers)
        unbound = set()
        for box, referent in self.used:
            homes = introduced.get(referent)
            if homes is None:
                unbound.add(referent)
            elif not homes >> box & 1:
                above[box] |= homes
        if unbound or not self.numbers.keys().isdisjoint(introduced):
            if clashing := self.numbers.keys() & (unbound | introduced.keys()):
                raise self._fault("type clash", "{} is both a box and a referent", min(clashing))
            raise self._fault("unbound referent", "no REF clause introduces {}", min(unbound))
        for kind, outer, inner in self.links:
            if kind is Kind.RELATION and self.has_segments:
                continue
            for box in inner:
                above[box] |= 1 << outer
                if kind is not Kind.RELATION and kind is not Kind.PRESUPPOSITION:
                    self.direct.append((outer, box))
            if kind is Kind.CONDITIONAL:
                above[inner[1]] |= 1 << inner[0]
                self.direct.append((inner[0], inner[1]))

    def _check_segments(self) -> None:
        segments: set[tuple[int, int]] = set()
        related: set[tuple[int, int]] = set()
        for kind, outer, inner in self.links:
            if kind is Kind.SEGMENT:
                segments.add((outer, inner[0]))
            elif kind is Kind.RELATION:
                related.update((outer, box) for box in inner)
        if segments != related:
            outer, box = min(segments ^ related)
            raise self._fault(
                "segments differ from relations",
                "{} must be in both a DRS clause and a discourse relation of {}",
                self._name(box),
                self._name(outer),
            )

    def _name(self, box: int) -> str:
        return list(self.numbers)[box]

    def _fault(self, kind: str, template: str, *names: str) -> IllFormedError:
        """A fault about some variables, placed at the first clause that holds the first."""
        clause = next(index for index, clause in enumerate(self.clauses) if names[0] in clause)
        return IllFormedError(kind, template.format(*names), clause)
