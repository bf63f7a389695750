"""Cutting texts into the shares of worker processes, and sentences into padded batches."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any


def even_chunks(items: Iterator[Any], workers: int, size: int) -> Iterator[list[Any]]:
    """Chunks of up to `size`, in rounds of one for each worker, so that they finish together."""
    while window := list(islice(items, workers * size)):
        share = math.ceil(len(window) / workers)
        yield from (window[start : start + share] for start in range(0, len(window), share))


def batches_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices, grouped by length so that a padded batch stays within the budget."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
