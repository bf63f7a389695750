"""Finds a tree's words among those that a parser reads, and what they may stand for."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hf_drs.data.treebank.tree import Node, Tree
from hf_drs.data.treebank.usage import Usage, lemma_of
from hf_drs.drs import Token
from hf_drs.text import (
    ConceptCandidate,
    ConceptKind,
    ConstantCandidate,
    ConstantKind,
    Tidied,
    concept_candidates,
    constant_candidates,
    split_words,
)

_PARTICLE_KINDS = ConceptKind.ADJACENT_PARTICLE, ConceptKind.SEPARATED_PARTICLE


class UnconvertibleError(Exception):
    """A sentence cannot be given a right DRS. The message is the cause."""


class Sense(NamedTuple):
    concept: str
    word: Token
    absorbed: Sequence[Node] = ()
    """The other words of a concept such as ``ice_cream.n.01``."""


class Wording:
    def __init__(self, tree: Tree, usage: Usage) -> None:
        tidied = Tidied(tree.text)
        self.text, self._usage = tidied.text, usage
        self._words = split_words(self.text)
        self._concepts = concept_candidates(self._words)
        self._constants = constant_candidates(self._words)
        starts, ends = [word.start for word in self._words], [word.end for word in self._words]
        self._places: dict[Node, range] = {}
        for node in tree.nodes:
            start, end = tidied.span(node.start, node.end)
            found = range(bisect_right(ends, start), bisect_left(starts, end))
            self._places[node] = found if start < end else range(0)

    def places(self, *nodes: Node) -> range:
        """The numbers of the words from the first of the nodes to the last."""
        found = [place for node in nodes for place in self._places[node]]
        if not found:
            raise UnconvertibleError("a word of the tree is not in the text")
        return range(min(found), max(found) + 1)

    def is_written(self, node: Node) -> bool:
        return bool(self._places[node])

    def token(self, first: int, last: int) -> Token:
        start, end = self._words[first].start, self._words[last].end
        return Token(self.text[start:end], start, end)

    def word(self, node: Node) -> Token:
        places = self.places(node)
        return self.token(places[0], places[-1])

    def constants(self, kinds: Collection[ConstantKind], *nodes: Node) -> list[ConstantCandidate]:
        """The candidates that overlap the nodes, longest first, without their quotes."""
        places = self.places(*nodes)
        found = [
            candidate._replace(value=candidate.value[1:-1])
            for candidate in self._constants
            if candidate.kind in kinds
            and candidate.first <= places[-1]
            and places[0] <= candidate.last
        ]
        return sorted(found, key=lambda candidate: candidate.first - candidate.last)

    def sense(self, node: Node, parts_of_speech: str) -> Sense | None:
        """The likeliest concept, in the first of the parts of speech that the word can have."""
        places = self.places(node)
        for pos in parts_of_speech:
            if found := self._particle_verb(node) if pos == "v" else self._compound(node, pos):
                return found
            for first in (places[0], *reversed(places[1:])):
                for last in dict.fromkeys((places[-1], first)):
                    if concept := self._likeliest(self._spanning(first, last, pos), node.lemma):
                        return Sense(concept, self.token(first, last))
        return None

    def _spanning(self, first: int, last: int, pos: str) -> list[ConceptCandidate]:
        return [
            candidate
            for candidate in self._concepts[first]
            if candidate.concept[-4] == pos and first + candidate.last_word == last
        ]

    def _likeliest(self, candidates: Sequence[ConceptCandidate], lemma: str = "") -> str | None:
        if not candidates:
            return None
        if all(lemma_of(each.concept) != lemma for each in candidates):
            lemma = lemma_of(candidates[0].concept)
        senses = [each.concept for each in candidates if lemma_of(each.concept) == lemma]
        return max(senses, key=self._usage.concepts.__getitem__)

    def _particle_verb(self, node: Node) -> Sense | None:
        first = self.places(node)[0]
        for particle in filter(self.is_written, node.all("compound:prt")):
            candidates = self._spanning(first, self.places(particle)[0], "v")
            if concept := self._likeliest([c for c in candidates if c.kind in _PARTICLE_KINDS]):
                return Sense(concept, self.word(node), [particle])
        return None

    def _compound(self, node: Node, pos: str) -> Sense | None:
        """A lemma of WordNet that is the node with the modifiers next to it."""
        parts = [
            child
            for child in node.all("compound", "amod", "fixed", "nmod:poss", "advmod")
            if self.is_written(child)
            and all(each.tag in ("PUNCT", "PART") for each in child.children)
            and child.lemma not in ("not", "no")
        ]
        before = [part for part in parts if part.index < node.index]
        runs = [before[start:] for start in range(len(before))] + [node.all("fixed")]
        for run in filter(None, runs):
            places = self.places(node, *run)
            candidates = self._spanning(places[0], places[-1], pos)
            # "Saw mill" is a sawmill, but "new market" is not Newmarket.
            may_be_solid = run[0].relation != "amod"
            fitting = [c for c in candidates if may_be_solid or not lemma_of(c.concept).isalpha()]
            if concept := self._likeliest([each for each in fitting if each.synset >= 0]):
                return Sense(concept, self.token(places[0], places[-1]), run)
        return None
