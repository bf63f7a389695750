"""Finds the documents in a file of SBN, in any of the four forms that docs/sbn.md describes."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from pathlib import PurePath
from typing import NamedTuple

from hf_drs._util.files import StrPath, split_lines
from hf_drs.drs.structure import DRS, Token
from hf_drs.errors import FileError
from hf_drs.formats.comments import DOCUMENT_ID, read_header
from hf_drs.formats.sbn import RELEASE, read_words, starts_sbn

_SAMPLE = 1 << 14  # Characters that tell a file's notation.
_CONCEPT = re.compile(r"^(?![^\S\n]*%).*\S\.[nvar]\.\d\d(?!\S)", re.MULTILINE)
_CLAUSE = re.compile(r'^[^\S\n]*\w+[ \t]+(?:REF[ \t]+\w|\S+[ \t]+"[nvar]\.\d\d")', re.MULTILINE)
_CODE = re.compile(r'(?:"[^"]*"(?!\S)|[^%\s]\S*|%[^%\s]\S*|\s+)*')  # All before a comment.
_SPAN = re.compile(r"%\s+(\S.*)\s\[(\d{1,9})-(\d{1,9})\]")

_Line = tuple[int, str]


class Document(NamedTuple):
    """The numbered lines that hold a document's SBN, and what its file says of it."""

    lines: list[_Line]
    id: str | None = None
    sentence: str | None = None
    has_comments: bool = False

    def read(self, with_alignments: bool) -> DRS:
        if not self.has_comments:
            [(number, line)] = self.lines
            clauses, _ = read_words(line.split())
            numbers = (number,) * (len(clauses) or 1)
            return DRS(clauses, (), self.id, self.sentence, lines=numbers, release=RELEASE)
        words: list[str] = []
        sources: list[tuple[int, tuple[Token, ...]]] = []
        for number, line in self.lines:
            code, comment = _without_comment(line)
            span = _SPAN.match(comment) if with_alignments else None
            tokens = (Token(span[1].strip(), int(span[2]), int(span[3])),) if span else ()
            words += code.split()
            sources += [(number, tokens)] * (len(words) - len(sources))
        clauses, origins = read_words(words)
        aligned = tuple(sources[origin][1] for origin in origins)
        return DRS(
            clauses,
            aligned if any(aligned) else (),
            self.id,
            self.sentence,
            lines=tuple(sources[origin][0] for origin in origins) or (self.lines[0][0],),
            release=RELEASE,
        )


def has_sbn_suffix(path: StrPath) -> bool:
    return PurePath(path).suffix.lower() == ".sbn"


def holds_sbn(text: str, path: StrPath) -> bool:
    """Whether a text that is not JSON is SBN, and not clauses."""
    if _CLAUSE.search(text, 0, _SAMPLE):
        return False
    return has_sbn_suffix(path) or bool(_CONCEPT.search(text, 0, _SAMPLE))


def documents(text: str, path: StrPath) -> list[Document]:
    """The documents in a text whose lines end in ``\\n``. Errors name `path`."""
    lines = list(enumerate(split_lines(text), 1))
    name = PurePath(path).name.lower()
    is_headed = text.lstrip().startswith("%%%")
    filled = [line for line in lines if line[1].strip()]
    # Further down, such a line may be a document's text.
    if remarks := {number for number, _ in takewhile(lambda line: _is_remark(line[1]), filled)}:
        lines = [line for line in lines if line[0] not in remarks]
        filled = filled[len(remarks) :]
    sample = [line for _, line in filled[:100]]

    def most(verdicts: Iterator[object]) -> bool:
        return 2 * sum(map(bool, verdicts)) > len(sample)

    if sample and DOCUMENT_ID.fullmatch(sample[0].strip()):
        starts = [at for at, (_, line) in enumerate(filled) if DOCUMENT_ID.fullmatch(line.strip())]
        return [_split(filled[at:end], path) for at, end in pairwise([*starts, len(filled)])]
    if is_headed or name.endswith(".drs.sbn") or most(map(_is_commented, sample)):
        return list(_full_release(filled or [(1, "")], path))
    if most("\t" in line.lstrip(" ") and not _is_sbn(line.split("\t")[0]) for line in sample):
        return [_after_text(line, path) for line in filled]
    if sample[2:] and [_is_sbn(line) for line in sample[:3]] == [False, False, True]:
        blocks = groupby(lines, key=lambda line: bool(line[1].strip()))
        paragraphs = [list(block) for is_filled, block in blocks if is_filled]
        if len(paragraphs[0]) == 3:  # A split with ids of its own.
            return [_split(block, path) for block in paragraphs]
    return [Document([line]) for line in lines]


def _is_remark(line: str) -> bool:
    return line.startswith(("% ", "# ")) and "\t" not in line


def _is_sbn(line: str) -> bool:
    return any(map(starts_sbn, line.split(maxsplit=3)[:3]))


def _is_commented(line: str) -> bool:
    return _is_sbn(line) and bool(_without_comment(line)[1])


def _without_comment(line: str) -> tuple[str, str]:
    end = match.end() if "%" in line and (match := _CODE.match(line)) else len(line)
    return line[:end], line[end:]


def _split(lines: list[_Line], path: StrPath) -> Document:
    (number, name), *rest = lines
    if len(rest) > 2:
        cause = f"document {name.strip():.40} has more than three lines: its id, text and SBN."
        raise FileError(path, cause, rest[2][0])
    if not rest or (len(rest) == 1 and not _is_sbn(rest[0][1])):
        rest.append((number + len(lines), ""))
    return Document(rest[-1:], name.strip(), rest[0][1].strip() if rest[1:] else None)


def _after_text(line: _Line, path: StrPath) -> Document:
    number, fields = line[0], line[1].split("\t")
    if len(fields) == 1:
        raise FileError(path, "expected a text, a tab and SBN, as on the other lines.", number)
    starts = (at for at in range(1, len(fields)) if any(map(starts_sbn, fields[at].split()[:1])))
    start = next(starts, 1)
    return Document([(number, " ".join(fields[start:]))], None, " ".join(fields[:start]).strip())


def _full_release(lines: list[_Line], path: StrPath) -> Iterator[Document]:
    """A file holds one document, unless several were joined, each with its header."""
    is_header = [line.lstrip().startswith("%%%") for _, line in lines]
    starts = [
        at
        for at in range(1, len(lines))
        if is_header[at] and (not is_header[at - 1] or "output was generated" in lines[at][1])
    ]
    folder = None if starts else DOCUMENT_ID.search(PurePath(path).as_posix())
    for start, end in pairwise([0, *starts, len(lines)]):
        header = read_header(
            [lines[at][1].lstrip()[1:] for at in range(start, end) if is_header[at]]
        )
        name = header.get("id", folder and folder[0])
        yield Document(lines[start:end], name, header.get("sentence"), has_comments=True)
