"""COUNTER, the clause-overlap F-score for DRSs, as an `evaluate` metric."""

from typing import Any

import datasets
import evaluate

from hf_drs.scoring.metric import clause_text, clause_texts, score_texts

_DESCRIPTION = """\
COUNTER scores predicted Discourse Representation Structures against gold ones: the precision,
recall and F of their clauses, under the mapping of variables that matches the most.
"""

_INPUTS = """
Args:
    predictions, references: DRSs, each a string with a clause on each line, a list of clauses
        (strings, or lists of fields), or an `hf_drs.DRS`.
    per_pair: Also return each pair's score and mapping.
    release, ill_formed, keep_refs, ignore, work_limit, processes: See `hf_drs.scoring.score`.
Returns:
    precision, recall, f1 (from 0 to 1), matched, predicted, gold, ill_formed, exact, upper_bound,
    signature, by_type and, on request, pairs.
"""

_CITATION = """\
@inproceedings{van-noord-etal-2018-evaluating,
    title = {Evaluating Scoped Meaning Representations},
    author = {van Noord, Rik and Abzianidze, Lasha and Haagsma, Hessel and Bos, Johan},
    booktitle = {Proceedings of LREC},
    year = {2018},
}
"""


class Counter(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("large_string")
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": text, "references": text}),
        )

    # `evaluate` checks the type of the first row alone, and would store a later list as its repr.
    # So every form of DRS becomes text before it is stored.
    def add_batch(self, *, predictions: Any = None, references: Any = None) -> None:
        """Add predicted DRSs and their gold ones."""
        super().add_batch(
            predictions=clause_texts(predictions, "predictions"),
            references=clause_texts(references, "references"),
        )

    def add(self, *, prediction: Any = None, reference: Any = None) -> None:
        """Add one predicted DRS and its gold one."""
        super().add(prediction=clause_text(prediction), reference=clause_text(reference))

    def _compute(
        self, predictions: list[str], references: list[str], **options: Any
    ) -> dict[str, object]:
        return score_texts(predictions, references, **options)
