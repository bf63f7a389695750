"""The errors that a user can cause, and mend."""

import os


class HfDrsError(Exception):
    """Bad input or settings. The command line prints it as one message, with no traceback."""


class NotATextError(HfDrsError, TypeError):
    """Something else, such as a dataset's row, was given where texts are needed."""


class UnreadableError(HfDrsError):
    """A text is empty, or past one of a model's limits."""


class FileError(HfDrsError):
    """A file cannot be read or written, or holds something wrong."""

    def __init__(self, path: str | os.PathLike[str], cause: str, line: int | None = None) -> None:
        # Handing all three on lets the error cross process boundaries.
        super().__init__(path, cause, line)
        self.path = os.fspath(path)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        place = "standard input" if self.path == "-" else self.path
        if self.line is not None:
            place += f", line {self.line}"
        return f"{place}: {self.cause}"
