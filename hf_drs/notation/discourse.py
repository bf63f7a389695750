"""Joins the DRSs of a text's sentences into one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hf_drs.drs import (
    DRS,
    Clause,
    Kind,
    get_release,
    is_concept,
    is_constant,
    main_box,
    operator_kinds,
)
from hf_drs.drs.signatures import EMBEDDING_KINDS, argument_types
from hf_drs.errors import HfDrsError
from hf_drs.notation.quotations import Quotation

CONTINUATION = "CONTINUATION"
# Release 2.2.0 relates the segments of a text inside one more box.
_TEXT_BOX = "b1"


class _Part(NamedTuple):
    """A sentence's clauses, and the boxes that the sentences before and after it attach to."""

    clauses: list[Clause]
    first: str
    last: str
    added: list[Clause]
    names: dict[str, str]


def _variables(clause: Clause, release: str) -> Iterator[tuple[int, str, str]]:
    """The place, name and type of each box and referent in a well-formed clause."""
    for at, kind in enumerate(argument_types(clause, release) or ""):
        if kind in "bxt" and not is_constant(clause[at]):
            yield at, clause[at], kind


def _rename(drs: DRS, release: str, names: dict[str, str], counts: Counter[str]) -> list[Clause]:
    """The clauses with fresh variables, which are added to `names`."""
    clauses = []
    boxes = {clause[0] for clause in drs.clauses}
    for clause in drs.clauses:
        fields = list(clause)
        for at, name, kind in _variables(clause, release):
            if name not in names:
                is_box = kind == "b" or name in boxes
                letter = "b" if is_box else name[0] if name[0] in "estp" else "x"
                counts[letter] += 1
                names[name] = f"{letter}{counts[letter]}"
            fields[at] = names[name]
        clauses.append(tuple(fields))
    return clauses


def _segments(drs: DRS, main: str, release: str) -> list[str]:
    """Release 2.2.0. The boxes to list in the text's box: as a rule, only the main one."""
    kinds = operator_kinds(release)
    children: dict[str, list[str]] = {clause[0]: [] for clause in drs.clauses}
    for clause in drs.clauses:
        if kinds.get(clause[1]) in EMBEDDING_KINDS and not is_concept(clause):
            children[clause[0]] += clause[3:] if clause[1] == "PRP" else clause[2:]
    inside, pending = set(), [main]
    while pending:
        if (box := pending.pop()) not in inside:
            inside.add(box)
            pending += children.get(box, [])
    inside.update([c[2] for c in drs.clauses if c[1] == "REF" and c[0] in inside])
    if all(clause[0] in inside or inside.isdisjoint(clause) for clause in drs.clauses):
        return [main]
    # Another box depends on the main one, so it cannot stay above the text's box.
    embedded = {box for boxes in children.values() for box in boxes}
    return [box for box in children if box not in embedded]


def _segmented_part(drs: DRS, main: str, counts: Counter[str], release: str, outer: str) -> _Part:
    """Release 2.2.0. A sentence that is only a list of segments hands them to `outer`."""
    kinds = operator_kinds(release)
    segments = _segments(drs, main, release)
    own = [clause for clause in drs.clauses if main in clause]
    only_lists = not any(
        is_concept(c) or kinds[c[1]] not in (Kind.SEGMENT, Kind.RELATION) for c in own
    )
    if len(segments) > 1 or not only_lists:
        names: dict[str, str] = {}
        clauses = _rename(drs, release, names, counts)
        segments = [names[box] for box in segments]
        added: list[Clause] = [(outer, "DRS", box) for box in segments]
        added += [(outer, CONTINUATION, *pair) for pair in pairwise(segments)]
        return _Part(clauses, segments[0], segments[-1], added, names)
    names = {main: outer}
    clauses = _rename(drs, release, names, counts)
    relations = [clause for clause in own if len(clause) == 4]
    sources, targets = ([clause[at] for clause in relations] for at in (2, 3))
    first = min(sources, key=set(targets).__contains__)
    last = min(reversed(targets), key=set(sources).__contains__)
    return _Part(clauses, names[first], names[last], [], names)


def _has_subordination(clauses: Sequence[Clause], release: str) -> bool:
    introduced = {(clause[0], clause[2]) for clause in clauses if clause[1] == "REF"}
    return any(
        at > 0 and (clause[0], name) not in introduced
        for clause in clauses
        for at, name, _ in _variables(clause, release)
    )


def _end_of_chain(box: str, clauses: Sequence[Clause]) -> str:
    following = {c[0]: c[2] for c in clauses if c[1] == CONTINUATION and not is_concept(c)}
    while box in following:
        box = following[box]
    return box


