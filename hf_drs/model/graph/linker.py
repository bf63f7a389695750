"""The network over nodes: their closed concepts, links, roles, homes and constants."""

from bisect import bisect_left
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_drs.drs.release import get_release
from hf_drs.model.graph.configuration import GraphConfig
from hf_drs.model.graph.layers import BothWays, drop_channels, gather_rows, perceptron, rows_at
from hf_drs.model.graph.reader import meaning_size
from hf_drs.model.words.embeddings import Rows
from hf_drs.notation.graph.assembly import IMPOSSIBLE
from hf_drs.notation.graph.nodes import VALUE, is_argument, is_box, is_referent
from hf_drs.runtime.tokens import CLOSED, OWN
from hf_drs.text import CONSTANT_KINDS

SLOTS = 8
"""The nodes of one word that are told apart by their place in it."""
# Distances are told apart up to the first gap, and then only roughly.
_STEPS = 0, 1, 2, 3, 4, 6, 9, 14, 22
_DISTANCES, _FAR = 2 * len(_STEPS) + 1, _STEPS[-1] + 1
_BUCKETS = [
    len(_STEPS) + bisect_left(_STEPS, abs(gap)) * (1 if gap > 0 else -1)
    for gap in range(-_FAR, _FAR + 1)
]


class Nodes(NamedTuple):
    """Each is [sentences, nodes]. Padding has the kind -1."""

    words: Tensor
    kinds: Tensor
    slots: Tensor


class Linked(NamedTuple):
    states: Tensor  # [sentences, nodes, size]
    distances: Tensor  # [sentences, nodes, nodes]
    links: Tensor  # The same: log odds.
    homes: Tensor  # [sentences, nodes, nodes + 1]: log probabilities, with the main box last.
    first_homes: Tensor  # The same, before the nodes have heard each other.
    rules: Tensor  # [sentences, nodes, rules]: log odds.


def _bucket(differences: Tensor) -> Tensor:
    buckets = torch.tensor(_BUCKETS, device=differences.device)
    return buckets[differences.clamp(-_FAR, _FAR) + _FAR]


