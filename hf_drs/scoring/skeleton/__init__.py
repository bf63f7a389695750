"""SkeletonScore (Bose and Allen): how near a predicate is to the nearest gold one."""

from hf_drs.scoring.skeleton.corpus import CorpusScore, against_library, against_references
from hf_drs.scoring.skeleton.library import Library
from hf_drs.scoring.skeleton.predicates import Predicate, drs_predicates
from hf_drs.scoring.skeleton.reading import Item, load_items
from hf_drs.scoring.skeleton.similarity import Aligned, Match, Scorer, adjustment

__all__ = [
    "Aligned",
    "CorpusScore",
    "Item",
    "Library",
    "Match",
    "Predicate",
    "Scorer",
    "adjustment",
    "against_library",
    "against_references",
    "drs_predicates",
    "load_items",
]
