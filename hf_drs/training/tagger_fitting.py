"""Fitting the tagger of semantic tags and supertags, and its folds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch.nn import functional
from tqdm import trange

from hf_drs.data import LayerSentence, loose_text
from hf_drs.features.clues import Clues, read_clues
from hf_drs.features.pmb_tags import LAYERS
from hf_drs.features.tagger import Tagger, TaggerConfig, same_length_batches, sentence_key, stack
from hf_drs.features.words import by_sentence, covering
from hf_drs.model.precision import mixed_precision
from hf_drs.runtime.codec import IGNORED
from hf_drs.text import Word, split_words

_WARMUP = 0.05


class TaggerRecipe(BaseModel):
    """A clue seen n times is hidden with chance `clue_dropout + r / (r + n) / 2`, where r is
    `rare_clue_dropout`, so that the tagger learns to do without the words that it will not know."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    embedding_size: PositiveInt
    hidden_size: PositiveInt
    min_clue_count: PositiveInt
    dropout: float = Field(ge=0, lt=1)
    clue_dropout: float = Field(ge=0, lt=1)
    rare_clue_dropout: PositiveFloat
    label_smoothing: float = Field(ge=0, lt=1)
    epochs: PositiveInt
    batch_words: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    folds: int = Field(ge=2)
    seed: int = Field(ge=0)


class Tagged(NamedTuple):
    """A sentence in our tokenisation. `tags` is [words, layers]."""

    words: Sequence[Word]
    clues: Clues
    tags: np.ndarray


def tag_sets(corpus: Sequence[LayerSentence]) -> dict[str, list[str]]:
    tokens = [token for sentence in corpus for token in sentence.tokens]
    return {layer: sorted({getattr(token, layer) for token in tokens}) for layer in LAYERS}


def retokenised(corpus: Sequence[LayerSentence], tags: dict[str, list[str]]) -> list[Tagged]:
    """Each word of a token such as `New~York` gets the token's tags."""
    numbers = {layer: {tag: number for number, tag in enumerate(tags[layer])} for layer in tags}
    sentences = []
    for one in corpus:
        spans = [(token.start, token.end) for token in one.tokens]
        gold = [[numbers[layer][getattr(token, layer)] for layer in tags] for token in one.tokens]
        for words in by_sentence(one.text, split_words(one.text)):
            rows = [[IGNORED] * len(tags) if i is None else gold[i] for i in covering(spans, words)]
            sentences.append(Tagged(words, read_clues(words), np.array(rows)))
    return sentences


def fit(sentences: Sequence[Tagged], tags: dict[str, list[str]], recipe: TaggerRecipe) -> Tagger:
    counts = Counter(name for one in sentences for names in one.clues.names for name in names)
    clues = sorted(name for name, count in counts.items() if count >= recipe.min_clue_count)
    torch.manual_seed(recipe.seed)
    random = np.random.default_rng(recipe.seed)
    config = TaggerConfig(clues, tags, recipe.embedding_size, recipe.hidden_size)
    tagger = Tagger(config, recipe.dropout)
    rows = [tagger.rows(one.clues) for one in sentences]
    seen, rare = torch.tensor([0, *(counts[name] for name in clues)]), recipe.rare_clue_dropout
    hiding = recipe.clue_dropout + rare / (rare + seen) / 2
    optimiser = torch.optim.AdamW(
        tagger.parameters(), betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
    )
    for epoch in trange(recipe.epochs, unit="epoch", disable=None, leave=False):
        lengths = ((index, len(rows[index])) for index in random.permutation(len(rows)).tolist())
        batches = list(same_length_batches(lengths, recipe.batch_words))
        for step, batch in enumerate(batches[index] for index in random.permutation(len(batches))):
            ids, profiles = stack([rows[i] for i in batch], [sentences[i].clues for i in batch])
            gold = torch.from_numpy(np.concatenate([sentences[i].tags for i in batch]))
            with mixed_precision(ids.device):
                logits = tagger(ids * (torch.rand(ids.shape) >= hiding[ids]), profiles)
            losses = [
                functional.cross_entropy(
                    scores.flatten(0, 1).float(),
                    gold[:, layer],
                    ignore_index=IGNORED,
                    reduction="sum",
                    label_smoothing=recipe.label_smoothing,
                )
                for layer, scores in enumerate(logits)
            ]
            (torch.stack(losses).sum() / recipe.batch_words).backward()
            done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
            rate = recipe.learning_rate * min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
    return tagger.eval()


def cross_validate(
    sentences: Sequence[Tagged], tags: dict[str, list[str]], recipe: TaggerRecipe
) -> dict[int, np.ndarray]:
    """Tags for each sentence, by `sentence_key`, from a tagger that saw no copy of it."""
    texts = [loose_text("".join(word.text for word in one.words)) for one in sentences]
    folds = {text: index % recipe.folds for index, text in enumerate(dict.fromkeys(texts))}
    found: dict[int, np.ndarray] = {}
    for fold in range(recipe.folds):
        rest = [one for one, text in zip(sentences, texts, strict=True) if folds[text] != fold]
        held = [
            one.words for one, text in zip(sentences, texts, strict=True) if folds[text] == fold
        ]
        predicted = fit(rest, tags, recipe).predict(held)
        found.update(zip(map(sentence_key, held), predicted, strict=True))
    return found


def accuracy(tagger: Tagger, corpus: Sequence[LayerSentence]) -> dict[str, float]:
    """The share of the corpus's own tokens that are tagged right, from raw text.

    A token of several words has the tag of its last.
    """
    texts = [split_words(one.text) for one in corpus]
    split = [by_sentence(one.text, words) for one, words in zip(corpus, texts, strict=True)]
    tagged = iter(tagger.tag([sentence for sentences in split for sentence in sentences]))
    right: Counter[str] = Counter()
    for one, words, sentences in zip(corpus, texts, split, strict=True):
        parts = [next(tagged) for _ in sentences]
        tokens = [Word(token.text, token.start, token.end) for token in one.tokens]
        places = covering([(word.start, word.end) for word in words], tokens)
        for layer in LAYERS:
            found = [tag for part in parts for tag in part[layer]]
            right[layer] += sum(
                place is not None and found[place] == getattr(token, layer)
                for token, place in zip(one.tokens, places, strict=True)
            )
    return {layer: right[layer] / sum(len(one.tokens) for one in corpus) for layer in LAYERS}
