"""The clauses of a DRS as nested boxes, in one shape for all releases.

Any DRS can be nested, well-formed or not, and each of its clauses has a place.
"""

from typing import NamedTuple

from hf_drs.drs.faults import Fault
from hf_drs.drs.nester import NestedBox, Nester
from hf_drs.drs.referee import check, check_any, main_box, possible_releases
from hf_drs.drs.release import get_release
from hf_drs.drs.sbn_nester import SbnNester
from hf_drs.drs.structure import DRS


class Nesting(NamedTuple):
    """The outermost boxes of a DRS, the presupposed ones first."""

    boxes: list[NestedBox]
    apart: list[NestedBox]
    """The boxes that lie past `MAX_DEPTH`, with those inside them."""
    places: dict[str, NestedBox]
    """What each name in a `Complex` stands for."""
    fault: Fault | None


def nest(drs: DRS) -> Nesting:
    """Put the clauses into boxes, and the boxes into each other.

    >>> [box] = nest(DRS((("b1", "NEGATION", "b2"), ("b2", "REF", "x1")))).boxes
    >>> [(operator, inner.referents) for operator, [inner], _ in box.conditions]
    [('NOT', ['x1'])]
    """
    releases = possible_releases(drs)
    fault = check_any(drs, releases)
    nester = SbnNester(drs) if get_release(releases[0]).is_sbn else Nester(drs.clauses)
    roots = nester.nest_all()
    if any(box.presupposed_by for box in nester.boxes.values()):
        for name, root in roots.items():
            # An asserted box is also said to be presupposed by inner ones that use its referents.
            users = nester.boxes[name].presupposed_by
            root.presupposed = any(nester.root_of[user] != name for user in users)
    elif len(roots) > 1 and fault is None:
        _mark_all_but_main(drs, roots, releases[0])
    boxes = sorted(roots.values(), key=lambda box: not box.presupposed)
    return Nesting(boxes, nester.apart, nester.places, fault)


def _mark_all_but_main(drs: DRS, roots: dict[str, NestedBox], release: str) -> None:
    """Release 2.2.0 does not say what is presupposed: all that is outside the main box."""
    if not get_release(release).has_segments or check(drs, release):
        return
    main = main_box(drs, release)
    for name, root in roots.items():
        root.presupposed = name != main
