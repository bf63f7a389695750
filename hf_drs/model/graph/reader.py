"""The network over words: a vector for each, the nodes that it gives, and its likely senses."""

import functools
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_drs.lexicon import glosses
from hf_drs.model.graph.configuration import GraphConfig
from hf_drs.model.graph.layers import (
    BothWays,
    drop_channels,
    log_softmax_by_group,
    perceptron,
    sums_by_group,
)
from hf_drs.model.words.embeddings import Rows, sum_of_rows
from hf_drs.model.words.pretrained import PretrainedSource
from hf_drs.runtime.hypotheses import UNKNOWN
from hf_drs.runtime.sentence import CONCEPT_FEATURE_ROWS, SPELLING_ROWS, Concept
from hf_drs.text import CONSTANT_KINDS

_COUNTS = Concept.COUNTS.stop - Concept.COUNTS.start
_FEATURE_SIZE = 48


def meaning_size(config: GraphConfig) -> int:
    return glosses.DIMENSIONS + config.sense_size + _FEATURE_SIZE


class Words(NamedTuple):
    """A batch's words, and its concept candidates as one list."""

    states: Tensor  # [sentences, words, size]
    mask: Tensor
    candidates: Tensor  # [candidates, columns of `Concept`]
    owners: Tensor  # Each candidate's word, counted through the padded batch.
    starts: Tensor  # Each sentence's first candidate.
    meanings: Tensor  # [candidates, size]
    matches: Tensor  # How well a sense fits its word in context.
    priors: Tensor  # What its frequency adds to that.

    def sense_scores(self, with_priors: Tensor | float = 1.0) -> Tensor:
        """Each candidate's log probability among those of its word."""
        scores = self.matches + self.priors * with_priors
        return log_softmax_by_group(scores, self.owners, self.mask.numel())


def meanings_at(meanings: Tensor, candidates: Tensor) -> Tensor:
    """Their meanings, with zeros for -1."""
    is_real = candidates >= 0
    zeros = meanings.new_zeros(1, int(meanings.shape[1]))
    rows = torch.cat([zeros, meanings.index_select(0, candidates[is_real])])
    places = is_real.flatten().long().cumsum(0).view(candidates.shape) * is_real
    return functional.embedding(places, rows)


