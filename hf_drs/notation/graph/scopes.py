"""Which box each node stands in, and which boxes' referents a box may use."""

from hf_drs.notation.graph.nodes import ROOT, Node, is_argument, is_second

# The other operators relate parts of a discourse, and assert what they hold.
_SHIELDING = frozenset(
    "NOT POS NEC IMP DIS DUP PRP NEGATION POSSIBILITY NECESSITY ALTERNATION ATTRIBUTION".split()
)


def asserts(label: str) -> bool:
    """Whether what a box holds is as true as the box around it."""
    return label.rstrip(">") not in _SHIELDING and not is_argument(label)


class Scopes:
    """A box is `ROOT`, a box's node, or the referent that opens a presupposed box.

    It follows changes to the homes of referents. The nodes' homes must form no loop, and only a
    referent that is its own home may be that of another node, or take a proposition.
    """

    def __init__(self, nodes: list[Node], is_sbn: bool) -> None:
        self.nodes, self.is_sbn = nodes, is_sbn

    def box_of(self, index: int) -> int:
        """The box that a node stands in."""
        node = self.nodes[index]
        if is_second(node.label) or is_argument(node.label):
            return self.nodes[node.home].home
        return node.home

    def is_presupposed(self, box: int) -> bool:
        return box != ROOT and self.nodes[box].home == box

    def path(self, box: int) -> list[int]:
        """The box and those around it, up to the main box or a presupposed one."""
        boxes = [box]
        while box != ROOT and self.nodes[box].home != box:
            boxes.append(box := self.box_of(box))
        return boxes

    def sees(self, user: int, box: int) -> bool:
        """Whether the referents of `box` are accessible in `user`."""
        if user == box or self.is_presupposed(box):
            return True
        around = self.path(user)
        for outer in self.path(box):
            if outer in around:
                return True
            label = self.nodes[outer].label if outer != ROOT else ""
            if not label or self.is_presupposed(outer):
                return False
            if not self.is_sbn:
                # A consequent sees its antecedent, and a segment those before it.
                if outer + 1 in around and is_second(self.nodes[outer + 1].label):
                    return label != "DIS"
                if self.box_of(outer) in around:
                    return False
            if not asserts(label):
                return False
        return False

    def can_link(self, head: int, other: int) -> bool:
        """Whether some box could hold a role between two referents."""
        one, two = self.box_of(head), self.box_of(other)
        return self.sees(one, two) or self.sees(two, one)
