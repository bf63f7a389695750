"""The anchored model's side of the search.

Training scores every column of every step in a few large products. A search step has only a few
legal columns, so here just those are scored, on the CPU.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy import float32, ndarray

from hf_drs.model.anchored import coverage, states
from hf_drs.model.anchored.reader import Encoded
from hf_drs.model.anchored.states import BAG_SIZE, Columns, Views
from hf_drs.model.compiled import compiled
from hf_drs.model.fused import as_array
from hf_drs.model.integers import Multiply
from hf_drs.model.recurrent import DecoderSteps


class _Table(NamedTuple):
    rows: ndarray
    places: ndarray  # [sentences, rows of a sentence's table]: where each is in `rows`
    item_scores: ndarray  # [sentences, items]


class AnchoredExpansion:
    """`query` turns the decoder's outputs into what the table's rows are scored against."""

    def __init__(
        self,
        vocabulary_kinds: Sequence[int],
        shared: torch.Tensor,
        encoded: Encoded,
        decoder: DecoderSteps,
        query: Multiply,
    ) -> None:
        self.decoder, self.query, self.device = decoder, query, shared.device
        positions = [part.numpy(force=True) for part in encoded.positions]
        self.layout = states.lay_out(vocabulary_kinds, positions)
        self.token_ids = self.layout.token_ids
        self.before = coverage.count_before(positions[0], positions[2])
        rows, places = encoded.table(shared)
        self.table = _Table(
            as_array(rows), places.numpy(force=True), as_array(encoded.item_scores())
        )
        self.states, self.previous = states.start(self.layout)

    def logits(self, owners: ndarray) -> ndarray:
        self.views = states.view(self.layout, self.states, owners)
        coverage.restrict(self.layout, self.before, self.views.legal, self.states, owners)
        embedded = _embed(self.table, self.previous, self.views.focus, owners)
        outputs = self.decoder.step(torch.from_numpy(embedded).to(self.device), owners)
        return _score(self.layout, self.table, self.views, as_array(self.query(outputs)), owners)

    def advance(self, rows: ndarray, columns: ndarray) -> None:
        self.decoder.select(rows)
        self.states, self.previous = states.advance(
            self.layout, self.states, self.views.bags, rows, columns, self.layout.kinds[columns]
        )


@compiled
def _embed(table: _Table, previous: ndarray, focus: ndarray, owners: ndarray) -> ndarray:
    size = table.rows.shape[1]
    embedded = np.zeros((len(owners), 2, size), float32)
    for row, owner in enumerate(owners):
        for half, bags in enumerate((previous, focus)):
            for place in range(bags.shape[1]):
                index = table.places[owner, bags[row, place]]
                for i in range(size):
                    embedded[row, half, i] += table.rows[index, i]
    return embedded.reshape(len(owners), 2 * size)


@compiled
def _score(
    layout: Columns, table: _Table, views: Views, queries: ndarray, owners: ndarray
) -> ndarray:
    logits, bag = np.full(views.legal.shape, -np.inf, float32), np.empty(BAG_SIZE, np.int32)
    products = np.empty(layout.first_slot, float32)
    for row, owner in enumerate(owners):
        products[:] = np.inf  # Many columns share rows, whose products are taken once.
        for column in range(len(layout.kinds)):
            if not views.legal[row, column]:
                continue
            bag[0], size, score = column, 1, float32(0)
            if column >= layout.first_slot:
                size = BAG_SIZE
                for place in range(size):
                    bag[place] = views.bags[row, column - layout.first_slot, place]
            elif column >= layout.first_item:
                bag[1], size = views.item_features[row, column - layout.first_item], 2
                score = table.item_scores[owner, column - layout.first_item]
            for place in range(size):
                if products[bag[place]] == np.inf:
                    index = table.places[owner, bag[place]]
                    product = float32(0)
                    for i in range(queries.shape[1]):
                        product += queries[row, i] * table.rows[index, i]
                    products[bag[place]] = product
                score += products[bag[place]]
            logits[row, column] = score
    return logits
