"""Nodes for the pronouns that release 2.2.0 replaces by their antecedents.

In "Ida met Bram, and he thanked her", roles then go to "he" and "her", and ANA links those on.
"""

from bisect import bisect_right
from collections.abc import Mapping

from hf_drs.drs import DRS, is_concept
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.nodes import ANAPHOR, BOTH, ENTITY, Node, renumbered

_CONCEPTS = {"male": "male.n.02", "female": "female.n.02", "thing": ENTITY, "plural": "person.n.01"}
_LONGEST_PHRASE = 4


def add_pronouns(
    nodes: list[Node], drs: DRS, referents: Mapping[str, int], anchoring: Anchoring
) -> None:
    """For those that are aligned with their antecedent's concept. Each takes over its own roles."""
    cues, ends = anchoring.language.reference_cues, [word.end for word in anchoring.words]
    found = {
        word: referents[clause[3]]
        for clause, tokens in zip(drs.clauses, drs.alignments, strict=False)
        if is_concept(clause) and clause[3] in referents
        for word in (bisect_right(ends, token.start) for token in tokens)
        if word < len(ends) and anchoring.forms[word] in cues.pronouns
    }
    taken = {node.word for node in nodes if node.label in _CONCEPTS.values()}
    for word, antecedent in sorted(found.items(), reverse=True):
        form = anchoring.forms[word]
        pronoun = cues.pronouns[form]
        if word in taken or word == nodes[antecedent].word or pronoun.case == "reflexive":
            continue
        users = [
            node
            for node in nodes
            if any(
                to == antecedent and BOTH not in role and role != ANAPHOR for role, to in node.links
            )
        ]
        if heads := _heads(
            word, pronoun.case, form in cues.possessive, users, nodes[antecedent].word
        ):
            for head in heads:
                head.links = [
                    (role, len(nodes) if to == antecedent else to) for role, to in head.links
                ]
            nodes.append(
                Node(word, _CONCEPTS[pronoun.agreement], len(nodes), [], [(ANAPHOR, antecedent)])
            )


def _heads(
    word: int, case: str, may_possess: bool, users: list[Node], antecedent: int
) -> list[Node]:
    """Of the nodes that link to the antecedent, those that do so through the pronoun."""
    users = sorted(users, key=lambda node: abs(node.word - word))
    after = [one for one in users if one.word > word and not word < antecedent <= one.word]
    before = [one for one in users if one.word < word and not one.word <= antecedent < word]
    if (
        may_possess
        and after
        and after[0].word - word <= _LONGEST_PHRASE
        and ".n." in after[0].label
    ):
        return after[:1]
    is_object = before and (not after or word - before[0].word <= min(2, after[0].word - word))
    return before[:1] if case != "subject" and is_object else after


def without_pronouns(nodes: list[Node]) -> list[Node]:
    """Each pronoun that has an antecedent becomes one of its words. None may be a node's home."""
    antecedents = {
        at: to for at, node in enumerate(nodes) for role, to in node.links if role == ANAPHOR
    }
    if not antecedents:
        return nodes
    for at, antecedent in antecedents.items():
        nodes[antecedent].pronouns += (nodes[at].word,)
    for node in nodes:
        node.links = [(role, antecedents.get(to, to)) for role, to in node.links]
    return renumbered(nodes, [at for at in range(len(nodes)) if at not in antecedents])