class Reader(nn.Module):
    def __init__(self, config: GraphConfig) -> None:
        super().__init__()
        self.config = config
        size, word, meaning = 2 * config.hidden_size, config.word_size, meaning_size(config)
        self.words = Rows(config.word_vocab_size, word, 0.3)
        self.spellings = Rows(SPELLING_ROWS, word, 0.1)
        self.senses = Rows(config.sense_vocab_size, config.sense_size, 0.03)
        self.concept_features = Rows(CONCEPT_FEATURE_ROWS, _FEATURE_SIZE, 0.4)
        # At the first and the last word of each constant, and the last of each longer concept.
        self.span_ends = Rows(2 * CONSTANT_KINDS + CONCEPT_FEATURE_ROWS, word, 0.2)
        self.embed = nn.Linear(2 * word + meaning + _FEATURE_SIZE, size)
        self.pretrained = None
        if config.pretrained_encoder:
            self.pretrained = PretrainedSource(
                config.pretrained_encoder,
                config.pretrained_size,
                config.pretrained_layers,
                config.adapted_layers,
                config.adapter_rank,
            )
            self.narrow_pretrained = nn.Linear(config.pretrained_size, size)
        self.layers = nn.ModuleList(
            BothWays(size, config.hidden_size) for _ in range(config.word_layers)
        )
        self.norm = nn.LayerNorm(size)
        self.sense_query = nn.Linear(size + config.pretrained_size, meaning)
        self.sense_prior = perceptron(_COUNTS + _FEATURE_SIZE, 16, 1)
        if config.evidence_size:
            self.evidence = nn.Linear(config.evidence_size - 1, _FEATURE_SIZE)
            self.evidence_prior = perceptron(
                config.evidence_size - 1 + _COUNTS + _FEATURE_SIZE, 64, 1
            )

    def contexts(self, pieces: Tensor | None, words: int) -> Tensor | None:
        """What the pretrained encoder makes of each word."""
        return None if self.pretrained is None else self.pretrained(pieces, words)

    def forward(
        self,
        words: Tensor,
        constants: Tensor,
        concepts: Tensor,
        gloss_table: Tensor,
        contexts: Tensor | None,
    ) -> Words:
        """The inputs' columns are described in `sentence.py`."""
        drop = functools.partial(drop_channels, rate=self.config.dropout, training=self.training)
        mask, words = words[..., 0] >= 0, words.clamp(min=0)
        candidates, firsts, sizes = _packed(concepts, mask.shape[1])
        owners = firsts + candidates[:, Concept.WORD]
        features = sum_of_rows(self.concept_features.weight, candidates[:, Concept.FEATURES])
        counts = candidates[:, Concept.COUNTS].float().log1p()
        frequencies = counts[:, 0] + counts[:, 1]
        priors = self.sense_prior(torch.cat([counts, features], -1))[:, 0] + 0.5 * frequencies
        if self.config.evidence_size:
            evidence = 0.01 * candidates[:, Concept.COLUMNS + 1 :]
            is_foreign = evidence[:, 0] > 0
            weighed = self.evidence_prior(torch.cat([evidence, counts, features], -1))[:, 0].float()
            priors = torch.where(is_foreign, 3 * weighed, priors)
            frequencies = torch.where(is_foreign, priors.detach().clamp(-40, 40), frequencies)
            features = features + self.evidence(evidence) * is_foreign[:, None]
        glossed = gloss_table.index_select(0, candidates[:, Concept.SYNSET_FROM_1])
        senses = self.senses(candidates[:, Concept.SENSE_ID])
        meanings = torch.cat([glossed.float(), senses, features], -1)

        def mean(values: Tensor, weights: Tensor) -> Tensor:
            shares = weights / sums_by_group(weights, owners, mask.numel())[owners]
            sums = sums_by_group(values * shares[:, None], owners, mask.numel())
            return sums.view(*mask.shape, values.shape[1])

        # What WordNet knows of a word, likely senses first: all there is for an unseen word.
        likely = mean(meanings, frequencies.exp())
        longest = mean(features, 1 + 100.0 * candidates[:, Concept.FURTHER_WORDS])
        ids = words[..., 0]
        if self.training:
            hidden = torch.rand(ids.shape, device=ids.device) < self.config.word_dropout
            ids = ids.masked_fill(hidden, UNKNOWN)
        looks = sum_of_rows(self.spellings.weight, words[..., 1:])
        looks = looks + self._span_ends(constants, candidates, owners, mask)
        states = self.embed(drop(torch.cat([self.words(ids), looks, likely, longest], -1)))
        if contexts is not None:
            contexts = drop(contexts)
            states = states + self.narrow_pretrained(contexts)
        states = 0.5 * states
        for layer in self.layers:
            states = states + 2 * layer(drop(states), mask)
        states = drop(self.norm(states))

        queries = self.sense_query(
            states if contexts is None else torch.cat([states, contexts], -1)
        )
        matches = (queries.flatten(0, 1).float().index_select(0, owners) * meanings).sum(-1)
        starts = sizes.cumsum(0) - sizes
        matches = matches * meaning_size(self.config) ** -0.5
        return Words(states, mask, candidates, owners, starts, meanings, matches, priors)

    def _span_ends(
        self, constants: Tensor, candidates: Tensor, owners: Tensor, mask: Tensor
    ) -> Tensor:
        copied, firsts, _ = _packed(constants, mask.shape[1])
        first, last, kinds = copied.unbind(1)
        further = candidates[:, Concept.FURTHER_WORDS]
        longer = further > 0
        places = torch.cat([firsts + first, firsts + last, (owners + further)[longer]])
        derivations = candidates[longer, Concept.FEATURES.start]
        rows = torch.cat([kinds, kinds + CONSTANT_KINDS, derivations + 2 * CONSTANT_KINDS])
        table = self.span_ends.weight
        present = table.new_zeros(mask.numel() * len(table))
        present = present.index_fill(0, places * len(table) + rows, 1)
        return present.view(*mask.shape, len(table)) @ table


def _packed(padded: Tensor, words: int) -> tuple[Tensor, Tensor, Tensor]:
    """The real rows, the first word of each one's sentence, and how many each sentence has."""
    real = padded[..., 0] >= 0
    return padded[real], real.nonzero()[:, 0] * words, real.sum(1)
