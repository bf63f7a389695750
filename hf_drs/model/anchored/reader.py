"""The anchored model's encoder: a vector for each word, and for each candidate."""

import functools
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_drs.lexicon import glosses
from hf_drs.model.anchored.configuration import AnchoredConfig
from hf_drs.model.fused import normalise
from hf_drs.model.layers import Linear, Source
from hf_drs.model.recurrent import Encoder
from hf_drs.model.words.embeddings import Rows, gloss_table, sum_of_rows
from hf_drs.model.words.pretrained import PretrainedSource
from hf_drs.runtime.hypotheses import UNKNOWN
from hf_drs.runtime.sentence import CONCEPT_FEATURE_ROWS, SPELLING_ROWS, Concept
from hf_drs.text import CONSTANT_KINDS

_COUNTS = Concept.COUNTS.stop - Concept.COUNTS.start


def word_positions(words: Tensor, constants: Tensor, concepts: Tensor) -> tuple[Tensor, ...]:
    """The word that each word, constant and concept starts at, or -1 for padding."""
    indices = torch.arange(words.shape[1], device=words.device)
    own = torch.where(words[..., 0] >= 0, indices, -1)
    return own, constants[..., 0], concepts[..., Concept.WORD]


class _Packed:
    """A batch's candidates as one list. On a CPU that leaves out the padding, which is most.

    A CUDA graph needs shapes that do not depend on the data, so there the padding stays.
    """

    def __init__(self, padded: Tensor, words: int) -> None:
        self.shape, flat = padded.shape[:2], padded.flatten(0, 1)
        places = torch.arange(len(flat), device=flat.device)
        # The first place is always kept, so that the list is never empty.
        self.places = places[(flat[:, 0] >= 0) | (places == 0)] if flat.is_cpu else places
        rows = flat.index_select(0, self.places)
        self.real, self.rows = rows[:, 0] >= 0, rows.clamp(min=0)
        self.first_words = self.places // self.shape[1] * words

    def at(self, vectors: Tensor, words: Tensor) -> Tensor:
        """From [sentences * words, size], the vector of a word of each one's sentence."""
        return vectors.index_select(0, self.first_words + words)

    def padded(self, values: Tensor) -> Tensor:
        zeros = values.new_zeros(self.shape.numel())
        return zeros.index_copy(0, self.places, values).view(self.shape)


class Encoded(NamedTuple):
    source: Source
    positions: tuple[Tensor, ...]  # From `word_positions`.
    items: Tensor  # [items of all sentences, size]
    item_rows: Tensor  # [sentences, words + constants + concepts]: where each is in `items`
    matches: Tensor  # [sentences, concepts]: how well a sense's gloss fits the word in context
    sense_scores: Tensor  # The same, with everything else that the encoder knows of the sense

    def item_scores(self) -> Tensor:
        """[sentences, items]: what is added to each item's score at every step."""
        others = self.item_rows.shape[1] - self.sense_scores.shape[1]
        return functional.pad(self.sense_scores, (others, 0))

    def table(self, shared: Tensor) -> tuple[Tensor, Tensor]:
        """The batch's table, and the place in it of each row of each sentence's own table."""
        own = torch.arange(len(shared), device=shared.device).expand(len(self.item_rows), -1)
        return torch.cat([shared, self.items]), torch.cat([own, self.item_rows + len(shared)], 1)


