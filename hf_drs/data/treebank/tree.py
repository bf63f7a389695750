"""Universal Dependencies trees, and the CoNLL-U files that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from hf_drs._util.files import StrPath, read_text_or_gzip, split_lines
from hf_drs.errors import FileError

_COLUMNS = 10


@dataclass(eq=False, repr=False)
class Node:
    """A word of a tree. It covers `start:end` of the text, which is empty if it was not found."""

    index: int
    form: str  # In lower case, with a plain apostrophe.
    lemma: str
    tag: str
    fine_tag: str
    features: frozenset[str]
    relation: str
    start: int
    end: int
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    enhanced: list[tuple[str, "Node"]] = field(default_factory=list)
    """Its dependents in the enhanced graph, each with its relation."""

    def all(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> "Node | None":
        return next(iter(self.all(*relations)), None)

    def having(self, lemmas: frozenset[str] | tuple[str, ...], *relations: str) -> "Node | None":
        """The first child in one of the relations that has one of the lemmas."""
        return next((child for child in self.all(*relations) if child.lemma in lemmas), None)

    def subtree(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.subtree()

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.head:
            yield (node := node.head)

    @property
    def phrase(self) -> str:
        """Its lemma with the rest of a fixed expression, as in "because of"."""
        return " ".join([self.lemma, *(child.form for child in self.all("fixed"))])

    @property
    def marker(self) -> str:
        """The preposition or subordinator that introduces it, or nothing."""
        markers = [child for child in self.all("case", "mark") if child.fine_tag != "POS"]
        return " ".join(marker.phrase for marker in markers)


@dataclass(frozen=True)
class Tree:
    id: str
    text: str
    nodes: tuple[Node, ...]

    @property
    def root(self) -> Node:
        return next(node for node in self.nodes if node.head is None)


def read_treebank(path: StrPath) -> list[Tree]:
    """Read a CoNLL-U file, which may be compressed if its name ends in ``.gz``."""
    numbered = enumerate(split_lines(read_text_or_gzip(path)), 1)
    blocks = groupby(numbered, key=lambda pair: bool(pair[1].strip()))
    trees = [tree for filled, lines in blocks if filled and (tree := _tree(list(lines), path))]
    if not trees:
        raise FileError(path, "the file holds no trees.")
    return trees


def _tree(lines: Sequence[tuple[int, str]], path: StrPath) -> Tree | None:
    comments: dict[str, str] = {}
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        if line.lstrip().startswith("#"):
            key, _, value = line.partition("=")
            comments[key.replace("#", "").strip().lower()] = value.strip()
            continue
        row = [value.strip() for value in line.strip().split("\t")]
        if len(row) != _COLUMNS:
            cause = f"a CoNLL-U line has {_COLUMNS} columns with tabs between, not {len(row)}."
            raise FileError(path, cause, number)
        # The other lines are contractions, whose words follow, and words that were left unsaid.
        if "-" not in row[0] and "." not in row[0]:
            if row[0] != str(len(rows) + 1):
                raise FileError(path, f"expected word {len(rows) + 1}, not {row[0]!r}.", number)
            rows.append((number, row))
    if not rows:
        return None
    first_line = lines[0][0]
    if not (text := comments.get("text")):
        raise FileError(path, "this tree has no line that starts with '# text = '.", first_line)
    nodes = _nodes([row for _, row in rows], text)
    _attach(nodes, rows, path)
    roots = [node for node in nodes.values() if node.head is None]
    reached = roots[:1]
    for node in reached:
        reached += node.children
    if len(reached) != len(nodes):
        raise FileError(path, "these words are no tree with one root.", first_line)
    name = comments.get("sent_id") or f"{Path(path).name}:{first_line}"
    return Tree(name, text, tuple(nodes.values()))


def _nodes(rows: Sequence[list[str]], text: str) -> dict[str, Node]:
    nodes, end = {}, 0
    for index, (name, form, lemma, tag, fine_tag, features, _, relation, *_) in enumerate(rows):
        found = text.find(form, end)
        start, end = (found, found + len(form)) if found >= 0 else (end, end)
        nodes[name] = Node(
            index,
            form.lower().replace("’", "'"),
            lemma.lower(),
            tag.upper(),
            fine_tag.upper(),
            frozenset(features.split("|")),
            relation.lower(),
            start,
            end,
        )
    return nodes


def _attach(nodes: dict[str, Node], rows: Sequence[tuple[int, list[str]]], path: StrPath) -> None:
    for node, (number, row) in zip(nodes.values(), rows, strict=True):
        if row[6] != "0":
            if row[6] not in nodes:
                raise FileError(path, f"the head {row[6]!r} is no word of this tree.", number)
            node.head = nodes[row[6]]
            node.head.children.append(node)
        for head, _, relation in (edge.partition(":") for edge in row[8].split("|")):
            if head in nodes:
                nodes[head].enhanced.append((relation.lower(), node))
