"""Cutting texts into the shares of worker processes, and sentences into padded batches."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from hf_drs.errors import NotATextError


def each_text(texts: object) -> Iterator[Any]:
    """Refuses what would give its characters, its keys or its columns' names as the texts."""
    name = type(texts).__name__
    if isinstance(texts, Mapping) or hasattr(texts, "columns"):
        raise NotATextError(f"Expected texts, not a {name}. Give its column, as in rows['text'].")
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise NotATextError(f"Expected a list of texts, not {name}.")
    for text in texts:
        if isinstance(text, Mapping):
            raise NotATextError("Expected texts, not rows. Give their column, as in rows['text'].")
        yield text


def even_chunks(items: Iterator[Any], workers: int, size: int) -> Iterator[list[Any]]:
    """Chunks of up to `size`, in rounds of one for each worker, so that they finish together."""
    while window := list(islice(items, workers * size)):
        share = math.ceil(len(window) / workers)
        yield from (window[start : start + share] for start in range(0, len(window), share))


def batches_by_length(
    lengths: Sequence[int], budget: float, overhead: float = math.inf
) -> Iterator[list[int]]:
    """Indices, grouped by length so that a padded batch stays within the budget.

    `overhead` is what one more batch costs, in positions. No batch has more padding than that.

    >>> list(batches_by_length([9, 2, 3, 2], budget=100, overhead=5))
    [[1, 3, 2], [0]]
    """
    batch: list[int] = []
    filled = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        if batch and (len(batch) * length > min(budget - length, filled + overhead)):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += length
    if batch:
        yield batch
