"""Print the sentences that `base` labels for `small` to learn from.

They are the texts of the PMB 2.2.0's silver and bronze data and of the token layers that are one
short sentence, shuffled, without repeats and without any text of the gold splits.
"""

import argparse
import random

from hf_drs.data import held_out_texts, loose_text, read_layers, read_split
from hf_drs.text import split_sentences, split_words

RELEASE = "2.2.0"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", help="the PMB; by default it is downloaded")
    parser.add_argument("--layers-file", required=True)
    parser.add_argument("--max-words", type=int, default=16)
    arguments = parser.parse_args()

    def texts(quality: str) -> list[str]:
        split = read_split(
            RELEASE, "train", quality=quality, data_dir=arguments.data_dir, unlabelled=True
        )
        return [document.text for document in split]

    raw = texts("silver") + texts("bronze")
    random.Random(0).shuffle(raw)
    seen = set(map(loose_text, [*texts("gold"), *held_out_texts(RELEASE, arguments.data_dir)]))
    for text in [sentence.text for sentence in read_layers(arguments.layers_file)] + raw:
        is_short = 0 < len(split_words(text)) <= arguments.max_words
        if is_short and loose_text(text) not in seen and len(split_sentences(text)) == 1:
            seen.add(loose_text(text))
            print(text)


if __name__ == "__main__":
    main()
