"""From the scores of one reading of a sentence to its hypothesis."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hf_drs.drs.release import get_release
from hf_drs.notation.graph.assembly import Link, assemble
from hf_drs.notation.graph.nodes import ANAPHOR, ROOT, VALUE, Constant, Node, is_box, is_second
from hf_drs.runtime.hypotheses import Hypothesis
from hf_drs.runtime.tokens import NumberedNode, to_tokens

# A referent seldom has two of one of these.
_SINGLE_ROLES = frozenset(
    "Agent ANA AttributeOf Causer Co-Agent Co-Theme Experiencer Patient Pivot Quantity Recipient "
    "Role Stimulus Theme".split()
)
# A merge is final. In a long sentence, the resolver is right more often than the parser.
_SHORT, _DOUBT = 10, 1.0  # In nodes, and in nats for each further one.
_COST_OF_A_SECOND = 2.0  # In nats.


class Offer(NamedTuple):
    """A link's log odds, and its likeliest roles with their log probabilities."""

    odds: float
    head: int
    other: int
    scores: Sequence[float]
    roles: Sequence[int]


class Scored(NamedTuple):
    nodes: list[NumberedNode]
    """Without their homes and links."""
    homes: np.ndarray
    offers: list[Offer]
    """The surest first."""
    spans: np.ndarray
    """The first and last word of each constant candidate."""
    log_probability: float
    """Of all but the homes and roles."""


class Assembler:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.kinds, self.roles = config["kinds"], config["roles"]
        self.role_ids = {role: index for index, role in enumerate(config["roles"])}
        self.rules = [Constant(*rule.split()) for rule in config["rules"]]
        self.is_sbn = get_release(config["release"]).is_sbn

    def __call__(self, scored: Scored) -> Hypothesis:
        wholes = self._wholes(scored)
        antecedents = {} if self.is_sbn else self._antecedents(scored, wholes)
        if antecedents:
            wholes = [antecedents.get(whole, whole) for whole in wholes]
        own = [index for index, whole in enumerate(wholes) if whole == index]
        left = scored if len(own) == len(wholes) else self._merged(scored, own, wholes)
        kinds, rules, homes = self.kinds, self.rules, left.homes.tolist()
        nodes = [
            Node(word, kinds[kind], ROOT, [rules[rule] for rule, _ in values] if values else [])
            for word, kind, _, _, values, _ in left.nodes
        ]
        scores = self._links(left.offers)
        kept, links = assemble(nodes, homes, list(scores), self.is_sbn)

        places = {old: new for new, old in enumerate([ROOT, *kept], ROOT)}
        roles: list[list[tuple[int, int]]] = [[] for _ in nodes]
        total, found = scored.log_probability, []
        for link in links:
            roles[link.head].append((self.role_ids[link.role], places[link.other]))
            total += scores[link]
        for index in kept:
            node, (word, kind, concept, _, values, _) = nodes[index], left.nodes[index]
            found.append(NumberedNode(word, kind, concept, places[node.home], values, roles[index]))
            if not is_second(node.label) and node.label != VALUE:
                total += max(homes[index])
        for pronoun, antecedent in antecedents.items():
            pair = self.role_ids[ANAPHOR], places[own.index(antecedent)]
            found.append(scored.nodes[pronoun]._replace(values=(), links=[pair]))
        return Hypothesis(to_tokens(found), total, total)

    def _merged(self, scored: Scored, own: list[int], wholes: list[int]) -> Scored:
        """With only the nodes in `own`, which take over the links of their parts."""
        places = {old: new for new, old in enumerate(own)}
        offers = [
            Offer(odds, places[wholes[head]], places[wholes[other]], scores, roles)
            for odds, head, other, scores, roles in scored.offers
            if other in places or self.kinds[scored.nodes[other].kind] != VALUE
        ]
        nodes, homes = [scored.nodes[index] for index in own], scored.homes[own][:, [*own, ROOT]]
        return scored._replace(nodes=nodes, homes=homes, offers=offers)

    def _antecedents(self, scored: Scored, wholes: list[int]) -> dict[int, int]:
        """For the pronouns that release 2.2.0 merges. No antecedent has one itself."""
        found: dict[int, int] = {}
        anaphor = self.role_ids.get(ANAPHOR)
        least = max(0, len(wholes) - _SHORT) * _DOUBT
        for odds, pronoun, other, _, roles in scored.offers:
            if odds <= least or roles[0] != anaphor:
                continue
            other = found.get(wholes[other], wholes[other])
            labels = (self.kinds[scored.nodes[at].kind] for at in (pronoun, other))
            is_free = wholes[pronoun] == pronoun != other and pronoun not in found
            if is_free and not any(label == VALUE or is_box(label) for label in labels):
                found = {one: other if to == pronoun else to for one, to in found.items()}
                found[pronoun] = other
        return found

    def _wholes(self, scored: Scored) -> list[int]:
        """Each node, or the named one that it is part of: "Rolling Stones" holds no stones."""
        wholes, named, last_word = [], 0, -1
        for index, node in enumerate(scored.nodes):
            inside = scored.nodes[named].word < node.word <= last_word
            if inside and not is_box(self.kinds[node.kind]):
                wholes.append(named)
                continue
            wholes.append(index)
            for rule, candidate in node.values:
                if candidate >= 0 and self.rules[rule].role == "Name":
                    first, last = scored.spans[candidate].tolist()
                    if first == node.word:
                        named, last_word = index, last
        return wholes

    def _links(self, offers: list[Offer]) -> dict[Link, float]:
        """The links, each with its role's log probability. The surest choose their roles first."""
        links: dict[Link, float] = {}
        pairs: set[tuple[int, int]] = set()
        taken: set[tuple[int, str]] = set()
        for odds, head, other, scores, roles in offers:
            if head == other or (head, other) in pairs or (other, head) in pairs:
                continue
            name, score, worth = "", 0.0, -math.inf
            for role, own in zip(roles, scores, strict=True):
                if own <= worth or (self.roles[role] == ANAPHOR and not self.is_sbn):
                    break
                cost = _COST_OF_A_SECOND * ((head, self.roles[role]) in taken)
                if own - cost > worth:
                    name, score, worth = self.roles[role], own, own - cost
            if name:
                odds += worth - scores[0]
                pairs.add((head, other))
                if name in _SINGLE_ROLES and odds > 0:
                    taken.add((head, name))
                links[Link(odds, head, other, name)] = score
        return links
