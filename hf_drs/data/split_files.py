"""The files of a split, and how each kind of them is read."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from hf_drs._util.files import split_lines
from hf_drs.data.documents import Document, pair, with_own_sentences
from hf_drs.data.layers import parse_layers
from hf_drs.data.trees import Tree
from hf_drs.errors import FileError
from hf_drs.formats import sbn_file
from hf_drs.formats.clause_file import ClauseFile

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Files:
    """Some documents of a split: a file of text and, if it is labelled, a clause file."""

    text: Path
    clauses: Path | None

    def read(self, tree: Tree, quality: str) -> list[Document]:
        drss = ClauseFile(tree.read(self.clauses), path=self.clauses)[:] if self.clauses else None
        return pair(drss, tree.read(self.text), self.text, f"{quality}/{self.text.stem}")


class DocumentFiles(Files):
    """One document of a full release. It gives nothing if it is empty, as some are."""

    def read(self, tree: Tree, quality: str) -> list[Document]:
        drs = None
        if self.clauses:
            drss = ClauseFile(tree.read(self.clauses), path=self.clauses)[:]
            if not any(drs.clauses for drs in drss):
                return []
            if len(drss) != 1:
                raise FileError(self.clauses, f"expected one DRS, but found {len(drss)}.")
            [drs] = drss
        # One space for each line end keeps the alignments' offsets right.
        text = tree.read(self.text).rstrip().replace("\n", " ")
        return [Document("/".join(self.text.parts[-3:-1]), text, drs)] if text else []


class SbnFile(Files):
    """A split of release 5.x, which has its texts and DRSs in one file."""

    def read(self, tree: Tree, quality: str) -> list[Document]:
        found = sbn_file.documents(tree.read(self.text), self.text)
        drss = [one.read(with_alignments=True) for one in found]
        documents = with_own_sentences(drss, self.text, "/".join(self.text.parts[-2:]))
        return [
            document if one.has_comments else replace(document, sbn=one.lines[0][1].strip())
            for document, one in zip(documents, found, strict=True)
        ]


class LayerFile(Files):
    """A CoNLL file, which has sentences but no DRSs."""

    def read(self, tree: Tree, quality: str) -> list[Document]:
        sentences = enumerate(parse_layers(split_lines(tree.read(self.text)), self.text), 1)
        documents = groupby(sentences, lambda item: item[1].id or f"{self.text.name}:{item[0]}")
        return [
            Document(name, " ".join(sentence.text for _, sentence in group), None)
            for name, group in documents
        ]


@dataclass(frozen=True)
class Split:
    """The files of one split of one quality, found but not yet read."""

    tree: Tree
    quality: str
    files: list[Files]
    names_release: bool
    """Whether its folder is named as the PMB's are."""

    @property
    def labelled(self) -> bool:
        """Whether there are DRSs."""
        return any(files.clauses for files in self.files)

    def paths(self) -> list[Path]:
        """Every file that `read` reads."""
        paths = (path for files in self.files for path in (files.text, files.clauses) if path)
        return list(dict.fromkeys(paths))

    def read(self, *, unlabelled: bool) -> Iterator[Document]:
        """The documents. Those that have no DRS are an error, unless `unlabelled` is set."""
        empty = []
        for files in self.files:
            if files.clauses is None and not unlabelled:
                raise FileError(
                    files.text,
                    "these sentences have no DRSs beside them. Add their clause file, or ask for "
                    "unlabelled data (unlabelled=True, --unlabelled).",
                )
            if documents := files.read(self.tree, self.quality):
                yield from documents
            else:
                empty.append(files.text.parent)
        if empty:
            _logger.warning("Skipped %d empty document(s), such as %s.", len(empty), empty[0])
