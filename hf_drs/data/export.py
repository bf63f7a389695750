"""Writing the PMB as a folder that `datasets.load_dataset` reads: Parquet files and a card."""

import hashlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

import yaml
from datasets import DatasetDict

from hf_drs.data.dataset import FORMAT_VERSION
from hf_drs.data.layouts import QUALITIES, SPLITS
from hf_drs.errors import FileError
from hf_drs.files import StrPath, atomic_write, read_text

_MARK = "hf_drs_format_version"
_HASH_LENGTH = 16
_CARD = """\
---
{metadata}---

# The Parallel Meaning Bank {release} ({language})

Texts with their Discourse Representation Structures in clause form, prepared by `hf-drs data`.

The [Parallel Meaning Bank](https://pmb.let.rug.nl) is the work of the University of Groningen.
Its annotations are under the Open Data Commons Attribution License (ODC-BY 1.0). Each text has
the licence of its source.

| Column | Holds |
| --- | --- |
| `id` | The document's name |
| `text` | Its raw text |
| `drs` | Its DRS, a clause a line; null if it is unlabelled |
| `alignments` | For each clause, the tokens that it comes from, with their offsets in `text` |
| `quality` | gold, silver or bronze |
"""


def export_pmb(
    configs: Mapping[str, DatasetDict], folder: StrPath, *, release: str, language: str
) -> None:
    """Write each quality as a configuration, in place of an earlier export in `folder`."""
    folder = Path(folder)
    card = folder / "README.md"
    if card.exists() and _MARK not in read_text(card):
        raise FileError(card, "`hf-drs data` did not write this file. Choose another folder.")
    entries: list[dict[str, object]] = []
    written = set()
    for quality, splits in configs.items():
        data_files = []
        for split, dataset in splits.items():
            dataset.to_parquet(parquet := BytesIO())
            # `datasets` keys its cache on the card, so the card must change when the rows do.
            digest = hashlib.sha256(parquet.getbuffer()).hexdigest()[:_HASH_LENGTH]
            path = f"{quality}/{split}-{digest}.parquet"
            with atomic_write(folder / path, binary=True) as file:
                file.write(parquet.getbuffer())
            written.add(folder / path)
            data_files.append({"split": str(split), "path": path})
        entries.append({"config_name": quality, "data_files": data_files, "default": not entries})
    metadata = {
        "license": "odc-by",
        "language": [language],
        "pretty_name": f"Parallel Meaning Bank {release}",
        _MARK: FORMAT_VERSION,
        "configs": entries,
    }
    # Until the new card is in place, the old one still names a complete set of files.
    with atomic_write(card) as file:
        front_matter = yaml.safe_dump(metadata, sort_keys=False)
        file.write(_CARD.format(metadata=front_matter, release=release, language=language))
    for old in folder.glob(f"*/*-{'[0-9a-f]' * _HASH_LENGTH}.parquet"):
        is_ours = old.parent.name in QUALITIES and old.name.partition("-")[0] in SPLITS
        if is_ours and old not in written:
            old.unlink()
