"""Spread a list of jobs over the cores, where that saves time."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import TypeVar

Result = TypeVar("Result")

_BATCH_COST = 250_000  # About a thousand single sentences.


def map_indices(
    job: Callable[[int], Result], costs: Sequence[int], processes: int | None
) -> list[Result]:
    """Call `job` with each index of `costs`, in up to so many processes, or one on each core."""
    spent = list(accumulate(costs, initial=0))
    indices = range(len(costs))
    batches = [list(run) for _, run in groupby(indices, lambda i: spent[i] // _BATCH_COST)]
    workers = min(processes or cores(), cores(), len(batches), spent[-1] // (2 * _BATCH_COST))
    if workers < 2:
        return [job(index) for index in indices]

    from hf_drs._util.workers import ordered_map  # Importing multiprocessing would slow small jobs.

    done = ordered_map(partial(_run, job), batches, workers)
    return [result for results in done for result in results]


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _run(job: Callable[[int], Result], batch: list[int]) -> list[Result]:
    return [job(index) for index in batch]
