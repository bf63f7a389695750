"""The first lemma of each WordNet 3.0 synset, by which the official COUNTER names a concept.

``python -m hf_drs.scoring.first_lemmas DICT_FOLDER`` writes the table again.
"""

import gzip
import sys
from functools import cache
from pathlib import Path

_TABLE = Path(__file__).with_suffix(".txt.gz")


@cache
def first_lemmas() -> list[str]:
    """By synset number. Empty for a synset with one lemma, whose concept keeps its name.

    >>> from hf_drs.lexicon.wordnet import synset
    >>> first_lemmas()[synset("automobile", "n", 1)]
    'car'
    """
    return gzip.decompress(_TABLE.read_bytes()).decode().split("\n")


if __name__ == "__main__":
    from hf_drs.lexicon.database import read_synsets

    lemmas = (synset.words for synset in read_synsets(Path(sys.argv[1])))
    text = "\n".join(words[0].lower() if words[1:] else "" for words in lemmas)
    _TABLE.write_bytes(gzip.compress(text.encode(), mtime=0))
