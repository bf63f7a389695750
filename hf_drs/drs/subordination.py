"""Which boxes are under which. Boxes are numbered, and a set of boxes is the bits of an int."""

from collections.abc import Iterator


def members(boxes: int) -> Iterator[int]:
    """The numbers of the boxes in a set."""
    while boxes:
        lowest = boxes & -boxes
        yield lowest.bit_length() - 1
        boxes ^= lowest


def close(above: list[int], direct: list[tuple[int, int]]) -> int | None:
    """Complete `above`, each box's set of higher boxes. Return a box under itself, if any.

    `direct` holds pairs of a box and one directly under it. What is above the inner box is
    above the outer one too, unless it lies under the outer one.
    """
    changed = -1  # All of them.
    while True:
        if (looping := _close_transitively(above, changed)) is not None:
            return looping
        # Collected first, so that the order of the clauses cannot matter.
        lifted = [
            (outer, other)
            for outer, inner in direct
            for other in members(above[inner] & ~above[outer] & ~(1 << outer))
            if not above[other] >> outer & 1
        ]
        if not lifted:
            return None
        changed = 0
        for outer, other in lifted:
            above[outer] |= 1 << other | above[other]
            changed |= 1 << outer


def _close_transitively(above: list[int], changed: int) -> int | None:
    """A set that holds a box must already hold all above that box, unless it is in `changed`."""
    for box, higher in enumerate(above):
        pending = higher & changed
        while pending:
            other = pending.bit_length() - 1
            pending ^= 1 << other
            if other < box:  # Already complete, so what is above it needs no visit.
                pending &= ~above[other]
            else:
                pending |= above[other] & ~higher & changed
            higher |= above[other]
        if higher >> box & 1:
            return box
        above[box] = higher
    return None


def cut_off(above: list[int]) -> int | None:
    """A box that subordination, in either direction, does not connect to the first box."""
    reached = 1
    apart = [higher | 1 << box for box, higher in enumerate(above)]
    while apart:
        still_apart = []
        for group in apart:
            if group & reached:
                reached |= group
            else:
                still_apart.append(group)
        if len(still_apart) == len(apart):
            return next(members(apart[0]))
        apart = still_apart
    return None
