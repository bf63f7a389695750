"""Beam search as Marian does it, over a flat list of the hypotheses that are still alive."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor

END, UNKNOWN = 0, 1
SPECIAL_TOKENS = "</s>", "<unk>"  # Every vocabulary starts with these, so they have those ids.


class Expansion(Protocol):
    """A model's side of the search. It starts with one row for each sentence."""

    def log_probabilities(self, owners: Tensor) -> Tensor:
        """[rows, tokens]. `owners` gives each row's sentence, in ascending order."""

    def advance(self, rows: Tensor, tokens: Tensor) -> None:
        """Replace the rows by `rows`, each extended by its token."""


class Hypothesis(NamedTuple):
    tokens: list[int]
    log_probability: float
    score: float


def places_within_sentences(owners: Tensor) -> Tensor:
    """For each row, how many rows of its sentence come before it."""
    return torch.arange(len(owners), device=owners.device) - torch.searchsorted(owners, owners)


def beam_search(
    expansion: Expansion,
    limits: Tensor,
    beams: int,
    length_penalty: float,
    margin: float | None = None,
) -> list[list[Hypothesis]]:
    """Each sentence's hypotheses, ranked by `log P / length ** length_penalty`.

    A sentence's beam shrinks as its hypotheses end, and those that reach its entry in `limits`
    are cut there. With a `margin`, a hypothesis is dropped once its log probability is that far
    below the best one of its sentence, alive or ended.
    """
    sentences, device = len(limits), limits.device
    owners = torch.arange(sentences, device=device)
    totals = torch.zeros(sentences, device=device)
    history = owners.new_empty(sentences, 0)
    widths = torch.full_like(owners, beams)
    best_ended = torch.full_like(totals, -torch.inf)
    ranks = torch.arange(beams, device=device)
    ended: list[tuple[Tensor, Tensor, Tensor]] = []

    while len(owners):
        scores = expansion.log_probabilities(owners)
        scores[:, UNKNOWN] = -torch.inf
        scores, tokens = scores.topk(min(beams, scores.shape[1]))
        choices = scores.shape[1]
        grid = scores.new_full((sentences, beams, choices), -torch.inf)
        grid[owners, places_within_sentences(owners)] = totals[:, None] + scores
        best, cells = grid.flatten(1).topk(beams)
        keep = (ranks < widths[:, None]) & (best > -torch.inf)
        if margin is not None:
            keep &= best >= torch.maximum(best[:, 0], best_ended)[:, None] - margin

        kept_owners, kept_ranks = keep.nonzero(as_tuple=True)
        cells, totals = cells[kept_owners, kept_ranks], best[kept_owners, kept_ranks]
        rows = torch.searchsorted(owners, kept_owners) + cells // choices
        owners, tokens = kept_owners, tokens[rows, cells % choices]
        history = torch.cat([history[rows], tokens[:, None]], 1)

        done = (tokens == END) | (limits[owners] <= history.shape[1])
        if done.any():
            ended.append((owners[done], history[done], totals[done]))
            widths -= torch.bincount(ended[-1][0], minlength=sentences)
            best_ended.scatter_reduce_(0, ended[-1][0], ended[-1][2], "amax")
            alive = (~done).nonzero()[:, 0]
            owners, totals, history = owners[alive], totals[alive], history[alive]
            rows, tokens = rows[alive], tokens[alive]
        expansion.advance(rows, tokens)

    results: list[list[Hypothesis]] = [[] for _ in range(sentences)]
    for group in ended:
        for owner, sequence, total in zip(*(part.tolist() for part in group), strict=True):
            results[owner].append(
                Hypothesis(sequence, total, total / len(sequence) ** length_penalty)
            )
    return [sorted(found, key=lambda hypothesis: -hypothesis.score) for found in results]
