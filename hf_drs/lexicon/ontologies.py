"""The ontologies that users name: WordNet, TRIPS, and a child-parent table of their own."""

import csv
import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from hf_drs.errors import FileError, HfDrsError
from hf_drs.files import StrPath, read_text, split_lines
from hf_drs.lexicon import wordnet
from hf_drs.lexicon.tree import Lineage, Ontology, Tree, TreeError, canonical

SENSE = re.compile(r"(.+)\.([nvar])\.([0-9]{1,2})")
# The paper's examples of types that "do not have direct semantic content".
_TRIPS_EXACT_TYPES = frozenset({"ellipsis", "referential-sem"})
_HEADER = ["child", "parent"]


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
    except (RecursionError, ValueError):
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
    for number, line in enumerate(split_lines(text), 1):
        if line.lstrip().startswith("#"):
            continue
        try:
            [cells] = csv.reader([re.sub(r"[\t;]", ",", line)], skipinitialspace=True)
        except csv.Error as error:
            raise FileError(path, f"this is not a row of a table ({error}).", number) from None
        names = [canonical(name) for cell in cells for name in cell.split()]
        if not names or (names == _HEADER and not parents):
            continue
        if names == _HEADER[::-1] and not parents:
            raise FileError(path, "the child must come first, and then its parent.", number)
        if len(names) > 2 or (len(cells) > 1 and any(len(cell.split()) > 1 for cell in cells)):
            raise FileError(path, "expected a type and its parent, each without spaces.", number)
        child, parent = names[0], names[1] if len(names) > 1 else None
        if parents.setdefault(child, parent) != parent:
            raise FileError(path, f"{child} has another parent on line {lines[child]}.", number)
        lines.setdefault(child, number)
    return parents, lines
