"""Take the words of gold DRSs, each with its commonest sense and, for a verb, its roles."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from math import isqrt
from typing import get_args

from hf_drs.data.composed.inflection import plural
from hf_drs.data.composed.vocabulary import (
    ARTIFACT,
    PERSON,
    TIME,
    Adjective,
    Frame,
    Name,
    Noun,
    Shape,
    Slot,
    Vocabulary,
    kind_of,
)
from hf_drs.data.documents import Document
from hf_drs.drs import DRS, is_concept
from hf_drs.drs.structure import concept_of
from hf_drs.errors import HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.text import split_words

_PRONOUNS = {
    '"speaker"': "i me we us", '"hearer"': "you", "male.n.02": "he him", "female.n.02": "she her",
    "person.n.01": "i me we us you they them someone nobody everyone", "entity.n.01": "it",
}  # fmt: skip
_PREPOSITIONS = frozenset(
    """about across after against along around as at away back behind by down during for from in
    into like of off on onto out over through to toward towards under up upon with""".split()
)
_BE = frozenset("am is are was were be been being 's 'm 're get got".split())
_ADJUNCTS = frozenset("Time Manner Start Finish Duration Frequency".split())
_POSSESSORS = frozenset("Of Owner User PartOf Creator".split())
_AUXILIARIES = frozenset(("be", "do", "have", "get", "let", "use_to"))
_QUANTITY, _TOP_NOUNS = 23, 3  # Lexicographer files whose nouns have constructions of their own.


class _Example:
    """A gold DRS, with the word of each referent."""

    def __init__(self, text: str, drs: DRS) -> None:
        self.text = text
        self.forms = [word.text.lower() for word in split_words(text)]
        self.concepts = {
            clause[3]: concept_of(clause) for clause in drs.clauses if is_concept(clause)
        }
        self.roles: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for clause in drs.clauses:
            if len(clause) == 4 and not is_concept(clause):
                self.roles[clause[2]][clause[1]] = clause[3]

    def fillers(self, role: str) -> set[str]:
        return {roles[role] for roles in self.roles.values() if role in roles}

    def name(self, referent: str) -> str:
        return self.roles[referent].get("Name", "").strip('"').replace("~", " ").lower()

    def place(self, referent: str) -> int | None:
        """The index of the first word that may give the referent."""
        referent = self.roles[referent].get("Role", referent)
        concept = self.concepts.get(referent, referent)
        if name := self.name(referent):
            wanted, pos = name.split()[:1], "r"
        elif concept in _PRONOUNS:
            wanted, pos = _PRONOUNS[concept].split(), "r"
        elif referent in self.concepts:
            wanted, pos = concept[:-5].split("_")[:1], concept[-4]
        else:
            return None
        for index, form in enumerate(self.forms):
            if any(base in wanted for base in (form, *wordnet.possible_base_forms(form, pos))):
                return index
        return None

    def kind(self, referent: str) -> int:
        concept = self.concepts.get(referent, "person.n.01")
        return ARTIFACT if concept == "entity.n.01" else kind_of(concept)

    def frame(self, verb: str, at: int) -> tuple[Frame, list[str]] | None:
        """An active verb's frame and the concepts in it, if every argument has its place."""
        lemma, *particles = self.concepts[verb][:-5].split("_")
        passive = _BE & {*self.forms[:at][-3:]} and not self.forms[at].endswith("ing")
        if (
            passive
            or "?" in self.text
            or lemma in _AUXILIARIES
            or not {*particles} <= _PREPOSITIONS
        ):
            return None
        arguments = []
        for role, argument in self.roles[verb].items():
            if role not in _ADJUNCTS:
                place = self.place(argument)
                if place is None or self.concepts.get(argument, ".n.01")[-4] != "n":
                    return None
                arguments.append((place, role, argument))
        arguments.sort()
        if [place < at for place, *_ in arguments] not in ([True] + [False] * n for n in range(3)):
            return None
        slots, start = [], at + 1
        for place, role, argument in arguments:
            between = [form for form in self.forms[start:place] if form not in particles]
            prepositions = [form for form in between if form in _PREPOSITIONS]
            if len(prepositions) > 1 or self.kind(argument) in (_QUANTITY, TIME):
                return None
            slots.append(Slot(role, self.kind(argument), "".join(prepositions)))
            start = max(start, place + 1)
        if len(slots) == 3 and slots[1].preposition and not slots[2].preposition:
            return None
        fillers = [self.roles[each].get("Role", each) for *_, each in arguments]
        frame = Frame(self.concepts[verb], slots[0], tuple(slots[1:]))
        return frame, [self.concepts.get(filler, "") for filler in fillers]

    def adjectives(self, state: str) -> Iterator[tuple[bool, Adjective]]:
        """If it describes one thing and has no other role: whether that is a person, and how."""
        roles = {role: term for role, term in self.roles[state].items() if role != "Time"}
        value = roles.pop("Value", "").strip('"')
        links = [(role, term, False) for role, term in roles.items() if role != "Degree"]
        links += [
            (role, other, True)
            for other, its in self.roles.items()
            for role, term in its.items()
            if term == state
        ]
        if len(links) == 1 and value in ("", "+", "-"):
            role, described, inverse = links[0]
            if self.concepts.get(described, ".n.01")[-4] == "n":
                adjective = Adjective(self.concepts[state], role, inverse, value)
                yield self.kind(described) == PERSON, adjective


