"""The nodes of a sentence: its referents and its boxes, each on the word that gives it."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

ROOT = -1
"""The main box, which belongs to no word."""
TIME, ENTITY = "time.n.08", "entity.n.01"
PROPOSITION = "PRP"
"""In release 2.2.0, a box that is a referent too."""
VALUE, IS = "value.", "="
"""The label of a node that stands for a constant, and the role that the constant has in it."""
SECOND = ">"
"""Ends the label of the second box of IMP, DIS or a discourse relation of release 2.2.0."""
BOTH = "+"
"""Joins the roles of one link, as in "Tom shaved himself"."""
ANAPHOR = "ANA"
"""The role from a pronoun to its antecedent. In release 2.2.0 they become one referent."""
BEFORE = "^"
"""Starts an operator whose constant comes first, as in ``TPR "now" t1``."""


@dataclass(slots=True)
class Node:
    """A referent, whose label is its concept, or a box, whose label is its operator.

    `home` is `ROOT` or another node. A box holds the node. In release 2.2.0, a referent stands for
    the presupposed box that it opens by being its own home. In SBN, the home of a proposition's
    box is the referent that takes it. A second box follows the first, which is its home.
    """

    word: int
    label: str
    home: int = ROOT
    constants: list["Constant"] = field(default_factory=list)
    links: list[tuple[str, int]] = field(default_factory=list)
    """Each a role, and the node that fills it."""
    further_words: int = 0
    """How many words after `word` the concept's last is."""
    pronouns: tuple[int, ...] = ()
    """The words whose nodes have been merged into it."""


class Constant(NamedTuple):
    """A role's constant, with its quotes, and the words that it is copied from, if any."""

    role: str
    value: str
    words: range = range(0)


@cache
def is_box(label: str) -> bool:
    return "." not in label


@cache
def is_referent(label: str) -> bool:
    return label == PROPOSITION or not is_box(label)


@cache
def is_second(label: str) -> bool:
    return label.endswith(SECOND)


@cache
def is_argument(label: str) -> bool:
    """Whether this is a box of SBN that fills a role, after which it is named."""
    return is_box(label) and not label.isupper()


def is_pronoun(node: Node) -> bool:
    """Whether it is a person of whom nothing is said but, perhaps, who it is."""
    is_bare = all(role == ANAPHOR for role, _ in node.links)
    is_named = any(constant.role == "Name" for constant in node.constants)
    return node.label in ("person.n.01", "male.n.02", "female.n.02") and is_bare and not is_named


def renumbered(nodes: list[Node], order: list[int]) -> list[Node]:
    """These nodes in this order. None may have its home among those that are left out."""
    if order == list(range(len(nodes))):
        return nodes
    places = {old: new for new, old in enumerate(order)} | {ROOT: ROOT}
    for index in order:
        node = nodes[index]
        node.home = places[node.home]
        node.links = [(role, places[other]) for role, other in node.links if other in places]
    return [nodes[index] for index in order]
