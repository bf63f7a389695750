"""Time SkeletonScore's lookups, and what guidance costs the parsers, in CPU time of one thread.

python benchmarks/skeleton.py lookups DATA_DIR
python benchmarks/skeleton.py guidance DATA_DIR [--models small paper]
"""

import argparse
import gc
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from hf_drs.data import read_split
from hf_drs.drs import dump
from hf_drs.scoring.skeleton import Library, Predicate, drs_predicates

REPEATS = 8
SCANNED = 40
SETTINGS = [("wu_palmer", 0.9), ("exact", 0.9), ("cosine", 0.85), ("wu_palmer", 0.0)]
RANGES = 0.025, 0.5, 0.9
SENTENCES = {"small": 682, "base": 100, "paper": 100}


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def each(function, values):
    for value in values:
        function(value)


def predicates_of(documents):
    found = (one for document in documents for one in drs_predicates(document.drs).values())
    return list(dict.fromkeys(found))


def enlarged(predicates, times):
    """More predicates like these: each has one argument swapped for another in the same role."""
    generator, fillers = random.Random(0), {}
    for predicate in predicates:
        for role, name in predicate.roles:
            fillers.setdefault(role, set()).add(name)
    fillers = {role: sorted(names) for role, names in fillers.items()}
    found = dict.fromkeys(predicates)
    while len(found) < times * len(predicates):
        root, roles = generator.choice(predicates)
        (role, _), *others = generator.sample(roles, len(roles))
        roles = sorted([(role, generator.choice(fillers[role])), *others])
        found[Predicate(root, tuple(roles))] = None
    return list(found)


def time_lookups(gold, queries, similarity, threshold):
    """Each query is new to a new library, so that no result or column is there already."""
    builds, firsts, agains = [], [], []
    for _ in range(REPEATS):
        start = time.process_time()
        library = Library(gold, "wordnet", similarity, threshold)
        builds.append(time.process_time() - start)
        firsts.append(seconds(each, library.lookup, queries))
        agains.append(seconds(each, library.lookup, queries))
    sample = queries[:: len(queries) // SCANNED]
    start = time.process_time()
    scanned = [library.scorer.scan(one, gold) for one in sample]
    scan_rate = len(sample) / (time.process_time() - start)
    assert scanned == [library.lookup(one) for one in sample]
    rate = len(queries) / min(firsts)
    print(
        f"{len(gold):,} predicates, {similarity} {threshold}: built in {min(builds):.2f} s, "
        f"{rate:,.0f} lookups/s ({len(queries) / min(agains):,.0f} a second time), "
        f"scan {scan_rate:.0f}/s, {rate / scan_rate:.0f} times"
    )


def time_command(train, dev):
    with tempfile.TemporaryDirectory() as folder:
        for name, documents in (("train", train), ("dev", dev), ("one", dev[:1])):
            dump([document.drs for document in documents], Path(folder, name))
        for options in ("one --references one", "dev --references dev", "dev --library train"):
            command = [sys.executable, "-m", "hf_drs", "skeleton", *options.split()]
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            print(f"hf-drs skeleton {options}: {spent:.2f} s")


def time_guidance(name, gold, texts):
    import torch

    from hf_drs.guidance import Guidance
    from hf_drs.parsing import Parser

    torch.set_num_threads(1)
    parser = Parser.load(name, "cpu")
    parser.parse(texts[:20])
    gc.freeze()  # As the command does. A full collection would fall on one setting or another.
    ways = {"in batches": [texts], "one at a time": [[text] for text in texts[:40]]}
    for way, calls in ways.items():
        # The settings take turns at each call, so that other load on the machine hits all alike.
        times = np.empty((REPEATS, len(calls), 1 + len(RANGES)))
        for turn, repeat in enumerate(times):
            guides = [None, *(Guidance(Library(gold), size) for size in RANGES)]
            for row, call in zip(repeat, calls, strict=True):
                for column in np.roll(np.arange(len(guides)), turn):
                    parser.guidance = guides[column]
                    row[column] = seconds(parser.parse, call)
        plain, *guided = np.median(times, 0).sum(0)
        costs = (f"m = {m}: {one / plain - 1:+.0%}" for m, one in zip(RANGES, guided, strict=True))
        each_ms = 1000 * plain / sum(map(len, calls))
        print(f"{name}, {way}: {each_ms:.1f} ms a sentence unguided;", ", ".join(costs))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=("lookups", "guidance"))
    parser.add_argument("data_dir")
    parser.add_argument("--models", nargs="+", choices=SENTENCES, default=["small", "paper"])
    arguments = parser.parse_args()
    train, dev = (read_split("2.2.0", one, data_dir=arguments.data_dir) for one in ("train", "dev"))
    gold = predicates_of(train)
    if arguments.part == "guidance":
        for name in arguments.models:
            time_guidance(name, gold, [document.text for document in dev[: SENTENCES[name]]])
        return
    queries = predicates_of(dev)
    print(f"{len(queries):,} different queries")
    for setting in SETTINGS:
        time_lookups(gold, queries, *setting)
    time_lookups(enlarged(gold, 10), queries, *SETTINGS[0])
    time_command(train, dev)


if __name__ == "__main__":
    main()
