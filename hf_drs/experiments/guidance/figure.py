"""The paper's Figure 1, for every variant. It needs matplotlib, which is optional."""

from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hf_drs._util.files import StrPath, atomic_write
from hf_drs.experiments.guidance.cells import Experiment
from hf_drs.experiments.guidance.tables import rows_of

# Text stays text, and the same results give the same file.
_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "hf_drs", "font.size": 9}
_BARS = ("improved", -0.2, "#0072b2"), ("damaged", 0.2, "#e69f00")
_COLUMNS = 4


def write_figure(experiment: Experiment, path: StrPath) -> None:
    """An SVG with a panel for each variant: parses improved and damaged at each range."""
    rows = rows_of(experiment)
    columns = min(len(rows), _COLUMNS)
    lines = -(-len(rows) // columns)
    with rc_context(_STYLE):
        figure = Figure((0.6 + 2.5 * columns, 0.7 + 1.9 * lines), layout="constrained")
        panels = figure.subplots(lines, columns, sharey=True, squeeze=False).ravel()
        for panel, (variant, cells) in zip(panels, rows.items(), strict=False):
            places = range(len(cells))
            for name, offset, colour in _BARS:
                counts = [getattr(cell, name) for cell in cells]
                panel.bar([at + offset for at in places], counts, 0.4, color=colour, label=name)
            panel.set_title(str(variant))
            panel.set_xticks(places, [f"{cell.adjustment_range:g}" for cell in cells])
            panel.yaxis.set_major_locator(MaxNLocator(5, integer=True))
            panel.spines[["top", "right"]].set_visible(False)
        for panel in panels[len(rows) :]:
            panel.remove()
        panels[0].legend(frameon=False, loc="upper left")
        figure.supxlabel("Adjustment range")
        figure.supylabel(f"Parses, of {experiment.sentences:,}")
        with atomic_write(path) as file:
            figure.savefig(file, format="svg", metadata={"Date": None})
