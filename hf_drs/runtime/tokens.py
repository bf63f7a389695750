"""A sentence's nodes as the whole numbers that `generate()` returns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hf_drs.runtime.hypotheses import END, SPECIAL_TOKENS

OWN, CLOSED = "own.", "closed."
"""The kinds of node whose concept is a candidate of their word, or one from the vocabulary."""
COPY = "COPY"
"""Stands for the value in a constant's rule, as in ``Name COPY``."""
# Numbers start at -1, and must not be taken for special tokens.
_OFFSET = len(SPECIAL_TOKENS) + 1


class NumberedNode(NamedTuple):
    """`concept` is a row of `concepts` or an entry of the closed vocabulary, as `kind` says."""

    word: int
    kind: int
    concept: int
    home: int
    values: Sequence[tuple[int, int]]
    """Each a rule, and the constant candidate that it copies or -1."""
    links: Sequence[tuple[int, int]]
    """Each a role, and the node that fills it."""


def to_tokens(nodes: Iterable[NumberedNode]) -> list[int]:
    numbers: list[int] = []
    for word, kind, concept, home, values, links in nodes:
        numbers += word, kind, concept, home, len(values), len(links)
        for pair in (*values, *links):
            numbers += pair
    return [number + _OFFSET for number in numbers] + [END]


def from_tokens(tokens: Sequence[int]) -> Iterator[NumberedNode]:
    numbers = iter([token - _OFFSET for token in tokens if token != END])
    pairs = zip(numbers, numbers, strict=True)
    for word, kind, concept, home, values, links in zip(*[numbers] * 6, strict=True):
        yield NumberedNode(
            word, kind, concept, home, [*islice(pairs, values)], [*islice(pairs, links)]
        )
