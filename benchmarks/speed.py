"""Time the paper's model beside Marian, and against the machine's rate of matrix products.

    python benchmarks/speed.py --data-dir PMB --marian-python ENV/bin/python

Both get PyTorch's number of threads, which OMP_NUM_THREADS sets. On a GPU, ours runs there.
`avx2.c` holds every library to AVX2.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import torch
from marian import Marian
from torch.utils.flop_counter import FlopCounterMode

from hf_drs.data import read_split
from hf_drs.drs import dump
from hf_drs.model.integers import IntegerMatrix
from hf_drs.model.loading import load_model
from hf_drs.model.precision import best_device, has_fast_bfloat16
from hf_drs.parsing import Parser
from hf_drs.training.loop import train
from hf_drs.training.recipe import load_recipe

PARTS = "train", "decode"


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter() - start


def matrix_rates():
    """Operations a second in large products, in the number formats of training and of search."""
    device = best_device()
    shapes = (512, 1024, 4096), (1000, 600, 1200), (8192, 8192, 8192)

    def rate(multiply, dtype):
        rates = []
        for rows, inner, columns in shapes[: 2 if device.type == "cpu" else 3]:
            left, right = (
                torch.randint(-9, 9, (rows + columns, inner), device=device)
                .to(dtype)
                .split([rows, columns])
            )
            # Many tries, as a shared machine is at its fastest only now and then.
            fastest = min(seconds(multiply, left, right.T) for _ in range(200))
            rates.append(2 * rows * inner * columns / fastest)
        return max(rates)

    training = rate(torch.mm, torch.bfloat16 if has_fast_bfloat16(device) else torch.float32)
    if device.type != "cpu":
        return training, training
    rows, inner, columns = shapes[0]
    multiply = IntegerMatrix(torch.randn(inner, columns)).multiply
    left = torch.randint(255, (rows, inner), dtype=torch.uint8).numpy()
    fastest = min(seconds(multiply, left) for _ in range(200))
    return training, torch.get_num_threads() * 2 * rows * inner * columns / fastest


def operations(function, *arguments):
    """Those of the matrix products that PyTorch sees, so `function` must work in float32."""
    with FlopCounterMode(display=False) as counter:
        function(*arguments)
    return counter.get_total_flops()


def operations_per_text(name, texts, **config):
    parser = Parser(*load_model(name, **config, bfloat16_search=False))
    sample = texts[:: max(1, len(texts) // 50)]
    return statistics.mean(operations(parser.parse, [text]) for text in sample)  # No padding.


def time_training(documents, folder, marian, limit):
    model, processor = load_model("paper")
    model.train()
    inputs = [processor(one.text, one.drs) for one in documents]
    lengths = [one["labels"].numel() for one in inputs]
    needed = sum(operations(lambda x: model(**x).loss.backward(), one) for one in inputs[::50])
    dump([one.drs for one in documents], folder / "train.txt")
    (folder / "train.txt.raw").write_text("".join(f"{one.text}\n" for one in documents), "utf-8")
    # A GPU spends its first epochs compiling and recording.
    epochs = 3 if torch.cuda.is_available() else 1
    recipe = load_recipe("paper", {"train_file": str(folder / "train.txt"), "epochs": epochs})
    rate = sum(lengths) / train(recipe, folder / "run")["history"][-1]["seconds"]
    share = rate * needed / sum(lengths[::50]) / limit
    print(f"train, paper: {rate:,.0f} target tokens/s, {share:.0%} of the limit")
    if marian:
        peer = sum(lengths) / marian.train(documents)
        print(
            f"train, Marian: {peer:,.0f} target tokens/s; ours is {rate / peer:.1f} times as fast"
        )


def time_decoding(texts, marian, limit):
    model, processor = load_model("paper")
    if marian:
        peer, outputs = marian.decode(model, texts)
        print(f"decode, Marian, beam 10: {len(texts) / peer:.2f} sentences/s")
    for margin in None, model.config.beam_margin:
        model.config.beam_margin, parses = margin, []
        parser = Parser(model.to(best_device()), processor)
        parser.keep_tokens = True
        parser.parse(texts[:2])
        rate = len(texts) / seconds(parses.extend, parser.stream(texts))
        share = rate * operations_per_text("paper", texts, beam_margin=margin) / limit
        line = f"decode, paper, margin {margin}: {rate:.1f} sentences/s, {share:.0%} of the limit"
        if marian:
            same = sum(list(a.tokens) == b.split() for a, b in zip(parses, outputs, strict=True))
            line += (
                f"; {rate * peer / len(texts):.1f} times as fast, {same} of {len(texts)} the same"
            )
        print(line)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data-dir", help="the PMB (default: download it)")
    parser.add_argument("--marian-python", help="a Python that has pymarian (default: no peer)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--documents", type=int, default=1200, help="of gold train, for an epoch")
    parser.add_argument("--decoded", type=int, default=200, help="test sentences, for beam 10")
    options = parser.parse_args()

    def split(name, quality="gold"):
        return read_split(
            "2.2.0", name, quality=quality, data_dir=options.data_dir, unlabelled=True
        )

    threads, (training_limit, search_limit) = torch.get_num_threads(), matrix_rates()
    print(
        f"{best_device()} with {torch.backends.cpu.get_cpu_capability()}, {threads} threads. "
        f"The limit is {training_limit / 1e9:,.0f} billion "
        f"operations/s in training and {search_limit / 1e9:,.0f} in search."
    )
    documents, unseen = split("train"), [one.text for one in split("test")]
    with tempfile.TemporaryDirectory() as name:
        folder, marian = Path(name), None
        if options.marian_python:
            processor = load_model("paper")[1]
            marian = Marian(options.marian_python, folder, processor, threads)
        if "train" in options.only:
            time_training(documents[: options.documents], folder, marian, training_limit)
        elif marian and "decode" in options.only:
            marian.train(documents[:2])  # For a checkpoint to put our weights in.
        if "decode" in options.only:
            time_decoding(unseen[: options.decoded], marian, search_limit)


if __name__ == "__main__":
    main()
