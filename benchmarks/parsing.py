"""Time the shipped models from text to written clauses: python benchmarks/parsing.py SENTENCES"""

import statistics
import subprocess
import sys
import time

from hf_drs.drs import dumps
from hf_drs.files import read_lines
from hf_drs.parsing import Parser

SENTENCES = {"small": 3000, "base": 1000, "paper": 300}


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def measure(name, texts):
    parser = Parser.load(name)

    def parse(batch):
        dumps(parser.parse(batch))

    parse(texts[:5])
    rate = len(texts) / seconds(parse, texts)
    single = statistics.median(seconds(parse, [text]) for text in texts[:15])
    command = [sys.executable, "-m", "hf_drs", "parse", "--model", name, "--text", texts[0]]
    cold = seconds(subprocess.run, command, check=True, capture_output=True)
    print(f"{name}: {rate:.0f} sentences/s, one in {1000 * single:.0f} ms, {cold:.1f} s from cold")


if __name__ == "__main__":
    lines = read_lines(sys.argv[1])
    for model, count in SENTENCES.items():
        measure(model, lines[:: max(1, len(lines) // count)][:count])
