"""COUNTER and Smatch: the overlap of predicted and gold DRSs under the best mapping."""

from hf_drs.scoring.breakdown import by_name, by_type
from hf_drs.scoring.choice import score
from hf_drs.scoring.corpus import UnscorableError
from hf_drs.scoring.results import Counts, PairScore, Score, ScoredClause
from hf_drs.scoring.smatching import SmatchPair, SmatchScore, smatch

__all__ = [
    "Counts",
    "PairScore",
    "Score",
    "ScoredClause",
    "SmatchPair",
    "SmatchScore",
    "UnscorableError",
    "by_name",
    "by_type",
    "score",
    "smatch",
]
