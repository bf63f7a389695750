"""F on the GAP corpus, from `mentions`: a pronoun and a name corefer if one referent has both."""

import argparse
from collections import Counter

from hf_drs.data.coreference import read_gap
from hf_drs.parsing import Parser


def gap_f(parser, rows):
    outcomes = Counter()
    for row, parse in zip(rows, parser.parse(row.text for row in rows), strict=True):
        chains = [chain for chain in parse.mentions.values() if meets(row.asked, chain)]
        for span, entity in row.spans.items():
            if span != row.asked:
                outcomes[entity == 0, any(meets(span, chain) for chain in chains)] += 1
    found = 2 * outcomes[True, True]
    return 100 * found / (found + outcomes[True, False] + outcomes[False, True])


def meets(span, chain):
    return any(start < span[1] and span[0] < end for start, end in chain)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("file", help="such as gap-validation.tsv")
    options.add_argument("--model", default="small")
    options.add_argument("--release")
    arguments = options.parse_args()
    parser = Parser.load(arguments.model, release=arguments.release)
    print(f"F {gap_f(parser, list(read_gap(arguments.file))):.1f}")
