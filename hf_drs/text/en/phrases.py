"""The lemmas that several words may stand for together: "ice cream", "gave it up"."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_drs.lexicon import wordnet
from hf_drs.text.concepts import ConceptKind, Lemma
from hf_drs.text.en.lemmas import can_be_lemma, lemmas
from hf_drs.text.en.word_classes import (
    FUNCTION_WORDS,
    PARTICLES,
    POSSESSIVES,
    PREPOSITIONS,
    REFLEXIVES,
)
from hf_drs.text.words import CACHED_FORMS, Word, is_inner_hyphen

# In words after the first, hyphens included.
_LONGEST_PHRASE = 7
_FARTHEST_PARTICLE = 7
_FARTHEST_PREPOSITION = 2

_JOINTS = "_-'."
_WITHOUT_JOINTS = str.maketrans("", "", _JOINTS)
_CUT = "#"
_JOINTED_VERB = re.compile(rf"{_CUT}([{re.escape(_JOINTS)}]\S*+) v")
_SHORTEST_SOLID_START = 3
_SHORT_PREFIXES = ("bi", "co", "de", "re", "un")

# A lemma, and how many words after the first it reaches.
Phrase = tuple[Lemma, int]


class _Continuations:
    """WordNet's lemmas that begin with one word, found by the rest of their letters.

    Ignoring the joints lets "ping pong" find `ping-pong`, and "saw mill" find `sawmill`.
    A word may begin hundreds, of which a text needs next to none, so no loop visits each.
    """

    __slots__ = "_entries", "_rests", "verb_particles"

    def __init__(self, form: str) -> None:
        starts = [(lemma, pos) for lemma, pos, _ in lemmas(form) if pos in "nv" and lemma != form]
        self._entries = tuple(
            (start, allowed, _longer_entries(start))
            for start, allowed in [(form, wordnet.PARTS_OF_SPEECH), *starts]
        )
        self._rests = tuple(sorted(_rests("".join([one[2] for one in self._entries]))))
        self.verb_particles: dict[str, tuple[str, ...]] = {}
        for start, allowed, entries in self._entries:
            for rest in _JOINTED_VERB.findall(entries) if "v" in allowed else ():
                key = rest.translate(_WITHOUT_JOINTS)
                if key in PARTICLES or key in PREPOSITIONS:
                    self.verb_particles[key] = *self.verb_particles.get(key, ()), start + rest

    def nearest(self, letters: str) -> str:
        """A rest that starts with these letters if any does, and is them if any is."""
        at = bisect_left(self._rests, _CUT + letters)
        return self._rests[at][1:] if at < len(self._rests) else ""

    def lemmas(self, letters: str) -> Iterator[tuple[str, str, bool]]:
        """Each with its part of speech, and whether it is written solid."""
        for start, allowed, entries in self._entries:
            rests, fields, at = _rests(entries), entries.split(), -1
            for _ in range(rests.count(_CUT + letters)):
                at = rests.index(_CUT + letters, at + 1)
                rest, pos = fields[2 * at][1:], fields[2 * at + 1]
                if pos in allowed:
                    yield start + rest, pos, rest[0] not in _JOINTS


def _longer_entries(start: str) -> str:
    """WordNet's entries that may continue a word, with `_CUT` in its place."""
    may_be_solid = len(start) >= _SHORTEST_SOLID_START or start in _SHORT_PREFIXES
    found = [
        wordnet.entries_starting(start + joint) for joint in ([""] if may_be_solid else _JOINTS)
    ]
    return "".join(found).replace(f"\t{start}", f"\t{_CUT}")


def _rests(entries: str) -> list[str]:
    return entries.translate(_WITHOUT_JOINTS).split()[::2]


_continuations = lru_cache(CACHED_FORMS)(_Continuations)


@lru_cache(CACHED_FORMS)
def _endings(form: str) -> tuple[tuple[str, str], ...]:
    """How a word may be spelt inside a lemma, each with the parts of speech that allow it."""
    if form in POSSESSIVES or form in REFLEXIVES:
        return (("ones" if form in POSSESSIVES else "oneself", wordnet.PARTS_OF_SPEECH),)
    bases = [] if form in FUNCTION_WORDS else lemmas(form)
    spellings = [(form, wordnet.PARTS_OF_SPEECH)]
    spellings += [(lemma, pos) for lemma, pos, _ in bases if pos in "nv" and lemma != form]
    return tuple((spelling.translate(_WITHOUT_JOINTS), pos) for spelling, pos in spellings)


def _adjacent(forms: Sequence[str], first: int, known: _Continuations) -> Iterator[Phrase]:
    letters, length = "", 1
    for last in range(first + 1, min(first + 1 + _LONGEST_PHRASE, len(forms))):
        form = forms[last]
        if form in ("-", "'"):
            continue
        endings = _endings(form)
        if not endings[0][0]:
            return
        length += 1
        for ending, parts_of_speech in endings:
            if not ending or known.nearest(rest := letters + ending) != rest:
                continue
            for lemma, pos, solid in known.lemmas(rest):
                # "was her" is no washer, but "pick-up" is a pickup.
                accidental = (
                    solid
                    and forms[first + 1] != "-"
                    and not FUNCTION_WORDS.isdisjoint(forms[first : last + 1])
                )
                if pos not in parts_of_speech or accidental:
                    continue
                if length > 2:
                    kind = ConceptKind.MORE_WORDS
                elif lemma in known.verb_particles.get(form, ()):
                    kind = ConceptKind.ADJACENT_PARTICLE
                else:
                    kind = ConceptKind.TWO_WORDS
                yield Lemma(lemma, pos, kind), last - first
        letters += endings[0][0]
        if not known.nearest(letters).startswith(letters):
            return


def _separated(forms: Sequence[str], first: int, known: _Continuations) -> Iterator[Phrase]:
    for offset, form in enumerate(forms[first + 1 : first + 1 + _FARTHEST_PARTICLE], start=1):
        if form in ",.;:!?":
            return
        if offset > 1 and (form in PARTICLES or offset <= _FARTHEST_PREPOSITION):
            for lemma in known.verb_particles.get(form, ()):
                if not lemma.startswith("be_"):
                    yield Lemma(lemma, "v", ConceptKind.SEPARATED_PARTICLE), offset


def _unknown_compound(words: Sequence[Word], forms: Sequence[str], first: int) -> list[Phrase]:
    last = first
    while is_inner_hyphen(words, last + 1) and last - first < _LONGEST_PHRASE:
        last += 2
    lemma = "".join(forms[first : last + 1])
    if not can_be_lemma(lemma):
        return []
    singular = re.sub("(?<!s)s$", "", lemma)
    guesses = [(lemma, "a"), (singular, "n")]
    return [(Lemma(*guess, ConceptKind.UNKNOWN_COMPOUND), last - first) for guess in guesses]


def phrases(words: Sequence[Word], forms: Sequence[str], first: int) -> list[Phrase]:
    """The lemmas that begin at word `first` and cover later words too."""
    if not forms[first][:1].isalnum():
        return []
    known = _continuations(forms[first])
    found = list(_adjacent(forms, first, known))
    if known.verb_particles:
        found += _separated(forms, first, known)
    if not found and is_inner_hyphen(words, first + 1) and not is_inner_hyphen(words, first - 1):
        return _unknown_compound(words, forms, first)
    return found
