"""Downloading the PMB into a cache, checked before it is kept."""

import hashlib
import os
import sys
import zlib
from collections.abc import Callable
from functools import partial
from http.client import HTTPException
from pathlib import Path
from shutil import copyfileobj
from typing import IO
from urllib.request import urlopen
from zipfile import BadZipFile, ZipFile

from huggingface_hub import cached_assets_path, constants
from tqdm import tqdm

from hf_drs._util.files import atomic_write, read_lines
from hf_drs.drs import get_release
from hf_drs.errors import HfDrsError

_RELEASES_URL = "https://pmb.let.rug.nl/releases"
_MIRROR_URL = (
    "https://raw.githubusercontent.com/RikVN/DRS_parsing/190838f9adea2af616eb76156d2e66c8565a6c6e"
)
_SBN_URL = (
    "https://raw.githubusercontent.com/LastDance500/Parallel-Meaning-Bank-5/"
    "60ad482182276b96d34b9489c51d7d9d238dff16"
)
_MIRROR_FILES = Path(__file__).with_name("mirror.tsv")
_TIMEOUT_SECONDS = 30
_BY_HAND = "Or download the data yourself, and give its folder or zip file (data_dir, --data-dir)."


def download(release: str, language: str, quality: str) -> Path | None:
    """The cached folder or zip file that holds this data, downloaded first if need be.

    The authors' repository comes first, because its files have known checksums. What it lacks
    comes from the PMB's zip file of the release. None, if release 5 has no such data.
    """
    cache = cached_assets_path("hf_drs", namespace="pmb", subfolder=release)
    blob_ids = dict(line.split("\t") for line in read_lines(_MIRROR_FILES))
    is_sbn = get_release(release).is_sbn
    folder = f"data/pmb-{release}/{f'split/{language}' if is_sbn else quality}"
    paths = [path for path in blob_ids if path.startswith(folder)]
    if is_sbn:
        # Dev and test files are named standard.sbn and long.sbn.
        stems = ("gold", "standard", "long") if quality == "gold" else (quality,)
        paths = [path for path in paths if Path(path).stem in stems]
    if is_sbn or (language == "en" and paths):
        for path in paths:
            is_sound = partial(_has_blob_id, blob_ids[path])
            if not _passes(cache / path, is_sound):
                _fetch(_SBN_URL if is_sbn else _MIRROR_URL, path, cache / path, is_sound)
        return cache / folder if paths else None
    archive = cache / f"exp_data_{release}.zip"
    # Members are checked again as they are read, so a cached zip file only has to open.
    if not _passes(archive, partial(_is_zip, thorough=False)):
        _fetch(_RELEASES_URL, archive.name, archive, partial(_is_zip, thorough=True))
    return archive


def _passes(path: Path, is_sound: Callable[[IO[bytes]], bool]) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return is_sound(file)


def _fetch(site: str, path: str, target: Path, is_sound: Callable[[IO[bytes]], bool]) -> None:
    url = f"{os.environ.get('HF_DRS_PMB_URL', site).rstrip('/')}/{path}"
    if constants.HF_HUB_OFFLINE:
        raise HfDrsError(f"{url} is not in the cache. Unset HF_HUB_OFFLINE. {_BY_HAND}")
    with atomic_write(target, binary=True) as draft:
        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
                print(f"Downloading {url}", file=sys.stderr)
                size = int(response.headers.get("Content-Length", 0)) or None
                with tqdm.wrapattr(response, "read", total=size, disable=None) as stream:
                    copyfileobj(stream, draft)
        except (HTTPException, OSError, ValueError) as error:
            raise HfDrsError(f"Cannot download {url} ({error}). Try again. {_BY_HAND}") from None
        draft.seek(0)
        if not is_sound(draft):
            raise HfDrsError(f"{url} arrived damaged, and was not kept. Try again. {_BY_HAND}")


def _has_blob_id(blob_id: str, file: IO[bytes]) -> bool:
    data = file.read()
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest() == blob_id


def _is_zip(file: IO[bytes], *, thorough: bool) -> bool:
    try:
        with ZipFile(file) as archive:
            return not thorough or archive.testzip() is None
    except BadZipFile, zlib.error:
        return False
