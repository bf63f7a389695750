"""Fits the nodes of an English DRS to a translation, as the translation's own DRS would be."""

from collections.abc import Collection

from hf_drs.notation.graph.nodes import ROOT, TIME, Node, is_pronoun, renumbered

_OPERATORS = "NEGATION", "POSSIBILITY", "NECESSITY"


def projected(nodes: list[Node], auxiliaries: Collection[int]) -> list[Node]:
    """The nodes come in English's order, each with its word. `auxiliaries` are words."""
    for index, node in enumerate(nodes):
        heads = [at for at, head in enumerate(nodes) if any(to == index for _, to in head.links)]
        if node.label == TIME and heads and nodes[heads[0]].label[-4] == "v":
            # A verb has its own tense, also in "ist gegangen". A passive's came first in English.
            if node.word in auxiliaries and index > heads[0]:
                node.word = nodes[heads[0]].word
        elif is_pronoun(node) and len(homes := {nodes[at].home for at in heads}) == 1:
            _enter_boxes(node, homes.pop(), nodes)

    def place(index: int) -> tuple[int, bool]:
        node = nodes[index]
        users = (one for one in nodes if one.word == node.word and ("Time", index) in one.links)
        is_tense = node.label == TIME and any(one.label[-4] == "v" for one in users)
        return node.word, is_tense or (is_pronoun(node) and node.word in auxiliaries)

    return renumbered(nodes, sorted(range(len(nodes)), key=place))


def _enter_boxes(pronoun: Node, box: int, nodes: list[Node]) -> None:
    """In "Non mi piace", the pronoun stands in the negation, which opens before it."""
    path = []
    while box not in (ROOT, pronoun.home) and nodes[box].label in _OPERATORS:
        path.append(box)
        box = nodes[box].home
    if box == pronoun.home:
        pronoun.home = next((one for one in path if nodes[one].word <= pronoun.word), box)
