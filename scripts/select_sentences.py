"""Print the sentences that `base` labels for `small` to learn from.

They are texts that have no DRS of the model's release: those of the other gold sources and of
SemCor, and the PMB 2.2.0's silver and bronze sentences that hold a word which is still rare among
those chosen. Training drops the dev and test documents among them.
"""

import argparse
import random
import re
from collections import Counter

from hf_drs.data import loose_text, read_layers, read_split
from hf_drs.data.senses import read_semcor
from hf_drs.text import split_sentences

RARE, LONGEST = 9, 18


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", required=True, help="that of the model")
    parser.add_argument("--data-dir", help="the PMB; by default it is downloaded")
    parser.add_argument("--layers-file", required=True)
    parser.add_argument("--semcor-file", required=True)
    arguments = parser.parse_args()

    def texts(release: str, quality: str = "gold") -> list[str]:
        split = read_split(
            release, "train", quality=quality, data_dir=arguments.data_dir, unlabelled=True
        )
        return [document.text for document in split]

    raw = texts("2.2.0", "silver") + texts("2.2.0", "bronze")
    random.Random(0).shuffle(raw)
    chosen = texts("2.2.0") + texts("5.1.0")
    chosen += [sentence.text for sentence in read_layers(arguments.layers_file)]
    chosen += [text for text, senses in read_semcor(arguments.semcor_file) if senses]
    counts: Counter[str] = Counter()
    for text in raw:
        words = re.findall(r"\w+", text.lower())
        if len(words) <= LONGEST and any(counts[word] < RARE for word in words):
            counts.update(words)
            chosen.append(text)
    seen = set(map(loose_text, texts(arguments.release)))
    for text in chosen:
        is_new = loose_text(text) not in seen
        if is_new and len(text.split()) <= LONGEST and len(split_sentences(text)) == 1:
            seen.add(loose_text(text))
            print(text)


if __name__ == "__main__":
    main()