class _Miner:
    def __init__(self) -> None:
        self.nouns: defaultdict[str, Counter[Noun]] = defaultdict(Counter)
        self.counted: set[str] = set()
        self.bare: set[str] = set()
        self.possessors: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.names: dict[str, Name] = {}
        self.frames: defaultdict[tuple[object, ...], Counter[Frame]] = defaultdict(Counter)
        self.fillers: defaultdict[Frame, list[list[str]]] = defaultdict(list)
        self.adjectives: defaultdict[tuple[str, bool, bool], Counter[Adjective]]
        self.adjectives = defaultdict(Counter)
        self.adverbs: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def read(self, example: _Example) -> None:
        for referent, concept in example.concepts.items():
            lemma, pos = concept[:-5], concept[-4]
            if concept in _PRONOUNS and not example.name(referent):
                continue
            if concept == "time.n.08" or (at := example.place(referent)) is None:
                continue
            if example.name(referent):
                self._read_name(example, referent, at)
            elif wordnet.synset_of(concept) is None or not lemma.replace("_", "").isalpha():
                continue
            elif pos == "n":
                self._read_noun(example, referent, at)
            elif pos == "v" and (found := example.frame(referent, at)):
                frame, fillers = found
                pattern = [(slot.preposition, slot.kind == PERSON) for slot in frame.objects]
                self.frames[lemma, frame.subject.kind == PERSON, *pattern][frame] += 1
                self.fillers[frame].append(fillers)
            elif pos == "a" and example.forms[at] == lemma:
                predicative = "Time" in example.roles[referent]
                for of_person, adjective in example.adjectives(referent):
                    self.adjectives[lemma, of_person, predicative][adjective] += 1
            elif pos == "r" and lemma.endswith("ly") and referent in example.fillers("Manner"):
                self.adverbs[lemma][concept] += 1

    def _read_name(self, example: _Example, referent: str, at: int) -> None:
        name = example.name(referent)
        start = example.text.lower().find(name)
        text = example.text[start : start + len(name)]
        if start >= 0 and text[0].isupper():
            article = example.forms[at - 1] == "the"
            self.names.setdefault(name, Name(text, example.concepts[referent], article))

    def _read_noun(self, example: _Example, referent: str, at: int) -> None:
        concept = example.concepts[referent]
        lemma, kind, form = concept[:-5], kind_of(concept), example.forms[at]
        if kind in (_QUANTITY, _TOP_NOUNS, TIME) or f" {form.title()}" in example.text:
            return
        if referent in example.fillers("Title"):
            return
        self.nouns[lemma][Noun(concept, kind, referent in example.fillers("Role"))] += 1
        if form == plural(lemma) or {"a", "an", "every"} & {*example.forms[:at][-2:]}:
            self.counted.add(lemma)
        elif at == 0 or not {"the", "this", "that", "my", "his", "her", "your", "our", "'s"} & {
            *example.forms[:at][-3:]
        }:
            self.bare.add(lemma)
        for role, other in example.roles[referent].items():
            if role in _POSSESSORS and example.kind(other) == PERSON:
                self.possessors[lemma][role] += 1

    def vocabulary(self) -> Vocabulary:
        vocabulary, nouns = Vocabulary(), {}
        for lemma, noun in _commonest(self.nouns):
            is_mass = lemma in self.bare and lemma not in self.counted and noun.kind != PERSON
            countable = not (is_mass or wordnet.base_forms(lemma, "n"))
            possessor = "".join(role for role, _ in self.possessors[lemma].most_common(1))
            nouns[noun.concept] = noun._replace(countable=countable, possessor=possessor)
            vocabulary.nouns[noun.kind].append(nouns[noun.concept])
        for name in self.names.values():
            vocabulary.names[kind_of(name.concept)].append(name)
        for _, frame in _commonest(self.frames):
            subject, *objects = (
                slot._replace(nouns=tuple(nouns[each] for each in seen if each in nouns))
                for slot, *seen in zip(
                    (frame.subject, *frame.objects), *self.fillers[frame], strict=True
                )
            )
            for _ in range(isqrt(2 * len(self.fillers[frame]))):  # A common verb stays commoner.
                vocabulary.add_frame(Frame(frame.concept, subject, tuple(objects)))
        for (_, of_person, predicative), adjective in _commonest(self.adjectives):
            vocabulary.adjectives[of_person, predicative].append(adjective)
        vocabulary.adverbs += [adverb for _, adverb in _commonest(self.adverbs)]
        return vocabulary


def _commonest[Key: Hashable, Part: (str, Adjective, Frame, Noun)](
    readings: dict[Key, Counter[Part]],
) -> Iterator[tuple[Key, Part]]:
    """Each word's commonest reading, but for a rare sense seen once: that needs its context."""
    for key, counts in readings.items():
        ((part, count),) = counts.most_common(1)
        concept = part if isinstance(part, str) else part.concept
        if count > 1 or int(concept[-2:]) <= 2:
            yield key, part


def mine(documents: Iterable[Document]) -> Vocabulary:
    """The vocabulary of labelled documents."""
    miner = _Miner()
    for document in documents:
        if document.drs:
            miner.read(_Example(document.text, document.drs))
    vocabulary = miner.vocabulary()
    has_nouns = vocabulary.nouns[PERSON] and vocabulary.nouns[ARTIFACT]
    if not has_nouns or len(vocabulary.frames) < 2 * len(get_args(Shape)):
        raise HfDrsError(
            "The training DRSs have too few words to compose from. They need nouns for people and "
            "things and, with each as the subject, verbs with no object, a direct one and a "
            "prepositional one."
        )
    return vocabulary
