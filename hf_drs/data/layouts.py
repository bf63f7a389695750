"""Finding the splits of a release, language and quality, in each layout that the PMB comes in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from hf_drs._util.files import split_lines
from hf_drs.data.documents import Document, missing_sentences, pair
from hf_drs.data.layers import parse_layers
from hf_drs.data.trees import Tree
from hf_drs.errors import FileError
from hf_drs.formats.clause_file import loads

LANGUAGES = ("en", "de", "it", "nl")
QUALITIES = ("gold", "silver", "bronze")
SPLITS = ("train", "dev", "test", "eval")

# The bronze data of the authors' repository is cut into train1.txt and train2.txt.
_SPLIT_FILE = re.compile(rf"(({'|'.join(SPLITS)})\d?\.txt)(?:\.raw)?")
_RELEASE_NAME = re.compile(r"(?:pmb|exp_data|layers)[-_](\d\.\d\.\d)|^(\d\.\d\.\d)$", re.IGNORECASE)
_PART = re.compile(r"p\d\d")
_DOCUMENT = re.compile(r"d\d{4}")
_SEARCH_DEPTH = 6


@dataclass(frozen=True)
class _Files:
    """Some documents of a split: a file of text and, if it is labelled, a clause file."""

    text: Path
    clauses: Path | None

    def read(self, tree: Tree, quality: str) -> list[Document]:
        drss = loads(tree.read(self.clauses)) if self.clauses else None
        return pair(drss, tree.read(self.text), self.text, f"{quality}/{self.text.stem}")


class _DocumentFiles(_Files):
    """One document of a full release."""

    def read(self, tree: Tree, quality: str) -> list[Document]:
        drs = None
        if self.clauses:
            drss = loads(tree.read(self.clauses))
            if len(drss) != 1:
                raise FileError(self.clauses, f"expected one DRS, but found {len(drss)}.")
            [drs] = drss
        # One space for each line end keeps the alignments' offsets right.
        text = tree.read(self.text).rstrip().replace("\n", " ")
        return [Document("/".join(self.text.parts[-3:-1]), text, drs)]


class _LayerFile(_Files):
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
    files: list[_Files]
    names_release: bool
    """Whether its folder is named as the PMB's are."""

    @property
    def labelled(self) -> bool:
        """Whether there are DRSs."""
        return any(files.clauses for files in self.files)

    def paths(self) -> list[Path]:
        """Every file that `read` reads."""
        return [path for files in self.files for path in (files.text, files.clauses) if path]

    def read(self, *, unlabelled: bool) -> Iterator[Document]:
        """The documents. Those that have no DRS are an error, unless `unlabelled` is set."""
        for files in self.files:
            if files.clauses is None and not unlabelled:
                raise FileError(
                    files.text,
                    "these sentences have no DRSs beside them. Add their clause file, or ask for "
                    "unlabelled data (unlabelled=True, --unlabelled).",
                )
            yield from files.read(self.tree, self.quality)


def find_splits(tree: Tree, release: str, language: str, quality: str) -> dict[str, Split]:
    """The splits in the best layout that `tree` has: official splits, a full release, layers."""
    folders = [folder for folder in _folders(tree) if _holds(folder, release, language, quality)]
    for layout in (_split_files, _full_release, _layer_files):
        found = {
            folder: files for folder in folders if (files := list(layout(tree, folder, release)))
        }
        # A folder that names the release goes before one that names none.
        places = [folder for folder in found if _release_of(folder)] or list(found)
        if len(places) > 1:
            raise FileError(
                tree.root,
                f"both {places[0]} and {places[1]} could be the {quality} data of release "
                f"{release}. Give the folder of the one that you mean.",
            )
        if places:
            by_split = defaultdict(list)
            for split, piece in found[places[0]]:
                by_split[split].append(piece)
            named = _release_of(places[0]) is not None
            return {
                name: Split(tree, quality, by_split[name], named)
                for name in SPLITS
                if by_split[name]
            }
    return {}


def _folders(tree: Tree) -> Iterator[Path]:
    """The root, and the folders near it that are named for a quality or for layers."""
    yield tree.root
    level = [] if tree.root.name in QUALITIES else [tree.root]
    for _ in range(_SEARCH_DEPTH):
        paths = [
            folder / name
            for folder in level
            for name in tree.names(folder)
            if not name.startswith((".", "__MACOSX"))
        ]
        yield from (
            path for path in paths if path.name in QUALITIES or path.name.startswith("layers-")
        )
        level = [path for path in paths if path.name not in QUALITIES]


def _holds(folder: Path, release: str, language: str, quality: str) -> bool:
    """Whether a folder's path fits. One that does not say is English, gold, and of any release."""
    its_quality = folder.name if folder.name in QUALITIES else "gold"
    its_language = next((name for name in folder.parts[-2:] if name in LANGUAGES), "en")
    its_release = _release_of(folder) or release
    return (its_release, its_language, its_quality) == (release, language, quality)


def _release_of(folder: Path) -> str | None:
    # As far up as pmb-4.0.0/data/en/gold goes.
    matches = (_RELEASE_NAME.search(name) for name in reversed(folder.parts[-4:]))
    return next((match[1] or match[2] for match in matches if match), None)


def _split_files(tree: Tree, folder: Path, release: str) -> Iterator[tuple[str, _Files]]:
    names = tree.names(folder)
    splits = {match[1]: match[2] for name in names if (match := _SPLIT_FILE.fullmatch(name))}
    for name, split in splits.items():
        if name != f"{split}.txt" and f"{split}.txt" in splits:
            continue  # The pieces have been joined already.
        if f"{name}.raw" not in names:
            raise missing_sentences(folder / name)
        yield split, _Files(folder / f"{name}.raw", folder / name if name in names else None)


def _full_release(tree: Tree, folder: Path, release: str) -> Iterator[tuple[str, _Files]]:
    language = folder.parent.name
    for part in filter(_PART.fullmatch, tree.names(folder)):
        split = _split_of(int(part[1:]), release) if folder.name == "gold" else "train"
        for document in filter(_DOCUMENT.fullmatch, tree.names(folder / part)):
            home = folder / part / document
            clauses = home / f"{language}.drs.clf"
            labelled = clauses.name in tree.names(home)
            yield split, _DocumentFiles(home / f"{language}.raw", clauses if labelled else None)


def _split_of(part: int, release: str) -> str:
    if part % 10 == 0:
        return "dev" if part <= (40 if release == "4.0.0" else 30) else "eval"
    return "test" if part % 10 == 1 else "train"


def _layer_files(tree: Tree, folder: Path, release: str) -> Iterator[tuple[str, _Files]]:
    names = tree.names(folder)
    for split in SPLITS:
        if f"{split}.conll" in names:
            yield split, _LayerFile(folder / f"{split}.conll", None)
