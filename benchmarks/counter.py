"""Time ``hf-drs score`` as a whole process, and the Python and `evaluate` interfaces.

    python benchmarks/counter.py FOLDER

FOLDER holds `pmb/exp_data_2.2.0`, `outputs/2.2.0/marian_gold_1.txt` (van Noord et al.'s output on
its dev set) and `outputs/long/{predicted,gold}-{5,15,50}.txt` (DRSs of so many sentences).
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from hf_drs.drs import check, dump, load
from hf_drs.scoring import score


def run(name: str, predicted: Path, gold: Path, *flags: str, repeats: int = 5) -> None:
    """Print the median time of the command, its largest process's memory, and its result."""
    command = [sys.executable, "-m", "hf_drs", "score", predicted, gold, "--json", *flags]
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            result = json.loads(process.stdout.read())
            _, _, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{name:42} {median(seconds):6.2f} s {megabytes:5.0f} MB   "
        f"matched {result['matched']}, {'proven' if result['exact'] else 'NOT proven'}",
        flush=True,
    )


def call(name: str, job: Callable[[], object], items: int) -> None:
    """Print the median time of a call, once its tables are loaded."""
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - start)
    print(f"{name:42} {median(seconds):6.3f} s {1e6 * median(seconds) / items:5.0f} µs each")


def long_texts(folder: Path, scratch: Path) -> None:
    run("twenty 5-sentence pairs", folder / "predicted-5.txt", folder / "gold-5.txt")
    files = scratch / "predicted.txt", scratch / "gold.txt"
    for size in (15, 50):
        sides = load(folder / f"predicted-{size}.txt"), load(folder / f"gold-{size}.txt")
        for number, pair in enumerate(zip(*sides, strict=True), 1):
            for drs, path in zip(pair, files, strict=True):
                dump(drs, path)
            run(f"{size}-sentence pair {number}", *files, repeats=3)


def many_pairs(predicted: Path, gold: Path, scratch: Path) -> None:
    files = scratch / "predicted.txt", scratch / "gold.txt"
    for size in (10_000, 100_000):
        for source, path in zip((predicted, gold), files, strict=True):
            blocks = source.read_text("utf-8").strip().split("\n\n")
            with path.open("w", encoding="utf-8") as file:
                file.writelines(blocks[index % len(blocks)] + "\n\n" for index in range(size))
        run(f"{size:,} pairs, one process", *files, "-p", "1", repeats=1)
        run(f"{size:,} pairs, all cores", *files, repeats=1)


def in_python(predicted_path: Path, gold_path: Path) -> None:
    import evaluate

    predicted, gold = load(predicted_path), load(gold_path)
    call("load, with alignments", lambda: load(gold_path), len(gold))
    call("check", lambda: [check(drs, "2.2.0") for drs in gold], len(gold))
    call("score", lambda: score(predicted, gold), len(gold))
    metric = evaluate.load(str(Path(__file__).parents[1] / "metrics/counter"), keep_in_memory=True)
    texts = {"predictions": list(map(str, predicted)), "references": list(map(str, gold))}
    call("metrics/counter", lambda: metric.compute(**texts), len(gold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    predicted = folder / "outputs/2.2.0/marian_gold_1.txt"
    gold = folder / "pmb/exp_data_2.2.0/en/gold/dev.txt"
    run("682 sentences", predicted, gold, repeats=11)
    with tempfile.TemporaryDirectory() as scratch:
        long_texts(folder / "outputs/long", Path(scratch))
        many_pairs(predicted, gold, Path(scratch))
    in_python(predicted, gold)


if __name__ == "__main__":
    main()
