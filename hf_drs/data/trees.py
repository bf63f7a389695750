"""A folder or a zip file, read in the same way. A zip file is never unpacked."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol
from zipfile import BadZipFile, ZipFile

from hf_drs._util.files import StrPath, decode_text, read_text
from hf_drs.errors import FileError


class Tree(Protocol):
    """Files under `root`. A zip file's members have paths such as ``pmb.zip/en/gold``."""

    root: Path

    def names(self, folder: Path) -> list[str]:
        """What a folder holds, sorted. Nothing, if it is not a folder."""

    def read(self, file: Path) -> str:
        """A file's text."""


class _Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def names(self, folder: Path) -> list[str]:
        try:
            return sorted(os.listdir(folder))  # noqa: PTH208 (names alone are much faster)
        except NotADirectoryError, FileNotFoundError:
            return []
        except OSError as error:
            raise FileError(folder, f"cannot list it ({error.strerror}).") from None

    def read(self, file: Path) -> str:
        return read_text(file)


class _Zip:
    def __init__(self, root: Path, archive: ZipFile) -> None:
        self.root = root
        self._archive = archive
        # zipfile.Path goes through all members to list one folder, and a release has millions.
        self._folders: dict[str, set[str]] = defaultdict(set)
        for member in archive.namelist():
            path = member.strip("/")
            while path:
                path, _, name = path.rpartition("/")
                if name in self._folders[path]:
                    break
                self._folders[path].add(name)

    def names(self, folder: Path) -> list[str]:
        inside = folder.is_relative_to(self.root)
        return sorted(self._folders.get(self._member(folder), ())) if inside else []

    def read(self, file: Path) -> str:
        try:
            data = self._archive.read(self._member(file))
        except (BadZipFile, KeyError, OSError, RuntimeError, zlib.error) as error:
            raise FileError(file, f"cannot read it from the zip file ({error}).") from None
        return decode_text(data, file)

    def _member(self, path: Path) -> str:
        return "/".join(path.parts[len(self.root.parts) :])


@contextmanager
def open_tree(location: StrPath) -> Iterator[Tree]:
    """Open a folder or a zip file."""
    # Not resolved: the name that a link has may be what tells the release.
    root = Path(os.path.abspath(Path(location).expanduser()))  # noqa: PTH100
    if root.is_dir():
        yield _Folder(root)
        return
    try:
        archive = ZipFile(root)
    except BadZipFile:
        raise FileError(location, "this is neither a folder nor a complete zip file.") from None
    except OSError as error:
        raise FileError(location, f"cannot read it ({error.strerror}).") from None
    with archive:
        yield _Zip(root, archive)
