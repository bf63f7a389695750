"""Labels on disk: a folder for each tool, and in it a JSON file for each batch of new texts.

Files are only ever added, each in one step, so any number of processes may share the cache.
"""

import hashlib
import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from hf_drs._util.files import atomic_write, read_text
from hf_drs.errors import FileError
from hf_drs.features.tool import Columns

CACHE_VARIABLE = "HF_DRS_FEATURE_CACHE"


class _Batch(BaseModel):
    format_version: Literal[1]
    texts: dict[str, Columns]


def text_key(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def cache_folder(by_default: bool) -> Path | None:
    """The folder that the user chose, or else `by_default` one in Hugging Face's cache."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen)
    if not by_default:
        return None
    from huggingface_hub import cached_assets_path

    return cached_assets_path("hf_drs", namespace="features")


def cached_tools(cache: Path) -> list[str]:
    return sorted(folder.name for folder in cache.glob("*/"))


def read_cached(folder: Path, keys: Collection[str]) -> list[tuple[str, Columns]]:
    """The entries with these keys. One that was split into words in two ways comes twice."""
    found = []
    for path in sorted(folder.glob("*.json")):
        try:
            batch = _Batch.model_validate_json(read_text(path))
        except ValidationError:
            raise FileError(
                path, "this file of the feature cache is damaged or of another format. Delete it."
            ) from None
        found += [entry for entry in batch.texts.items() if entry[0] in keys]
    return found


def write_cached(folder: Path, entries: dict[str, Columns]) -> None:
    content = json.dumps({"format_version": 1, "texts": entries}, separators=(",", ":"))
    with atomic_write(folder / f"{text_key(content)}.json") as file:
        file.write(content)
