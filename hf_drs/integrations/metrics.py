"""COUNTER, Smatch and SkeletonScore as `evaluate` metrics. Their cards are in ``metrics/``."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import datasets
import evaluate

from hf_drs.scoring import metric
from hf_drs.scoring.skeleton import metric as skeleton_metric


class _TextMetric(evaluate.Metric, ABC):
    """Stores every input as text: `evaluate` would store a list after a string as its repr."""

    _inputs: ClassVar[str]
    _citation: ClassVar[str]

    def _info(self) -> evaluate.MetricInfo:
        columns = dict.fromkeys(["predictions", "references"], datasets.Value("large_string"))
        features = datasets.Features(columns)
        return evaluate.MetricInfo(self.__doc__, self._citation, features, self._inputs)

    def _texts(self, predictions: Any, references: Any) -> tuple[list[str], list[Any]]:
        return (
            metric.clause_texts(predictions, "predictions"),
            metric.clause_texts(references, "references"),
        )

    def add_batch(self, *, predictions: Any = None, references: Any = None) -> None:
        """Add predictions and their references."""
        predictions, references = self._texts(predictions, references)
        super().add_batch(predictions=predictions, references=references)

    def add(
        self,
        *,
        prediction: Any = None,
        reference: Any = None,
        predictions: Any = None,
        references: Any = None,
    ) -> None:
        """Add one prediction and its reference. As in `evaluate`, the plurals mean the same."""
        prediction = prediction if predictions is None else predictions
        reference = reference if references is None else references
        [text], [gold] = self._texts([prediction], None if reference is None else [reference])
        super().add(prediction=text, reference=gold)

    @abstractmethod
    def _compute(self, predictions: list[str], references: list[Any], **options: Any) -> Any: ...


class Counter(_TextMetric):
    """The precision, recall and F of the clauses of DRSs, under the best mapping of variables."""

    _inputs = """
Args:
    predictions, references: DRSs, each a string with a clause on each line, a list of clauses
        (strings, or lists of fields), or an `hf_drs.DRS`.
    per_pair: Also return each pair's score and mapping.
    release, ill_formed, keep_refs, ignore, work_limit, processes: See `hf_drs.scoring.score`.
Returns:
    precision, recall, f1 (from 0 to 1), matched, predicted, gold, ill_formed, exact, upper_bound,
    signature, by_type and, on request, pairs.
"""
    _citation = """\
@inproceedings{van-noord-etal-2018-evaluating,
    title = {Evaluating Scoped Meaning Representations},
    author = {van Noord, Rik and Abzianidze, Lasha and Haagsma, Hessel and Bos, Johan},
    booktitle = {Proceedings of LREC},
    year = {2018},
}
"""

    def _compute(self, predictions: list[str], references: list[str], **options: Any) -> Any:
        return metric.counter_texts(predictions, references, **options)


class Smatch(_TextMetric):
    """The precision, recall and F of the triples of DRSs in SBN, under the best mapping."""

    _inputs = """
Args:
    predictions, references: DRSs of release 5.x, each a string of SBN or an `hf_drs.DRS`.
    per_pair: Also return each pair's scores and mapping.
    release, ill_formed, work_limit, processes: See `hf_drs.scoring.smatch`.
Returns:
    precision, recall, f1, macro_f1, official_f1 (from 0 to 1), matched, predicted, gold,
    ill_formed, ill_formed_gold, exact, upper_bound, signature, by_type and, on request, pairs.
"""
    _citation = """\
@inproceedings{cai-knight-2013-smatch,
    title = {Smatch: an Evaluation Metric for Semantic Feature Structures},
    author = {Cai, Shu and Knight, Kevin},
    booktitle = {Proceedings of ACL},
    year = {2013},
}
"""

    def _compute(self, predictions: list[str], references: list[str], **options: Any) -> Any:
        return metric.smatch_texts(predictions, references, **options)


class SkeletonScore(_TextMetric):
    """Each predicate's similarity to the nearest gold one, in its reference or in a library."""

    _inputs = """
Args:
    predictions, references: Each item is a predicate, a list of predicates, or a DRS.
    library: In place of references: a file, a list of predicates and DRSs, or a `Library`.
    ontology, similarity, threshold: See `hf_drs.scoring.skeleton.Library`.
    adjustment_range: The paper's m.
    per_predicate: Also return each predicate's nearest gold one, and their alignment.
Returns:
    score (from 0 to 1), adjustment, scores, predicates, malformed, outside_ontology, signature;
    with references also recall, f1 and gold; and, on request, matches.
"""
    _citation = """\
@misc{bose-allen-skeletonscore,
    title = {SkeletonScore: Guiding a Semantic Parser to Better Results by Example},
    author = {Bose, Ritwik and Allen, James},
}
"""

    def _texts(self, predictions: Any, references: Any) -> tuple[list[str], list[Any]]:
        texts = skeleton_metric.item_texts(predictions, "predictions")
        if references is None:  # They are to be scored against a library.
            return texts, [None] * len(texts)
        return texts, skeleton_metric.item_texts(references, "references")

    def _compute(self, predictions: list[str], references: list[str | None], **options: Any) -> Any:
        return skeleton_metric.score_texts(predictions, references, **options)
