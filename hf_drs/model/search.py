"""Beam search as Marian does it, over a flat list of the hypotheses that are still alive.

The search keeps its books on the CPU, whichever device the model is on.
"""

from typing import Protocol

import numpy as np

from hf_drs.model.compiled import compiled
from hf_drs.runtime.hypotheses import END, UNKNOWN, Hypothesis, SearchOptions


class Expansion(Protocol):
    """A model's side of the search. It starts with one row for each sentence."""

    token_ids: np.ndarray
    """The token that each column stands for."""

    def logits(self, owners: np.ndarray) -> np.ndarray:
        """[rows, columns], in float32. `owners` gives each row's sentence, in ascending order."""

    def advance(self, rows: np.ndarray, columns: np.ndarray) -> None:
        """Replace the rows by `rows`, each extended by its column."""


def beam_search(
    expansion: Expansion, limits: np.ndarray, options: SearchOptions
) -> list[list[Hypothesis]]:
    """Each sentence's hypotheses, ranked by `log P / length ** length_penalty`.

    A sentence's beam shrinks as its hypotheses end, and those that reach its entry in `limits`
    are cut there.
    """
    sentences, steering = len(limits), options.steering
    limits = np.full(sentences, options.limit or limits, np.float64)
    margin = np.inf if options.margin is None else options.margin
    widths, best_ended = np.full(sentences, options.beams), np.full(sentences, -np.inf)
    owners = alive = np.arange(sentences)
    totals = np.zeros((2, sentences))  # With steering, and without.
    # For each step, each hypothesis's place in the step before, its token and whether it ends.
    steps: list[tuple[np.ndarray, ...]] = []

    while len(owners):
        rows, columns, totals = _extend(
            expansion.logits(owners), owners, totals, widths, best_ended, margin
        )
        owners, parents, tokens = owners[rows], alive[rows], expansion.token_ids[columns]
        if steering:
            totals[0] += steering.advance(owners, parents, tokens)
        done = _end(owners, tokens, totals[0], len(steps) + 1, limits, widths, best_ended)
        steps.append((parents, tokens, done, owners, *totals))
        alive = (~done).nonzero()[0]
        if len(alive) < len(done):
            owners, rows, columns = owners[alive], rows[alive], columns[alive]
            totals = np.take(totals, alive, axis=1)
        if len(alive):
            expansion.advance(rows, columns)
    return _ranked(steps, sentences, options.length_penalty)


@compiled
def _extend(
    logits: np.ndarray,
    owners: np.ndarray,
    totals: np.ndarray,
    widths: np.ndarray,
    best_ended: np.ndarray,
    margin: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The best continuations of each sentence: their rows, columns and totals."""
    room = widths.sum()
    rows, columns, steered = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
    possible, scores = np.empty(logits.shape[1], np.int64), np.empty(logits.shape[1], np.float32)
    first = count = 0
    for row, owner in enumerate(owners):
        if row and owner != owners[row - 1]:
            first = count
        choices, top, mass = 0, np.float32(-np.inf), np.float32(0)
        for column in range(logits.shape[1]):
            if logits[row, column] > -np.inf:
                possible[choices], scores[choices] = column, logits[row, column]
                choices, top = choices + 1, max(top, logits[row, column])
        for choice in range(choices):
            mass += np.exp(scores[choice] - top)
        offset = totals[0, row] - top - np.log(mass)
        floor = best_ended[owner] - margin
        for choice in range(choices):
            column, total = possible[choice], offset + scores[choice]
            if total < floor or column == UNKNOWN:
                continue
            # The sentence's continuations so far lie from `first` to `count`, best first.
            if count - first < widths[owner]:
                count += 1
            elif total <= steered[count - 1]:
                continue
            place = count - 1
            while place > first and steered[place - 1] < total:
                rows[place], columns[place] = rows[place - 1], columns[place - 1]
                steered[place] = steered[place - 1]
                place -= 1
            rows[place], columns[place], steered[place] = row, column, total
            floor = max(floor, steered[first] - margin)
            while steered[count - 1] < floor:
                count -= 1
    extended = np.empty((2, count))
    for place in range(count):
        extended[0, place] = steered[place]
        extended[1, place] = steered[place] - (totals[0, rows[place]] - totals[1, rows[place]])
    return rows[:count], columns[:count], extended


@compiled
def _end(
    owners: np.ndarray,
    tokens: np.ndarray,
    totals: np.ndarray,
    length: int,
    limits: np.ndarray,
    widths: np.ndarray,
    best_ended: np.ndarray,
) -> np.ndarray:
    """Which hypotheses end here. Each takes one of its sentence's beams with it."""
    done = np.empty(len(owners), np.bool_)
    for row, owner in enumerate(owners):
        done[row] = tokens[row] == END or length >= limits[owner]
        if done[row]:
            widths[owner] -= 1
            best_ended[owner] = max(best_ended[owner], totals[row])
    return done


def _ranked(
    steps: list[tuple[np.ndarray, ...]], sentences: int, length_penalty: float
) -> list[list[Hypothesis]]:
    sizes = [len(step[0]) for step in steps]
    parents, tokens, done, owners, steered, plain = map(np.concatenate, zip(*steps, strict=True))
    lengths = np.repeat(np.arange(1, len(steps) + 1), sizes)
    parents += np.cumsum([0, 0, *sizes])[lengths - 1]
    scores = steered / lengths**length_penalty
    ends = done.nonzero()[0]
    results: list[list[Hypothesis]] = [[] for _ in range(sentences)]
    for end in ends[np.argsort(-scores[ends], kind="stable")].tolist():
        sequence = _trace_back(parents, tokens, end, lengths[end]).tolist()
        results[owners[end]].append(Hypothesis(sequence, float(plain[end]), float(scores[end])))
    return results


@compiled
def _trace_back(parents: np.ndarray, tokens: np.ndarray, last: int, length: int) -> np.ndarray:
    sequence = np.empty(length, np.int64)
    for place in range(length - 1, -1, -1):
        sequence[place], last = tokens[last], parents[last]
    return sequence
