"""COUNTER: the clause overlap of predicted and gold DRSs under the best mapping of variables."""

from hf_drs.scoring.breakdown import by_name, by_type
from hf_drs.scoring.counter import UnscorableError, score
from hf_drs.scoring.results import Counts, PairScore, Score, ScoredClause

__all__ = [
    "Counts",
    "PairScore",
    "Score",
    "ScoredClause",
    "UnscorableError",
    "by_name",
    "by_type",
    "score",
]
