"""What varies with the language of a text."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from hf_drs.errors import HfDrsError
from hf_drs.text.concepts import ConceptCandidate, Entry
from hf_drs.text.constants import ConstantCandidate
from hf_drs.text.draft import Draft
from hf_drs.text.stand_ins import StandIns
from hf_drs.text.words import Word

if TYPE_CHECKING:
    from hf_drs.text.tidying import Tidied

# Each is a package beside this file, with a `LANGUAGE`.
LANGUAGES = "en", "de", "nl", "it"


class Cue(NamedTuple):
    """Words that a DRS must account for, from `first` to `last`, both included."""

    kind: Literal["negation", "modal", "number", "name"]
    first: int
    last: int


@dataclass(frozen=True)
class AnchorCues:
    """The words that tell where a referent with no word of its own belongs, in normal form."""

    concepts: Mapping[str, frozenset[str]]
    """The words that give rise to each concept that is not one of their senses."""
    spatial: frozenset[str]
    source: str
    """The preposition of "she is from France"."""
    possessive: str
    coordinators: frozenset[str]
    auxiliaries: frozenset[str]
    """The finite ones."""
    auxiliary_participles: frozenset[str]
    """Those of them that may also follow another."""
    finite_copulas: frozenset[str]
    copulas: frozenset[str]
    carries_tense: Callable[[Sequence[str], int, bool, bool], bool]
    """Whether the form at an index has an event's tense, given whether that is a verb, and whether
    a noun stands between them."""


@dataclass(frozen=True)
class NodeCues:
    """The words that give the graph parser's boxes, and the concepts of SBN, in normal form."""

    operators: Mapping[str, frozenset[str]]
    negations: Mapping[str, int]
    """How many a word gives in SBN, where that is more than one."""
    concepts: Mapping[str, frozenset[str]]
    constants: Mapping[str, frozenset[str]]
    possessives: frozenset[str]
    tense: frozenset[str]


class Conjunction(NamedTuple):
    """With SBN's relation from the first clause to the second."""

    word: str
    relation: str
    fronted: str = ""
    """The relation where its own clause comes first. Only a subordinating one has it."""


class Pronoun(NamedTuple):
    agreement: str
    """One of male, female, thing and plural."""
    case: str


@dataclass(frozen=True)
class ReferenceCues:
    """The words that refer back, or that tie a sentence to the one before, in normal form."""

    pronouns: Mapping[str, Pronoun]
    """Those of the third person."""
    genders: Mapping[str, str]
    """Of the lemmas that have one."""
    definite: frozenset[str]
    possessive: frozenset[str]
    prepositions: frozenset[str]
    function_words: frozenset[str]
    is_plural: Callable[[str, str], bool]
    """Of a noun's form, given its lemma."""
    openers: Mapping[str, str]
    """The discourse relation of a sentence that starts with each."""


@dataclass(frozen=True, repr=False)
class Language:
    """How a language's text is tidied and split, and what its words offer a parser."""

    code: str
    name: str
    is_plain: Callable[[str], bool]
    """A quick test that `mend` would change nothing."""
    mend: Callable[[Draft, StandIns], None]
    split_sentences: Callable[[str], list[tuple[int, int]]]
    split_words: Callable[[str], list[Word]]
    concept_candidates: Callable[[Sequence[Word]], list[list[ConceptCandidate]]]
    constant_candidates: Callable[[Sequence[Word]], list[ConstantCandidate]]
    cues: Callable[[Sequence[Word]], list[Cue]]
    """A sentence's negations, modals, numbers and names, in order. Doubtful ones are left out."""
    is_foreign: Callable[[Sequence[Word]], bool]
    """Whether a sentence is plainly in another language."""
    anchor_cues: AnchorCues
    node_cues: NodeCues
    reference_cues: ReferenceCues
    """These are for the `glosses`."""
    glosses: Callable[[Sequence[Word]], list[str]]
    """Each word's normal form, in English if it is a function word or a number."""
    entries: Callable[[Sequence[Word]], list[list[Entry]]] | None = None
    """What to look each word up under, in a language other than English."""
    conjunctions: Sequence[Conjunction] = ()
    """For training sentences that join two gold ones. One that is listed twice is used more."""
    moves_verbs: bool = False
    """Whether the finite verb is second in a main clause, and last in a subordinate one."""

    def tidy(self, text: str, longest: float = math.inf) -> "Tidied":
        from hf_drs.text.tidying import Tidied  # It finds its language here.

        return Tidied(text, longest, self.code)

    def __repr__(self) -> str:
        return f"get_language({self.code!r})"


@cache
def get_language(code: str) -> Language:
    """The language with that two-letter code.

    >>> get_language("en").name
    'English'
    """
    if code not in LANGUAGES:
        raise HfDrsError(f"Text in {code!r} cannot be read. Choose from: {', '.join(LANGUAGES)}.")
    language: Language = import_module(f"hf_drs.text.{code}").LANGUAGE
    return language
