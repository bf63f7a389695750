"""Print the probes that a model fails, and its coverage: python -m benchmarks.meaning"""

import argparse

from benchmarks.meaning.coverage import coverage
from benchmarks.meaning.probes import FILES, read_probes
from hf_drs.data.treebank.tree import read_treebank
from hf_drs.parsing import Parser

options = argparse.ArgumentParser(description=__doc__)
options.add_argument("--model", default="small")
options.add_argument("--release")
options.add_argument("--language")
options.add_argument("--treebank", help="a CoNLL-U file, such as en_ewt-ud-dev.conllu")
arguments = options.parse_args()
parser = Parser.load(arguments.model, release=arguments.release, language=arguments.language)

for name in FILES.get((parser.codec.language, parser.codec.release), ()):
    probes = read_probes(name)
    parses = parser.parse(probe.text for probe in probes)
    failures = [probe.failures(parse) for probe, parse in zip(probes, parses, strict=True)]
    for probe, failed in zip(probes, failures, strict=True):
        if failed:
            print(probe.kind, probe.text, *failed, sep="\t")
    print(f"{name}: {failures.count([])} of {len(probes)} pass")
if arguments.treebank:
    trees = read_treebank(arguments.treebank)
    shares = coverage(trees, parser.parse(tree.text for tree in trees))
    print(", ".join(f"{name} {share:.1f}" for name, share in shares.items()))
