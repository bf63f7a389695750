"""From nodes to the clauses of a DRS, each aligned with its words."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from hf_drs.drs import DRS, Clause, Token, get_release
from hf_drs.notation.graph.nodes import (
    BEFORE,
    BOTH,
    PROPOSITION,
    ROOT,
    TIME,
    Node,
    is_argument,
    is_box,
    is_referent,
    is_second,
)
from hf_drs.notation.graph.pronouns import without_pronouns
from hf_drs.notation.graph.scopes import Scopes, asserts
from hf_drs.notation.graph.values import without_value_nodes
from hf_drs.text import Word

_LETTERS = {"v": "e", "a": "s", "r": "s"}


def decode(nodes: list[Node], words: Sequence[Word], release: str) -> DRS:
    """The DRS of assembled nodes. The words that give nothing are its `unaligned`."""
    is_sbn = get_release(release).is_sbn
    if not is_sbn:
        nodes = without_pronouns(nodes)
    writer = (_SbnWriter if is_sbn else _ClauseWriter)(without_value_nodes(nodes), words, is_sbn)
    writer.write()
    aligned = set().union(*writer.clauses.values())
    unaligned = [token for token in writer.tokens if token not in aligned]
    return DRS(
        tuple(writer.clauses),
        tuple(writer.clauses.values()),
        unaligned=tuple(unaligned),
        release=release if is_sbn else None,
    )


class _Writer(Scopes):
    def __init__(self, nodes: list[Node], words: Sequence[Word], is_sbn: bool) -> None:
        super().__init__(nodes, is_sbn)
        self.tokens = list(starmap(Token, words))
        self.clauses: dict[Clause, tuple[Token, ...]] = {}
        self.counts = dict.fromkeys("bepstx", 0)
        self.names = [
            self.fresh(_letter(node.label)) if is_referent(node.label) else "" for node in nodes
        ]

    def write(self) -> None:
        raise NotImplementedError

    def fresh(self, letter: str) -> str:
        self.counts[letter] += 1
        return f"{letter}{self.counts[letter]}"

    def add(self, words: Iterable[int], *clause: str) -> None:
        self.clauses[clause] = tuple(map(self.tokens.__getitem__, words))

    def add_referent(self, index: int, box: str) -> None:
        node, name = self.nodes[index], self.names[index]
        last = node.word + node.further_words
        # Other referents stand between a verb and its particle.
        is_split = node.label[-4] == "v" and node.further_words >= node.label.count("_") + 1
        words: Sequence[int] = (node.word, last) if is_split else range(node.word, last + 1)
        for constant in node.constants:
            if node.word in constant.words and len(constant.words) > len(words):
                words = range(node.word, constant.words.stop)
        self.add(words, box, "REF", name)
        self.add([*words, *node.pronouns], box, node.label[:-5], f'"{node.label[-4:]}"', name)
        for constant in node.constants:
            self._add_role(constant.words or (node.word,), box, constant.role, name, constant.value)

    def add_link(self, head: int, roles: str, other: int, box: str) -> None:
        for role in roles.split(BOTH):
            self._add_role((self.nodes[head].word,), box, role, self.names[head], self.names[other])

    def _add_role(self, words: Iterable[int], box: str, role: str, one: str, other: str) -> None:
        if role[0] == BEFORE:
            role, one, other = role[1:], other, one
        self.add(words, box, role, one, other)


def _letter(label: str) -> str:
    if label == PROPOSITION:
        return "p"
    return "t" if label == TIME else _LETTERS.get(label[-4], "x")


class _SbnWriter(_Writer):
    """Concepts keep the order of their words, so a return to a box takes a CONJUNCTION."""

    def write(self) -> None:
        self.first: dict[int, str] = {}
        self.latest: dict[int, str] = {}
        boxes, current = {}, None
        for index, node in enumerate(self.nodes):
            if not is_box(node.label):
                if node.home != current and node.home in self.latest:
                    earlier, self.latest[node.home] = self.latest[node.home], self.fresh("b")
                    self.add((), earlier, "CONJUNCTION", self.latest[node.home])
                current, boxes[index] = node.home, self._opened(node.home)
                self.add_referent(index, boxes[index])
        for index, node in enumerate(self.nodes):
            if is_argument(node.label):
                taker = node.home
                self.add(
                    (node.word,), boxes[taker], node.label, self.names[taker], self.first[index]
                )
        for index, box in boxes.items():
            for roles, other in sorted(self.nodes[index].links, key=lambda link: link[1]):
                self.add_link(index, roles, other, box)

    def _opened(self, box: int) -> str:
        if box not in self.latest:
            node = self.nodes[box]
            outer = None if box == ROOT or is_argument(node.label) else self._opened(node.home)
            self.first[box] = self.latest[box] = self.fresh("b")
            if outer:
                self.add((node.word,), outer, node.label, self.first[box])
        return self.latest[box]


class _ClauseWriter(_Writer):
    def write(self) -> None:
        nodes = self.nodes
        self.uses: dict[int, set[int]] = {}
        self.places = {
            (head, other): self._place(head, other)
            for head, node in enumerate(nodes)
            for _, other in node.links
        }
        # A box that nothing asserted depends on cannot be presupposed.
        self.presupposed = self._used_from(ROOT)
        self.boxes: dict[int, str] = {}
        for index, node in enumerate(nodes):
            box = self._name(self.box_of(index))
            if not is_box(node.label):
                self.add_referent(index, box)
            elif not is_second(node.label):
                self._add_operator(index, box)
            for roles, other in node.links:
                if (place := self.places[index, other]) is not None:
                    self.add_link(index, roles, other, self._name(place))

    def _place(self, head: int, other: int) -> int | None:
        """The box for a role: its head's, unless only the other's can see both referents."""
        one, two = self.box_of(head), self.box_of(other)
        if one == two == ROOT:
            return ROOT
        for user, box in (one, two), (two, one):
            if self.sees(user, box):
                outermost = self.path(user)[-1]
                if outermost == box or not self.is_presupposed(box):
                    return user
                if outermost not in self._used_from(box):
                    self.uses.setdefault(outermost, set()).add(box)
                    return user
        return None

    def _used_from(self, start: int) -> list[int]:
        boxes = [start]
        for box in boxes:
            boxes += self.uses.get(box, set()).difference(boxes)
        return boxes

    def _name(self, box: int) -> str:
        if box not in self.presupposed and self.is_presupposed(box):
            box = ROOT
        if box not in self.boxes:
            self.boxes[box] = self.fresh("b")
        return self.boxes[box]

    def _add_operator(self, index: int, box: str) -> None:
        node, inner = self.nodes[index], [self._name(index)]
        if node.label == PROPOSITION:
            self.add((node.word,), box, "REF", self.names[index])
            inner.insert(0, self.names[index])
        elif index + 1 < len(self.nodes) and is_second(self.nodes[index + 1].label):
            inner.append(self._name(index + 1))
            for segment in inner if asserts(node.label) else ():
                self.add((), box, "DRS", segment)
        self.add((node.word,), box, node.label, *inner)
