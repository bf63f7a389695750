"""The tree that ontologies share: each type has one parent, and so one path from the root."""

from collections.abc import Collection, Mapping
from typing import Protocol
from unicodedata import normalize

from hf_drs.errors import HfDrsError

MAX_DEPTH = 200

Lineage = tuple[str, ...]
"""The nodes from just below the root down to a type. Its length is the type's depth."""


class Ontology(Protocol):
    """All that SkeletonScore needs of an ontology."""

    name: str

    def lineage(self, type_name: str) -> Lineage | None:
        """None for a type outside the ontology. Synonyms have the same lineage."""


class TreeError(HfDrsError):
    """The types do not form a tree. `culprit` is the one at which that shows."""

    def __init__(self, message: str, culprit: str) -> None:
        super().__init__(message, culprit)
        self.culprit = culprit

    def __str__(self) -> str:
        return str(self.args[0])


def canonical(name: str) -> str:
    """A type or role as it is compared: in lower case, and without TRIPS's package prefix.

    >>> canonical("ONT::WANT")
    'want'
    >>> canonical("Cafe\\u0301") == "caf\\xe9"
    True
    """
    return normalize("NFC", name).lower().removeprefix("ont::")


def unrelated(type_name: str) -> Lineage:
    """A lineage that shares no node with any other, so that the type matches only itself."""
    return (f" {type_name}",)


class Tree:
    """An ontology from each type's parent, which is None for a root.

    Several roots become the children of one that has no name. `exact_types` keep their place as
    ancestors, but themselves match nothing else.

    >>> Tree({"thing": None, "animal": "thing", "Cat": "animal"}).lineage("cat")
    ('animal', 'cat')
    """

    def __init__(
        self,
        parents: Mapping[str, str | None],
        name: str = "custom",
        exact_types: Collection[str] = (),
    ) -> None:
        self.name, self._exact_types = name, exact_types
        self._parents: dict[str, str | None] = {}
        for written, parent in parents.items():
            child, parent = canonical(written), canonical(parent) if parent else None
            if self._parents.setdefault(child, parent) != parent:
                raise TreeError(f"{child} has two parents, as case does not matter.", child)
        self._check()
        roots = [child for child, parent in self._parents.items() if parent is None]
        self._root = roots[0] if len(roots) == 1 else None

    def _check(self) -> None:
        levels: dict[str | None, int] = {None: 0}
        for start in self._parents:
            trail: dict[str, None] = {}
            node: str | None = start
            while node is not None and node not in levels:
                if node in trail:
                    cycle = [*list(trail)[list(trail).index(node) :], node]
                    shown = cycle if len(cycle) <= 10 else [*cycle[:8], "...", node]
                    raise TreeError(f"{node} is its own ancestor: {' -> '.join(shown)}.", node)
                if node not in self._parents:
                    child = next(reversed(trail))
                    raise TreeError(
                        f"{child} has the parent {node}, which is not listed. If that is a root, "
                        "list it without a parent.",
                        child,
                    )
                trail[node] = None
                node = self._parents[node]
            for level, child in enumerate(reversed(trail), levels[node] + 1):
                levels[child] = level
            if levels[start] > MAX_DEPTH + 1:
                raise TreeError(f"{start} has over {MAX_DEPTH} ancestors, the limit.", start)

    def lineage(self, type_name: str) -> Lineage | None:
        if type_name in self._exact_types:
            return unrelated(type_name)
        if type_name not in self._parents:
            return None
        nodes = []
        node: str | None = type_name
        while node is not None and node != self._root:
            nodes.append(node)
            node = self._parents[node]
        return tuple(reversed(nodes))
