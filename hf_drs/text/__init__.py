"""What a sentence offers a parser: its words, and the concepts and constants they may stand for."""

from hf_drs.text.concepts import CONCEPT_KINDS, ConceptCandidate, ConceptKind, concept_candidates
from hf_drs.text.constant_kinds import CONSTANT_KINDS, ConstantCandidate, ConstantKind
from hf_drs.text.constants import constant_candidates
from hf_drs.text.sentences import split_sentences
from hf_drs.text.tidying import Tidied
from hf_drs.text.words import Word, split_words

__all__ = [
    "CONCEPT_KINDS",
    "CONSTANT_KINDS",
    "ConceptCandidate",
    "ConceptKind",
    "ConstantCandidate",
    "ConstantKind",
    "Tidied",
    "Word",
    "concept_candidates",
    "constant_candidates",
    "split_sentences",
    "split_words",
]
