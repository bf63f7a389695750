"""SkeletonScore, the similarity of predicates along an ontology, as an `evaluate` metric."""

from typing import Any

import datasets
import evaluate

from hf_drs.scoring.skeleton.metric import item_text, item_texts, score_texts

_DESCRIPTION = """\
SkeletonScore scores each predicate, a root type with the types of its arguments, by the most
similar gold predicate: in its own reference, or in a library, which needs no gold parse.
"""

_INPUTS = """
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

_CITATION = """\
@misc{bose-allen-skeletonscore,
    title = {SkeletonScore: Guiding a Semantic Parser to Better Results by Example},
    author = {Bose, Ritwik and Allen, James},
}
"""


class SkeletonScore(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        columns = dict.fromkeys(["predictions", "references"], datasets.Value("large_string"))
        return evaluate.MetricInfo(_DESCRIPTION, _CITATION, datasets.Features(columns), _INPUTS)

    # Every form of item is stored as text, and a reference that is not given as None.
    def add_batch(self, *, predictions: Any = None, references: Any = None) -> None:
        """Add predictions and, unless they are to be scored against a library, references."""
        texts = item_texts(predictions, "predictions")
        gold = [None] * len(texts) if references is None else item_texts(references, "references")
        super().add_batch(predictions=texts, references=gold)

    def add(self, *, prediction: Any = None, reference: Any = None) -> None:
        """Add one prediction and, unless it is to be scored against a library, its reference."""
        gold = None if reference is None else item_text(reference)
        super().add(prediction=item_text(prediction), reference=gold)

    def _compute(
        self, predictions: list[str], references: list[str | None], **options: Any
    ) -> dict[str, Any]:
        return score_texts(predictions, references, **options)
