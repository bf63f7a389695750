"""Measures how fast each feature is made and read from the cache, and the tagger's accuracy.

python benchmarks/features.py DATA_DIR LAYERS_DEV_FILE
"""

import argparse
import os
import time
from tempfile import TemporaryDirectory

from hf_drs.data import read_layers, read_split
from hf_drs.features import annotate
from hf_drs.features.cache import CACHE_VARIABLE
from hf_drs.features.pmb_tags import SHIPPED_TAGGER
from hf_drs.features.tagger import Tagger
from hf_drs.training.tagger_fitting import accuracy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", help="release 2.2.0, with the silver sentences")
    parser.add_argument("layers_dev_file")
    arguments = parser.parse_args()
    silver = read_split(
        "2.2.0", "train", quality="silver", data_dir=arguments.data_dir, unlabelled=True
    )
    texts = [document.text for document in silver]
    for features in "lemma,pos,dependency", "semantic_tag,supertag":
        for sample in texts[:1], texts[1:2], texts[2:2002], texts[2002:22002]:
            with TemporaryDirectory() as os.environ[CACHE_VARIABLE]:
                for state in "new", "cached":
                    started = time.process_time()
                    annotate(sample, features)
                    seconds = time.process_time() - started
                    print(f"{features}: {len(sample):,} {state} texts in {seconds:.3f} s")
    print(accuracy(Tagger.load(SHIPPED_TAGGER), read_layers(arguments.layers_dev_file)))


if __name__ == "__main__":
    main()
