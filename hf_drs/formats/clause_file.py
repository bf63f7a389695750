"""Reading and writing clause files. docs/clause-files.md describes the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from sys import intern
from typing import Self, overload

from hf_drs._util.files import StrPath, atomic_write, read_text, unify_newlines
from hf_drs.drs.structure import DRS, Clause, Token, is_writable
from hf_drs.errors import FileError, HfDrsError
from hf_drs.formats import sbn_file
from hf_drs.formats.comments import read_header, write_header
from hf_drs.formats.escapes import visible
from hf_drs.formats.json_lines import read_record

_BLANK_LINES = re.compile(r"(\n\s*\n)")
_CLAUSE_OR_HEADER = re.compile(r"^[^\S\n]*(?:[^%\s]|%%%[^\S\n]+\S)", re.MULTILINE)
_JSON = re.compile(r'^[ \t\[]*\{\s*"', re.MULTILINE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COMMENT_START = re.compile(r"(?<!\S)%")
_TOKEN = re.compile(r"(?<!\S)(\S+)\s+\[(-?\d{1,9})\.\.\.(-?\d{1,9})\]")


def load(path: StrPath, *, alignments: bool = True) -> list[DRS]:
    """Read clauses, SBN or JSON lines; ``-`` is standard input."""
    return list(ClauseFile.read(path, alignments=alignments))


def loads(text: str, *, alignments: bool = True) -> list[DRS]:
    """Read the DRSs in a string, well-formed or not.

    >>> [drs] = loads('b1 REF x1 % A [0...1]')
    >>> drs.clauses, drs.alignments
    ((('b1', 'REF', 'x1'),), ((Token(text='A', start=0, end=1),),))
    """
    return list(ClauseFile(text, alignments=alignments))


class ClauseFile(Sequence[DRS]):
    """The DRSs in a text of clauses, SBN or JSON lines.

    Each is read anew when asked for, so that processes can share the work. Skipping `alignments`
    is faster. `path` names the text in errors, and its suffix can mark it as SBN.
    """

    def __init__(self, text: str, *, alignments: bool = True, path: StrPath = "the text") -> None:
        self._alignments, self._path = alignments, path
        # Files that were joined with `cat` have byte order marks in the middle.
        text = unify_newlines(text).replace("\ufeff", "")
        is_json = _JSON.search(text, 0, 4096)  # No clause starts so.
        self._reader = read_record if is_json else _read
        self.is_sbn = not is_json and sbn_file.holds_sbn(text, path)
        self._blocks: Sequence[tuple[str, int] | sbn_file.Document]
        if self.is_sbn:
            self._blocks = sbn_file.documents(text, path)
        else:
            self._blocks = list(_records(text) if is_json else _blocks(text))

    @classmethod
    def read(cls, path: StrPath, *, alignments: bool = True) -> Self:
        """The DRSs in a file, which errors will name."""
        return cls(read_text(path), alignments=alignments, path=path)

    def __len__(self) -> int:
        return len(self._blocks)

    @overload
    def __getitem__(self, index: int) -> DRS: ...
    @overload
    def __getitem__(self, index: slice) -> list[DRS]: ...
    def __getitem__(self, index: int | slice) -> DRS | list[DRS]:
        if isinstance(index, slice):
            return [self._drs(block) for block in self._blocks[index]]
        return self._drs(self._blocks[index])

    def _drs(self, block: tuple[str, int] | sbn_file.Document) -> DRS:
        if isinstance(block, sbn_file.Document):
            return block.read(self._alignments)
        text, line = block
        try:
            return self._reader(text, line, self._alignments)
        except ValueError as error:
            raise FileError(self._path, str(error), line) from None


def _records(text: str) -> Iterator[tuple[str, int]]:
    return ((line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _blocks(text: str) -> Iterator[tuple[str, int]]:
    number = 1
    for piece in _BLANK_LINES.split(text):
        if _CLAUSE_OR_HEADER.search(piece):
            yield piece, number
        number += piece.count("\n")


def _read(block: str, first_line: int, with_alignments: bool) -> DRS:
    clauses, numbers, comments, remarks = [], [], [], []
    for number, line in enumerate(block.split("\n"), first_line):
        body, percent, comment = line.partition("%")
        if percent and body and not body[-1].isspace():
            body, comment = (*_COMMENT_START.split(line, maxsplit=1), "")[:2]
        if clause := _fields(body.rstrip()):
            clauses.append(clause)
            numbers.append(number)
            comments.append(comment)
        elif percent:
            remarks.append(comment)
    aligned = tuple(map(_tokens, comments)) if with_alignments else ()
    return DRS(
        tuple(clauses),
        aligned if any(aligned) else (),
        **read_header(remarks),
        unaligned=_unaligned(remarks) if with_alignments else (),
        lines=tuple(numbers) or (first_line,),
    )


@lru_cache(maxsize=1 << 16)
def _fields(body: str) -> Clause:
    # Most clauses recur, so sharing them saves both time and memory.
    return tuple(map(intern, body.split()))


@lru_cache(maxsize=1 << 12)
def _tokens(comment: str) -> tuple[Token, ...]:
    return tuple(Token(text, int(start), int(end)) for text, start, end in _TOKEN.findall(comment))


def _unaligned(remarks: list[str]) -> tuple[Token, ...]:
    return tuple(token for text in remarks if not text.startswith("%%") for token in _tokens(text))


def dump(drss: DRS | Iterable[DRS], path: StrPath) -> None:
    """Write a clause file, whole or not at all."""
    with atomic_write(path) as file:
        file.write(dumps(drss))


def dumps(drss: DRS | Iterable[DRS]) -> str:
    """The text of a clause file, with ids, sentences and alignments, and a blank line after each.

    In comments, a run of white space becomes one space or, inside a token, a ``~``. A control
    character becomes U+FFFD there, and in a clause an escape such as ``\\x1b``.
    """
    return "".join(map(_write, [drss] if isinstance(drss, DRS) else drss))


def _write(drs: DRS) -> str:
    lines = list(map(_printable, write_header(drs)))
    bodies = list(map(_write_clause, drs.clauses))
    # One very long clause should not push every comment to the right.
    width = min(max(map(len, bodies), default=0), 40)
    comments = {tokens: _write_tokens(tokens) for tokens in set(drs.alignments)}
    for body, tokens in zip(bodies, drs.alignments or [()] * len(bodies), strict=True):
        lines.append(f"{body.ljust(width)} {comments[tokens]}" if tokens else body)
    lines += [_write_tokens([token]) for token in drs.unaligned]
    return "\n".join(lines) + "\n\n"


@lru_cache(1 << 14)
def _write_clause(clause: Clause) -> str:
    if not is_writable(clause):
        raise HfDrsError(
            f"The clause {clause!r} cannot be written: a field must not be empty, "
            "hold white space or start with %."
        )
    return visible(" ".join(clause))


def _write_tokens(tokens: Iterable[Token]) -> str:
    spans = [f"{'~'.join(text.split()) or 'ø'} [{start}...{end}]" for text, start, end in tokens]
    return _printable("% " + " ".join(spans))


def _printable(comment: str) -> str:
    return comment if comment.isprintable() else _UNPRINTABLE.sub("\ufffd", comment)
