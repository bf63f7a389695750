"""From a batch's words to each sentence's assembled nodes."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hf_drs.model.graph.choices import Choices, choose
from hf_drs.model.graph.configuration import CLOSED, COPY, OWN, GraphConfig
from hf_drs.model.graph.hypothesis import Assembler, Offer, Scored
from hf_drs.model.graph.linker import Linked, Linker, Nodes
from hf_drs.model.graph.reader import Words
from hf_drs.model.graph.tokens import NumberedNode
from hf_drs.model.search import Hypothesis, SearchOptions, Steering
from hf_drs.notation.graph.assembly import IMPOSSIBLE
from hf_drs.notation.graph.nodes import IS, ROOT, VALUE

# Guidance chooses among readings, so it needs several.
_GUIDED_BEAMS = 6
_LEAST_ODDS = -5.0  # Of a link that joins two parts of the graph.

_Values = dict[tuple[int, int], list[tuple[int, int]]]


class Search:
    def __init__(
        self, config: GraphConfig, linker: Linker, words: Words, constants: Tensor
    ) -> None:
        self.config, self.linker, self.words, self.constants = config, linker, words, constants

    def run(self, template_logits: Tensor, options: SearchOptions) -> list[list[Hypothesis]]:
        beams = max(options.beams, _GUIDED_BEAMS if options.steering else 1)
        choices = choose(self.config, self.words, template_logits, beams)
        hypotheses = list(map(Assembler(self.config), self._scored(choices)))
        if options.steering:
            hypotheses = _steered(hypotheses, choices.sentences, options.steering)
        found: list[list[Hypothesis]] = [[] for _ in self.words.mask]
        for sentence, hypothesis in zip(choices.sentences, hypotheses, strict=True):
            found[sentence].append(hypothesis)
        return [sorted(ranked, key=lambda one: -one.score) for ranked in found]

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.constants.device)

    def _nodes(self, templates: np.ndarray) -> Nodes:
        ids = {kind: index for index, kind in enumerate(self.config.kinds)}
        kinds = [[ids[kind] for kind in template.split()] for template in self.config.templates]
        width = max(map(len, kinds))
        table = np.array([one + [-1] * (width - len(one)) for one in kinds])[templates]
        rows, words, slots = np.nonzero(table >= 0)
        places = np.arange(len(rows)) - np.searchsorted(rows, rows)
        columns = np.zeros((3, len(templates), places.max() + 1), np.int64)
        columns[1] = -1
        columns[:, rows, places] = words, table[rows, words, slots], slots
        return Nodes(*self._tensor(columns))

    def _scored(self, choices: Choices) -> Iterator[Scored]:
        linker, sentences = self.linker, self._tensor(choices.sentences)
        nodes, states = self._nodes(choices.templates), self.words.states[sentences]
        begun = linker.begin(states, nodes)
        is_closed, is_own = linker.is_kind(nodes, CLOSED), linker.is_kind(nodes, OWN)
        of_closed, closed = torch.zeros_like(begun[..., 0]), torch.zeros_like(nodes.kinds)
        # The first entry stands for a concept that the vocabulary lacks.
        of_closed[is_closed], best = linker.closed_scores(begun[is_closed])[:, 1:].max(-1)
        closed[is_closed] = best + 1
        own = torch.where(is_own, self._tensor(choices.senses).gather(1, nodes.words), -1)
        linked = linker(begun, nodes, closed, self.words.meanings_at(own))
        concepts = torch.where(is_own, own - self.words.starts[sentences, None], closed)
        values, of_values = self._values(linked, nodes, states, self.constants[sentences])
        sureness = (
            functional.logsigmoid(linked.links.abs()).sum((1, 2)) + of_values + of_closed.sum(1)
        )
        totals = choices.log_probabilities + sureness.numpy(force=True)

        pairs = (linked.links > _LEAST_ODDS).nonzero()
        of_roles = linker.role_scores(linked, *pairs.unbind(1)).topk(min(3, len(self.config.roles)))
        offers: list[list[Offer]] = [[] for _ in totals]
        columns = linked.links[pairs.unbind(1)], *pairs.unbind(1), *of_roles
        for odds, row, *rest in zip(*(column.tolist() for column in columns), strict=True):
            offers[row].append(Offer(odds, *rest))
        homes, spans = linked.homes.numpy(force=True), self.constants[..., :2].tolist()
        described = torch.stack([nodes.words, nodes.kinds, concepts], -1).tolist()
        for row, sentence in enumerate(choices.sentences):
            numbered = [
                NumberedNode(word, kind, concept, ROOT, values.get((row, index), ()), ())
                for index, (word, kind, concept) in enumerate(described[row])
                if kind >= 0
            ]
            yield Scored(numbered, homes[row], offers[row], spans[sentence], float(totals[row]))

    def _values(
        self, linked: Linked, nodes: Nodes, states: Tensor, constants: Tensor
    ) -> tuple[_Values, Tensor]:
        """Each node's rules with the candidates that they copy, and each row's log probability."""
        rules = self.config.rules
        copies = torch.tensor([rule.endswith(COPY) for rule in rules], device=states.device)
        possible = (nodes.kinds >= 0)[..., None] & ~(copies & (constants[:, :1, :1] < 0))
        odds = torch.where(possible, linked.rules, IMPOSSIBLE)
        # A value is one constant, and nothing else has such a rule.
        of_value = torch.tensor([rule.startswith(IS) for rule in rules], device=states.device)
        is_value = self.linker.is_kind(nodes, VALUE)[..., None]
        odds = torch.where(of_value == is_value, odds, IMPOSSIBLE)
        is_best = (odds == odds.amax(-1, keepdim=True)) & (odds > IMPOSSIBLE)
        asked = torch.where(is_value, is_best, odds > 0).nonzero()
        copying = copies[asked[:, 2]]
        scores, best = self.linker.copy_scores(
            linked, nodes, states, constants, asked[copying]
        ).max(-1)
        candidates = torch.full_like(asked[:, 0], -1).masked_scatter(copying, best)
        values: _Values = defaultdict(list)
        for (row, node, rule), candidate in zip(asked.tolist(), candidates.tolist(), strict=True):
            values[row, node].append((rule, candidate))
        sureness = functional.logsigmoid(odds.abs()).sum((1, 2))
        return values, sureness.index_add(0, asked[copying, 0], scores)


def _steered(
    hypotheses: list[Hypothesis], sentences: np.ndarray, steering: Steering
) -> list[Hypothesis]:
    """Show the steering all hypotheses side by side, a token at a time."""
    lengths = np.array([len(one.tokens) for one in hypotheses])
    alive, rows, gains = np.arange(len(hypotheses)), sentences, np.zeros(len(hypotheses))
    for step in range(lengths.max()):
        tokens = np.array([hypotheses[index].tokens[step] for index in alive])
        gains[alive] += steering.advance(sentences[alive], rows, tokens)
        rows = np.flatnonzero(lengths[alive] > step + 1)
        alive = alive[rows]
    return [
        one._replace(score=one.score + gain) for one, gain in zip(hypotheses, gains, strict=True)
    ]