def _links(parts: Sequence[_Part], relations: Sequence[str], outer: str | None) -> list[Clause]:
    """Between neighbours. Only release 2.2.0 states them in an `outer` box."""
    return [
        (outer, relation, one.last, two.first) if outer else (one.last, relation, two.first)
        for (one, two), relation in zip(pairwise(parts), relations, strict=True)
    ]


def _quote(
    quotation: Quotation, parts: list[_Part], relations: Sequence[str], outer: str | None
) -> list[Clause]:
    """Put a quotation's sentences in its carrier's proposition. Returns the links among them."""
    sentences, carrier = quotation.sentences, parts[quotation.carrier]
    box = carrier.names[quotation.box]
    said = _Part([], box, box if outer else _end_of_chain(box, carrier.clauses), [], {})
    chain = [said if at == quotation.carrier else parts[at] for at in sentences]
    carrier.clauses[:] = [
        (*clause[:3], outer or chain[0].first)
        if clause[3:] == (box,) and (clause[1] == "PRP" or not outer)
        else clause
        for clause in carrier.clauses
    ]
    links = _links(chain, relations[sentences.start : sentences.stop - 1], outer)
    return [(outer, "DRS", box), *links] if outer else links


def _chained_part(drs: DRS, main: str, counts: Counter[str], release: str) -> _Part:
    """From release 3.0.0. The next sentence follows the end of this one's own continuations."""
    names: dict[str, str] = {}
    clauses = _rename(drs, release, names, counts)
    first = names[main]
    last = _end_of_chain(first, clauses)
    if get_release(release).is_sbn:
        return _Part(clauses, first, last, [], names)
    # The Referee lets boxes stand apart only while the whole DRS has no subordination.
    apart = [] if _has_subordination(clauses, release) else [clause[0] for clause in clauses]
    added: list[Clause] = [
        (box, "PRESUPPOSITION", first) for box in dict.fromkeys(apart) if box != first
    ]
    return _Part(clauses, first, last, added, names)


def join(
    drss: Iterable[DRS],
    release: str,
    relations: Sequence[str] | None = None,
    quotations: Sequence[Quotation] = (),
) -> DRS:
    """One DRS for a text, given a well-formed DRS for each of its sentences.

    `relations` has one for each sentence but the first. Variables are renamed apart. Alignments
    are kept as they are: their offsets should count from the start of the text.

    >>> rain = DRS((("b1", "REF", "e1"), ("b1", "rain", '"v.01"', "e1")))
    >>> print(join([rain, rain], "4.0.0"))
    b1 REF e1
    b1 rain "v.01" e1
    b2 REF e2
    b2 rain "v.01" e2
    b1 CONTINUATION b2
    """
    drss = list(drss)
    if not drss:
        raise HfDrsError("There are no DRSs to join.")
    segmented = get_release(release).has_segments
    relations = relations or [CONTINUATION] * (len(drss) - 1)
    counts = Counter(b=(1 + len(quotations)) * segmented)
    outers = {one: f"b{number}" for number, one in enumerate(quotations, 2) if segmented}
    quoted = {at: one for one in quotations for at in one.sentences if at != one.carrier}
    parts = []
    for at, drs in enumerate(drss):
        try:
            main = main_box(drs, release)
        except ValueError as error:
            raise HfDrsError(f"DRS {at + 1} cannot be joined. {error}") from None
        if segmented:
            outer = outers[quoted[at]] if at in quoted else _TEXT_BOX
            parts.append(_segmented_part(drs, main, counts, release, outer))
        else:
            parts.append(_chained_part(drs, main, counts, release))
    if len(drss) == 1:
        return drss[0]

    links = [clause for part in parts for clause in part.added]
    for quotation in quotations:
        links += _quote(quotation, parts, relations, outers.get(quotation))
    free = [at for at in range(len(drss)) if at not in quoted]
    between = [
        relations[at - 1] if at - 1 not in quoted or quoted[at - 1].carrier != at else CONTINUATION
        for at in free[1:]
    ]
    links += _links([parts[at] for at in free], between, _TEXT_BOX if segmented else None)
    if segmented and len(free) == 1:  # A lone segment has no relation, so it is the main box.
        links = [
            clause for clause in links if clause[0] != _TEXT_BOX or len(parts[free[0]].added) > 1
        ]
    alignments = [tokens for drs in drss for tokens in drs.alignments or [()] * len(drs.clauses)]
    sentences = [drs.sentence for drs in drss if drs.sentence is not None]
    return DRS(
        (*(clause for part in parts for clause in part.clauses), *links),
        (*alignments, *[()] * len(links)) if any(alignments) else (),
        sentence=" ".join(sentences) if len(sentences) == len(drss) else None,
        unaligned=tuple(token for drs in drss for token in drs.unaligned),
        warnings=tuple(warning for drs in drss for warning in drs.warnings),
        release=release if get_release(release).is_sbn else None,
    )
