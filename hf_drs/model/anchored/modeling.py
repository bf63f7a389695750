"""The anchored model: the paper's decoder, pointing at words, candidates, referents and boxes."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import GenerationConfig, GenerationMixin
from transformers.modeling_outputs import Seq2SeqLMOutput

from hf_drs.model.anchored.configuration import AnchoredConfig
from hf_drs.model.anchored.coverage import Coverage
from hf_drs.model.anchored.grammar import (
    BAG_SIZE,
    FEATURE_ROWS,
    TRANSITIONS,
    Grammar,
    State,
    View,
)
from hf_drs.model.anchored.reader import Reader, Reading, Rows, sum_of_rows
from hf_drs.model.base import IGNORED, DrsModel
from hf_drs.model.precision import product_dtype
from hf_drs.model.recurrent import Decoder, DecoderSteps
from hf_drs.model.search import END, UNKNOWN, Hypothesis, SearchOptions, beam_search

_IMPOSSIBLE = -1e4
_STEPS_PER_WORD, _STEPS_BESIDES = 16, 40


class AnchoredModel(DrsModel, GenerationMixin):
    config_class = AnchoredConfig

    def __init__(self, config: AnchoredConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.reader = Reader(config)
        self.shared_rows = Rows(config.vocab_size + FEATURE_ROWS, size, 0.4)
        self.decoder = Decoder(
            2 * size, size, config.readout_size, [2 * size], config.recurrent_dropout
        )
        self.query = nn.Linear(config.readout_size, size)
        self.tagger = nn.Linear(2 * size, config.tag_vocab_size)
        self.generation_config = GenerationConfig(num_beams=4, length_penalty=0.0)
        self._rules: dict[torch.device, tuple[Tensor, Tensor]] = {}
        self.post_init()

    def rules(self) -> tuple[Tensor, Tensor]:
        """The vocabulary's kinds and the grammar's transitions, copied to the device once."""
        device = self.query.weight.device
        if device not in self._rules:
            with torch.inference_mode(False):
                kinds = torch.tensor(self.config.vocabulary_kinds, device=device)
                self._rules[device] = kinds, torch.tensor(TRANSITIONS, device=device)
        return self._rules[device]

    def forward(
        self,
        input_ids: Tensor,
        constants: Tensor,
        concepts: Tensor,
        word_labels: Tensor,
        pieces: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> Seq2SeqLMOutput:
        """The loss, summed over each sentence and averaged over sentences.

        `labels` is [sentences, steps, 2]: token ids and their kinds. `word_labels` is
        [sentences, words, 5]: the index of the word's concept, whether the text is a dictionary
        example, and three tags.
        """
        reading = self.reader(input_ids, constants, concepts, pieces)
        loss, logits = self._word_loss(reading, word_labels), None
        if labels is not None:
            decoder_loss, logits = self._decoder_loss(reading, labels)
            loss = loss + decoder_loss
        return Seq2SeqLMOutput(loss=loss / len(input_ids), logits=logits)

    def _word_loss(self, reading: Reading, word_labels: Tensor) -> Tensor:
        words, _, owners = reading.positions
        scores = torch.where(word_labels[:, :1, 1] == 1, reading.matches, reading.sense_scores)
        scores = torch.where(owners[:, None] == words[..., None], scores[:, None], _IMPOSSIBLE)
        sense_loss = functional.cross_entropy(
            scores.flatten(0, 1), word_labels[..., 0].flatten(), reduction="sum"
        )
        tags = word_labels[..., 2:]
        tag_scores = self.tagger(reading.source.values).float().log_softmax(-1)
        # One softmax serves the three layers of tags, each of which takes a third of it.
        tag_loss = -(tag_scores.gather(-1, tags.clamp(min=0)) * (tags >= 0)).sum()
        loss: Tensor = self.config.sense_loss * sense_loss + self.config.tag_loss * tag_loss
        return loss

    def _decoder_loss(self, reading: Reading, labels: Tensor) -> tuple[Tensor, Tensor]:
        table = _Table(self, reading)
        grammar = table.grammar
        token_ids, kinds = labels.clamp(min=END).unbind(-1)
        columns = grammar.columns_of(token_ids)
        states = [grammar.start()]
        for step in range(labels.shape[1] - 1):
            states.append(grammar.advance(states[-1], columns[:, step], kinds[:, step]))
        owners = torch.arange(len(labels), device=labels.device)[:, None]
        view = grammar.view(
            State(*(torch.stack(part, 1) for part in zip(*states, strict=True))), owners
        )
        chosen = grammar.bag_of(view.bags, columns)
        previous = functional.pad(chosen[:, :-1], (0, 0, 1, 0), value=grammar.features["empty"])

        def drop(values: Tensor) -> Tensor:
            return functional.dropout(values, self.config.dropout, self.training)

        outputs = self.decoder(drop(table.embed(previous, view, owners)), [reading.source])
        queries = table.queries(drop(outputs))
        logits = table.logits(queries, queries @ table.items.mT, view, owners, _IMPOSSIBLE)

        scores = logits.log_softmax(-1)
        right = scores.gather(-1, columns[..., None])[..., 0]
        average = (scores * view.legal).sum(-1) / view.legal.sum(-1).clamp(min=1)
        learnable = (labels[..., 0] != IGNORED) & (token_ids != UNKNOWN)
        return -(right.lerp(average, self.config.label_smoothing) * learnable).sum(), logits

    def _search(self, options: SearchOptions, inputs: dict[str, Tensor]) -> list[list[Hypothesis]]:
        reading = self.reader(
            inputs["input_ids"], inputs["constants"], inputs["concepts"], inputs.get("pieces")
        )
        limits = reading.source.mask.sum(1).cpu().numpy() * _STEPS_PER_WORD + _STEPS_BESIDES
        return beam_search(_Expansion(self, reading, options.beams), limits, options)


class _Table:
    """A batch's rows: the shared ones, then each sentence's own. They are inputs and outputs."""

    def __init__(self, model: AnchoredModel, reading: Reading) -> None:
        self.grammar = Grammar(*model.rules(), reading.positions)
        self.query = model.query
        self.shared, self.items = model.shared_rows.weight, reading.items
        self.rows = torch.cat([self.shared, self.items.flatten(0, 1)])
        others = self.items.shape[1] - reading.sense_scores.shape[1]
        self.item_scores = functional.pad(reading.sense_scores, (others, 0))

    def embed(self, previous: Tensor, view: View, owners: Tensor) -> Tensor:
        """The decoder's input: the last choice, and the referent in focus."""
        offsets = owners[..., None] * self.items.shape[1]
        bags = [bag + (bag >= len(self.shared)) * offsets for bag in (previous, view.focus)]
        return torch.cat([sum_of_rows(self.rows, bag) for bag in bags], -1)

    def queries(self, outputs: Tensor) -> Tensor:
        queries: Tensor = self.query(outputs) * (2 * self.shared.shape[1] ** -0.5)
        return queries

    def logits(
        self, queries: Tensor, items: Tensor, view: View, owners: Tensor, impossible: float
    ) -> Tensor:
        """A score for each column. `items` is the product of the queries and the items' rows."""
        shared = (queries @ self.shared.T).float()
        rows = torch.cat([shared, items], -1)
        slots = rows.gather(-1, view.bags.flatten(-2)).unflatten(-1, (-1, BAG_SIZE)).sum(-1)
        fixed = self.item_scores.index_select(0, owners.flatten()).view(*owners.shape, -1)
        items = items + shared.gather(-1, view.item_features) + fixed
        return torch.where(view.legal, torch.cat([shared, items, slots], -1), impossible)


