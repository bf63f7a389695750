"""The ontologies that users name: WordNet, TRIPS, and a child-parent table of their own."""

import csv
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from hf_drs._util.files import StrPath, read_text, split_lines
from hf_drs.errors import FileError, HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.lexicon.tree import Lineage, Ontology, Tree, TreeError, canonical

SENSE = re.compile(r"(.+)\.([nvar])\.([0-9]{1,2})")
# The paper's examples of types that "do not have direct semantic content".
_TRIPS_EXACT_TYPES = frozenset({"ellipsis", "referential-sem"})


class WordNet:
    """Senses such as ``bass.n.08``, under a root that joins all synsets without a hypernym.

    >>> len(WordNet().lineage("entity.n.01")), len(WordNet().lineage("object.n.01"))
    (1, 3)
    """

    name = "wordnet"

    def lineage(self, type_name: str) -> Lineage | None:
        sense = SENSE.fullmatch(type_name)
        synset = wordnet.synset(sense[1], sense[2], int(sense[3])) if sense else None
        return None if synset is None else _synset_lineage(synset)


@cache
def _synset_lineage(synset: int) -> Lineage:
    parent = wordnet.hypernym(synset)
    return (*(() if parent is None else _synset_lineage(parent)), str(synset))


def load_ontology(source: StrPath | Ontology) -> Ontology:
    """Open "wordnet", "trips" (from the jsontrips package), or a file of JSON or a table."""
    if hasattr(source, "lineage"):
        return source  # type: ignore[return-value]
    if str(source).lower() == "wordnet":
        return WordNet()
    if str(source).lower() == "trips":
        return _packaged_trips()
    if not Path(source).exists():
        raise FileError(source, "no such file. An ontology is wordnet, trips or a file.")
    return _read(source, Path(source).name)


@cache
def _packaged_trips() -> Tree:
    # Importing the package would configure logging, and needs pkg_resources, which is obsolete.
    package = find_spec("jsontrips")
    if package is None or package.origin is None:
        raise HfDrsError(
            "The TRIPS ontology is under the GPL, so it is not included. Install it with "
            "`pip install jsontrips`, or give the path of an ontology file."
        )
    return _read(Path(package.origin).with_name("data") / "ontology.json", "trips")


def _read(path: StrPath, name: str) -> Tree:
    text = read_text(path)
    lines: dict[str, int] = {}
    if text.lstrip().startswith(("{", "[")):
        parents, exact_types = _json_parents(text, path), _TRIPS_EXACT_TYPES
    else:
        (parents, lines), exact_types = _table_parents(text, path), frozenset()
    if not parents:
        raise FileError(path, "there are no types in it.")
    try:
        return Tree(parents, name, exact_types)
    except TreeError as error:
        raise FileError(path, str(error), lines.get(error.culprit)) from None


def _json_parents(text: str, path: StrPath) -> dict[str, str | None]:
    try:
        entries = json.loads(text)
    except json.JSONDecodeError as error:
        raise FileError(path, f"this is not JSON ({error.msg}).", error.lineno) from None
    except RecursionError, ValueError:
        entries = None
    if not isinstance(entries, dict):
        raise FileError(path, 'expected an object that maps each type to {"parent": ...}.')
    parents = {}
    for child, entry in entries.items():
        parent = entry.get("parent") if isinstance(entry, dict) else entry
        # TRIPS's root has no parent or, in older versions, Lisp's empty list.
        if not isinstance(parent, str) and parent not in (None, []):
            raise FileError(path, f'{child} needs one "parent": a type, or null for a root.')
        parents[child.strip()] = parent.strip() if parent else None
    return parents


def _table_parents(text: str, path: StrPath) -> tuple[dict[str, str | None], dict[str, int]]:
    """Each type's parent, and its line."""
    parents: dict[str, str | None] = {}
    lines: dict[str, int] = {}
    columns = None
    for number, cells in _rows(text, path):
        if not parents and not columns and {"child", "parent"} <= set(cells):
            columns = cells.index("child"), cells.index("parent")
            continue
        child, parent = ("".join(cells[at : at + 1]) for at in columns or (0, 1))
        if not child or " " in child + parent or (any(cells[2:]) and not columns):
            cause = "expected a type and its parent, each without spaces."
            raise FileError(path, f"{cause} Other columns need the header child,parent.", number)
        if parents.setdefault(child, parent or None) != (parent or None):
            raise FileError(path, f"{child} has another parent on line {lines[child]}.", number)
        lines.setdefault(child, number)
    return parents, lines


def _rows(text: str, path: StrPath) -> Iterator[tuple[int, list[str]]]:
    """The line and the cells of each row that has any. The first separator serves them all."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    separator = re.search(r"[,;]|\t(?=\S)", text)
    rows = csv.reader(
        split_lines(text), delimiter=separator[0] if separator else " ", skipinitialspace=True
    )
    try:
        for row in rows:
            cells = [canonical(cell.strip()) for cell in row if separator or cell.strip()]
            if any(cells):
                yield rows.line_num, cells
    except csv.Error as error:
        raise FileError(path, f"this is not a row of a table ({error}).", rows.line_num) from None
