"""The learnt choice among an anaphor's candidates."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from hf_drs.notation.reference.entities import Entity, Question
from hf_drs.notation.reference.features import features
from hf_drs.notation.reference.mentions import PRONOUN

SHIPPED = Path(__file__).parents[1] / "pretrained" / "resolver.safetensors"
_SURE_ENOUGH = 0.4

Attention = Callable[[Question], np.ndarray]
"""[candidates, heads]: how much each head of an encoder attends between them and the pronoun."""


@dataclass
class Resolver:
    """One hidden layer over an option's features, to which an encoder's attention can add."""

    ids: dict[str, int]
    rows: np.ndarray
    """[features + 1, hidden]. The first is for unknown features, and is zero."""
    output: np.ndarray
    heads: np.ndarray
    """A weight for each head, then one for the features' score, and a bias."""
    encoder: str
    """Whose heads those are: its name and its number of layers, as in ``roberta-large:18``."""

    def numbered(self, options: Sequence[Sequence[str]]) -> np.ndarray:
        numbers = np.zeros((len(options), max(map(len, options))), np.int32)
        for row, option in zip(numbers, options, strict=True):
            row[: len(option)] = [self.ids.get(feature, 0) for feature in option]
        return numbers

    def scores(self, question: Question, attention: Attention | None = None) -> np.ndarray:
        """Log odds of each candidate against leaving the anaphor alone."""
        hidden = self.rows[self.numbered(features(question))].sum(1)
        scores = np.maximum(hidden, 0) @ self.output
        scores = scores[:-1] - scores[-1]
        if attention and question.anaphor.kind == PRONOUN:
            return attention(question) @ self.heads[:-2] + scores * self.heads[-2] + self.heads[-1]
        return scores

    def choose(self, question: Question, attention: Attention | None = None) -> Entity | None:
        scores = self.scores(question, attention)
        best = int(scores.argmax())
        share = np.exp(scores[best] - np.logaddexp.reduce(scores, initial=0))
        return question.candidates[best] if scores[best] > 0 and share > _SURE_ENOUGH else None


@cache
def load_resolver(path: Path = SHIPPED) -> Resolver:
    with safe_open(path, "np") as file:
        notes = file.metadata()
        rows, output, heads = map(file.get_tensor, ("rows", "output", "heads"))
    ids = {feature: row for row, feature in enumerate(json.loads(notes["features"]), 1)}
    return Resolver(ids, rows, output, heads, notes["encoder"])
