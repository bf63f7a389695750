"""Finds the quotations of several sentences, and the verb of saying that holds each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hf_drs.drs import Box, Token
from hf_drs.notation.reference.mentions import ParsedSentence

_LONGEST = 40  # Sentences. A mark that stays open for longer is taken for a stray one.


class Quotation(NamedTuple):
    sentences: range
    carrier: int
    """The first of them or the last: it has the verb."""
    box: str
    """The carrier's box for what is said."""


def quotations(sentences: Sequence[ParsedSentence]) -> list[Quotation]:
    found: list[Quotation] = []
    for (first, opening), (last, closing) in _pairs_of_marks(sentences):
        if first == last or (found and found[-1].sentences[-1] == first):
            continue
        for carrier, inside in (first, range(opening, 1 << 30)), (last, range(closing)):
            if box := _box_of_speech(sentences[carrier], inside):
                found.append(Quotation(range(first, last + 1), carrier, box))
                break
    return found


def _pairs_of_marks(
    sentences: Sequence[ParsedSentence],
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Each mark is a sentence and an offset in it. One that opens has a space before it."""
    opened = None
    for index, (_, words, _) in enumerate(sentences):
        for at, word in enumerate(words):
            if word.text != '"':
                continue
            if not at or (words[at - 1].end < word.start and at + 1 < len(words)):
                opened = index, word.start
            elif opened:
                if index - opened[0] < _LONGEST:
                    yield opened, (index, word.start)
                opened = None


def _box_of_speech(sentence: ParsedSentence, inside: range) -> str | None:
    """A proposition that holds words from inside the marks, and belongs to a word outside."""
    drs = sentence.drs
    for role in drs.graph.roles:
        if isinstance(role.target, Box) and (tokens := drs.alignments[role.clause]):
            starts = (token.start for token in _tokens_under(role.target, sentence))
            if tokens[0].start not in inside and any(start in inside for start in starts):
                return role.target.name
    return None


def _tokens_under(box: Box, sentence: ParsedSentence) -> Iterator[Token]:
    for concept in box.concepts:
        yield from sentence.drs.alignments[concept.clause]
    for inner in {target for link in box.links for target in link.targets}:
        yield from _tokens_under(inner, sentence)
