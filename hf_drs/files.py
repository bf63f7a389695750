"""Reading text files, and writing files that are never left half done."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from hf_drs.errors import FileError

StrPath = str | os.PathLike[str]


def unify_newlines(text: str) -> str:
    """Turn Windows and old Mac line ends into ``\\n``."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_text(data: bytes, path: StrPath) -> str:
    """Decode UTF-8 with or without a byte order mark. Errors name `path`."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path, "this is not UTF-8 text. Save the file as UTF-8.", line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(path, "a null byte: this is not UTF-8 text. Save the file as UTF-8.", line)
    return unify_newlines(text)


def read_text(path: StrPath) -> str:
    """Read a UTF-8 file, or standard input for ``-``."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}).") from None
    return decode_text(data, path)


def split_lines(text: str) -> list[str]:
    """Split at newlines alone: `str.splitlines` also splits at characters that sentences hold."""
    return text.removesuffix("\n").split("\n") if text else []


def read_lines(path: StrPath) -> list[str]:
    """Read a file's lines, blank ones too, without their line ends."""
    return split_lines(read_text(path))


@contextmanager
def atomic_write(path: StrPath, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Open a file that takes the place of `path` only if the block ends without an error.

    Text is written as UTF-8, missing folders are made, and ``-`` is standard output.
    """
    if path == "-":
        yield sys.stdout.buffer if binary else sys.stdout
        return
    # A device or a pipe, such as /dev/null, must be written to and not replaced.
    # Unlike those of Path, these two tests never raise.
    in_place = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    target = Path(path) if in_place else Path(os.path.realpath(path))
    draft = target if in_place else target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") if binary else draft.open("w", encoding="utf-8", newline="") as file:
            try:
                yield file
                file.close()
                if not in_place:
                    draft.replace(target)
            finally:
                if not in_place:
                    draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(path, f"cannot write it ({error.strerror or error}).") from error
