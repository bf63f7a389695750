"""The files of a folder that `hf-drs data` prepared. This does not import `datasets`."""

import re
from pathlib import Path

import yaml

from hf_drs._util.files import StrPath, read_text
from hf_drs.data.layouts import QUALITIES, SPLITS
from hf_drs.errors import FileError

FORMAT_VERSION = 1
CARD = "README.md"
MARK = "hf_drs_format_version"
HASH_LENGTH = 16
_DATA_FILE = re.compile(
    rf"({'|'.join(QUALITIES)})/({'|'.join(SPLITS)})-[0-9a-f]{{{HASH_LENGTH}}}\.parquet"
)


def is_data_file(name: str) -> bool:
    """Whether a path within the folder is one that `hf-drs data` writes."""
    return _DATA_FILE.fullmatch(name) is not None


def is_prepared(folder: StrPath) -> bool:
    card = Path(folder, CARD)
    return card.is_file() and MARK in read_text(card)


def listed_files(folder: StrPath) -> list[str]:
    """The Parquet files that the folder's card lists."""
    if not is_prepared(folder):
        raise FileError(folder, "`hf-drs data` did not prepare this folder.")
    card = Path(folder, CARD)
    try:
        metadata = next(yaml.safe_load_all(read_text(card)))
        if metadata[MARK] > FORMAT_VERSION:
            raise FileError(card, "this hf_drs does not know its format. Upgrade hf_drs.")
        names = [str(file["path"]) for one in metadata["configs"] for file in one["data_files"]]
    except yaml.YAMLError, KeyError, TypeError:
        raise FileError(card, "its metadata is damaged. Run `hf-drs data` again.") from None
    for name in names:
        if not (is_data_file(name) and Path(folder, name).is_file()):
            cause = f"it lists {name}, which is not among the prepared files."
            raise FileError(card, f"{cause} Run `hf-drs data` again.")
    return names
