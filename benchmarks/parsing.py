"""Time parsing through each interface, from text to written DRSs.

    python benchmarks/parsing.py --data-dir PMB --baseline ANOTHER_CHECKOUT

Each run is a new process, which has loaded its model and has met none of the texts. The checkouts
take turns, as a shared machine's speed drifts. `avx2.c` holds every library to AVX2.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

OURS = Path(__file__).parents[1]
WARM_UP = "It rained, and Tom lost his hat.", "Two Danish geese gave up at 5 p.m."
# A model, an interface, a sample of texts, and the number of cores.
JOBS = {
    "small": [
        *(("small", "parser", sample, 1) for sample in ("test", "short", "long", "single")),
        ("small", "parser", "short", 2),
    ],
    "base": [("base", "parser", sample, 1) for sample in ("few", "few long", "single")],
    "paper": [("paper", "parser", sample, 1) for sample in ("few", "single")],
    "interfaces": [("small", one, "test", 1) for one in ("spacy", "pipeline", "guided")],
    "documents": [("small", "parser", sample, 1) for sample in ("document", "long document")],
    "start": [(model, "command", "cold", 1) for model in ("small", "base", "paper")],
}


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def samples(data_dir):
    from hf_drs.data import read_split

    def texts(split, quality):
        found = read_split("2.2.0", split, quality=quality, data_dir=data_dir, unlabelled=True)
        return [one.text for one in found]

    test, bronze = texts("test", "gold"), list(dict.fromkeys(texts("train", "bronze")))
    long = [text for text in bronze if 19 <= len(text.split()) <= 24]
    return {
        "test": test,
        "few": test[::4],
        "single": test[:100],
        "short": [text for text in bronze if len(text.split()) <= 7][::5][:5000],
        "long": long[:1500],
        "few long": long[:40],
        "document": [" ".join(long)[:10_000]],
        "long document": [" ".join(long)[:100_000]],
        "cold": ["I am not working for Tom."],
    }


def load(model, interface):
    """A function from texts to written DRSs."""
    from hf_drs.drs import dumps
    from hf_drs.parsing import Parser
    from hf_drs.pretrained import model_path

    if interface == "pipeline":
        from transformers import pipeline

        return pipeline("drs-parsing", model=model_path(model), trust_remote_code=True)
    if interface == "spacy":
        import spacy

        nlp = spacy.blank("en")
        nlp.add_pipe("drs_parser", config={"model": model})
        return lambda texts: [dumps(doc._.drs) for doc in nlp.pipe(texts)]
    parser = Parser.load(model)
    if interface == "guided":
        from hf_drs.guidance import Guidance

        parser.guidance = Guidance(parser.parse(WARM_UP), 0.5)
    return lambda texts: list(parser.map(lambda parse, _: dumps(parse), texts))


def work(model, interface, sample, texts):
    """Seconds for all the texts, or the median for a `single` one."""
    if interface == "command":
        command = [sys.executable, "-m", "hf_drs", "parse", "--model", model, "--text", *texts]
        return seconds(subprocess.run, command, check=True, capture_output=True)
    parse = load(model, interface)
    parse(list(WARM_UP))
    if sample == "single":
        return statistics.median(seconds(parse, [text]) for text in texts)
    return seconds(parse, texts)


def run(checkout, cores, *job):
    done = subprocess.run(
        [sys.executable, Path(__file__).resolve(), "--work"],
        input=json.dumps(job),
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": ".", "OMP_NUM_THREADS": str(cores)},
        text=True,
        capture_output=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return float(done.stdout)


def described(spent, texts, sample):
    if sample == "single" or len(texts) == 1:
        return f"{1000 * spent:,.1f} ms"
    words = sum(len(text.split()) for text in texts)
    return f"{len(texts) / spent:,.0f} sentences/s, {words / spent:,.0f} words/s"


def main():
    import torch

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data-dir", help="the PMB (default: download it)")
    parser.add_argument("--baseline", type=Path, help="a checkout to compare with")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--runs", type=int, default=3, help="of which the median counts")
    options = parser.parse_args()
    gpu = torch.cuda.get_device_name() if torch.cuda.is_available() else "no GPU"
    print(f"A CPU with {torch.backends.cpu.get_cpu_capability()}, and {gpu}.")
    texts = samples(options.data_dir)
    for part in options.only:
        # Other interfaces and documents have changed too much to compare.
        compares = options.baseline and part not in ("interfaces", "documents")
        checkouts = [OURS, options.baseline] if compares else [OURS]
        for model, interface, sample, cores in JOBS[part]:
            job = cores, model, interface, sample, texts[sample]
            runs = [[run(one, *job) for one in checkouts] for _ in range(options.runs)]
            ours, *others = map(statistics.median, zip(*runs, strict=True))
            line = f"{model}, {interface}, {sample}, {cores} core(s): "
            line += described(ours, texts[sample], sample)
            for other in others:
                line += f"; {other / ours:.1f} times the baseline's"
                line += f" {described(other, texts[sample], sample)}"
            print(line, flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--work"]:
        print(work(*json.load(sys.stdin)))
    else:
        main()
