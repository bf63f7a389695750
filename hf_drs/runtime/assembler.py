"""From the scores of one reading of a sentence to its hypothesis."""

from collections import defaultdict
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
        wholes = [antecedents.get(whole, whole) for whole in wholes]
        own = [index for index, whole in enumerate(wholes) if whole == index]
        numbered = [scored.nodes[index] for index in own]
        nodes = [
            Node(one.word, self.kinds[one.kind], ROOT, [self.rules[rule] for rule, _ in one.values])
            for one in numbered
        ]
        homes = scored.homes[own][:, [*own, ROOT]].tolist()
        places = {old: new for new, old in enumerate(own)}
        is_lost = [
            self.kinds[one.kind] == VALUE and at not in places
            for at, one in enumerate(scored.nodes)
        ]
        offers = [offer for offer in scored.offers if not is_lost[offer.other]]
        scores = self._links(offers, [places[whole] for whole in wholes])
        kept, links = assemble(nodes, homes, list(scores), self.is_sbn)

        places = {old: new for new, old in enumerate(kept)} | {ROOT: ROOT}
        roles: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for link in links:
            roles[link.head].append((self.role_ids[link.role], places[link.other]))
        total = scored.log_probability + sum(map(scores.__getitem__, links))
        total += sum(
            max(homes[index])
            for index in kept
            if not is_second(nodes[index].label) and nodes[index].label != VALUE
        )
        found = [
            numbered[index]._replace(home=places[nodes[index].home], links=roles[index])
            for index in kept
        ]
        for pronoun, antecedent in antecedents.items():
            pair = self.role_ids[ANAPHOR], places[own.index(antecedent)]
            found.append(scored.nodes[pronoun]._replace(values=(), links=[pair]))
        return Hypothesis(to_tokens(found), total, total)

    def _antecedents(self, scored: Scored, wholes: list[int]) -> dict[int, int]:
        """For the pronouns that release 2.2.0 merges. No antecedent has one itself."""
        found: dict[int, int] = {}
        anaphor = self.role_ids.get(ANAPHOR)
        least = max(0, len(wholes) - _SHORT) * _DOUBT
        offers = [one for one in scored.offers if one.odds > least and one.roles[0] == anaphor]
        for _, pronoun, other, *_ in sorted(offers, reverse=True):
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

    def _links(self, offers: list[Offer], places: list[int]) -> dict[Link, float]:
        """The links, each with its role's log probability. The surest choose their roles first."""
        links: dict[Link, float] = {}
        pairs: set[frozenset[int]] = set()
        taken: set[tuple[int, str]] = set()
        for odds, head, other, scores, roles in sorted(offers, reverse=True):
            head, other = places[head], places[other]
            if head == other or (pair := frozenset((head, other))) in pairs:
                continue
            names = [self.roles[role] for role in roles]
            if ANAPHOR in names and not self.is_sbn:
                if names[0] == ANAPHOR:
                    continue
                del names[names.index(ANAPHOR) :]
            costs = [_COST_OF_A_SECOND * ((head, name) in taken) for name in names]
            best = max(range(len(names)), key=lambda at: scores[at] - costs[at])
            odds += scores[best] - costs[best] - scores[0]
            pairs.add(pair)
            if names[best] in _SINGLE_ROLES and odds > 0:
                taken.add((head, names[best]))
            links[Link(odds, head, other, names[best])] = scores[best]
        return links
