"""From the scores of a sentence's nodes to homes and links that make a well-formed DRS."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hf_drs.notation.graph.nodes import (
    ANAPHOR,
    ROOT,
    VALUE,
    Node,
    is_argument,
    is_box,
    is_referent,
    is_second,
)
from hf_drs.notation.graph.scopes import Scopes, asserts

IMPOSSIBLE = -1e4
# In nats. An operator or a link that is lost harms the meaning more than its odds say.
_WORTH_OF_A_BOX, _WORTH_OF_A_LINK = 12.0, 2.0
_ODDS_BETWEEN_CLAUSES = -1.0
# Their referents can be used anywhere, although SBN does not mark what is presupposed.
_PROJECTING = frozenset(['"speaker"', '"hearer"'])


class Link(NamedTuple):
    odds: float
    """Their logarithm."""
    head: int
    other: int
    role: str


def assemble(
    nodes: list[Node], homes: Sequence[Sequence[float]], links: Sequence[Link], is_sbn: bool
) -> tuple[list[int], list[Link]]:
    """Give each node its home. Returns the nodes and links to keep.

    `homes[i][j]` is the log probability that node `j` is the home of node `i`; `ROOT` comes last.
    A link with odds below even is kept only if it joins two parts of the graph.
    """
    assembly = _Assembly(nodes, homes, is_sbn)
    assembly.choose_homes()
    assembly.fill_boxes()
    chosen = assembly.choose_links(links)
    return [index for index in range(len(nodes)) if index not in assembly.dropped], chosen


class _Parts:
    """The parts of the graph that links have joined so far."""

    def __init__(self, size: int) -> None:
        self.part = list(range(size))
        self.clauses: set[int] = set()

    def need(self, link: Link) -> bool:
        """Two whole clauses may well have nothing in common."""
        one, two = self.part[link.head], self.part[link.other]
        return one != two and (link.odds > _ODDS_BETWEEN_CLAUSES or not {one, two} <= self.clauses)

    def join(self, link: Link) -> None:
        one, two = self.part[link.head], self.part[link.other]
        if one != two:
            self.part = [one if part == two else part for part in self.part]
        if two in self.clauses or link.role in ("Time", "Agent"):
            self.clauses.add(one)


class _Assembly(Scopes):
    def __init__(self, nodes: list[Node], homes: Sequence[Sequence[float]], is_sbn: bool) -> None:
        super().__init__(nodes, is_sbn)
        self.scores = homes
        self.dropped: set[int] = set()

    def choose_homes(self) -> None:
        """The surest first, each its likeliest that closes no loop."""
        nodes, free = self.nodes, []
        for index, node in enumerate(nodes):
            node.home = index - 1 if is_second(node.label) else ROOT
            if not is_second(node.label) and node.label != VALUE:
                free.append(index)
        best = list(map(max, self.scores))
        for index in sorted(free, key=best.__getitem__, reverse=True):
            scores = self.scores[index]
            if scores[ROOT] == best[index]:
                continue
            for home in sorted(range(ROOT, len(nodes)), key=scores.__getitem__, reverse=True):
                if scores[home] > IMPOSSIBLE / 2 and (
                    home == index or not self._under(home, index)
                ):
                    nodes[index].home = home
                    break
        for index in free:
            node = nodes[index]
            if not is_argument(node.label):
                while self._only_shares(node.home):
                    node.home = nodes[node.home].home
        for index in free:
            if is_argument(nodes[index].label) and nodes[index].home == ROOT:
                self._dissolve(index, ROOT)

    def _only_shares(self, home: int) -> bool:
        """A referent that opens no box passes on its own home."""
        return home != ROOT and not is_box(self.nodes[home].label) and self.nodes[home].home != home

    def _under(self, index: int, outer: int) -> bool:
        while index not in (outer, ROOT) and self.nodes[index].home != index:
            index = self.nodes[index].home
        return index == outer

    def _members(self) -> Counter[int]:
        return Counter(
            node.home
            for index, node in enumerate(self.nodes)
            if index not in self.dropped and not is_second(node.label)
        )

    def _can_leave(self, index: int, members: Counter[int]) -> bool:
        node = self.nodes[index]
        is_fixed = is_second(node.label) or is_argument(node.label) or node.label == VALUE
        is_fixed = is_fixed or index in self.dropped
        return not is_fixed and node.home != index and (node.home == ROOT or members[node.home] > 1)

    def _cost(self, index: int, home: int) -> float:
        scores = self.scores[index]
        return max(scores) - scores[home]

    def fill_boxes(self) -> None:
        """An empty box takes the node that is likeliest to be in it, or else goes."""
        nodes = self.nodes
        boxes = [index for index, node in enumerate(nodes) if is_box(node.label)]
        while boxes:
            members = self._members()
            box = next((one for one in boxes if not members[one] and one not in self.dropped), None)
            if box is None:
                return
            moves = [
                (self._cost(index, box), index)
                for index in range(len(nodes))
                if self._can_leave(index, members) and not self._under(box, index)
            ]
            if moves and min(moves)[0] < _WORTH_OF_A_BOX:
                nodes[min(moves)[1]].home = box
                continue
            first, outer = box - is_second(nodes[box].label), self.box_of(box)
            if first + 1 < len(nodes) and is_second(nodes[first + 1].label):
                self._dissolve(first + 1, outer)
            self._dissolve(first, outer)

    def _dissolve(self, box: int, outer: int) -> None:
        self.dropped.add(box)
        for node in self.nodes:
            if node.home == box and not is_second(node.label):
                node.home = outer

    def choose_links(self, links: Sequence[Link]) -> list[Link]:
        """The surest first, if its referents are accessible or can cheaply be made so."""
        links = [link for link in links if self.dropped.isdisjoint((link.head, link.other))]
        for link in links:
            if link.odds > 0 and self.nodes[link.other].label != VALUE:
                self._accommodate(link.head, link.other)
        chosen: list[Link] = []
        parts = _Parts(len(self.nodes))
        below: dict[int, list[int]] = {}
        if self.is_sbn:
            for index, node in enumerate(self.nodes):
                if index not in self.dropped:
                    below.setdefault(node.home, []).append(index)
        for link in sorted(links, reverse=True):
            odds, head, other, _ = link
            if odds < 0 and not parts.need(link):
                continue
            if self.is_sbn and _reaches(below, other, head):
                continue
            if self._is_accessible(link) or self._make_accessible(link, chosen, below):
                chosen.append(link)
                parts.join(link)
                below.setdefault(head, []).append(other)
        return chosen

    def _accommodate(self, head: int, other: int) -> None:
        """In "Every owl feeds its young", the young cannot be presupposed: they join the owl."""
        box = self.box_of(head)
        if self.is_presupposed(box):
            *inner, outermost = self.path(host := self.box_of(other))
            if outermost == ROOT and not all(asserts(self.nodes[one].label) for one in inner):
                for node in self.nodes:
                    if node.home == box:
                        node.home = host

    def _is_accessible(self, link: Link) -> bool:
        if self.nodes[link.other].label == VALUE:
            return True
        if self.is_sbn and (
            link.role == ANAPHOR
            or any(
                constant.role == "Name" or constant.value in _PROJECTING
                for constant in self.nodes[link.other].constants
            )
        ):
            return True
        return self.can_link(link.head, link.other)

    def _make_accessible(self, link: Link, chosen: list[Link], below: dict[int, list[int]]) -> bool:
        """Move one of its referents, if that costs less than the link and breaks no other."""
        nodes, members = self.nodes, self._members()
        boxes = [ROOT, *(box for box in members if box != ROOT and self._is_a_box(box))]
        moves = sorted(
            (self._cost(index, box), index, box)
            for index in (link.head, link.other)
            if self._can_leave(index, members) and not is_box(nodes[index].label)
            for box in [*boxes, *[index] * (not self.is_sbn)]
        )
        for cost, index, box in moves:
            if cost > link.odds + _WORTH_OF_A_LINK:
                break
            takes_a_box = members[index] > 0
            closes_loop = self.is_sbn and (
                _reaches(below, index, box)
                or (index == link.head and _reaches(below, link.other, box))
            )
            if takes_a_box or closes_loop:
                continue
            before, nodes[index].home = nodes[index].home, box
            touched = [one for one in (link, *chosen) if index in (one.head, one.other)]
            if all(map(self._is_accessible, touched)):
                if self.is_sbn:
                    below[before].remove(index)
                    below.setdefault(box, []).append(index)
                return True
            nodes[index].home = before
        return False

    def _is_a_box(self, index: int) -> bool:
        label = self.nodes[index].label
        return is_box(label) or (is_referent(label) and self.is_presupposed(index))


def _reaches(below: dict[int, list[int]], start: int, goal: int) -> bool:
    seen, pending = {start}, [start]
    for index in pending:
        fresh = [other for other in below.get(index, ()) if other not in seen]
        seen.update(fresh)
        pending += fresh
    return goal in seen
