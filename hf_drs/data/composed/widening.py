"""Further words from WordNet, each in its first sense, so that no construction hangs on a word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from string import ascii_lowercase

from hf_drs.data.composed import vocabulary as kinds
from hf_drs.data.composed.vocabulary import (
    LOCATION,
    PERSON,
    Adjective,
    Frame,
    Name,
    Noun,
    Slot,
    Vocabulary,
    kind_of,
)
from hf_drs.lexicon import wordnet
from hf_drs.text.en.word_classes import FUNCTION_WORDS

_THINGS = {
    kinds.ACT, kinds.ANIMAL, kinds.ARTIFACT, kinds.BODY, kinds.COMMUNICATION, kinds.EVENT,
    kinds.FOOD, kinds.GROUP, kinds.OBJECT, kinds.PLANT, kinds.POSSESSION, kinds.STATE,
}  # fmt: skip
# WordNet's tables do not tell a trade from a surname, but its ending mostly does.
_FUNCTION = re.compile(r"(er|or|ist|ant|ent|cian|ee|ate|man|ess)$")
_PLACES = ("city.n.01", "national_capital.n.01", "state_capital.n.01", "port.n.01", "town.n.01")
_NOT_DESCRIBING = re.compile(r"(er|est|th|ty|teen|ing)$")


def _lineage(synset: int | None) -> Iterator[int]:
    while synset is not None:
        yield synset
        synset = wordnet.hypernym(synset)


def widen(gold: Vocabulary, attribute: str) -> Vocabulary:
    """Words that `gold` lacks. `attribute` is the role from an adjective to what it describes."""
    wider = Vocabulary()
    frames = [frame for each in gold.frames.values() for frame in each]
    known = {part.concept[:-3] for part in frames}
    known |= {noun.concept[:-3] for each in gold.nouns.values() for noun in each}
    known |= {adjective.concept[:-3] for each in gold.adjectives.values() for adjective in each}
    places = set(map(wordnet.synset_of, _PLACES))
    lender = _Lender(frames)
    for letter in ascii_lowercase:
        for lemma, pos in wordnet.lemmas_starting(letter):
            if len(lemma) < 3 or not lemma.isalpha() or lemma in FUNCTION_WORDS:
                continue
            (synset, count), concept = wordnet.senses(lemma, pos)[0], f"{lemma}.{pos}.01"
            if wordnet.hypernym(synset) in places and not count:
                wider.names[LOCATION].append(Name(lemma.title(), "city.n.01"))
            if not count or concept[:-3] in known or wordnet.base_forms(lemma, pos):
                continue
            kind = wordnet.lexicographer_file(synset)
            if kind in _THINGS or (kind == PERSON and _FUNCTION.search(lemma)):
                wider.nouns[kind].append(Noun(concept, kind, kind == PERSON))
            elif pos == "v" and count > 1:
                for frame in lender.frames(concept):
                    wider.add_frame(frame)
            elif pos == "a" and count > 2 and _describes(lemma):
                for key in ((True, True), (True, False), (False, True), (False, False)):
                    wider.adjectives[key].append(Adjective(concept, attribute))
    return wider


def _describes(adjective: str) -> bool:
    """False for numbers, comparatives, participles and words like "Swedish"."""
    is_derived = wordnet.base_forms(adjective, "v") or wordnet.pertainyms(adjective, "a")
    return not (is_derived or _NOT_DESCRIBING.search(adjective))


class _Lender:
    """Gives a verb the frames of a gold verb near it in WordNet, or its file's usual roles."""

    def __init__(self, frames: list[Frame]) -> None:
        self._by_synset: defaultdict[int | None, list[Frame]] = defaultdict(list)
        self._by_file: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
        for frame in frames:
            if len(frame.objects) < 2 and frame.shape != "oblique":
                self._by_synset[wordnet.synset_of(frame.concept)].append(frame)
                if frame.objects and frame.subject.kind == PERSON:
                    roles = frame.subject.role, frame.objects[0].role
                    self._by_file[kind_of(frame.concept)][roles] += 1

    def frames(self, concept: str) -> list[Frame]:
        for synset in _lineage(wordnet.synset_of(concept)):
            if synset in self._by_synset:
                return [frame._replace(concept=concept) for frame in self._by_synset[synset]]
        return [
            Frame(concept, Slot(subject, PERSON), (Slot(role, kind),))
            for (subject, role), _ in self._by_file[kind_of(concept)].most_common(1)
            for kind in (kinds.ARTIFACT, kinds.COMMUNICATION)
        ]
