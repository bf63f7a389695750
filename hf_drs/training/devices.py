"""Running jobs side by side, each in a process of its own on one of the devices."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from hf_drs.errors import HfDrsError

Job = Callable[[], None]


def slots(per_device: int) -> list[dict[str, str]]:
    """The environment of each job that may run at one time: on every GPU, or else on the CPU."""
    import torch

    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    count = torch.cuda.device_count()
    gpus = visible.split(",")[:count] if visible else list(map(str, range(count)))
    devices = [{"CUDA_VISIBLE_DEVICES": gpu} for gpu in gpus] or [{}]
    threads = str(max(1, torch.get_num_threads() // (len(devices) * per_device)))
    return [{**device, "OMP_NUM_THREADS": threads} for device in devices] * per_device


def run_side_by_side(
    jobs: Mapping[Path, Job], environments: Sequence[Mapping[str, str]]
) -> Iterator[tuple[Path, bool]]:
    """Run each job with its messages in the file that is its key. Yields whether each worked."""
    waiting, free = list(jobs.items()), list(environments)
    running: dict[BaseProcess, tuple[Path, Mapping[str, str]]] = {}
    try:
        while waiting or running:
            while waiting and free:
                (log, job), environment = waiting.pop(0), free.pop(0)
                running[_start(job, log, environment)] = log, environment
            ended = wait([process.sentinel for process in running])
            for process in [process for process in running if process.sentinel in ended]:
                process.join()
                log, environment = running.pop(process)
                free.append(environment)
                yield log, process.exitcode == 0
    finally:
        for process in running:
            process.terminate()
            process.join()


def _start(job: Job, log: Path, environment: Mapping[str, str]) -> BaseProcess:
    # CUDA cannot be forked, and the libraries read these variables as they are imported.
    process = multiprocessing.get_context("spawn").Process(target=_work, args=(job, log))
    before = dict(os.environ)
    os.environ.update(environment)
    try:
        process.start()
    finally:
        os.environ.clear()
        os.environ.update(before)
    return process


def _work(job: Job, log: Path) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    try:
        job()
    except HfDrsError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
