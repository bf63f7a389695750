"""Infers the anchors that the PMB's alignments would give, for DRSs that come without them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from hf_drs.notation.anchor_evidence import TIME, Evidence, Referent
from hf_drs.text.language import AnchorCues
from hf_drs.text.words import word_set

# "Yesterday" gives two days, and "about ten" two quantities.
_SHARING = ("day.n.03", "quantity.n.01")
_KNOWN_BY_CONSTANT = (TIME, "measure.n.02", "name.n.01", "score.n.03")
_LIGHT_VERBS = ("be", "have", "do")
_SPATIAL_RELATIONS = word_set("APX STI STO SXN SXP SXY SY1 SY2 SZN SZP")
# How many words an auxiliary or a preposition may stand from the word that it belongs to.
_REACH = 12


class _Inference:
    """Each `by_` method is a rule, which gives a referent's word or None."""

    def __init__(
        self,
        referents: dict[str, Referent],
        evidence: Evidence,
        anchors: dict[str, int],
        cues: AnchorCues,
    ) -> None:
        self.cues = cues
        self.referents, self.evidence, self.forms = referents, evidence, evidence.forms
        self.anchors: dict[str, int] = {}
        self.concepts_at: dict[int, set[str]] = defaultdict(set)
        for name, word in anchors.items():
            self.place(name, word)
        self.queues: dict[object, Iterator[int]] = {}

    def place(self, name: str, word: int) -> None:
        self.anchors[name] = word
        self.concepts_at[word].add(self.referents[name].concept)

    def _linked(self, links: Iterable[tuple[str, str]], *operators: str) -> list[int]:
        """The anchors of the referents at the end of those links, or of those operators' only."""
        return [
            self.anchors[other]
            for operator, other in links
            if other in self.anchors and (not operators or operator in operators)
        ]

    def _next_free(self, referent: Referent, key: object, words: Iterable[int]) -> int | None:
        """Like referents take like words in turn. `words` is read only once for each key."""
        queue = self.queues.setdefault((referent.concept, key), iter(words))
        return next((at for at in queue if referent.concept not in self.concepts_at[at]), None)

    def _next_value(self, referent: Referent, values: Iterable[str]) -> int | None:
        for value in values:
            if starts := self.evidence.starts(value):
                free = self._next_free(referent, value, starts)
                return next(iter(starts)) if free is None else free
        return None

    def _with_forms(self, forms: frozenset[str]) -> Iterator[int]:
        return (at for at, form in enumerate(self.forms) if form in forms)

    def _holds(self, word: int, pos: str) -> bool:
        return any(concept[-4:-3] == pos for concept in self.concepts_at[word])

    def _is_auxiliary(self, word: int) -> bool:
        """Whether a verb that needs this word comes soon, as in "is not sleeping"."""
        for at in range(word + 1, min(word + 4, len(self.forms))):
            if self.forms[at] in self.cues.coordinators or self.forms[at] in self.cues.auxiliaries:
                return self.forms[at] in self.cues.auxiliary_participles
            if self._holds(at, "v"):
                return True
        return False

    def _own_words(self, concept: str) -> Iterator[int]:
        """The words that offer a concept, the likeliest first."""
        offers = self.evidence.offering(concept)
        light = concept[:-5] in _LIGHT_VERBS

        def doubts(at: int) -> tuple[bool, ...]:
            is_synonym, is_taken = offers[at].concept != concept, bool(self.concepts_at[at])
            possessive = self.forms[at] == self.cues.possessive and self._holds(at - 1, "n")
            return is_synonym, is_taken, light and self._is_auxiliary(at), possessive

        yield from sorted(offers, key=doubts)

    def by_name(self, referent: Referent) -> int | None:
        """The start of the name, or the noun before it in "the song Yesterday"."""
        start = self._next_value(referent, referent.names)
        if start is None or not referent.concept:
            return start
        offers = self.evidence.offering(referent.concept)
        noun = start - 2 if self.forms[start - 1] in ('"', "'") else start - 1
        return noun if noun in offers and offers[noun].concept == referent.concept else start

    def by_constant(self, referent: Referent) -> int | None:
        concept = referent.concept
        bare_number = concept == "quantity.n.01" and not (referent.incoming or referent.outgoing)
        if referent.tense is not None or not (concept in _KNOWN_BY_CONSTANT or bare_number):
            return None
        units_first = sorted(referent.constants, key=lambda pair: pair[0] != "Unit")
        return self._next_value(referent, (value for _, value in units_first))

    def by_content_word(self, referent: Referent) -> int | None:
        if referent.concept in self.cues.concepts or referent.concept[:-5] in _LIGHT_VERBS:
            return None
        return self.by_own_word(referent)

    def by_own_word(self, referent: Referent) -> int | None:
        if not referent.concept or referent.tense is not None:
            return None
        return self._next_free(referent, "own", self._own_words(referent.concept))

    def by_role(self, referent: Referent) -> int | None:
        """The person in "a boxer" shares the word of the role."""
        return min(self._linked(referent.outgoing, "Role"), default=None)

    def by_implication(self, referent: Referent) -> int | None:
        """The being from France in "she is French", and the being old in "she is ten"."""
        if referent.concept == "be.v.03":
            places = self._linked(referent.outgoing, "Source")
            return next(
                (at for at in places if self.cues.source not in self.forms[max(at - 2, 0) : at]),
                None,
            )
        if referent.concept == "old.a.01":
            return min(self._linked(referent.outgoing, "Value"), default=None)
        return None

    def by_light_verb(self, referent: Referent) -> int | None:
        return self.by_own_word(referent) if referent.concept[:-5] in _LIGHT_VERBS else None

    def by_preposition(self, referent: Referent) -> int | None:
        """The location in "under the bed" belongs to the preposition."""
        if referent.concept != "location.n.01":
            return None
        grounds = self._linked(referent.outgoing + referent.incoming, *_SPATIAL_RELATIONS)
        ground = min(grounds, default=0)
        before = range(ground - 1, max(ground - _REACH, -1), -1)
        return next((at for at in before if self.forms[at] in self.cues.spatial), None)

    def by_cue(self, referent: Referent) -> int | None:
        concept = referent.concept
        if concept not in self.cues.concepts or referent.tense is not None:
            return None
        cues = self._with_forms(self.cues.concepts[concept])
        if concept in _SHARING:
            twice = (at for cue in cues for at in (cue, cue))
            return next(self.queues.setdefault(concept, twice), None)
        return self._next_free(referent, "cue", (at for at in cues if not self.concepts_at[at]))

    def by_tense(self, referent: Referent) -> int | None:
        """A tense belongs to the finite verb of its first event."""
        if referent.tense is None:
            return None
        events = self._linked(referent.incoming, "Time")
        if not events:
            return self._next_free(referent, "tense", self._with_forms(self.cues.auxiliaries))
        event = min(events)
        if self.forms[event] in self.cues.copulas:
            return event
        is_verb = self._holds(event, "v")
        has_subject = False
        for at in range(event - 1, max(event - _REACH, -1), -1):
            if is_verb and (TIME in self.concepts_at[at] or self._holds(at, "v")):
                break
            if self.cues.carries_tense(self.forms, at, is_verb, has_subject):
                return at
            has_subject = has_subject or self._holds(at, "n")
        after = range(event + 1, event if is_verb else min(event + _REACH, len(self.forms)))
        return next((at for at in after if self.forms[at] in self.cues.finite_copulas), event)

    def by_any_candidate(self, referent: Referent) -> int | None:
        """A word that is taken already, as the verb in "Tom sang and Mary too" is."""
        for concept in referent.concepts:
            for word in self.evidence.offering(concept):
                return word
        return self._next_value(referent, (value for _, value in referent.constants))

    def spread_to_neighbours(self) -> None:
        """Gives what is left the word of the nearest anchored referent in the graph."""
        queue = deque(sorted(self.anchors, key=self.anchors.__getitem__))
        while queue:
            name = queue.popleft()
            for _, other in self.referents[name].outgoing + self.referents[name].incoming:
                if other not in self.anchors:
                    self.place(other, self.anchors[name])
                    queue.append(other)


def infer_anchors(
    referents: dict[str, Referent], evidence: Evidence, known: dict[str, int], cues: AnchorCues
) -> dict[str, int]:
    """An anchor for every referent, given those that are `known`."""
    inference = _Inference(referents, evidence, known, cues)
    # From the surest rule down: later rules lean on what earlier ones placed.
    for rule in (
        inference.by_name,
        inference.by_constant,
        inference.by_content_word,
        inference.by_role,
        inference.by_implication,
        inference.by_light_verb,
        inference.by_preposition,
        inference.by_cue,
        inference.by_own_word,
        inference.by_tense,
        inference.by_any_candidate,
    ):
        for name, referent in referents.items():
            if name not in inference.anchors and (word := rule(referent)) is not None:
                inference.place(name, word)
    inference.spread_to_neighbours()
    return {name: inference.anchors.get(name, 0) for name in referents}
