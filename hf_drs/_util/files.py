"""Reading text files, and writing files that are never half done and replace nobody's work."""

import errno
import io
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from hf_drs.errors import FileError

StrPath = str | os.PathLike[str]

_STANDARD_INPUT = 0
_ABANDONED_SECONDS = 3600  # A draft has a name only while it is being copied.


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


def read_bytes(path: StrPath) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}).") from None


def read_text(path: StrPath) -> str:
    """Read a UTF-8 file, or standard input for ``-``."""
    return decode_text(read_bytes(path), path)


def split_lines(text: str) -> list[str]:
    """Split at newlines alone: `str.splitlines` also splits at characters that sentences hold."""
    return text.removesuffix("\n").split("\n") if text else []


def read_lines(path: StrPath) -> list[str]:
    """Read a file's lines, blank ones too, without their line ends."""
    return split_lines(read_text(path))


def read_text_or_gzip(path: StrPath) -> str:
    """As `read_text`, for a file that is compressed if its name ends in ``.gz``."""
    if Path(path).suffix.lower() != ".gz":
        return read_text(path)
    import gzip
    import zlib

    try:
        return decode_text(gzip.decompress(read_bytes(path)), path)
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, f"cannot read it ({error}).") from None


def decode_lines_leniently(content: bytes, path: StrPath) -> tuple[list[str], dict[int, str]]:
    """The lines, and by their index what is wrong with those that are not text, and so are empty.

    A file where that is most lines is an error: it is binary, or in another encoding.
    """
    lines, faults = [], {}
    for index, line in enumerate(data := content.splitlines()):
        try:
            lines.append(decode_text(line, path))
        except FileError as error:
            lines.append("")
            faults[index] = error.cause
    if 2 * len(faults) > sum(map(bool, data)):
        raise FileError(path, faults[min(faults)], min(faults) + 1)
    return lines, faults


@dataclass
class _Command:
    name: str
    overwrite: bool
    outputs: set[Path] = field(default_factory=set)

    def objection(self, target: Path, *, emptied: bool = False) -> str | None:
        if self.overwrite or not target.is_file() or not target.stat().st_size:
            return None
        if emptied:
            return "the result is empty, so the file was left as it is."
        from hf_drs._util import receipts

        return receipts.objection(self.name, target)


_command: ContextVar[_Command | None] = ContextVar("command", default=None)


@contextmanager
def guarding_outputs(command: str, overwrite: bool) -> Iterator[None]:
    """Run a command whose outputs, named to `refuse_to_replace`, may replace only its own."""
    token = _command.set(_Command(command, overwrite))
    try:
        yield
    finally:
        _command.reset(token)


def refuse_to_replace(output: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
    """Name a file that the command will write, before the long work, and refuse to lose one.

    It may never be an input. Unless the user asked to overwrite, it may hold only what this
    command last wrote there, and `atomic_write` checks that again when the result is ready.
    """
    if output == "-":
        return
    target = Path(os.path.realpath(output))
    sources = _STANDARD_INPUT, *filter(None, inputs)
    if target.is_file() and any(_is_same_file(target, source) for source in sources):
        raise FileError(output, "this is an input file. Write the result to another.")
    if command := _command.get():
        command.outputs.add(target)
        if cause := command.objection(target):
            raise FileError(output, f"{cause} Write to another file, or add --overwrite.")


def _is_same_file(path: Path, other: StrPath | int) -> bool:
    try:
        return os.path.samefile(path, other)  # noqa: PTH121 (`other` may be a descriptor)
    except OSError:
        return False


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
    try:
        with Path(path).open("wb") if in_place else _replacement(path) as stream:
            file: IO[Any] = stream if binary else io.TextIOWrapper(stream, "utf-8", newline="")
            yield file
            file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(path, f"cannot write it ({error.strerror or error}).") from error


@contextmanager
def _replacement(path: StrPath) -> Iterator[IO[bytes]]:
    # A command that writes no file need not wait for these.
    from tempfile import TemporaryFile

    from hf_drs._util import receipts

    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    # The system removes this file however the process ends, so a kill leaves nothing behind.
    with TemporaryFile(dir=target.parent) as content:
        yield content
        command = _command.get()
        if not command or target not in command.outputs:
            _put_in_place(content, target, like=target)
            return
        emptied = not content.tell()
        if cause := command.objection(target, emptied=emptied):
            if emptied:
                raise FileError(path, f"{cause} To empty it, add --overwrite.")
            spare = target.with_stem(f"{target.stem}-{os.urandom(3).hex()}")
            _put_in_place(content, spare, like=target)
            raise FileError(path, f"{cause} It was left as it is, and the result is in {spare}.")
        _put_in_place(content, target, like=target)
        receipts.keep_receipt(command.name, target, receipts.digest(content))


def _put_in_place(content: IO[bytes], target: Path, like: Path) -> None:
    """The new file gets the permissions of `like`, if that exists, and is private until then."""
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    mode = stat.S_IMODE(like.stat().st_mode) if like.exists() else None
    try:
        draft.touch(0o666 if mode is None else 0o600, exist_ok=False)
        with draft.open("wb") as file:
            content.seek(0)
            shutil.copyfileobj(content, file)
        if mode is not None:
            draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)  # Closed by now: Windows cannot remove an open file.


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f".{'[0-9a-f]' * 12}.part"):
        with suppress(OSError):  # It is another user's, or has just been put in place.
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
