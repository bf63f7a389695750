"""The splits of the PMB as plain lists, and keeping their held-out texts out of other data."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

from hf_drs._util.files import StrPath
from hf_drs.data.documents import Document
from hf_drs.data.layouts import LANGUAGES, QUALITIES, Split, find_splits
from hf_drs.data.trees import open_tree
from hf_drs.drs import RELEASES
from hf_drs.errors import FileError, HfDrsError

_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


WithText = TypeVar("WithText", bound=_HasText)


class MissingDataError(FileError):
    """A folder or zip file does not hold the data that was asked for."""


@contextmanager
def open_splits(
    release: str, language: str, quality: str, data_dir: StrPath | None
) -> Iterator[dict[str, Split]]:
    """The splits in `data_dir` or, without one, in a download. There is at least one."""
    _choose("release", release, RELEASES)
    _choose("language", language, LANGUAGES)
    _choose("quality", quality, QUALITIES)
    if data_dir is None:
        from hf_drs.data.download import download  # Its imports are slow.

        data_dir = download(release, language, quality)
    with open_tree(data_dir) as tree:
        splits = find_splits(tree, release, language, quality)
        if not splits:
            raise MissingDataError(
                data_dir,
                f"no {quality} data of release {release} is here for language {language!r}. "
                f"Expected files such as exp_data_{release}/{language}/{quality}/train.txt.",
            )
        yield splits


def read_split(
    release: str,
    split: str,
    *,
    quality: str = "gold",
    language: str = "en",
    data_dir: StrPath | None = None,
    unlabelled: bool = False,
) -> list[Document]:
    """Read "train", "dev", "test" or "eval" from a folder or zip file, or else download it.

    Sentences that have no DRS are an error, unless `unlabelled` is set. DRSs are not checked:
    silver and bronze ones may be ill-formed.
    """
    with open_splits(release, language, quality, data_dir) as splits:
        if split not in splits:
            raise MissingDataError(
                next(iter(splits.values())).tree.root,
                f"the {quality} data of release {release} has no {split!r} split here, "
                f"only {', '.join(splits)}.",
            )
        return list(splits[split].read(unlabelled=unlabelled))


def is_pmb(
    release: str, data_dir: StrPath | None, *, quality: str = "gold", language: str = "en"
) -> bool:
    """Whether the data is the PMB's. A folder whose path names no release is the user's own."""
    if data_dir is None:
        return True
    with open_splits(release, language, quality, data_dir) as splits:
        return next(iter(splits.values())).names_release


def held_out_texts(
    release: str, data_dir: StrPath | None = None, *, language: str = "en"
) -> frozenset[str]:
    """The texts of every gold split but train that is at hand, whether or not it has DRSs."""
    with open_splits(release, language, "gold", data_dir) as splits:
        held_out = [split for name, split in splits.items() if name != "train"]
        if not held_out:
            raise MissingDataError(
                splits["train"].tree.root, f"no dev or test split of release {release} is here."
            )
        return frozenset(
            document.text for split in held_out for document in split.read(unlabelled=True)
        )


def drop_held_out(documents: Iterable[WithText], held_out: Iterable[str]) -> list[WithText]:
    """The documents whose text is none of `held_out`, as `loose_text` compares them."""
    keys = set(map(loose_text, held_out))
    return [document for document in documents if loose_text(document.text) not in keys]


def loose_text(text: str) -> str:
    """A text without its case, spacing and punctuation, to compare it with others.

    >>> loose_text("It’s  late!") == loose_text("it 's late .")
    True
    """
    return _NOT_A_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKC", text).casefold())


def _choose(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise HfDrsError(f"Unknown {what} {value!r}. Choose from {', '.join(choices)}.")
