"""The words that sentences are composed of."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hf_drs.lexicon import wordnet

# WordNet's lexicographer files, which serve as the kinds of things that a verb takes.
ACT, ANIMAL, ARTIFACT, BODY, COMMUNICATION, EVENT, FOOD = 4, 5, 6, 8, 10, 11, 13
GROUP, LOCATION, OBJECT, PERSON, PLANT, POSSESSION, STATE, TIME = 14, 15, 17, 18, 20, 21, 26, 28
Shape = Literal["intransitive", "transitive", "oblique"]


def kind_of(concept: str) -> int:
    """The lexicographer file of a concept. One that WordNet lacks counts as an artifact."""
    if concept == "person.n.01":
        return PERSON
    synset = wordnet.synset_of(concept)
    return ARTIFACT if synset is None else wordnet.lexicographer_file(synset)


class Noun(NamedTuple):
    concept: str
    kind: int
    is_function: bool = False
    """Whether it is the Role of a person, as "teacher" is and "woman" is not."""
    countable: bool = True
    possessor: str = ""
    """The role of whoever has it, if the gold DRSs show one."""


class Adjective(NamedTuple):
    concept: str
    role: str
    inverse: bool = False
    """Whether the role goes from the noun to the adjective."""
    value: str = ""
    """The end of its scale, which release 5.1.0 gives for such words as "long"."""


class Name(NamedTuple):
    text: str
    concept: str
    article: bool = False


class Slot(NamedTuple):
    """An argument of a verb."""

    role: str
    kind: int
    preposition: str = ""
    nouns: tuple[Noun, ...] = ()
    """Those that fill it in the gold DRSs."""


class Frame(NamedTuple):
    concept: str
    subject: Slot
    objects: tuple[Slot, ...] = ()

    @property
    def shape(self) -> Shape:
        if not self.objects:
            return "intransitive"
        return "oblique" if self.objects[0].preposition else "transitive"


@dataclass
class Vocabulary:
    nouns: defaultdict[int, list[Noun]] = field(default_factory=lambda: defaultdict(list))
    """By kind."""
    names: defaultdict[int, list[Name]] = field(default_factory=lambda: defaultdict(list))
    """By kind."""
    frames: defaultdict[tuple[bool, str], list[Frame]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """By whether the subject is a person, and by shape."""
    adjectives: defaultdict[tuple[bool, bool], list[Adjective]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """By whether they describe a person, and whether they follow "be"."""
    adverbs: list[str] = field(default_factory=list)

    def add_frame(self, frame: Frame) -> None:
        self.frames[frame.subject.kind == PERSON, frame.shape].append(frame)
