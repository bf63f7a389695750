"""The PMB as a Hugging Face `DatasetDict`."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from datasets import Dataset, DatasetDict, Features, List, NamedSplit, Value
from datasets.exceptions import DatasetGenerationError

from hf_drs import __version__
from hf_drs.data.documents import Document
from hf_drs.data.layouts import SPLITS, Split
from hf_drs.data.splits import MissingDataError, open_splits
from hf_drs.errors import HfDrsError
from hf_drs.files import StrPath

FORMAT_VERSION = 1
FEATURES = Features(
    {
        "id": Value("string"),
        "text": Value("string"),
        "drs": Value("string"),
        "alignments": List(
            List({"text": Value("string"), "start": Value("int32"), "end": Value("int32")})
        ),
        "quality": Value("string"),
    }
)

_logger = logging.getLogger(__name__)


def load_pmb(
    release: str = "2.2.0",
    *,
    quality: str | Sequence[str] = "gold",
    language: str = "en",
    data_dir: StrPath | None = None,
    unlabelled: bool = False,
) -> DatasetDict:
    """Load the Parallel Meaning Bank, with its own splits: train, dev, test and eval.

    Args:
        release: "2.2.0", "3.0.0" or "4.0.0".
        quality: "gold", "silver" or "bronze". The rows of several follow each other.
        language: "en", "de", "it" or "nl".
        data_dir: A folder or zip file. Without one, the data is downloaded and cached.
        unlabelled: Also load sentences that have no DRS, with None for `drs` and `alignments`.

    Returns:
        Columns `id`, `text`, `drs` (a clause a line), `alignments` (for each clause, its tokens)
        and `quality`.
    """
    qualities = [quality] if isinstance(quality, str) else list(dict.fromkeys(quality))
    if not qualities:
        raise HfDrsError("Name at least one quality: gold, silver or bronze.")
    with ExitStack() as stack:
        found = [
            _wanted(stack.enter_context(open_splits(release, language, name, data_dir)), unlabelled)
            for name in qualities
        ]
        return DatasetDict(
            {
                name: _build(name, parts, unlabelled)
                for name in SPLITS
                if (parts := [splits[name] for splits in found if name in splits])
            }
        )


def _wanted(splits: dict[str, Split], unlabelled: bool) -> dict[str, Split]:
    wanted = {name: split for name, split in splits.items() if unlabelled or split.labelled}
    for name, split in splits.items():
        if name not in wanted:
            cause = (
                f"the {split.quality} {name} split has sentences but no DRSs. To load it, ask for "
                "unlabelled data (unlabelled=True, --unlabelled)."
            )
            if not wanted:
                raise MissingDataError(split.tree.root, cause)
            _logger.warning("Left out: %s", cause)
    return wanted


def _build(name: str, parts: list[Split], unlabelled: bool) -> Dataset:
    def rows() -> Iterator[dict[str, Any]]:
        for part in parts:
            for document in part.read(unlabelled=unlabelled):
                yield _row(document, part.quality)

    try:
        return Dataset.from_generator(
            rows,
            features=FEATURES,
            split=NamedSplit(name),
            fingerprint=_fingerprint(name, parts, unlabelled),
        )
    except DatasetGenerationError as error:
        if isinstance(error.__cause__, HfDrsError):
            raise error.__cause__ from None
        raise


def _fingerprint(name: str, parts: list[Split], unlabelled: bool) -> str:
    """The cache's key. `datasets` does not look inside files, so this covers their contents."""
    digest = hashlib.sha256(repr((FORMAT_VERSION, __version__, name, unlabelled)).encode())
    for part in parts:
        for path in part.paths():
            # Ids are made from the end of a path. Text never holds a null byte.
            digest.update(f"{part.quality}{path.parts[-3:]}\0{part.tree.read(path)}\0".encode())
    return digest.hexdigest()[:32]


def _row(document: Document, quality: str) -> dict[str, Any]:
    row = {"id": document.id, "text": document.text, "quality": quality}
    if (drs := document.drs) is None:
        return {**row, "drs": None, "alignments": None}
    alignments = [
        [token._asdict() for token in tokens]
        for tokens in drs.alignments or [()] * len(drs.clauses)
    ]
    return {**row, "drs": str(drs), "alignments": alignments}
