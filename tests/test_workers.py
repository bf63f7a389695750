import itertools
import multiprocessing
import os
import subprocess
import sys
import time

import pytest
from tiny import TEXTS

from hf_drs._util.parallel import map_indices
from hf_drs._util.workers import ordered_map
from hf_drs.drs import dumps, loads
from hf_drs.errors import HfDrsError
from hf_drs.parsing import Parser

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
LINES = [f"{text[:-1]} {count} times." for count in range(2, 10) for text in TEXTS] + ["", "Hi!"]


@linux
def test_results_keep_their_order_and_a_stream_is_read_only_a_little_ahead():
    numbers = itertools.count()
    results = ordered_map(lambda n: time.sleep(0.02 * (n % 2 == 0)) or -n, numbers, 2)
    assert list(itertools.islice(results, 6)) == [0, -1, -2, -3, -4, -5]
    assert next(numbers) <= 11
    results.close()


@linux
def test_workers_stop_in_mid_job_when_the_caller_does():
    results = ordered_map(time.sleep, [0, 9999, 9999], 2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()


@linux
def test_a_lost_worker_gives_a_message():
    with pytest.raises(HfDrsError, match="worker process was ended"):
        list(ordered_map(os._exit, [1, 1], 2))


@pytest.fixture(scope="module")
def in_one_process():
    parser = Parser.load(device="cpu")
    parser.processes = 1
    return parser.parse(LINES)


@linux
def test_forked_workers_give_the_same_parses_in_order(in_one_process):
    parser = Parser.load(device="cpu")
    parser.processes = 2
    found = list(parser.map(lambda parse, index: (index, dumps(parse), os.getpid()), iter(LINES)))
    assert [one[:2] for one in found] == list(enumerate(map(dumps, in_one_process)))
    assert os.getpid() not in {one[2] for one in found}


def test_accelerate_spreads_a_file_over_its_processes(in_one_process, tmp_path, launch_two):
    (tmp_path / "in.txt").write_text("\n".join(LINES))
    arguments = "-m", "hf_drs", "parse", tmp_path / "in.txt"
    done = subprocess.run([*launch_two, *arguments], capture_output=True, text=True, check=True)
    assert [drs.clauses for drs in loads(done.stdout)] == [one.clauses for one in in_one_process]
    assert done.stderr.count("The text is empty") == 1


@pytest.mark.parametrize("failing", [None, 1, 8])
def test_a_small_job_in_two_halves_keeps_its_order_and_its_errors(failing):
    def job(index):
        if index == failing:
            raise HfDrsError(f"number {index}")
        return index * index

    if failing is None:
        assert map_indices(job, [10_000] * 10, 2) == [index * index for index in range(10)]
    else:
        with pytest.raises(HfDrsError, match=f"number {failing}"):
            map_indices(job, [10_000] * 10, 2)


@linux
def test_a_users_script_runs_once_without_a_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "from hf_drs._util.workers import ordered_map\n"
        "print(sum(ordered_map(abs, [-1, -2, -3], 2)))\n"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True) == "6\n"
