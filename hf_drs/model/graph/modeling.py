"""The graph parser: each word says which nodes it gives, and each pair of nodes how they link."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import GenerationConfig, GenerationMixin
from transformers.modeling_outputs import Seq2SeqLMOutput

from hf_drs.model.base import DrsModel
from hf_drs.model.graph import exporting
from hf_drs.model.graph.configuration import GraphConfig
from hf_drs.model.graph.labels import NodeLabel, TemplateLabel
from hf_drs.model.graph.layers import perceptron, sums_by_group
from hf_drs.model.graph.linker import Linked, Linker, Nodes
from hf_drs.model.graph.reader import Reader, Words, meanings_at
from hf_drs.model.graph.steps import TorchNetwork
from hf_drs.model.words.embeddings import gloss_table
from hf_drs.model.words.pretrained import word_vectors
from hf_drs.model.words.processing import WordProcessor
from hf_drs.notation.graph.assembly import IMPOSSIBLE
from hf_drs.runtime.codec import IGNORED
from hf_drs.runtime.hypotheses import SPECIAL_TOKENS, Hypothesis, SearchOptions
from hf_drs.runtime.search import Search
from hf_drs.runtime.sentence import Concept, WordLabel
from hf_drs.runtime.tokens import CLOSED, OWN

# What a weak role is taken for: any of the roles, but mostly itself.
_TRUST_IN_WEAK_ROLES = 0.15


class GraphModel(DrsModel, GenerationMixin):
    config: GraphConfig
    config_class = GraphConfig
    has_fixed_shapes = False

    def __init__(self, config: GraphConfig) -> None:
        super().__init__(config)
        size = 2 * config.hidden_size
        self.reader = Reader(config)
        self.template = perceptron(size, config.node_size, len(config.templates))
        self.tagger = nn.Linear(size, config.tag_vocab_size)
        self.linker = Linker(config)
        self.generation_config = GenerationConfig(num_beams=1)
        self.post_init()

    @torch.no_grad()
    def prime(self, processor: WordProcessor) -> None:
        """A rare word keeps much of its first vector, which had better mean something."""
        if (name := self.config.word_vectors) and processor.words:
            rows = self.reader.words
            vectors = word_vectors(name, list(processor.words), self.config.word_size)
            rows.weight[len(SPECIAL_TOKENS) :] = rows.scale * vectors

    @torch.no_grad()
    def grow(self, processor: WordProcessor) -> None:
        """Make room for an extended processor's entries. Each starts as the mean of the others."""
        old = self.state_dict()
        self.config.update(processor.config_sizes())
        for name, part in type(self)(self.config).named_children():
            setattr(self, name, part)
        for name, weight in self.state_dict().items():
            weight[:] = old[name].mean(0)
            weight[: len(old[name])] = old[name]

    def forward(
        self,
        input_ids: Tensor,
        constants: Tensor,
        concepts: Tensor,
        word_labels: Tensor | None = None,
        pieces: Tensor | None = None,
        labels: Tensor | None = None,
        templates: Tensor | None = None,
        links: Tensor | None = None,
        values: Tensor | None = None,
        **_: Any,
    ) -> Seq2SeqLMOutput:
        """The loss, summed over each sentence and averaged over sentences, and templates' logits.

        The inputs are described in `sentence.py`, and the labels in `labels.py`.
        """
        contexts = self.reader.contexts(pieces, input_ids.shape[1])
        words = self.reader(input_ids, constants, concepts, gloss_table(self.device), contexts)
        logits = self.template(words.states).float()
        if word_labels is None:
            return Seq2SeqLMOutput(logits=logits)
        loss = self._tag_loss(words, word_labels)
        if labels is None or templates is None or links is None or values is None:
            loss = loss + self._sense_loss(words, word_labels, torch.zeros_like(words.mask[:, 0]))
        else:
            flags = templates[:, 0] == 1
            is_whole = flags[:, TemplateLabel.IS_WHOLE, None, None]
            nodes, linked, of_nodes = self._node_loss(words, labels)
            loss = (
                loss
                + self._sense_loss(words, word_labels, flags[:, TemplateLabel.HAS_WEAK_SENSES])
                + self._choice_loss(logits.log_softmax(-1), templates[..., TemplateLabel.TEMPLATE])
                + of_nodes
                + self._link_loss(linked, links, flags[:, TemplateLabel.HAS_WEAK_ROLES], is_whole)
                + self._constant_loss(linked, nodes, words, constants, values, is_whole)
            )
        return Seq2SeqLMOutput(loss=loss / len(input_ids), logits=logits)

    def _choice_loss(self, scores: Tensor, right: Tensor) -> Tensor:
        """From log probabilities, with smoothing over those that are possible."""
        possible = scores > IMPOSSIBLE / 2
        average = (scores * possible).sum(-1) / possible.sum(-1).clamp(min=1)
        chosen = scores.gather(-1, right.clamp(min=0)[..., None])[..., 0]
        counted = (right >= 0) & (chosen > IMPOSSIBLE / 2)
        return -(chosen.lerp(average, self.config.label_smoothing) * counted).sum()

    def _sense_loss(self, words: Words, word_labels: Tensor, weak: Tensor) -> Tensor:
        """A weak label allows every sense with the same part of speech, words and lemma."""
        sentences = words.owners // words.mask.shape[1]
        labels = word_labels.flatten(0, 1)[words.owners]
        is_labelled = labels[:, WordLabel.CONCEPT] >= 0
        right = (labels[:, WordLabel.CONCEPT] + words.starts[sentences]).clamp(min=0)
        lemma = [Concept.COLUMNS] if self.config.evidence_size else []
        shapes = words.candidates[:, [Concept.PART_OF_SPEECH, Concept.FURTHER_WORDS, *lemma]]
        allowed = right == torch.arange(len(right), device=right.device)
        allowed |= weak[sentences] & (shapes == shapes[right]).all(1)
        counted = word_labels[..., WordLabel.CONCEPT].flatten() >= 0

        def loss(scores: Tensor, counted: Tensor) -> Tensor:
            shares = sums_by_group(scores.exp() * allowed * is_labelled, words.owners, len(counted))
            return -(shares[counted] + 1e-12).log().sum()

        total = loss(words.sense_scores(labels[:, WordLabel.IS_DICTIONARY_EXAMPLE] != 1), counted)
        if not self.config.evidence_size:
            return total
        # The evidence must also choose alone: the context soon knows the training words by heart.
        is_foreign = sums_by_group(
            words.candidates[:, Concept.COLUMNS + 1], words.owners, len(counted)
        )
        alone = words._replace(matches=torch.zeros_like(words.matches)).sense_scores()
        return total + loss(alone, counted & (is_foreign > 0))

    def _tag_loss(self, words: Words, word_labels: Tensor) -> Tensor:
        tags = word_labels[..., WordLabel.FIRST_TAG :]
        tagged = (tags >= 0).any(-1)
        scores, tags = self.tagger(words.states[tagged]).float().log_softmax(-1), tags[tagged]
        # One softmax serves the three layers of tags, each of which takes a third of it.
        return -self.config.tag_loss * (scores.gather(-1, tags.clamp(min=0)) * (tags >= 0)).sum()

    def _node_loss(self, words: Words, labels: Tensor) -> tuple[Nodes, Linked, Tensor]:
        linker, concepts = self.linker, labels[..., NodeLabel.CONCEPT].clamp(min=0)
        nodes = Nodes(
            labels[..., NodeLabel.WORD].clamp(min=0),
            labels[..., NodeLabel.KIND].clamp(min=-1),
            labels[..., NodeLabel.SLOT],
        )
        begun, is_closed = linker.begin(words.states, nodes), linker.is_kind(nodes, CLOSED)
        learnt = is_closed & (labels[..., NodeLabel.IS_CONCEPT_SURE] == 1)
        loss = self._choice_loss(linker.closed_scores(begun[learnt]), concepts[learnt])
        own = torch.where(linker.is_kind(nodes, OWN), concepts + words.starts[:, None], -1)
        linked = linker(begun, nodes, concepts * is_closed, meanings_at(words.meanings, own))
        homes = labels[..., NodeLabel.HOME]
        homes = torch.where(homes == IGNORED, IGNORED, homes % linked.homes.shape[-1])
        loss = loss + 0.3 * self._choice_loss(linked.first_homes, homes)
        return nodes, linked, loss + self._choice_loss(linked.homes, homes)

    def _link_loss(self, linked: Linked, links: Tensor, weak: Tensor, is_whole: Tensor) -> Tensor:
        real = links[..., 0] >= 0
        sentences, (heads, others, roles) = real.nonzero()[:, 0], links[real].unbind(1)
        right = torch.zeros_like(linked.links)
        right[sentences, heads, others] = (
            linked.links[sentences, heads, others].gt(IMPOSSIBLE).float()
        )
        loss = functional.binary_cross_entropy_with_logits(
            linked.links, right, is_whole.float(), reduction="sum"
        )
        scores = self.linker.role_scores(linked, sentences, heads, others)
        is_thematic = torch.tensor(self.config.thematic_roles(), device=roles.device)
        doubted = weak[sentences] & (roles >= 0) & is_thematic[roles.clamp(min=0)]
        loss = loss + self._choice_loss(scores[~doubted], roles[~doubted])
        any_role = -scores[doubted][:, is_thematic].logsumexp(-1).sum()
        itself = self._choice_loss(scores[doubted], roles[doubted])
        return loss + any_role.lerp(itself, _TRUST_IN_WEAK_ROLES)

    def _constant_loss(
        self,
        linked: Linked,
        nodes: Nodes,
        words: Words,
        constants: Tensor,
        values: Tensor,
        is_whole: Tensor,
    ) -> Tensor:
        real = values[..., 0] >= 0
        rows = torch.cat([real.nonzero()[:, :1], values[real]], 1)
        right = torch.zeros_like(linked.rules)
        right[rows[:, 0], rows[:, 1], rows[:, 2]] = 1
        weight = ((nodes.kinds >= 0)[..., None] & is_whole).float()
        loss = functional.binary_cross_entropy_with_logits(
            linked.rules, right, weight, reduction="sum"
        )
        copied = rows[rows[:, 3] >= 0]
        scores = self.linker.copy_scores(linked, nodes, words.states, constants, copied[:, :3])
        return loss + self._choice_loss(scores, copied[:, 3])

    def _search(self, options: SearchOptions, inputs: dict[str, Tensor]) -> list[list[Hypothesis]]:
        inputs = dict(inputs)
        contexts = self.reader.contexts(inputs.pop("pieces", None), inputs["input_ids"].shape[1])
        # Only a pretrained encoder is large enough to gain from narrower numbers.
        with torch.autocast(self.device.type, enabled=False):
            search = Search(vars(self.config))
            return search(TorchNetwork(self, inputs, contexts), options)

    def runtime_files(self) -> dict[str, bytes]:
        needs_encoder = self.config.pretrained_encoder or self.config.retrieves
        return {} if needs_encoder else exporting.graphs(self)
