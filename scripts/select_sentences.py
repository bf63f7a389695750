"""Print the sentences that `base` labels for `small` to learn from.

They are the texts of the PMB 2.2.0's silver and bronze data that are one sentence, shuffled and
without repeats. Training drops the dev and test documents among them.
"""

import argparse
import random

from hf_drs.data import loose_text, read_split
from hf_drs.text import split_sentences, split_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", help="the PMB; by default it is downloaded")
    parser.add_argument("--max-words", type=int, default=22)
    arguments = parser.parse_args()

    def texts(quality: str) -> list[str]:
        split = read_split(
            "2.2.0", "train", quality=quality, data_dir=arguments.data_dir, unlabelled=True
        )
        return [document.text for document in split]

    raw = texts("silver") + texts("bronze")
    random.Random(0).shuffle(raw)
    seen = set(map(loose_text, texts("gold")))
    for text in raw:
        is_short = 0 < len(split_words(text)) <= arguments.max_words
        if is_short and loose_text(text) not in seen and len(split_sentences(text)) == 1:
            seen.add(loose_text(text))
            print(text)


if __name__ == "__main__":
    main()
