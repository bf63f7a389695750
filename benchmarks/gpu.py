"""Time parsing and training on a GPU, and score its parses beside the CPU's.

python benchmarks/gpu.py --data-dir PMB
"""

import argparse
import statistics
import sys
import tempfile
import time
from unittest.mock import patch

import torch
from parsing import WARM_UP, samples, seconds

from hf_drs.data import read_split
from hf_drs.drs import dumps
from hf_drs.model.graph.steps import TorchNetwork
from hf_drs.parsing import Parser
from hf_drs.scoring import score
from hf_drs.training.loop import train
from hf_drs.training.recipe import load_recipe

PARTS = "parse", "score", "train"


def rates(parser, texts):
    """Sentences a second: to written DRSs, and in the graph parser's network alone.

    The network's steps end by copying their scores to the host, so they wait for the device.
    """
    spent = []

    def timed(step):
        def call(*arguments):
            start = time.perf_counter()
            scores = step(*arguments)
            spent.append(time.perf_counter() - start)
            return scores

        return call

    with patch.multiple(TorchNetwork, read=timed(TorchNetwork.read), link=timed(TorchNetwork.link)):
        whole = seconds(list, parser.map(lambda parse, _: dumps(parse), texts))
    network = f", and {len(texts) / sum(spent):,.0f} in the network" if spent else ""
    return f"{len(texts) / whole:,.0f} sentences/s{network}"


def time_parsing(model, device, texts):
    parser = Parser.load(model, device)
    parser.parse([*WARM_UP, *texts["few long"][:4]] * 20)
    for sample in ("short", "long") if model == "small" else ("test",):
        print(f"{model}, {device}, {sample}: {rates(parser, texts[sample])}", flush=True)
    single = statistics.median(seconds(parser.parse, [text]) for text in texts["single"][:20])
    print(f"{model}, {device}, single: {1000 * single:.1f} ms", flush=True)


def compare_scores(model, dev):
    texts, gold = [one.text for one in dev], [one.drs for one in dev]
    parses = [Parser.load(model, device).parse(texts) for device in ("cpu", "cuda")]
    on_cpu, on_gpu = (100 * score(one, gold).to_dict()["f1"] for one in parses)
    same = sum(one.clauses == other.clauses for one, other in zip(*parses, strict=True))
    print(
        f"{model}: dev F {on_gpu:.2f}, and {on_cpu:.2f} on the CPU; {same} of {len(dev)} the same"
    )


def time_epochs(recipe, data_dir):
    with tempfile.TemporaryDirectory() as folder:
        record = train(load_recipe(recipe, {"data_dir": data_dir, "epochs": 3}), folder)
    print(f"{recipe}, epochs:", ", ".join(f"{one['seconds']:.1f} s" for one in record["history"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data-dir", help="the PMB (default: download it)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--models", nargs="+", default=["small", "paper"])
    parser.add_argument("--recipes", nargs="+", default=["graph", "paper"])
    options = parser.parse_args()
    if not torch.cuda.is_available():
        sys.exit("There is no CUDA device.")
    print(f"{torch.cuda.get_device_name()}, and {torch.get_num_threads()} threads of a CPU.")
    if "parse" in options.only:
        texts = samples(options.data_dir)
        for model in options.models:
            for device in "cpu", "cuda":
                time_parsing(model, device, texts)
    if "score" in options.only:
        dev = read_split("2.2.0", "dev", data_dir=options.data_dir)
        for model in options.models:
            compare_scores(model, dev)
    if "train" in options.only:
        for recipe in options.recipes:
            time_epochs(recipe, options.data_dir)


if __name__ == "__main__":
    main()