class _PairScorer(nn.Module):
    """A small perceptron on each pair with its distance, plus a product of the two."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.sides = nn.Linear(size, 4 * hidden)
        self.distances = Rows(_DISTANCES**2, hidden, 0.1)
        self.output = nn.Linear(hidden, 1)

    def forward(self, states: Tensor, distances: Tensor) -> Tensor:
        head, other, query, key = self.sides(states).split(self.output.in_features, -1)
        hidden = functional.embedding(distances, self.distances.weight.to(head.dtype))
        hidden = hidden.add_(head[:, :, None]).add_(other[:, None]).relu_()
        products = (query @ key.transpose(1, 2)).float() * int(key.shape[-1]) ** -0.5
        return self.output(hidden)[..., 0].float() + products


class Linker(nn.Module):
    def __init__(self, config: GraphConfig) -> None:
        super().__init__()
        self.config = config
        words, size, pair = 2 * config.hidden_size, config.node_size, config.pair_size
        self.from_word = nn.Linear(words, size)
        self.kinds = Rows(len(config.kinds), size, 0.5)
        self.slots = Rows(SLOTS, size, 0.5)
        self.closed_concept = nn.Linear(size, config.vocab_size)
        self.closed = Rows(config.vocab_size, size, 0.3)
        self.own = nn.Linear(meaning_size(config), size)
        self.layer = BothWays(size, size // 2)
        self.norm = nn.LayerNorm(size)
        self.link = _PairScorer(size, pair)
        self.from_neighbours = nn.Linear(3 * size, size)
        self.home = _PairScorer(size, pair)
        self.main_box = nn.Linear(size, 1)
        self.companions = nn.Linear(size, 2 * pair + 1)
        self.companion_distances = Rows(_DISTANCES**2, 1, 0.1)
        self.role_distances = Rows(_DISTANCES**2, size, 0.05)
        self.role = perceptron(3 * size, size, len(config.roles))
        self.rule = nn.Linear(size, len(config.rules))
        self.copy_query = nn.Linear(size, pair)
        self.copy_rules = Rows(len(config.rules), pair, 0.5)
        self.copy_ends = nn.Linear(words, 2 * pair)
        self.copy_kinds = Rows(CONSTANT_KINDS, pair, 0.5)
        self.copy_distances = Rows(2 * _DISTANCES, pair, 0.3)
        self.copy = nn.Linear(pair, 1)

    def begin(self, words: Tensor, nodes: Nodes) -> Tensor:
        """What a node is before it has its concept."""
        kinds, slots = nodes.kinds.clamp(min=0), nodes.slots.clamp(0, SLOTS - 1)
        states = self.from_word(gather_rows(words, nodes.words))
        return states + self.kinds(kinds) + self.slots(slots)

    def closed_scores(self, begun: Tensor) -> Tensor:
        return self.closed_concept(begun.relu()).float().log_softmax(-1)

    def is_kind(self, nodes: Nodes, kind: str) -> Tensor:
        return nodes.kinds == self.config.kinds.index(kind)

    def forward(self, begun: Tensor, nodes: Nodes, closed: Tensor, meanings: Tensor) -> Linked:
        """`closed` and `meanings` count only for the nodes of those kinds."""
        rate, mask = self.config.dropout / 2, nodes.kinds >= 0
        states = begun + self.closed(closed) * self.is_kind(nodes, CLOSED)[..., None]
        states = states + self.own(meanings) * self.is_kind(nodes, OWN)[..., None]
        states = 0.5 * states
        states = states + 2 * self.layer(drop_channels(states, rate, self.training), mask)
        states = drop_channels(self.norm(states), rate, self.training)

        places = torch.arange(mask.shape[1], device=mask.device)
        in_words = _bucket(nodes.words[:, None] - nodes.words[..., None])
        distances = in_words * _DISTANCES + _bucket(places - places[:, None])
        can_link, can_hold = self._possible(nodes.kinds)
        links = torch.where(can_link, self.link(states, distances) - 2, IMPOSSIBLE)
        # A node's box follows from what it is linked to.
        shares = links.detach().sigmoid()
        around = [
            one @ states / one.sum(-1, keepdim=True).clamp(min=1)
            for one in (shares, shares.transpose(1, 2))
        ]
        placed = states + self.from_neighbours(torch.cat([states, *around], -1)).relu()
        homes = torch.cat([self.home(placed, distances), self.main_box(placed).float()], -1)
        homes = torch.where(can_hold, homes, IMPOSSIBLE).log_softmax(-1)
        agreed = self._agreed(homes, placed, distances, mask)
        return Linked(states, distances, links, agreed, homes, self.rule(placed).float() - 4)

    def _agreed(self, homes: Tensor, states: Tensor, distances: Tensor, mask: Tensor) -> Tensor:
        """Each node leans towards the homes of those that should share its box."""
        query, key, trust = self.companions(states).split(self.config.pair_size, -1)
        scores = (query @ key.transpose(1, 2)).float() * int(key.shape[-1]) ** -0.5
        scores = scores + 5 * self.companion_distances(distances)[..., 0]
        shares = torch.where(mask[:, None], scores, IMPOSSIBLE).softmax(-1)
        theirs = (shares @ homes.exp()).float().add(1e-3).log()
        mixed = homes.lerp(theirs, trust.float().sigmoid())
        return torch.where(homes > IMPOSSIBLE / 2, mixed, IMPOSSIBLE).log_softmax(-1)

    def _possible(self, kinds: Tensor) -> tuple[Tensor, Tensor]:
        """Which nodes can be linked, and which can be each one's home."""
        traits = [(is_referent(one), is_box(one), is_argument(one)) for one in self.config.kinds]
        table = torch.tensor([*traits, (False,) * 3], device=kinds.device)
        referent, box, argument = table[kinds].unbind(-1)
        places = torch.arange(kinds.shape[1], device=kinds.device)
        itself = places == places[:, None]
        can_link = referent[:, None] & referent[..., None] & ~itself
        if get_release(self.config.release).is_sbn:
            can_hold = (argument[..., None] & referent[:, None]) | (
                ~argument[..., None] & box[:, None]
            )
            can_hold = can_hold & ~itself
        else:
            can_hold = (kinds >= 0)[:, None] & ~(itself & box[..., None])
        is_value = kinds == self.config.kinds.index(VALUE)
        can_link, can_hold = can_link & ~is_value[..., None], can_hold & ~is_value[:, None]
        return can_link, torch.cat([can_hold, ~argument[..., None]], -1)

    def role_scores(
        self, linked: Linked, sentences: Tensor, heads: Tensor, others: Tensor
    ) -> Tensor:
        """[links, roles]: log probabilities."""
        head, other = (rows_at(linked.states, sentences, places) for places in (heads, others))
        distances = self.role_distances(linked.distances[sentences, heads, others])
        return (
            self.role(torch.cat([head, other, head * other + distances], -1))
            .float()
            .log_softmax(-1)
        )

    def copy_scores(
        self, linked: Linked, nodes: Nodes, words: Tensor, constants: Tensor, asked: Tensor
    ) -> Tensor:
        """[asked, constants]: log probabilities. `asked` has rows of sentence, node, rule."""
        sentences, places, rules = asked.unbind(1)
        first, last, kinds = constants[sentences].clamp(min=0).unbind(-1)
        opens, closes = self.copy_ends(words).split(self.config.pair_size, -1)
        word = nodes.words[sentences, places][:, None]
        query = self.copy_query(rows_at(linked.states, sentences, places)) + self.copy_rules(rules)
        hidden = (
            query[:, None]
            + rows_at(opens, sentences[:, None], first)
            + rows_at(closes, sentences[:, None], last)
            + self.copy_kinds(kinds)
            + self.copy_distances(_bucket(first - word))
            + self.copy_distances(_bucket(last - word) + _DISTANCES)
        )
        scores = self.copy(hidden.relu())[..., 0].float()
        return torch.where(constants[sentences, :, 0] >= 0, scores, IMPOSSIBLE).log_softmax(-1)
