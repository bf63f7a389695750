"""Spread a list of jobs over the cores, where that saves time."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby

_BATCH_COST = 250_000  # About a thousand single sentences.
_FORK_COST = 80_000


def map_indices[Result](
    job: Callable[[int], Result], costs: Sequence[int], processes: int | None
) -> list[Result]:
    """Call `job` with each index of `costs`, in up to so many processes, or one on each core."""
    spent = list(accumulate(costs, initial=0))
    indices = range(len(costs))
    batches = [list(run) for _, run in groupby(indices, lambda i: spent[i] // _BATCH_COST)]
    workers = min(processes or cores(), cores(), len(batches), spent[-1] // (2 * _BATCH_COST))
    if workers < 2:
        can_halve = min(processes or 2, cores()) > 1 and sys.platform == "linux"
        return (_in_halves if can_halve and spent[-1] > _FORK_COST else _run)(job, indices)

    from hf_drs._util.workers import ordered_map  # Importing multiprocessing would slow small jobs.

    done = ordered_map(partial(_run, job), batches, workers)
    return [result for results in done for result in results]


def cores() -> int:
    return os.process_cpu_count() or 1


def _run[Result](job: Callable[[int], Result], batch: Sequence[int]) -> list[Result]:
    return [job(index) for index in batch]


def _in_halves[Result](job: Callable[[int], Result], indices: Sequence[int]) -> list[Result]:
    """A bare fork does the second half: a pool would take longer to start than the jobs take."""
    import pickle
    import signal

    first, second = indices[: len(indices) // 2], indices[len(indices) // 2 :]
    near, far = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(near)
            with os.fdopen(far, "wb") as pipe:
                pipe.write(pickle.dumps(_run(job, second)))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(far)
    try:
        with os.fdopen(near, "rb") as pipe:
            done, sent = _run(job, first), pipe.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        _, failed = os.waitpid(child, 0)
    # What failed there fails again here, with its own error.
    return done + (_run(job, second) if failed else pickle.loads(sent))
