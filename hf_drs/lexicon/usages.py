"""A vector for how each common sense and lemma is used, in a space that many languages share.

A sense's is the mean state of `ENCODER` on its words in SemCor and in WordNet's examples. A lemma's
is that of the lemma alone. `scripts/build_languages.py` writes them, at four bits a number.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from hf_drs.lexicon._tables import FOLDER, read_lines
from hf_drs.lexicon.glosses import MIDDLE_LEVEL

ENCODER, LAYERS = "sentence-transformers/LaBSE", 8
FILE = Path(FOLDER, "usages.safetensors")


class Usages(NamedTuple):
    names: list[str]
    """Concepts, and then lemmas."""
    rows: dict[str, int]
    vectors: np.ndarray
    """Of length 1."""
    priors: np.ndarray
    """What to add to a cosine for how common each is."""
    projection: np.ndarray
    centres: dict[str, np.ndarray]
    """The encoder's mean state in each language."""

    def project(self, states: np.ndarray, language: str) -> np.ndarray:
        centred = states - self.centres[language]
        # Threads would cost more than a product this small.
        return unit_length(np.einsum("ws,sd->wd", centred, self.projection))


def is_concept(name: str) -> bool:
    """Whether it has a sense number, which a lemma lacks."""
    return name[-5:-4] == "." and name[-2:].isdigit()


def unit_length(vectors: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


@cache
def usages() -> Usages:
    names, stored = read_lines("usages"), load_file(FILE)
    pairs, steps = stored.pop("levels"), stored.pop("steps")
    levels = np.concatenate([pairs >> 4, pairs & 15], 1).astype(np.float32)
    floats = {name: one.astype(np.float32) for name, one in stored.items()}
    return Usages(
        names,
        {name: row for row, name in enumerate(names)},
        unit_length((levels - MIDDLE_LEVEL) * steps),
        floats.pop("priors"),
        floats.pop("projection"),
        floats,
    )
