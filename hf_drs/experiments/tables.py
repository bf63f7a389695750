"""The cells of Tables 4 and 5 of van Noord, Toral and Bos (2019), with the F-scores it reports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

BASELINES = "spar", "sim-spar"
TABLES = "4a", "4b", "4c", "4d", "5"
# The order in which the authors' models read the features of a word.
_ORDER = "lemma", "semantic_tag", "pos", "supertag", "dependency"

# Each row's feature, and its F with one encoder and with two. In 4c and 4d the rows add up.
_ROWS = {
    "4a": [("pos", 79.5, 79.3), ("semantic_tag", 79.0, 79.3), ("lemma", 78.6, 79.9),
           ("dependency", 78.9, 79.3), ("supertag", 78.6, 79.4)],
    "4b": [("pos", 84.8, 84.9), ("semantic_tag", 83.5, 84.0), ("lemma", 84.0, 85.6),
           ("dependency", 83.9, 84.6), ("supertag", 83.8, 84.8)],
    "4c": [("lemma", 78.6, 79.9), ("semantic_tag", 79.4, 80.5), ("pos", 79.4, 80.8),
           ("supertag", 79.4, 81.0), ("dependency", 78.8, 81.3)],
    "4d": [("lemma", 84.0, 85.6), ("pos", 84.3, 85.5), ("supertag", 84.5, 85.6),
           ("dependency", 84.5, 85.4), ("semantic_tag", 83.7, 85.1)],
}  # fmt: skip


@dataclass(frozen=True)
class Cell:
    """`system` is one of `BASELINES`, or the data of a model: gold, silver or labelled."""

    system: str
    features: tuple[str, ...] = ()
    encoders: str = "one"
    paper_dev: float | None = None
    paper_test: float | None = None

    @property
    def name(self) -> str:
        """The same in every table that has the cell, so that tables share their runs."""
        if not self.features:
            return self.system
        return f"{self.system}-{self.encoders}-{'+'.join(self.features)}"

    @property
    def recipe(self) -> str:
        return "paper" if self.system == "gold" else f"paper-{self.system}"


_GOLD = Cell("gold", paper_dev=78.6, paper_test=81.5)
_SILVER = Cell("silver", paper_dev=84.5, paper_test=86.7)
_TABLE_5 = (
    Cell("spar", paper_dev=40.0, paper_test=40.8),
    Cell("sim-spar", paper_dev=53.3, paper_test=57.7),
    _GOLD,
    Cell("gold", _ORDER, "two", 81.3, 83.4),
    _SILVER,
    Cell("silver", ("lemma",), "two", 85.6, 87.0),
)


def table_cells(table: str, own: Sequence[str] = (), model_labelled: bool = False) -> list[Cell]:
    """A table's cells. In Table 4, each of one's `own` features adds a row.

    With `model_labelled`, such data stands in for silver, and the paper has no figure for it.
    """
    cells = list(_TABLE_5 if table == "5" else _table_4(table, own))
    return [
        replace(cell, system="labelled", paper_dev=None, paper_test=None)
        if model_labelled and cell.system == "silver"
        else cell
        for cell in cells
    ]


def _table_4(table: str, own: Sequence[str]) -> Iterator[Cell]:
    baseline = _GOLD if table in ("4a", "4c") else _SILVER
    yield baseline
    added = [name for name in dict.fromkeys(own) if name not in _ORDER]
    stack: list[str] = []
    for name, *scores in [*_ROWS[table], *((name, None, None) for name in added)]:
        stack = [*stack, name] if table in ("4c", "4d") else [name]
        features = tuple(one for one in (*_ORDER, *added) if one in stack)
        for encoders, score in zip(("one", "two"), scores, strict=True):
            yield Cell(baseline.system, features, encoders, score)
