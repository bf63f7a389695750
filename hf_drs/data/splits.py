"""The splits of the PMB as plain lists."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hf_drs._util.files import StrPath
from hf_drs.data.documents import Document
from hf_drs.data.layouts import LANGUAGES, QUALITIES, find_splits
from hf_drs.data.split_files import Split
from hf_drs.data.trees import open_tree
from hf_drs.drs import ALL_RELEASES, get_release
from hf_drs.errors import FileError, HfDrsError


class MissingDataError(FileError):
    """A folder or zip file does not hold the data that was asked for."""


@contextmanager
def open_splits(
    release: str, language: str, quality: str, data_dir: StrPath | None
) -> Iterator[dict[str, Split]]:
    """The splits in `data_dir` or, without one, in a download. There is at least one."""
    _choose("release", release, ALL_RELEASES)
    _choose("language", language, LANGUAGES)
    _choose("quality", quality, QUALITIES)
    if quality == "copper" and not get_release(release).is_sbn:
        raise MissingDataError(f"Release {release}", "it has no copper data, as only 5.x do.")
    if data_dir is None:
        from hf_drs.data.download import download  # Its imports are slow.

        data_dir = download(release, language, quality)
    if data_dir is None:
        raise MissingDataError(f"Release {release}", f"it has no {quality} data for {language!r}.")
    with open_tree(data_dir) as tree:
        splits = find_splits(tree, release, language, quality)
        if not splits:
            example = f"exp_data_{release}/{language}/{quality}/train.txt"
            if get_release(release).is_sbn:
                example = f"pmb-{release}/split/{language}/train/{quality}.sbn"
            raise MissingDataError(
                data_dir,
                f"no {quality} data of release {release} is here for language {language!r}. "
                f"Expected files such as {example}.",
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
    """Read "train", "dev", "test", "test_long" or "eval" from a folder or zip file, or download it.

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


def _choose(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise HfDrsError(f"Unknown {what} {value!r}. Choose from {', '.join(choices)}.")
