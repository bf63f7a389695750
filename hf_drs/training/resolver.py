"""Trains the resolver on a parser's own mentions: python -m hf_drs.training.resolver"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from hf_drs._util.files import atomic_write
from hf_drs.data import drop_held_out, read_held_out, read_split
from hf_drs.data.coreference import Labelled, from_sbn, read_gap, read_litbank
from hf_drs.errors import HfDrsError
from hf_drs.model.words.attention import TextAttention
from hf_drs.model.words.pretrained import PretrainedSource
from hf_drs.notation.reference.entities import Entity, Question, entities
from hf_drs.notation.reference.features import features
from hf_drs.notation.reference.mentions import PRONOUN, Mention
from hf_drs.parsing import Parser
from hf_drs.parsing.documents import Document
from hf_drs.runtime.resolver import Resolver

ENCODER, _LAYERS = "FacebookAI/roberta-large", 18
_HIDDEN, _MEMBERS, _ROUNDS, _EPOCHS, _BATCH = 24, 4, 3, 6, 128
_GAP_WEIGHT = 3


class Text(NamedTuple):
    document: Document
    mentions: list[Mention]
    labels: dict[Mention, int]
    asked: Mention | None


class Lesson(NamedTuple):
    options: list[list[str]]
    right: list[bool]
    scores: np.ndarray
    attention: np.ndarray | None


def prepared(parser: Parser, corpus: Iterable[Labelled]) -> list[Text]:
    """A mention takes the label of the shortest span that holds its last letter."""
    texts, corpus = [], list(corpus)
    for labelled, (tidied, document) in zip(
        corpus, parser.documents([one.text for one in corpus]), strict=True
    ):
        if document is None:
            continue
        spans = sorted(labelled.spans, key=lambda span: span[0] - span[1])
        owners = {at: span for span in spans for at in range(*tidied.span(*span))}
        mentions = document.mentions()
        found = {one: owners.get(one.end - 1) or owners.get(one.start) for one in mentions}
        labels = {one: labelled.spans[span] for one, span in found.items() if span}
        asked = next((one for one in labels if found[one] == labelled.asked), None)
        if asked or not labelled.asked:
            texts.append(Text(document, mentions, labels, asked))
    return texts


def lessons(
    text: Text, resolver: Resolver | None, source: PretrainedSource | None = None
) -> list[Lesson]:
    """Where the answer is known it is followed, and elsewhere the resolver so far."""
    found, labels = [], text.labels
    attention = TextAttention(source, text.document.text, torch.device("cpu")) if source else None

    def choose(question: Question) -> Entity | None:
        anaphor, candidates = question
        if anaphor not in labels or text.asked not in (None, anaphor):
            return resolver.choose(question) if resolver else _plainly(question)
        known = [
            {labels[one] for one in entity.mentions[-20:] if one in labels} for entity in candidates
        ]
        right = [labels[anaphor] in one for one in known]
        is_named = (
            sum(label == labels[anaphor] for label in labels.values()) > 1 if text.asked else True
        )
        if not is_named:  # GAP only says that it is neither of two.
            right = [not one for one in known]
        # LitBank labels no things, so "it" and "they" may well have an antecedent that it lacks.
        is_open = anaphor.kind == PRONOUN and not anaphor.gender and anaphor.sentence > 0
        if any(right) or not (text.asked or is_open):
            scores = resolver.scores(question) if resolver else np.zeros(0)
            alone = not (any(right) and is_named)
            found.append(
                Lesson(
                    features(question),
                    [*right, alone],
                    scores,
                    attention(question) if attention else None,
                )
            )
        return candidates[right.index(True)] if any(right) and is_named else None

    entities(text.mentions, text.document.reaches, choose)
    return found


def _plainly(question: Question) -> Entity | None:
    return question.candidates[0] if question.anaphor.name else None


def _loss(scores: Tensor, right: Tensor) -> Tensor:
    """`right` is 1, 0, or -1 for padding."""
    scores = scores.masked_fill(right < 0, -1e4).log_softmax(-1)
    return -scores.masked_fill(right < 1, -1e4).logsumexp(-1).mean()


def _rights(taught: Sequence[Lesson]) -> Tensor:
    return pad_sequence([torch.tensor(one.right).long() for one in taught], True, -1)


def fit(taught: Sequence[Lesson]) -> Resolver:
    """Several small networks side by side, whose scores are averaged."""
    counts = Counter(feature for one in taught for option in one.options for feature in option)
    common = sorted(feature for feature, count in counts.items() if count >= 10)
    none = np.zeros(0)
    resolver = Resolver(
        {one: row for row, one in enumerate(common, 1)}, none, none, none, f"{ENCODER}:{_LAYERS}"
    )
    options = [torch.from_numpy(resolver.numbered(one.options)) for one in taught]
    width = max(one.shape[1] for one in options)
    ids = pad_sequence([functional.pad(one, (0, width - one.shape[1])) for one in options], True)
    right = _rights(taught)
    torch.manual_seed(1)
    rows = (0.05 * torch.randn(len(common) + 1, _MEMBERS * _HIDDEN)).requires_grad_()
    output = (0.2 * torch.randn(_MEMBERS, _HIDDEN)).requires_grad_()
    batches = [one for _ in range(_EPOCHS) for one in torch.randperm(len(ids)).split(_BATCH)]
    optimiser = torch.optim.AdamW([rows, output], 0.005, weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        real = right[batch] >= 0
        bags = ids[batch][real] * (torch.rand(int(real.sum()), width) > 0.1)
        hidden = functional.embedding_bag(bags, rows, mode="sum", padding_idx=0).relu()
        scores = torch.zeros(*real.shape, _MEMBERS)
        scores[real] = (hidden.view(-1, *output.shape) * output).sum(-1)
        optimiser.zero_grad()
        _loss(scores.movedim(-1, 0), right[batch]).backward()
        optimiser.step()
        schedule.step()
    resolver.rows = (
        0.9 * rows.detach().numpy() * (np.arange(len(rows)) > 0)[:, None].astype(np.float32)
    )
    resolver.output = output.detach().numpy().ravel() / _MEMBERS
    return resolver


def fit_heads(taught: Sequence[Lesson], penalty: float = 0.1) -> np.ndarray:
    """A logistic regression on the attention and on the features' score."""
    rows = [np.c_[one.attention, one.scores, np.ones(len(one.scores))] for one in taught]
    inputs = pad_sequence(
        [functional.pad(torch.from_numpy(one).float(), (0, 0, 0, 1)) for one in rows], True
    )
    right, weights = _rights(taught), torch.zeros(inputs.shape[-1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=150, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = _loss(inputs @ weights, right) + penalty * weights[:-2].square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach().numpy()


def train(texts: Sequence[Text]) -> Resolver:
    resolver = None
    for _ in range(_ROUNDS):
        taught = [
            one
            for text in texts
            for one in lessons(text, resolver) * (_GAP_WEIGHT if text.asked else 1)
        ]
        resolver = fit(taught)
    assert resolver
    return resolver


def save(resolver: Resolver, path: str | Path) -> None:
    weights = {
        name: getattr(resolver, name).astype(np.float32) for name in ("rows", "output", "heads")
    }
    notes = {"features": json.dumps(list(resolver.ids)), "encoder": resolver.encoder}
    with atomic_write(path, binary=True) as file:
        file.write(safetensors.numpy.save(weights, notes))


def pmb_texts(parser: Parser, data_dir: str | None) -> list[Labelled]:
    """Gold train of 5.1.0, without the dev and test documents of either shipped release."""
    documents = read_split("5.1.0", "train", data_dir=data_dir)
    for release in "2.2.0", "5.1.0":
        documents = drop_held_out(documents, read_held_out(release, data_dir))
    return [one for document in documents if (one := from_sbn(document, parser.codec.text_rules))]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--gap", required=True, help="gap-development.tsv")
    options.add_argument("--litbank", required=True, help="its coreference layer, in one file")
    options.add_argument("--data-dir", help="the PMB; by default it is downloaded")
    options.add_argument("-o", "--output", required=True)
    arguments = options.parse_args()
    parsers = [Parser.load(release=release) for release in ("2.2.0", "5.1.0")]
    gap = list(read_gap(arguments.gap))
    others = [*read_litbank(arguments.litbank), *pmb_texts(parsers[0], arguments.data_dir)]
    # Each release parses every other text.
    texts = [one for at in (0, 1) for one in prepared(parsers[at], [*gap, *others][at::2])]
    resolver = train(texts)
    source = PretrainedSource(ENCODER, 0, _LAYERS, 0, 0).eval()
    asked = [one for text in texts if text.asked for one in lessons(text, resolver, source)]
    resolver.heads = fit_heads(asked)
    save(resolver, arguments.output)


if __name__ == "__main__":
    try:
        main()
    except HfDrsError as error:
        sys.exit(f"error: {error}")
