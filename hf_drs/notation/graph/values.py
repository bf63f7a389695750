"""Nodes for the constants that stand apart from their referent's word.

In "She left on Monday", it is then "Monday" that is asked what it gives, and not "left".
"""

from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.nodes import BOTH, IS, VALUE, Constant, Node, renumbered

# A pronoun that follows a verb is less often its own than one that comes before.
_COST_OF_FOLLOWING = 2.5
PERSONS = '"speaker"', '"hearer"'


def with_value_nodes(nodes: list[Node], anchoring: Anchoring, is_sbn: bool) -> list[Node]:
    """SBN gives "I" and "you" referents, so there only copied constants get nodes."""
    values: dict[tuple[int, str], int] = {}
    for node in list(nodes):
        roles: dict[int, list[str]] = {}
        for constant in list(node.constants):
            word = _own_word(constant.value, node, anchoring, is_sbn)
            if word is not None:
                if values.setdefault((word, constant.value), len(nodes)) == len(nodes):
                    nodes.append(Node(word, VALUE, constants=[Constant(IS, constant.value)]))
                roles.setdefault(values[word, constant.value], []).append(constant.role)
                node.constants.remove(constant)
        node.links += [(BOTH.join(sorted(names)), value) for value, names in roles.items()]
    return renumbered(nodes, sorted(range(len(nodes)), key=lambda index: nodes[index].word))


def _own_word(value: str, node: Node, anchoring: Anchoring, is_sbn: bool) -> int | None:
    if (copied := anchoring.copied_candidate(value, node.word)) is not None:
        _, first, last, _ = anchoring.constants[copied]
        return None if first <= node.word <= last else first
    if is_sbn or value not in PERSONS:
        return None
    cues, is_noun = anchoring.cues, node.label[-4:-3] == "n"
    distances = {
        at: max(node.word - at, _COST_OF_FOLLOWING * (at - node.word))
        for at, form in enumerate(anchoring.forms)
        if form in cues.constants[value] and (is_noun or form not in cues.possessives)
    }
    word = min(distances, key=distances.__getitem__, default=node.word)
    return None if word == node.word else word


def without_value_nodes(nodes: list[Node]) -> list[Node]:
    """Each value becomes a constant of the nodes that link to it."""
    for node in nodes:
        for roles, other in node.links:
            if (value := nodes[other]).label == VALUE:
                node.constants += [
                    Constant(
                        role, constant.value, constant.words or range(value.word, value.word + 1)
                    )
                    for role in roles.split(BOTH)
                    for constant in value.constants
                ]
    return renumbered(nodes, [index for index, node in enumerate(nodes) if node.label != VALUE])
