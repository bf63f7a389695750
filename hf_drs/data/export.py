"""Writing the PMB as a folder that `datasets.load_dataset` reads: Parquet files and a card."""

import hashlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

import yaml
from datasets import DatasetDict

from hf_drs._util.files import StrPath, atomic_write
from hf_drs._util.markdown import table
from hf_drs.data.prepared import (
    CARD,
    FORMAT_VERSION,
    HASH_LENGTH,
    MARK,
    is_data_file,
    is_prepared,
)
from hf_drs.errors import FileError

_PMB_CREDIT = """\
The [Parallel Meaning Bank](https://pmb.let.rug.nl) is the work of the University of Groningen.
Its annotations are under the Open Data Commons Attribution License (ODC-BY 1.0). Each text has
the licence of its source."""
_OWN_CREDIT = """\
The DRSs are in the format of the [Parallel Meaning Bank](https://pmb.let.rug.nl). They came from a
folder that names none of its releases, so their source and licence are not known here."""
_CARD = """\
---
{metadata}---

# {title} ({language})

Texts with their Discourse Representation Structures, prepared by `hf-drs data`.

{credit}

{sizes}

| Column | Holds |
| --- | --- |
| `id` | The document's name |
| `text` | Its raw text |
| `drs` | Its DRS, a clause a line or, from release 5, a line of SBN; null if it is unlabelled |
| `alignments` | For each clause, the tokens that it comes from, with their offsets in `text` |
| `quality` | gold, silver, bronze or copper |
"""


def sizes(splits: DatasetDict) -> str:
    return ", ".join(f"{split} {len(rows):,}" for split, rows in splits.items())


def export_pmb(
    configs: Mapping[str, DatasetDict],
    folder: StrPath,
    *,
    release: str,
    language: str,
    is_pmb: bool = True,
) -> None:
    """Write each quality as a configuration, in place of an earlier export in `folder`."""
    folder = Path(folder)
    card = folder / CARD
    if card.exists() and not is_prepared(folder):
        raise FileError(card, "`hf-drs data` did not write this file. Choose another folder.")
    entries: list[dict[str, object]] = []
    written = set()
    for quality, splits in configs.items():
        data_files = []
        for split, dataset in splits.items():
            dataset.to_parquet(parquet := BytesIO())
            # `datasets` keys its cache on the card, so the card must change when the rows do.
            digest = hashlib.sha256(parquet.getbuffer()).hexdigest()[:HASH_LENGTH]
            path = f"{quality}/{split}-{digest}.parquet"
            with atomic_write(folder / path, binary=True) as file:
                file.write(parquet.getbuffer())
            written.add(folder / path)
            data_files.append({"split": str(split), "path": path})
        entries.append({"config_name": quality, "data_files": data_files, "default": not entries})
    title = f"Parallel Meaning Bank {release}" if is_pmb else f"DRSs of release {release}"
    metadata = {
        "license": "odc-by" if is_pmb else "unknown",
        "language": [language],
        "pretty_name": title,
        "tags": ["drs-parsing", "semantic-parsing"],
        MARK: FORMAT_VERSION,
        "configs": entries,
    }
    # Until the new card is in place, the old one still names a complete set of files.
    with atomic_write(card) as file:
        file.write(
            _CARD.format(
                metadata=yaml.safe_dump(metadata, sort_keys=False),
                title=title,
                language=language,
                credit=_PMB_CREDIT if is_pmb else _OWN_CREDIT,
                sizes=table(
                    ("Quality", "Rows"), ((name, sizes(one)) for name, one in configs.items())
                ),
            )
        )
    for old in folder.glob("*/*.parquet"):
        if is_data_file(old.relative_to(folder).as_posix()) and old not in written:
            old.unlink()
