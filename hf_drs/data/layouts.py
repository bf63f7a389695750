"""Finding the splits of a release, language and quality, in each layout that the PMB comes in."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hf_drs.data.documents import missing_sentences
from hf_drs.data.split_files import DocumentFiles, Files, LayerFile, SbnFile, Split
from hf_drs.data.trees import Tree
from hf_drs.drs import get_release
from hf_drs.errors import FileError

LANGUAGES = ("en", "de", "it", "nl")
QUALITIES = ("gold", "silver", "bronze", "copper")
SPLITS = ("train", "dev", "test", "test_long", "eval")

# The bronze data of the authors' repository is cut into train1.txt and train2.txt.
_SPLIT_FILE = re.compile(rf"(({'|'.join(SPLITS)})\d?\.txt)(?:\.raw)?")
_RELEASE_NAME = re.compile(r"(?:pmb|exp_data|layers)[-_](\d\.\d\.\d)|^(\d\.\d\.\d)$", re.IGNORECASE)
_PART = re.compile(r"p\d\d")
_DOCUMENT = re.compile(r"d\d{4}")
_SEARCH_DEPTH = 6
_SBN_FILES = {
    "dev/standard.sbn": "dev",
    "test/standard.sbn": "test",
    "test/long.sbn": "test_long",
    **{f"{split}.sbn": split for split in SPLITS},
}

_Found = Iterator[tuple[str, Files]]
_logger = logging.getLogger(__name__)


def find_splits(tree: Tree, release: str, language: str, quality: str) -> dict[str, Split]:
    """The splits in the best layout that `tree` has: official splits, a full release, layers."""
    folders = [folder for folder in _folders(tree, release) if _holds(folder, release, language)]
    of_quality = [folder for folder in folders if _quality_of(folder) == quality]
    layouts = [(_split_files, of_quality), (_full_release, of_quality), (_layer_files, of_quality)]
    if get_release(release).is_sbn:
        # The files of seq2seq/ hold the same as those of split/, but have no ids.
        with_ids = [folder for folder in folders if folder.parent.name != "seq2seq"]
        layouts = [(_sbn_splits, with_ids), (_sbn_splits, folders), *layouts]
    for layout, candidates in layouts:
        found = {
            folder: files
            for folder in candidates
            if (files := list(layout(tree, folder, release, quality)))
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


def _folders(tree: Tree, release: str) -> Iterator[Path]:
    """The root, and the folders near it that are named for a quality, layers or a language."""
    yield tree.root
    wanted = QUALITIES + LANGUAGES * get_release(release).is_sbn
    level = [] if tree.root.name in QUALITIES else [tree.root]
    for _ in range(_SEARCH_DEPTH):
        paths = [
            folder / name
            for folder in level
            for name in tree.names(folder)
            if not name.startswith((".", "__MACOSX"))
        ]
        yield from (
            path for path in paths if path.name in wanted or path.name.startswith("layers-")
        )
        level = [path for path in paths if path.name not in QUALITIES]


def _holds(folder: Path, release: str, language: str) -> bool:
    """Whether a folder's path fits. One that does not say is English, and of any release."""
    its_language = next((name for name in folder.parts[-2:] if name in LANGUAGES), "en")
    return (_release_of(folder) or release, its_language) == (release, language)


def _quality_of(folder: Path) -> str:
    return folder.name if folder.name in QUALITIES else "gold"


def _release_of(folder: Path) -> str | None:
    # As far up as pmb-4.0.0/data/en/gold goes.
    matches = (_RELEASE_NAME.search(name) for name in reversed(folder.parts[-4:]))
    return next((match[1] or match[2] for match in matches if match), None)


def _sbn_splits(tree: Tree, folder: Path, release: str, quality: str) -> _Found:
    further = _SBN_FILES if quality == _quality_of(folder) else {}
    for name, split in {f"train/{quality}.sbn": "train", **further}.items():
        if (path := folder / name).name in tree.names(path.parent):
            yield split, SbnFile(path, path)


def _split_files(tree: Tree, folder: Path, release: str, quality: str) -> _Found:
    names = tree.names(folder)
    splits = {match[1]: match[2] for name in names if (match := _SPLIT_FILE.fullmatch(name))}
    for name, split in splits.items():
        if name != f"{split}.txt" and f"{split}.txt" in splits:
            continue  # The pieces have been joined already.
        if f"{name}.raw" not in names:
            raise missing_sentences(folder / name)
        yield split, Files(folder / f"{name}.raw", folder / name if name in names else None)


def _full_release(tree: Tree, folder: Path, release: str, quality: str) -> _Found:
    language, is_sbn = folder.parent.name, get_release(release).is_sbn
    parts = list(filter(_PART.fullmatch, tree.names(folder)))
    by_part = folder.name == "gold" and not is_sbn
    if parts and is_sbn and folder.name == "gold":
        _logger.warning(
            "%s does not say which documents are dev and test, so all are in train. For scores "
            "that compare with published ones, take the release's split folder.",
            folder,
        )
    for part in parts:
        split = split_of_part(int(part[1:]), release) if by_part else "train"
        for document in filter(_DOCUMENT.fullmatch, tree.names(folder / part)):
            home = folder / part / document
            clauses = home / f"{language}.drs.{'sbn' if is_sbn else 'clf'}"
            labelled = clauses.name in tree.names(home)
            yield split, DocumentFiles(home / f"{language}.raw", clauses if labelled else None)


def split_of_part(part: int, release: str) -> str:
    """The split of a gold document, before release 5."""
    if part % 10 == 0:
        return "dev" if part <= (40 if release == "4.0.0" else 30) else "eval"
    return "test" if part % 10 == 1 else "train"


def _layer_files(tree: Tree, folder: Path, release: str, quality: str) -> _Found:
    names = tree.names(folder)
    for split in SPLITS:
        if f"{split}.conll" in names:
            yield split, LayerFile(folder / f"{split}.conll", None)
