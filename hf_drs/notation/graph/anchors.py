"""Finds the word of each node of a DRS."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from hf_drs.drs import DRS
from hf_drs.lexicon import wordnet
from hf_drs.notation.alignment import anchor_referents
from hf_drs.notation.graph.nodes import (
    PROPOSITION,
    ROOT,
    TIME,
    Node,
    is_argument,
    is_box,
    is_pronoun,
    is_second,
)
from hf_drs.notation.spelling import INDEXICALS, comparable, spelled
from hf_drs.text import ConceptCandidate, ConstantCandidate, Language, Word
from hf_drs.text.concepts import find_concept
from hf_drs.text.words import normal_form

# What each kind of evidence is worth, in the search for the words of SBN's concepts.
_COPIED, _OWN, _SYNONYM, _CUE, _AUXILIARY, _PREPOSITION, _NEIGHBOUR = 11, 10, 7, 6, 5, 4, 2
_BACKWARDS, _REPEATED, _UNLINKED, _MARK, _A_WORD_FURTHER = 12, 3, 1, 2, 0.01
_LIKER, _DROPPED, _MOVED = 15, 3, 0.5
_BETWEEN_CLAUSES = frozenset(".,;:?!-")


class Anchoring:
    """A sentence's words and candidates, as evidence of where nodes belong.

    Where candidates cannot be trusted to have an open concept, `likeness` scores each word for it,
    from 0 to about 1. A `projected` DRS has the order of another language's words.
    """

    def __init__(
        self,
        words: Sequence[Word],
        concepts: Sequence[Sequence[ConceptCandidate]],
        constants: Sequence[ConstantCandidate],
        is_sbn: bool,
        language: Language,
        likeness: Callable[[Node], Sequence[float]] | None = None,
        projected: bool = False,
    ) -> None:
        self.likeness, self.projected = likeness, projected
        self.language, self.cues = language, language.node_cues
        self.words, self.concepts, self.constants = words, concepts, constants
        self.forms = [normal_form(word.text) for word in words]
        self._values: dict[str, list[int]] = {}
        for index, candidate in enumerate(constants):
            value = comparable(spelled(candidate, words, is_sbn))
            self._values.setdefault(value, []).append(index)

    def own_candidate(self, node: Node) -> int | None:
        return find_concept(node.label, self.concepts[node.word])

    def copied_candidate(self, value: str, word: int) -> int | None:
        """The candidate with this value that is nearest to the word."""
        found = [] if value in INDEXICALS else self._values.get(comparable(value), [])
        return min(found, key=lambda index: abs(self.constants[index].first - word), default=None)

    def place(
        self,
        drs: DRS,
        nodes: list[Node],
        referents: Mapping[str, int],
        operators: Mapping[int, int],
        in_order: bool,
    ) -> None:
        """Set each node's word. With `in_order`, concepts stand much in their words' order."""
        if in_order and not drs.alignments:
            self._place_in_order(nodes[: len(referents)])
        else:
            anchors = anchor_referents(
                drs, self.words, self.concepts, self.constants, self.language.code
            )
            for name, index in referents.items():
                nodes[index].word = anchors[name]
        ends, taken = [word.end for word in self.words], Counter[tuple[str, int]]()
        for index, clause in operators.items():
            node = nodes[index]
            if is_argument(node.label):
                node.word = nodes[node.home].word
            elif drs.alignments and (tokens := drs.alignments[clause]):
                node.word = min(bisect_right(ends, tokens[0].start), len(ends) - 1)
            else:
                node.word = self._cue(index, nodes, taken)
            taken[node.label, node.word] += 1
        for node in nodes:
            if is_second(node.label):
                node.word = nodes[node.home].word

    def _cue(self, box: int, nodes: list[Node], taken: Counter[tuple[str, int]]) -> int:
        """The word that gives a box: a cue for its operator, as near as can be to its start."""
        label = nodes[box].label
        if label == PROPOSITION:
            users = (node.word for node in nodes if any(to == box for _, to in node.links))
            if (word := next(users, None)) is not None:
                return word
        is_pair = box + 1 < len(nodes) and is_second(nodes[box + 1].label)
        inside = _words_under(box + (is_pair and label != "IMP"), nodes)
        # SBN opens the two boxes of "every" before their words, which may come last.
        own = [node.word for node in nodes if node.home == box and not is_box(node.label)]
        start = min(own or inside, default=0)

        def doubt(at: int) -> tuple[bool, int]:
            boxes = self.cues.negations.get(self.forms[at], 1) if label == "NEGATION" else 1
            return taken[label, at] >= boxes, abs(at - start)

        for forms in self.cues.operators.get(label, ()), _BETWEEN_CLAUSES:
            words = [at for at, form in enumerate(self.forms) if form in forms]
            if self.likeness:
                words = [at for at in words if at not in self._echoes]
            if forms is _BETWEEN_CLAUSES:
                words = [at for at in words if 0 <= start - at <= 3 and label == "CONTINUATION"]
            if words:
                return min(words, key=doubt)
        return start

    @cached_property
    def _echoes(self) -> set[int]:
        """The words that context has given another gloss, as "mai" has after "non"."""
        glosses, words = self.language.glosses, self.words
        return {at for at, one in enumerate(glosses(words)) if [one] != glosses([words[at]])}

    def _place_in_order(self, referents: list[Node]) -> None:
        """The best path through the words, which pays for each step backwards."""
        if not referents:
            return
        pinned = np.array([self._lexical_evidence(node) for node in referents])
        evidence = np.maximum(pinned, [self._cued_evidence(node) for node in referents])
        if self.likeness:
            finite = [form in self.language.anchor_cues.auxiliaries for form in self.forms]
            for index, node in enumerate(referents):
                if (scores := np.array(self.likeness(node))).any():
                    evidence[index] = (scores > 0) * (_OWN + _LIKER * (scores - scores.max()))
                    pinned[index] = _OWN * (scores == scores.max())
                elif is_pronoun(node):  # A subject that is dropped shows in its auxiliary.
                    evidence[index] = np.maximum(evidence[index], _DROPPED * np.array(finite))
        evidence -= (
            _MARK * np.array([not form[-1:].isalnum() for form in self.forms]) * (pinned == 0)
        )
        linked = set()
        for head, node in enumerate(referents):
            for role, other in node.links:
                linked |= {(head, other), (other, head)}
                if not pinned[head].any():
                    evidence[head] += _NEIGHBOUR * (pinned[other] > 0)
                if not pinned[other].any():
                    pull = _NEIGHBOUR + 1 if role == "Time" else _NEIGHBOUR - 0.5
                    evidence[other] = np.maximum(evidence[other], pull * (pinned[head] > 0))
        places = np.arange(len(self.words))
        steps = places[None] - places[:, None]
        backwards = _MOVED if self.projected else _BACKWARDS
        costs = backwards * (steps < 0) + _A_WORD_FURTHER * abs(steps)
        totals, choices = evidence[0], []
        for index in range(1, len(referents)):
            repeated = referents[index].label == referents[index - 1].label
            staying = _REPEATED * repeated + _UNLINKED * ((index - 1, index) not in linked)
            paths = totals[:, None] - costs - staying * (steps == 0)
            choices.append(paths.argmax(0))
            totals = paths.max(0) + evidence[index]
        word = int(totals.argmax())
        for node in reversed(referents):
            node.word = word
            word = int(choices.pop()[word]) if choices else word

    def _lexical_evidence(self, node: Node) -> list[float]:
        evidence = [0.0] * len(self.words)
        if node.label != TIME or not node.constants:
            synset, lemma = wordnet.synset_of(node.label), node.label[:-4]
            for at, candidates in enumerate(self.concepts):
                for candidate in candidates:
                    if candidate.concept == node.label:
                        evidence[at] = _OWN
                    elif candidate.synset == synset or candidate.concept.startswith(lemma):
                        evidence[at] = max(evidence[at], _SYNONYM)
        for constant in node.constants:
            if constant.value not in INDEXICALS:
                for index in self._values.get(comparable(constant.value), ()):
                    first = self.constants[index].first
                    # In "the song Yesterday", the noun gives the referent.
                    before = first - 1 - (self.forms[first - 1] in ('"', "'"))
                    if before >= 0 and evidence[before] == _OWN:
                        evidence[before] = _COPIED + 1
                    evidence[first] = _COPIED
        return evidence

    def _cued_evidence(self, node: Node) -> list[float]:
        values = {constant.value for constant in node.constants}
        if forms := [self.cues.constants[value] for value in values & self.cues.constants.keys()]:
            return [_CUE + 2 if any(form in one for one in forms) else 0 for form in self.forms]
        if node.label == TIME and '"now"' in values:
            return [_AUXILIARY * (form in self.cues.tense) for form in self.forms]
        own = self.cues.concepts.get(node.label, ())
        relates = node.label in (TIME, "location.n.01") and any(
            role.isupper() for role, _ in node.links
        )
        # A person with a role, or a thing with parts, is seldom a pronoun's.
        worth = _NEIGHBOUR - 1 if any(role == "Role" for role, _ in node.links) else _CUE
        return [
            worth
            if form in own
            else _PREPOSITION * (relates and form in self.language.anchor_cues.spatial)
            for form in self.forms
        ]


def _words_under(box: int, nodes: list[Node]) -> list[int]:
    def is_under(index: int) -> bool:
        for _ in nodes:  # The bound ends a presupposed box's loop.
            if (index := nodes[index].home) in (box, ROOT):
                break
        return index == box

    return [
        node.word for index, node in enumerate(nodes) if not is_box(node.label) and is_under(index)
    ]
