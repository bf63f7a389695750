"""The search's two steps through the network. They are also what is exported for the runtime."""

import math
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_drs.model.graph.layers import sums_by_group
from hf_drs.model.graph.linker import Linked, Nodes
from hf_drs.model.graph.reader import meanings_at
from hf_drs.model.words.embeddings import gloss_table
from hf_drs.notation.graph.assembly import IMPOSSIBLE
from hf_drs.notation.graph.nodes import IS, VALUE
from hf_drs.runtime.network import INPUTS, NodeScores, Readings, WordScores
from hf_drs.runtime.sentence import NOUN, Concept
from hf_drs.runtime.tokens import CLOSED, COPY, OWN
from hf_drs.text import ConceptKind

if TYPE_CHECKING:
    from hf_drs.model.graph.modeling import GraphModel

_LEAST_ODDS = -5.0  # Of a link that joins two parts of the graph.
_ROLES_OFFERED = 3
# Chosen on dev. Against the tables, context favours the concepts that gold data has most.
_TRUST_IN_CONTEXT = 0.5


class Read(nn.Module):
    def __init__(self, model: "GraphModel") -> None:
        super().__init__()
        self.reader, self.template = model.reader, model.template
        self.has_own = [float(OWN in one.split()) for one in model.config.templates]

    def forward(
        self,
        input_ids: Tensor,
        constants: Tensor,
        concepts: Tensor,
        glosses: Tensor,
        contexts: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """The words' states, the candidates' meanings, and then `WordScores`."""
        words = self.reader(input_ids, constants, concepts, glosses, contexts)
        has_own = torch.tensor(self.has_own, device=input_ids.device)
        offers = sums_by_group(torch.ones_like(words.matches), words.owners, words.mask.numel())
        logits = self.template(words.states.flatten(0, 1))
        templates = (logits + IMPOSSIBLE * has_own * (offers == 0)[:, None]).log_softmax(-1)

        # A concept of several words is as likely as it is that its last word gives none of its own.
        further = words.candidates[:, Concept.FURTHER_WORDS]
        last = (templates.exp() * has_own).sum(1)[words.owners + further].clamp(0.02, 0.98)
        # A particle gives no concept anyway, so it tells nothing.
        derivations = words.candidates[:, Concept.FEATURES.start]
        is_apart = derivations == ConceptKind.SEPARATED_PARTICLE.value
        has_particle = is_apart | (derivations == ConceptKind.ADJACENT_PARTICLE.value)
        bonus = 0.5 * (1 / last - 1).log() * ((further > 0) & ~has_particle)
        matches = words.matches
        if self.reader.config.evidence_size:
            is_foreign = words.candidates[:, Concept.COLUMNS + 1] > 0
            matches = torch.where(is_foreign, _TRUST_IN_CONTEXT * matches, matches)
        senses = words._replace(matches=matches + bonus).sense_scores()
        is_compound = (further > 0) & (words.candidates[:, Concept.PART_OF_SPEECH] == NOUN)
        scores = words.mask, templates, senses, words.owners, further * ~is_apart, is_compound
        return words.states, words.meanings, *scores, words.starts, constants[..., :2]


class Link(nn.Module):
    def __init__(self, model: "GraphModel") -> None:
        super().__init__()
        self.linker, self.config = model.linker, model.config

    def forward(
        self,
        states: Tensor,
        meanings: Tensor,
        constants: Tensor,
        sentences: Tensor,
        words: Tensor,
        kinds: Tensor,
        slots: Tensor,
        senses: Tensor,
    ) -> tuple[Tensor, ...]:
        """From `Readings` to `NodeScores`."""
        linker, nodes, states = self.linker, Nodes(words, kinds, slots), states[sentences]
        begun = linker.begin(states, nodes)
        places = linker.is_kind(nodes, CLOSED).flatten().nonzero()[:, 0]
        # The first entry stands for a concept that the vocabulary lacks.
        scores, best = linker.closed_scores(begun.flatten(0, 1)[places])[:, 1:].max(1)
        closed, of_closed = (
            one.new_zeros(kinds.numel()).scatter(0, places, one).view(kinds.shape)
            for one in (best + 1, scores)
        )
        linked = linker(begun, nodes, closed, meanings_at(meanings, senses))
        values, of_values = self._values(linked, nodes, states, constants[sentences])
        of_links = functional.logsigmoid(linked.links.abs()).sum((1, 2))
        is_offered = linked.links > _LEAST_ODDS
        pairs = is_offered.nonzero()
        roles = linker.role_scores(linked, *pairs.unbind(1))
        offered = roles.topk(min(_ROLES_OFFERED, len(self.config.roles)), 1)
        sureness = of_links + of_values + of_closed.sum(1)
        return closed, sureness, linked.homes, pairs, linked.links[is_offered], *offered, values

    def _values(
        self, linked: Linked, nodes: Nodes, states: Tensor, constants: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The nodes' constants, and each reading's log probability."""
        rules = self.config.rules
        copies = torch.tensor([rule.endswith(COPY) for rule in rules], device=states.device)
        possible = (nodes.kinds >= 0)[..., None] & ~(copies & (constants[:, :1, :1] < 0))
        # A value is one constant, and nothing else has such a rule.
        of_value = torch.tensor([rule.startswith(IS) for rule in rules], device=states.device)
        is_value = self.linker.is_kind(nodes, VALUE)[..., None]
        odds = torch.where(possible & (of_value == is_value), linked.rules, IMPOSSIBLE)
        is_best = (odds == odds.amax(2, keepdim=True)) & (odds > IMPOSSIBLE)
        asked = ((is_value & is_best) | (~is_value & (odds > 0))).nonzero()
        places = copies[asked[:, 2]].nonzero()[:, 0]
        copying = asked[places]
        scores, best = self.linker.copy_scores(linked, nodes, states, constants, copying).max(1)
        candidates = torch.full_like(asked[:, 0], -1).scatter(0, places, best)
        sureness = functional.logsigmoid(odds.abs()).sum((1, 2))
        sureness = sureness + sums_by_group(scores, copying[:, 0], odds.shape[0])
        return torch.cat([asked, candidates[:, None]], 1), sureness


class TorchNetwork:
    """A `Network` on the model's device."""

    def __init__(
        self, model: "GraphModel", inputs: dict[str, Tensor], contexts: Tensor | None
    ) -> None:
        self.model, self.inputs, self.contexts = model, inputs, contexts
        self.link_overhead = 200.0 if model.device.type == "cpu" else math.inf

    def read(self) -> WordScores:
        inputs = *map(self.inputs.__getitem__, INPUTS), gloss_table(self.model.device)
        self.states, self.meanings, *scores = Read(self.model)(*inputs, self.contexts)
        return WordScores(*(one.numpy(force=True) for one in scores))

    def link(self, readings: Readings) -> NodeScores:
        nodes = (torch.from_numpy(one).to(self.model.device) for one in readings)
        scores = Link(self.model)(self.states, self.meanings, self.inputs["constants"], *nodes)
        return NodeScores(*(one.numpy(force=True) for one in scores))
