"""What each command last wrote where, so that it knows its own untouched output from others' work.

A receipt is a small file in the user's state folder. Losing one only makes a command ask first.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import IO


def _receipt(command: str, path: Path) -> Path:
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
    name = hashlib.sha256(os.fsencode(f"{command} {path}")).hexdigest()[:32]
    return state / "hf_drs" / "outputs" / name


def digest(file: IO[bytes]) -> bytes:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").digest()  # type: ignore[call-overload]


def keep_receipt(command: str, path: Path, content_digest: bytes) -> None:
    with suppress(OSError):  # A home folder that is read-only must not fail the command.
        receipt = _receipt(command, path)
        receipt.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        receipt.write_bytes(content_digest)


def objection(command: str, path: Path) -> str | None:
    """Why replacing the file could lose work, or None if it is as `command` left it."""
    try:
        written = _receipt(command, path).read_bytes()
    except OSError:
        return f"it exists, and `hf-drs {command}` has no record of writing it."
    with path.open("rb") as file:
        changed = digest(file) != written
    return f"it has been changed since `hf-drs {command}` wrote it." if changed else None
