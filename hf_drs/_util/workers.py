"""Running jobs in worker processes, with the results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Any

from hf_drs.errors import HfDrsError

_job: Callable[[Any], Any]


def ordered_map[Item, Result](
    job: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Takes only a few items ahead.

    `job` may hold much data: a forked worker inherits it, and any other is sent it once.
    """
    # Python's default on Linux, a fork server, would run the user's script again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _adopt, (job, *lifeline))
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(_run, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown()
    except BrokenProcessPool as error:
        raise HfDrsError("A worker process was ended, perhaps for lack of memory.") from error
    finally:
        for end in lifeline:
            end.close()
        pool.shutdown(cancel_futures=True)


def _adopt(job: Callable[[Any], Any], near_end: Connection, far_end: Connection) -> None:
    global _job
    _job = job
    gc.freeze()  # Collecting would visit, and so copy, all that was inherited.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    far_end.close()
    threading.Thread(target=_end_with_parent, args=(near_end,), daemon=True).start()


def _end_with_parent(lifeline: Connection) -> None:
    """Stop in mid-job once the parent has let go of its end, or has been killed."""
    lifeline.poll(None)
    os._exit(1)


def _run(item: Any) -> Any:
    return _job(item)
