"""Parse a corpus with and without guidance, leave-one-out, under each setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from hf_drs.data import Document
from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.scoring import Score, score
from hf_drs.scoring.significance import compare
from hf_drs.scoring.skeleton import Item, Library, drs_predicates

if TYPE_CHECKING:
    from hf_drs.parsing import Parser

THRESHOLDS = 0.85, 0.9, 0.95
RANGES = 0.025, 0.05, 0.1, 0.25, 0.5, 0.9  # The paper has the first three.
SIGNIFICANCE = 0.05
# The least p-value must stay below SIGNIFICANCE once it is multiplied by the number of cells.
_RESAMPLES = 10_000


class Variant(NamedTuple):
    """A row of the paper's tables. Exact match has no threshold."""

    similarity: str
    threshold: float | None

    def __str__(self) -> str:
        name = {"wu_palmer": "Wu-Palmer"}.get(self.similarity, self.similarity.capitalize())
        return name if self.threshold is None else f"{name} {self.threshold:g}"


@dataclass(frozen=True)
class Cell:
    """What one setting did to the parses."""

    variant: Variant
    adjustment_range: float
    altered: int
    """Parses that COUNTER tells from the unguided ones."""
    improved: int
    damaged: int
    gain: float | None
    """Table 1: the relative change in the altered parses' mean F, if there is one."""
    impact_ratio: float
    """Table 2: the share of parses that were altered."""
    f1_change: float
    """In the F of the whole corpus."""
    p_value: float
    """The greater of the paired bootstrap's and the randomisation test's."""
    p_corrected: float = 1.0
    """By Holm's method, for all the cells of the experiment."""


@dataclass(frozen=True)
class Experiment:
    sentences: int
    predicates: int
    unguided_f1: float
    signature: str
    cells: tuple[Cell, ...]


def variants(similarities: Sequence[str], thresholds: Sequence[float]) -> list[Variant]:
    return [
        Variant(name, threshold)
        for name in dict.fromkeys(similarities)
        for threshold in ([None] if name == "exact" else sorted(set(thresholds)))
    ]


def run_experiment(
    parser: "Parser",
    documents: Sequence[Document],
    settings: Sequence[tuple[Variant, float]],
    more_examples: Sequence[Item] = (),
    on_cell: Callable[[], object] = lambda: None,
) -> Experiment:
    """Each text's library is the gold DRSs of all the other texts, and `more_examples`."""
    from hf_drs.guidance import Guidance

    texts = [document.text for document in documents]
    gold = [document.drs for document in documents if document.drs is not None]
    if not gold or len(gold) != len(texts) or not settings:
        raise HfDrsError("The experiment needs some texts, a gold DRS for each, and a setting.")
    items = [
        Item(tuple(drs_predicates(drs).values()), text)
        for drs, text in zip(gold, texts, strict=True)
    ]
    release, own_guidance = parser.codec.release, parser.guidance
    cells = []
    try:
        parser.guidance = None
        pure = parser.parse(texts)
        pure_score = score(pure, gold, release=release, processes=1)
        for variant, size in settings:
            threshold = variant.threshold or 0.0
            library = Library([*items, *more_examples], "wordnet", variant.similarity, threshold)
            parser.guidance = Guidance(library, size, leave_one_out=True)
            guided = parser.parse(texts)
            guided_score = score(guided, gold, release=release, processes=1)
            altered = altered_parses(guided, pure, release)
            cells.append(measure(variant, size, altered, guided_score, pure_score))
            on_cell()
    finally:
        parser.guidance = own_guidance
    corrected = holm([cell.p_value for cell in cells])
    cells = [replace(cell, p_corrected=p) for cell, p in zip(cells, corrected, strict=True)]
    return Experiment(len(texts), len(library), pure_score.f1, pure_score.signature, tuple(cells))


def altered_parses(guided: Sequence[DRS], pure: Sequence[DRS], release: str) -> list[int]:
    """Where the two differ in more than the order of clauses and the names of variables."""
    return [
        index
        for index, (one, other) in enumerate(zip(guided, pure, strict=True))
        if one.clauses != other.clauses and score([one], [other], release=release).f1 < 1
    ]


def measure(variant: Variant, size: float, altered: list[int], guided: Score, pure: Score) -> Cell:
    after, before = ([run.pairs[index].f1 for index in altered] for run in (guided, pure))
    [difference] = compare({"guided": [guided], "pure": [pure]}, resamples=_RESAMPLES).differences
    return Cell(
        variant,
        size,
        len(altered),
        difference.wins,
        difference.losses,
        fmean(after) / fmean(before) - 1 if any(before) else None,
        len(altered) / len(pure.pairs),
        difference.f1,
        # With few altered parses, the bootstrap alone is too easily convinced.
        max(difference.p_bootstrap, difference.p_randomisation),
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values that allow for the best of them having been picked.

    >>> holm([0.25, 0.0625, 0.125])
    [0.25, 0.1875, 0.25]
    """
    corrected, least = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        least = corrected[index] = max(least, min(1.0, (len(p_values) - rank) * p_values[index]))
    return corrected
