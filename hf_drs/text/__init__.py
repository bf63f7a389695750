"""What a sentence offers a parser: its words, and the concepts and constants they may stand for.

The functions here read English. `get_language` gives the same for a language by its code.
"""

from hf_drs.text.concepts import CONCEPT_KINDS, ConceptCandidate, ConceptKind
from hf_drs.text.constants import CONSTANT_KINDS, ConstantCandidate, ConstantKind
from hf_drs.text.en import concept_candidates, constant_candidates, split_sentences, split_words
from hf_drs.text.language import Cue, Language, get_language
from hf_drs.text.tidying import Tidied
from hf_drs.text.words import Word

__all__ = [
    "CONCEPT_KINDS",
    "CONSTANT_KINDS",
    "ConceptCandidate",
    "ConceptKind",
    "ConstantCandidate",
    "ConstantKind",
    "Cue",
    "Language",
    "Tidied",
    "Word",
    "concept_candidates",
    "constant_candidates",
    "get_language",
    "split_sentences",
    "split_words",
]
