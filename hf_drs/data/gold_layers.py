"""The PMB's own token layers, as labels for our words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hf_drs._util.files import StrPath, split_lines
from hf_drs.data.layers import LayerSentence, parse_layers, read_layers
from hf_drs.data.layouts import SPLITS
from hf_drs.data.split_files import Split
from hf_drs.data.trees import Tree
from hf_drs.errors import FileError
from hf_drs.features.words import covering
from hf_drs.text import split_words

# Each column, and its layer's name in a document's status file.
GOLD_COLUMNS = {"gold_symbol": "sym", "gold_semantic_tag": "sem", "gold_supertag": "cat"}

# A leaf of a derivation: t(n, 'cat', [from:2, to:5, pos:'NN', lemma:'cat', sem:'CON', ...])
_QUOTED = r"'((?:[^'\\]|\\.)*)'"
_LEAF = re.compile(rf"^\s*t\((\S+), {_QUOTED}, \[(.*)")
_ATTRIBUTE = re.compile(rf"(\w+):(?:{_QUOTED}|(\d+))")


class GoldLayers(NamedTuple):
    """A text's tokens, and their labels in each column that is gold for it."""

    spans: list[tuple[int, int]]
    labels: dict[str, list[str]]

    def column(self, name: str, text: str) -> list[str | None] | None:
        """Each word gets the label of its token, or None if the PMB has no token there."""
        if name not in self.labels:
            return None
        places = covering(self.spans, split_words(text))
        return [None if place is None else self.labels[name][place] for place in places]


def read_gold_layers(splits: Iterable[Split], conll: StrPath | None) -> dict[str, GoldLayers]:
    """By text: the layers that the splits come with, and those of a CoNLL file or folder."""
    found: dict[str, GoldLayers] = {}
    if conll is not None:
        inside = [path for name in SPLITS if (path := Path(conll, f"{name}.conll")).is_file()]
        for path in inside or [Path(conll)]:
            found.update(_from_conll(read_layers(path)))
    for split in splits:
        tree = split.tree
        for files in split.files:
            path = files.text
            if path.suffix == ".conll" and split.quality == "gold":
                found.update(_from_conll(parse_layers(split_lines(tree.read(path)), path)))
            elif path.with_suffix(".parse.tags").name in tree.names(path.parent):
                for document in files.read(tree, split.quality):
                    found[document.text] = _from_derivation(tree, path)
    return found


def _from_conll(sentences: list[LayerSentence]) -> Iterator[tuple[str, GoldLayers]]:
    for _, document in groupby(sentences, lambda one: one.id or id(one)):
        text, layers = "", GoldLayers([], {name: [] for name in GOLD_COLUMNS})
        for sentence in document:
            for token in sentence.tokens:
                layers.spans.append((len(text) + token.start, len(text) + token.end))
                for name, labels in layers.labels.items():
                    labels.append(getattr(token, name.removeprefix("gold_")))
            text += f"{sentence.text} "
        yield text[:-1], layers


def _from_derivation(tree: Tree, raw: Path) -> GoldLayers:
    path, tokens = raw.with_suffix(".parse.tags"), []
    for number, line in enumerate(split_lines(tree.read(path)), 1):
        if leaf := _LEAF.match(line):
            values = {
                name: re.sub(r"\\(.)", r"\1", quoted) or digits
                for name, quoted, digits in _ATTRIBUTE.findall(leaf[3])
            }
            try:
                span = int(values["from"]), int(values["to"])
                tokens.append((span, values["lemma"], values["sem"], leaf[1]))
            except KeyError, ValueError:
                raise FileError(path, "a token needs from, to, lemma and sem.", number) from None
    if not tokens:
        raise FileError(path, "expected a CCG derivation, with a token on each line.")
    spans, *layers = map(list, zip(*sorted(tokens), strict=True))
    statuses = [line.lower().split() for line in split_lines(tree.read(raw.with_suffix(".status")))]
    columns = zip(GOLD_COLUMNS.items(), layers, strict=True)
    return GoldLayers(
        spans, {name: labels for (name, layer), labels in columns if [layer, "gold"] in statuses}
    )
