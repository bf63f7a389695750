"""A vector for the meaning of each synset of an ambiguous lemma.

The vectors are all-MiniLM-L6-v2's for a synset's synonyms, definition and examples, centred and
reduced to their principal components. The table holds a step size for each dimension, a bit for
each synset that says whether it has a vector, and then the vectors at four bits a number.
"""

import numpy as np

from hf_drs.lexicon._tables import read_bytes
from hf_drs.lexicon.wordnet import SYNSETS

DIMENSIONS = 128

MIDDLE_LEVEL = 7.5
# In standard deviations: the step at which 16 even levels lose least of a normal distribution.
_STEP = 0.335


def four_bits(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A step size for each dimension, and each number's level from 0 to 15."""
    steps = (_STEP * vectors.std(0)).astype("<f4")
    return steps, np.clip(np.rint(vectors / steps + MIDDLE_LEVEL), 0, 15).astype(np.uint8)


def pack(present: np.ndarray, vectors: np.ndarray) -> bytes:
    """The table for `vectors`, which has a row for each synset that `present` marks."""
    steps, levels = four_bits(vectors)
    pairs = levels[:, 0::2] << 4 | levels[:, 1::2]
    return b"".join(part.tobytes() for part in (steps, np.packbits(present), pairs))


def unpack(table: bytes) -> np.ndarray:
    """The vectors that `pack` stored, with zeros for the other synsets."""
    step_bytes, bits, pairs = np.split(
        np.frombuffer(table, np.uint8), np.cumsum([4 * DIMENSIONS, (SYNSETS + 7) // 8])
    )
    values = ((np.arange(16) - MIDDLE_LEVEL)[:, None] * step_bytes.view("<f4")).astype(np.float16)
    # For each byte of a vector, the two numbers that each of its 256 values stands for.
    high, low = np.divmod(np.arange(256), 16)
    both = np.stack([values[high, 0::2].T, values[low, 1::2].T], -1).copy().view(np.uint32).ravel()
    starts = np.arange(0, len(both), 256, dtype=np.uint16)
    places: np.ndarray = pairs.reshape(-1, DIMENSIONS // 2) + starts
    vectors = np.zeros((SYNSETS, DIMENSIONS), np.float16)
    vectors[np.unpackbits(bits, count=SYNSETS).astype(bool)] = both.take(places).view(np.float16)
    return vectors


def gloss_vectors() -> np.ndarray:
    """A new float16 array of shape [117659, 128], indexed by synset.

    The rows that have a vector have unit variance overall. The others are zero: they are the
    synsets whose lemmas have no other sense in any part of speech.
    """
    return unpack(read_bytes("glosses.bin"))
