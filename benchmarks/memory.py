"""Run a command on Linux, and print its time and the peak memory of all its processes together.

    python benchmarks/memory.py hf-drs parse sentences.txt -o parses.txt

A page that processes share is counted once: this sums their proportional set sizes.
"""

import sys
import time
from contextlib import suppress

import psutil

if __name__ == "__main__":
    start, peak, command = time.perf_counter(), 0, psutil.Popen(sys.argv[1:])
    while command.poll() is None:
        with suppress(psutil.Error):
            family = command, *command.children(recursive=True)
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
        time.sleep(0.5)
    print(f"{time.perf_counter() - start:.0f} s, at most {peak / 1e9:.2f} GB")
    sys.exit(command.returncode)