class _Expansion:
    def __init__(self, model: AnchoredModel, reading: Reading, beams: int) -> None:
        self.table = _Table(model, reading)
        self.grammar = self.table.grammar
        self.coverage = Coverage(self.grammar, reading.positions[0], reading.positions[2])
        self.decoder = DecoderSteps(model.decoder, [reading.source])
        self.state = self.grammar.start()
        sentences = len(reading.items)
        self.previous = self.state.counters.new_full(
            (sentences, BAG_SIZE), self.grammar.features["empty"]
        )
        self.items = reading.items.to(product_dtype(reading.items)).mT
        self.grid = self.items.new_zeros(sentences, beams, self.items.shape[1])
        self.token_ids = self.grammar.token_ids.numpy()

    def logits(self, owners):
        owners = torch.from_numpy(owners)
        self.view = self.grammar.view(self.state, owners)
        self.coverage.restrict(self.view.legal, self.state, owners)
        embedded = self.table.embed(self.previous, self.view, owners)
        queries = self.table.queries(self.decoder.step(embedded, owners))
        # Laid out by sentence, the queries meet their items without copying any.
        places = owners, torch.arange(len(owners)) - torch.searchsorted(owners, owners)
        self.grid[places] = queries
        items = (self.grid @ self.items)[places]
        return self.table.logits(queries, items, self.view, owners, -torch.inf).numpy()

    def advance(self, rows, tokens) -> None:
        rows, tokens = torch.from_numpy(rows), torch.from_numpy(tokens)
        self.decoder.select(rows)
        self.previous = self.grammar.bag_of(self.view.bags.index_select(0, rows), tokens)
        state = State(*(part.index_select(0, rows) for part in self.state))
        self.state = self.grammar.advance(state, tokens)
