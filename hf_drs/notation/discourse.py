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

_RELATION = "CONTINUATION"
# Release 2.2.0 relates the segments of a text inside one more box.
_TEXT_BOX = "b1"


class _Part(NamedTuple):
    """A sentence's clauses, and the boxes that the sentences before and after it attach to."""

    clauses: list[Clause]
    first: str
    last: str
    added: list[Clause]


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


def _segmented_part(drs: DRS, main: str, counts: Counter[str], release: str) -> _Part:
    """Release 2.2.0. A sentence that is only a list of segments hands them to the text's box."""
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
        added: list[Clause] = [(_TEXT_BOX, "DRS", box) for box in segments]
        added += [(_TEXT_BOX, _RELATION, *pair) for pair in pairwise(segments)]
        return _Part(clauses, segments[0], segments[-1], added)
    names = {main: _TEXT_BOX}
    clauses = _rename(drs, release, names, counts)
    relations = [clause for clause in own if len(clause) == 4]
    sources, targets = ([clause[at] for clause in relations] for at in (2, 3))
    first = min(sources, key=set(targets).__contains__)
    last = min(reversed(targets), key=set(sources).__contains__)
    return _Part(clauses, names[first], names[last], [])


def _has_subordination(clauses: Sequence[Clause], release: str) -> bool:
    introduced = {(clause[0], clause[2]) for clause in clauses if clause[1] == "REF"}
    return any(
        at > 0 and (clause[0], name) not in introduced
        for clause in clauses
        for at, name, _ in _variables(clause, release)
    )


def _chained_part(drs: DRS, main: str, counts: Counter[str], release: str) -> _Part:
    """From release 3.0.0. The next sentence follows the end of this one's own continuations."""
    names: dict[str, str] = {}
    clauses = _rename(drs, release, names, counts)
    first = last = names[main]
    following = {c[0]: c[2] for c in clauses if c[1] == _RELATION and not is_concept(c)}
    while last in following:
        last = following[last]
    if get_release(release).is_sbn:
        return _Part(clauses, first, last, [])
    # The Referee lets boxes stand apart only while the whole DRS has no subordination.
    apart = [] if _has_subordination(clauses, release) else [clause[0] for clause in clauses]
    added: list[Clause] = [
        (box, "PRESUPPOSITION", first) for box in dict.fromkeys(apart) if box != first
    ]
    return _Part(clauses, first, last, added)


def join(drss: Iterable[DRS], release: str) -> DRS:
    """One DRS for a text, given a well-formed DRS for each of its sentences.

    Variables are renamed apart, so a pronoun is not linked to an earlier sentence. Alignments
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
    counts = Counter(b=1 if segmented else 0)
    parts = []
    for number, drs in enumerate(drss, start=1):
        try:
            main = main_box(drs, release)
        except ValueError as error:
            raise HfDrsError(f"DRS {number} cannot be joined. {error}") from None
        parts.append((_segmented_part if segmented else _chained_part)(drs, main, counts, release))
    if len(drss) == 1:
        return drss[0]

    links = [clause for part in parts for clause in part.added]
    links += [
        (_TEXT_BOX, _RELATION, one.last, two.first)
        if segmented
        else (one.last, _RELATION, two.first)
        for one, two in pairwise(parts)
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
