"""Reading text files, and writing files that are never left half done."""

import os
import sys
from collections.abc import Iterable, Iterator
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


def _read_bytes(path: StrPath) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}).") from None


def read_text(path: StrPath) -> str:
    """Read a UTF-8 file, or standard input for ``-``."""
    return decode_text(_read_bytes(path), path)


def split_lines(text: str) -> list[str]:
    """Split at newlines alone: `str.splitlines` also splits at characters that sentences hold."""
    return text.removesuffix("\n").split("\n") if text else []


def read_lines(path: StrPath) -> list[str]:
    """Read a file's lines, blank ones too, without their line ends."""
    return split_lines(read_text(path))


def read_lines_leniently(path: StrPath) -> tuple[list[str], dict[int, str]]:
    """The lines, and by their index what is wrong with those that are not text, and so are empty.

    A file where that is most lines is an error: it is binary, or in another encoding.
    """
    lines, faults = [], {}
    for index, line in enumerate(data := _read_bytes(path).splitlines()):
        try:
            lines.append(decode_text(line, path))
        except FileError as error:
            lines.append("")
            faults[index] = error.cause
    if 2 * len(faults) > sum(map(bool, data)):
        raise FileError(path, faults[min(faults)], min(faults) + 1)
    return lines, faults


def refuse_to_replace(output: str, inputs: Iterable[str | None]) -> None:
    """Stop a slip of the hand from writing a result over the data."""
    if output != "-" and Path(output).resolve() in [Path(one).resolve() for one in inputs if one]:
        raise FileError(output, "this is an input file. Write the result to another.")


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
