"""The experiment's results as Markdown."""

from collections.abc import Callable

from hf_drs._util.markdown import table
from hf_drs.experiments.guidance.cells import SIGNIFICANCE, Cell, Experiment, Variant

_TABLES: dict[str, Callable[[Cell], str]] = {
    "Table 1: the change in mean F over altered parses, in per cent of it": (
        lambda cell: "-" if cell.gain is None else f"{100 * cell.gain:+.1f}"
    ),
    "Table 2: the impact ratio": lambda cell: f"{cell.impact_ratio:.3f}",
    "Figure 1: parses improved / damaged": lambda cell: f"{cell.improved} / {cell.damaged}",
    "The change in the corpus's F, in points": lambda cell: f"{100 * cell.f1_change:+.2f}",
}


def rows_of(experiment: Experiment) -> dict[Variant, list[Cell]]:
    rows: dict[Variant, list[Cell]] = {}
    for cell in experiment.cells:
        rows.setdefault(cell.variant, []).append(cell)
    return rows


def markdown(experiment: Experiment) -> str:
    rows = rows_of(experiment)
    ranges = [f"m = {cell.adjustment_range:g}" for cell in next(iter(rows.values()))]
    parts = [
        f"{experiment.sentences:,} sentences, and {experiment.predicates:,} different gold "
        f"predicates. Unguided F is {100 * experiment.unguided_f1:.2f} ({experiment.signature})."
    ]
    for title, entry in _TABLES.items():
        lines = ([str(variant), *map(entry, cells)] for variant, cells in rows.items())
        parts += title, table(["Similarity", *ranges], lines)
    return "\n\n".join([*parts, verdict(experiment)]) + "\n"


def verdict(experiment: Experiment) -> str:
    cells = experiment.cells
    best = max(cells, key=lambda cell: cell.f1_change)
    changes = [cell.f1_change for cell in cells if cell.p_corrected < SIGNIFICANCE]
    return (
        f"The best cell is {best.variant}, m = {best.adjustment_range:g}: "
        f"{100 * best.f1_change:+.2f} F, with p = {best.p_value:.3f} alone and "
        f"{best.p_corrected:.3f} corrected for {len(cells)} cells. After that correction, at "
        f"{SIGNIFICANCE}, {sum(change > 0 for change in changes)} cells gain and "
        f"{sum(change < 0 for change in changes)} lose."
    )
