"""The graph parser's network as the search sees it, whichever library runs it."""

from typing import NamedTuple, Protocol

import numpy as np

INPUTS = "input_ids", "constants", "concepts"
READER, LINKER = "reader-1.onnx", "linker-1.onnx"
"""The graphs in a model's folder. Their number changes with their inputs and outputs."""


class WordScores(NamedTuple):
    """Candidates are counted through the batch, and words through the padded batch."""

    mask: np.ndarray  # [sentences, words]
    templates: np.ndarray  # [words, templates]: log probabilities.
    senses: np.ndarray  # Each candidate's log probability.
    owners: np.ndarray  # Its word.
    extents: np.ndarray  # How many of the next words it covers.
    is_compound: np.ndarray  # Whether it is a noun of several words.
    starts: np.ndarray  # Each sentence's first candidate.
    spans: np.ndarray  # [sentences, constants, 2]: the first and last word.


class Readings(NamedTuple):
    """The nodes of one reading in each row. Padding has the kind -1."""

    sentences: np.ndarray
    words: np.ndarray  # [readings, nodes]
    kinds: np.ndarray
    slots: np.ndarray
    senses: np.ndarray  # The candidate of the node's word, or -1.


class NodeScores(NamedTuple):
    closed: np.ndarray  # [readings, nodes]: the best entry of the closed vocabulary.
    sureness: np.ndarray  # [readings]: the log probability of all but the homes and roles.
    homes: np.ndarray  # [readings, nodes, nodes + 1]
    pairs: np.ndarray  # The links worth trying: reading, head and other node.
    odds: np.ndarray
    role_scores: np.ndarray  # [pairs, 3]
    roles: np.ndarray
    values: np.ndarray  # Reading, node, rule, and the candidate that it copies or -1.


class Network(Protocol):
    """Holds one batch, whose vectors stay with it."""

    link_overhead: float
    """How many nodes of padding take as long as one more call of `link`."""

    def read(self) -> WordScores: ...

    def link(self, readings: Readings) -> NodeScores:
        """After `read`."""
