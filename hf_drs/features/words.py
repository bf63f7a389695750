"""The one tokenisation that every feature is aligned to."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from hf_drs.text import Word, split_sentences


def by_sentence(text: str, words: Sequence[Word]) -> list[Sequence[Word]]:
    """The words of `text`, in a list for each sentence."""
    starts = [word.start for word in words]
    cuts = [0, *(bisect_left(starts, start) for start, _ in split_sentences(text)[1:]), len(words)]
    return [words[first:last] for first, last in pairwise(cuts) if first < last]


def covering(spans: Sequence[tuple[int, int]], words: Sequence[Word]) -> list[int | None]:
    """For each word, the last of another tokenisation's spans that overlaps it, if any."""
    starts = [start for start, _ in spans]
    last = [bisect_left(starts, word.end) - 1 for word in words]
    return [
        index if index >= 0 and spans[index][1] > word.start else None
        for index, word in zip(last, words, strict=True)
    ]
