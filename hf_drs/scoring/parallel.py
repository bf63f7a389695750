"""Spread a list of jobs over the cores, where that saves time."""

import os
import signal
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from typing import Any, TypeVar

Result = TypeVar("Result")

_BATCH_COST = 250_000  # About a thousand single sentences.
_job: Callable[[int], Any]


def map_indices(
    job: Callable[[int], Result], costs: Sequence[int], processes: int | None
) -> list[Result]:
    """Call `job` with each index of `costs`, in up to so many processes, or one on each core."""
    spent = list(accumulate(costs, initial=0))
    indices = range(len(costs))
    batches = [list(run) for _, run in groupby(indices, lambda i: spent[i] // _BATCH_COST)]
    workers = min(processes or _cores(), _cores(), len(batches), spent[-1] // (2 * _BATCH_COST))
    if workers < 2:
        return [job(index) for index in indices]

    from concurrent.futures import ProcessPoolExecutor

    # The job holds all the DRSs. Given to the initializer, it is inherited by a forked worker and
    # sent once to any other, and batches are only lists of numbers.
    pool = ProcessPoolExecutor(workers, initializer=_adopt, initargs=(job,))
    try:
        return [result for results in pool.map(_run, batches) for result in results]
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _adopt(job: Callable[[int], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.


def _run(batch: list[int]) -> list[Any]:
    return [_job(index) for index in batch]
