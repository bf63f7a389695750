"""From a batch's words to each sentence's assembled nodes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from hf_drs._util.batches import batches_by_length
from hf_drs.notation.graph.nodes import ROOT, VALUE, is_box
from hf_drs.runtime.assembler import Assembler, Offer, Scored
from hf_drs.runtime.choices import Choices, choose
from hf_drs.runtime.hypotheses import Hypothesis, SearchOptions
from hf_drs.runtime.network import Network, Readings, WordScores
from hf_drs.runtime.tokens import OWN, NumberedNode

# Guidance chooses among readings, so it needs several.
_GUIDED_BEAMS = 6


class Search:
    def __init__(self, config: Mapping[str, Any]) -> None:
        ids = {kind: index for index, kind in enumerate(config["kinds"])}
        templates = [template.split() for template in config["templates"]]
        width = max(map(len, templates))
        self.kinds = np.array(
            [[*map(ids.get, one), *[-1] * (width - len(one))] for one in templates]
        )
        self.sizes = (self.kinds >= 0).sum(1)
        self.own_kind = ids[OWN]
        self.has_own = (self.kinds == self.own_kind).any(1)
        self.refers = np.array(
            [any(kind != VALUE and not is_box(kind) for kind in one) for one in templates]
        )
        self.assemble = Assembler(config)

    def __call__(self, network: Network, options: SearchOptions) -> list[list[Hypothesis]]:
        beams = max(options.beams, _GUIDED_BEAMS if options.steering else 1)
        words = network.read()
        choices = choose(words, self.has_own, self.refers, beams)
        hypotheses = self._hypotheses(network, words, choices)
        found: list[list[Hypothesis]] = [[] for _ in words.mask]
        for sentence, hypothesis in zip(choices.sentences.tolist(), hypotheses, strict=True):
            if options.steering:
                gain = options.steering.gain(sentence, hypothesis.tokens)
                hypothesis = hypothesis._replace(score=hypothesis.score + gain)
            found[sentence].append(hypothesis)
        return [sorted(ranked, key=lambda one: -one.score) for ranked in found]

    def _hypotheses(
        self, network: Network, words: WordScores, choices: Choices
    ) -> list[Hypothesis]:
        """Sentences of one length can give very different numbers of nodes."""
        sizes = self.sizes[choices.templates].sum(1).tolist()
        found: dict[int, Hypothesis] = {}
        for rows in batches_by_length(sizes, math.inf, network.link_overhead):
            scored = self._scored(network, words, Choices(*(column[rows] for column in choices)))
            found.update(zip(rows, map(self.assemble, scored), strict=True))
        return [found[row] for row in range(len(sizes))]

    def _readings(self, choices: Choices) -> Readings:
        table = self.kinds[choices.templates]
        rows, words, slots = np.nonzero(table >= 0)
        places = np.arange(len(rows)) - np.searchsorted(rows, rows)
        kinds = table[rows, words, slots]
        senses = np.where(kinds == self.own_kind, choices.senses[rows, words], -1)
        columns = np.zeros((4, len(table), places.max() + 1), np.int64)
        columns[1::2] = -1
        columns[:, rows, places] = words, kinds, slots, senses
        return Readings(choices.sentences.astype(np.int64), *columns)

    def _scored(self, network: Network, words: WordScores, choices: Choices) -> Iterator[Scored]:
        readings = self._readings(choices)
        linked = network.link(readings)
        own = readings.senses - words.starts[readings.sentences, None]
        concepts = np.where(readings.senses >= 0, own, linked.closed)
        totals = (choices.log_probabilities + linked.sureness).tolist()

        values = defaultdict(list)
        for row, node, rule, candidate in linked.values.tolist():
            values[row, node].append((rule, candidate))
        rows, heads, others = linked.pairs.T
        order = np.lexsort((-linked.odds, rows))
        columns = linked.odds, heads, others, linked.role_scores, linked.roles
        offers = list(map(Offer, *(column[order].tolist() for column in columns), strict=True))
        starts = np.searchsorted(rows, np.arange(len(totals) + 1)).tolist()
        described = np.stack([readings.words, readings.kinds, concepts], -1).tolist()
        for row, sentence in enumerate(choices.sentences.tolist()):
            numbered = [
                NumberedNode(word, kind, concept, ROOT, values.get((row, index), ()), ())
                for index, (word, kind, concept) in enumerate(described[row])
                if kind >= 0
            ]
            offered = offers[starts[row] : starts[row + 1]]
            yield Scored(numbered, linked.homes[row], offered, words.spans[sentence], totals[row])
