"""What a search is asked for, and what it finds."""

from typing import NamedTuple, Protocol

import numpy as np

from hf_drs.errors import HfDrsError

END, UNKNOWN = 0, 1
SPECIAL_TOKENS = "</s>", "<unk>"  # Every vocabulary starts with these, so they have those ids.


class Steering(Protocol):
    """Changes the ranking of hypotheses as they grow. It starts with one row for each sentence."""

    def advance(self, owners: np.ndarray, rows: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """Replace the rows by `rows`, each extended by its token, which may be `END`.

        Returns the logarithm of the factor that each new row gains by that token.
        """

    def gain(self, owner: int, tokens: list[int]) -> float:
        """The same for a finished hypothesis of a sentence, all at once."""


class SearchOptions(NamedTuple):
    """With a `margin`, a hypothesis is dropped once it is that far below the best one of its
    sentence, alive or ended. A `limit` replaces the model's own on the length of hypotheses."""

    beams: int
    length_penalty: float = 0.0
    margin: float | None = None
    limit: int | None = None
    steering: Steering | None = None


def checked_beams(asked: int | None, default: int | None) -> int:
    if asked is not None and asked < 1:
        raise HfDrsError(f"The search needs at least one beam, not {asked}.")
    return asked or default or 1


class Hypothesis(NamedTuple):
    """`log_probability` is the model's own. `score` ranks, and includes any steering."""

    tokens: list[int]
    log_probability: float
    score: float