class Reader(nn.Module):
    def __init__(self, config: AnchoredConfig) -> None:
        super().__init__()
        self.config = config
        size, word = config.hidden_size, config.word_size
        self.words = Rows(config.word_vocab_size, word, 0.3)
        self.spellings = Rows(SPELLING_ROWS, word, 0.1)
        self.senses = Rows(config.sense_vocab_size, config.sense_size, 0.05)
        self.concept_features = Rows(CONCEPT_FEATURE_ROWS, size, 0.2)
        self.constant_kinds = Rows(CONSTANT_KINDS, size, 0.3)
        self.describe_concept = Linear(glosses.DIMENSIONS + config.sense_size + _COUNTS, size)
        self.pretrained = None
        if config.pretrained_encoder:
            self.pretrained = PretrainedSource(
                config.pretrained_encoder,
                config.pretrained_size,
                config.pretrained_layers,
                config.adapted_layers,
                config.adapter_rank,
            )
            self.narrow_pretrained = Linear(config.pretrained_size, 2 * size)
        lexical = 2 * word + size
        self.narrow_lexical = Linear(lexical, 2 * size if self.pretrained else size)
        self.encoder = Encoder(self.narrow_lexical.out_features, size, config.recurrent_dropout)
        # A word as itself, and as the first or last word of a constant or of a concept.
        self.word_roles = Linear(2 * size, 5 * size)
        self.sense_query = Linear(
            2 * size + config.pretrained_size, glosses.DIMENSIONS + config.sense_size
        )
        self.sense_score = Linear(size, 1)
        self.sense_prior = Linear(_COUNTS, 1)

    def forward(
        self, words: Tensor, constants: Tensor, concepts: Tensor, pieces: Tensor | None
    ) -> Encoded:
        """The inputs' columns are described in `sentence.py`."""
        drop = functools.partial(functional.dropout, p=self.config.dropout, training=self.training)
        positions = word_positions(words, constants, concepts)
        words, mask = words.clamp(min=0), positions[0] >= 0
        senses, copied = _Packed(concepts, mask.shape[1]), _Packed(constants, mask.shape[1])
        known, owners = senses.rows, senses.rows[:, Concept.WORD]

        counts = known[:, Concept.COUNTS].float().log1p()
        glossed = functional.embedding(known[:, Concept.SYNSET_FROM_1], gloss_table(mask.device))
        meanings = torch.cat([glossed.float(), self.senses(known[:, Concept.SENSE_ID])], -1)
        described = self.describe_concept(torch.cat([meanings, counts], -1))
        described = described + sum_of_rows(
            self.concept_features.weight, known[:, Concept.FEATURES]
        )

        # What WordNet knows of a word, likely senses first: all there is for an unseen word.
        weights = (senses.real * (known[:, Concept.GOLD_COUNT] + 0.5))[:, None]
        weighted = torch.cat([weights * described, weights], -1)
        sums = weighted.new_zeros(*mask.shape, weighted.shape[1]).flatten(0, 1)
        sums = sums.index_add(0, senses.first_words + owners, weighted).unflatten(0, mask.shape)
        summaries = sums[..., :-1] / sums[..., -1:].clamp(min=0.5)
        ids = words[..., 0]
        if self.training:
            hidden = torch.rand(ids.shape, device=ids.device) < self.config.word_dropout
            ids = ids.masked_fill(hidden, UNKNOWN)
        spellings = sum_of_rows(self.spellings.weight, words[..., 1:])
        embedded = self.narrow_lexical(drop(torch.cat([self.words(ids), spellings, summaries], -1)))
        contexts = []
        if self.pretrained is not None:
            contexts.append(drop(self.pretrained(pieces, mask.shape[1])))
            embedded = 0.3 * embedded + self.narrow_pretrained(contexts[0])
        values = self.encoder(embedded, mask).values
        if self.pretrained is not None:
            values = values + 0.5 * normalise(embedded)
        values = drop(values)

        as_word, opens, closes, heads, ends = self.word_roles(values).flatten(0, 1).chunk(5, -1)
        first, last, kinds = copied.rows.unbind(1)
        as_constant = copied.at(opens, first) + copied.at(closes, last) + self.constant_kinds(kinds)
        last_words = owners + known[:, Concept.FURTHER_WORDS]
        in_context = described + senses.at(heads, owners) + senses.at(ends, last_words)

        queries = self.sense_query(torch.cat([values, *contexts], -1)).flatten(0, 1)
        matches = (senses.at(queries, owners) * meanings).sum(-1) * glosses.DIMENSIONS**-0.5
        # GELU. PyTorch's own keeps a kernel for each shape, and a long file would fill the memory.
        activated = in_context * torch.special.ndtr(in_context.float())
        fit = self.sense_score(activated) + self.sense_prior(counts)
        items = as_word, as_constant, 0.5 * described
        rows = torch.arange(sum(map(len, items)), device=mask.device).split(list(map(len, items)))
        return Encoded(
            Source(values, mask),
            positions,
            torch.cat(items).float(),
            torch.cat([rows[0].view_as(mask), copied.padded(rows[1]), senses.padded(rows[2])], 1),
            senses.padded(matches),
            senses.padded(matches + fit[:, 0]),
        )
