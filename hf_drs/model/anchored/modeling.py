"""The anchored model: the paper's decoder, pointing at words, candidates, referents and boxes."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional
from transformers import GenerationConfig, GenerationMixin
from transformers.modeling_outputs import Seq2SeqLMOutput

from hf_drs.model.anchored.configuration import AnchoredConfig
from hf_drs.model.anchored.expansion import AnchoredExpansion
from hf_drs.model.anchored.reader import Encoded, Reader, word_positions
from hf_drs.model.anchored.states import BAG_SIZE, FEATURE_ROWS, lay_out, unroll
from hf_drs.model.base import DrsModel
from hf_drs.model.layers import Linear
from hf_drs.model.recurrent import Decoder, DecoderSteps
from hf_drs.model.search import beam_search
from hf_drs.model.words.embeddings import Rows, sum_of_rows
from hf_drs.runtime.codec import IGNORED
from hf_drs.runtime.hypotheses import END, UNKNOWN, Hypothesis, SearchOptions
from hf_drs.runtime.sentence import WordLabel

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
        self.query = Linear(config.readout_size, size)
        self.tagger = Linear(2 * size, config.tag_vocab_size)
        self.generation_config = GenerationConfig(num_beams=4, length_penalty=0.0)
        self.query_scale = 2 * size**-0.5
        self.post_init()

    def derived_inputs(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """What the grammar shows at each step of the labels."""
        if "labels" not in inputs:
            return {}
        items = inputs["input_ids"], inputs["constants"], inputs["concepts"]
        positions = [part.numpy(force=True) for part in word_positions(*items)]
        token_ids, kinds = inputs["labels"].clamp(min=END).numpy(force=True).transpose(2, 0, 1)
        steps = unroll(lay_out(self.config.vocabulary_kinds, positions), token_ids, kinds)
        return {name: torch.from_numpy(array).to(self.device) for name, array in steps.items()}

    def forward(
        self,
        input_ids: Tensor,
        constants: Tensor,
        concepts: Tensor,
        word_labels: Tensor,
        pieces: Tensor | None = None,
        labels: Tensor | None = None,
        **steps: Tensor,
    ) -> Seq2SeqLMOutput:
        """The loss, summed over each sentence and averaged over sentences.

        `labels` is [sentences, steps, 2]: token ids and their kinds. The other inputs are
        described in `sentence.py`. `steps` are the `derived_inputs`, if they are at hand.
        """
        encoded = self.reader(input_ids, constants, concepts, pieces)
        loss, logits = self._word_loss(encoded, word_labels), None
        if labels is not None:
            if "legal" not in steps:
                items = {"input_ids": input_ids, "constants": constants, "concepts": concepts}
                steps = self.derived_inputs({**items, "labels": labels})
            decoder_loss, logits = self._decoder_loss(encoded, labels[..., 0], steps)
            loss = loss + decoder_loss
        return Seq2SeqLMOutput(loss=loss / len(input_ids), logits=logits)

    def _word_loss(self, encoded: Encoded, word_labels: Tensor) -> Tensor:
        words, _, owners = encoded.positions
        from_dictionary = word_labels[:, :1, WordLabel.IS_DICTIONARY_EXAMPLE] == 1
        scores = torch.where(from_dictionary, encoded.matches, encoded.sense_scores)
        scores = torch.where(owners[:, None] == words[..., None], scores[:, None], _IMPOSSIBLE)
        sense_loss = functional.cross_entropy(
            scores.flatten(0, 1), word_labels[..., WordLabel.CONCEPT].flatten(), reduction="sum"
        )
        tags = word_labels[..., WordLabel.FIRST_TAG :]
        tag_scores = self.tagger(encoded.source.values).float().log_softmax(-1)
        # One softmax serves the three layers of tags, each of which takes a third of it.
        tag_loss = -(tag_scores.gather(-1, tags.clamp(min=0)) * (tags >= 0)).sum()
        loss: Tensor = self.config.sense_loss * sense_loss + self.config.tag_loss * tag_loss
        return loss

    def _decoder_loss(
        self, encoded: Encoded, token_ids: Tensor, steps: dict[str, Tensor]
    ) -> tuple[Tensor, Tensor]:
        # The table's rows are inputs and outputs: the shared ones, then each sentence's own.
        shared, legal = self.shared_rows.weight, steps["legal"]
        table, rows = encoded.table(shared)
        items = sum_of_rows(encoded.items, encoded.item_rows[..., None])
        bags = [
            rows.gather(1, steps[name].flatten(1).long()).view_as(steps[name])
            for name in ("previous", "focus")
        ]
        embedded = torch.cat([sum_of_rows(table, bag) for bag in bags], -1)

        def drop(values: Tensor) -> Tensor:
            return functional.dropout(values, self.config.dropout, self.training)

        outputs = self.decoder(drop(embedded), [encoded.source])
        queries = self.query(drop(outputs)) * self.query_scale
        of_shared, of_items = (queries @ shared.T).float(), queries @ items.mT
        of_bags = torch.cat([of_shared, of_items], -1).gather(-1, steps["bags"].flatten(-2).long())
        of_slots = of_bags.unflatten(-1, (-1, BAG_SIZE)).sum(-1)
        of_items = of_items + of_shared.gather(-1, steps["item_features"].long())
        of_items = of_items + encoded.item_scores()[:, None]
        logits = torch.where(legal, torch.cat([of_shared, of_items, of_slots], -1), _IMPOSSIBLE)

        scores = logits.log_softmax(-1)
        right = scores.gather(-1, steps["columns"][..., None])[..., 0]
        average = (scores * legal).sum(-1) / legal.sum(-1).clamp(min=1)
        learnable = (token_ids != IGNORED) & (token_ids != UNKNOWN)
        return -(right.lerp(average, self.config.label_smoothing) * learnable).sum(), logits

    def _search(self, options: SearchOptions, inputs: dict[str, Tensor]) -> list[list[Hypothesis]]:
        encoded = self.reader(
            inputs["input_ids"], inputs["constants"], inputs["concepts"], inputs.get("pieces")
        )
        query = self.query.bind()
        expansion = AnchoredExpansion(
            self.config.vocabulary_kinds,
            self.shared_rows.weight,
            encoded,
            DecoderSteps(self.decoder, [encoded.source]),
            lambda outputs: query(outputs).mul_(self.query_scale),
        )
        words = encoded.source.mask.sum(1).numpy(force=True)
        return beam_search(expansion, words * _STEPS_PER_WORD + _STEPS_BESIDES, options)
