"""Infers the anchors that the PMB's alignments would give, for DRSs that come without them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from hf_drs.notation.anchor_evidence import TIME, Evidence, Referent
from hf_drs.text import ConceptKind
from hf_drs.text.english import FINITE_AUXILIARIES, FINITE_BE, PREPOSITIONS, word_set

_THINGS = word_set(
    "it its itself this that these those what which something anything everything nothing "
    "they them their all"
)
# The words that give rise to concepts that are not their own senses.
_CUES = {
    "male.n.02": word_set("he him his himself"),
    "female.n.02": word_set("she her hers herself"),
    "person.n.01": word_set(
        "they them their theirs themselves who whom whose someone somebody anyone anybody "
        "everyone everybody nobody no one none those"
    ),
    "entity.n.01": _THINGS,
    "thing.n.01": _THINGS,
    "thing.n.12": _THINGS,
    "location.n.01": word_set("where here there somewhere anywhere everywhere nowhere"),
    "group.n.01": word_set("and &"),
    "manner.n.01": word_set("how"),
    "reason.n.01": word_set("why"),
    "division.n.11": word_set("per"),
    "day.n.03": word_set("yesterday today tomorrow tonight"),
    "quantity.n.01": word_set(
        "about around approximately roughly nearly almost over under more less fewer at up some"
    ),
    TIME: word_set("when now then always never ever ago since until before after"),
}
# A day or a quantity often shares its word with a second one.
_SHARING = ("day.n.03", "quantity.n.01")
_SPATIAL = PREPOSITIONS | word_set("next close beneath underneath beyond")
_COORDINATORS = word_set("and or but then")
# How many words an auxiliary, a preposition or a unit may stand from the word that it belongs to.
_REACH = 12


class _Inference:
    def __init__(
        self, referents: dict[str, Referent], evidence: Evidence, anchors: dict[str, int]
    ) -> None:
        self.referents, self.evidence, self.forms = referents, evidence, evidence.forms
        self.anchors: dict[str, int] = {}
        self.residents: dict[int, list[str]] = defaultdict(list)
        for name, word in anchors.items():
            self.place(name, word)
        self.cues = {
            concept: [at for at, form in enumerate(self.forms) if form in cues]
            for concept, cues in _CUES.items()
        }

    def place(self, name: str, word: int) -> None:
        self.anchors[name] = word
        self.residents[word].append(name)

    def _linked(self, links: Iterable[tuple[str, str]], *operators: str) -> list[int]:
        """The anchors of the referents at the end of those links, or of those operators' only."""
        return [
            self.anchors[other]
            for operator, other in links
            if other in self.anchors and (not operators or operator in operators)
        ]

    def _first_free(self, referent: Referent, words: Iterable[int]) -> int | None:
        """The first of the words that has no referent with the same concept yet."""
        for word in words:
            others = (self.referents[name].concept for name in self.residents[word])
            if referent.concept not in others:
                return word
        return None

    def _choose(self, referent: Referent, words: Sequence[int]) -> int | None:
        """Like referents take like words in turn, and start again when the words run out."""
        free = self._first_free(referent, words)
        return words[0] if free is None and words else free

    def _holds_verb(self, word: int) -> bool:
        return any(self.referents[name].concept[-4:-3] == "v" for name in self.residents[word])

    def _is_auxiliary(self, word: int) -> bool:
        """Whether a verb that needs this word comes soon, as in "is not sleeping"."""
        for at in range(word + 1, min(word + 4, len(self.forms))):
            if self.forms[at] in _COORDINATORS or self.forms[at] in FINITE_AUXILIARIES:
                break
            if self._holds_verb(at):
                return True
        return False

    def by_name(self, referent: Referent) -> int | None:
        starts = [at for value in referent.names for at in self.evidence.starts(value)]
        return self._choose(referent, starts)

    def by_own_word(self, referent: Referent) -> int | None:
        concept = referent.concept
        if not concept or concept in _CUES or concept[:-5] in ("be", "have", "do"):
            return None
        offers = self.evidence.offering(concept)
        # The word with the lemma itself comes before a word with a synonym.
        words = sorted(
            offers, key=lambda at: (offers[at].concept != concept, bool(self.residents[at]))
        )
        return self._choose(referent, words)

    def by_light_verb(self, referent: Referent) -> int | None:
        if referent.concept[:-5] not in ("be", "have", "do"):
            return None
        offers = self.evidence.offering(referent.concept)

        def doubts(at: int) -> tuple[bool, bool, bool]:
            shortened = offers[at].kind == ConceptKind.SHORTENED
            after_noun = shortened and bool(self.residents[at - 1]) and self.forms[at] == "'s"
            return offers[at].concept != referent.concept, self._is_auxiliary(at), after_noun

        return self._choose(referent, sorted(offers, key=doubts))

    def by_role(self, referent: Referent) -> int | None:
        """The person in "a boxer" shares the word of the role."""
        return min(self._linked(referent.outgoing, "Role"), default=None)

    def by_constant(self, referent: Referent) -> int | None:
        if referent.tense is not None or referent.concept not in (
            TIME, "measure.n.02", "name.n.01", "quantity.n.01",
        ):  # fmt: skip
            return None
        if referent.concept == "quantity.n.01" and (referent.incoming or referent.outgoing):
            return None
        for _, value in sorted(referent.constants, key=lambda pair: pair[0] != "Unit"):
            if words := list(self.evidence.starts(value)):
                return self._choose(referent, words)
        return None

    def by_cue(self, referent: Referent) -> int | None:
        concept = referent.concept
        if concept not in _CUES or referent.tense is not None:
            return None
        own = [
            at for at, found in self.evidence.offering(concept).items() if found.concept == concept
        ]
        words = own + self.cues[concept]
        if concept in _SHARING:
            return self._choose(referent, words)
        return self._first_free(referent, (at for at in words if not self.residents[at]))

    def by_preposition(self, referent: Referent) -> int | None:
        """The location in "under the bed" belongs to the preposition."""
        grounds = self._linked(referent.outgoing)
        if referent.concept != "location.n.01" or not grounds:
            return None
        before = range(min(grounds) - 1, max(min(grounds) - _REACH, -1), -1)
        return next((at for at in before if self.forms[at] in _SPATIAL - {"of", "to"}), None)

    def by_tense(self, referent: Referent) -> int | None:
        """A tense belongs to the finite verb of its first event."""
        if referent.tense is None:
            return None
        events = self._linked(referent.incoming, "Time")
        if not events:
            finite = (at for at, form in enumerate(self.forms) if form in FINITE_AUXILIARIES)
            return self._first_free(referent, finite)
        event = min(events)
        if self.forms[event] in FINITE_BE:
            return event
        is_verb = self._holds_verb(event)
        for at in range(event - 1, max(event - _REACH, -1), -1):
            form = self.forms[at]
            if self._first_free(referent, [at]) is None or (is_verb and self._holds_verb(at)):
                break
            if form in FINITE_AUXILIARIES and not (is_verb and self._is_possessive(at, event)):
                return at
            if form == "used" and self.forms[at + 1] == "to":
                return at
        if is_verb:
            return event
        after = range(event + 1, min(event + _REACH, len(self.forms)))
        return next((at for at in after if self.forms[at] in FINITE_BE), event)

    def _is_possessive(self, at: int, verb: int) -> bool:
        """In "Tom's dog barked" a noun stands between, which it does not in "Tom's not barking"."""
        return (
            self.forms[at] == "'s"
            and any(
                self.referents[name].concept[-4:-3] == "n"
                for between in range(at + 1, verb)
                for name in self.residents[between]
            )
            and not self.forms[verb].endswith("ing")
        )

    def by_any_candidate(self, referent: Referent) -> int | None:
        words = [at for _, offering in self.evidence.clues(referent) for at in offering]
        words += [at for _, value in referent.constants for at in self.evidence.starts(value)]
        return self._choose(referent, words)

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
    referents: dict[str, Referent], evidence: Evidence, known: dict[str, int]
) -> dict[str, int]:
    """An anchor for every referent, given those that are `known`."""
    inference = _Inference(referents, evidence, known)
    # From the surest rule down: later rules lean on what earlier ones placed.
    for rule in (
        inference.by_name,
        inference.by_own_word,
        inference.by_role,
        inference.by_constant,
        inference.by_light_verb,
        inference.by_preposition,
        inference.by_cue,
        inference.by_tense,
        inference.by_any_candidate,
    ):
        for name, referent in referents.items():
            if name not in inference.anchors and (word := rule(referent)) is not None:
                inference.place(name, word)
    inference.spread_to_neighbours()
    return {name: inference.anchors.get(name, 0) for name in referents}
