"""Predicates from text: one a line, under their sentences as in predmap.txt, or as clauses."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hf_drs._util.files import StrPath, read_text, split_lines, unify_newlines
from hf_drs.drs import DRS, is_concept
from hf_drs.drs.signatures import kinds_by_shape
from hf_drs.errors import FileError, HfDrsError
from hf_drs.formats.clause_file import ClauseFile
from hf_drs.formats.comments import DOCUMENT_ID
from hf_drs.formats.sbn_file import has_sbn_suffix
from hf_drs.scoring.skeleton.predicates import Predicate, drs_predicates

MAX_ROLES = 200
_PREDICATE_LINE = re.compile(r"^[^\S\n]*\(", re.MULTILINE)
_INDENTED_PREDICATE = re.compile(r"^[^\S\n]+\(", re.MULTILINE)
# What tells a predicate that has lost its indentation from a sentence.
_LIKE_A_PREDICATE = re.compile(r"\(\s*[^\s()]+\s*(\)\s*$|\s:\w)|\S+\s+:\w\S*\s.*\)\s*$")
_COMMENTS = ";", "# ", "% "

Report = Callable[[FileError], None]
"""Is told of each malformed line, which is then left out. It may raise the error instead."""


class Item(NamedTuple):
    """The predicates of one sentence or DRS, or one that stands alone."""

    predicates: tuple[Predicate, ...]
    sentence: str | None = None
    lines: tuple[int | None, ...] = ()
    """If it was read from text: each predicate's line, or the first line of its DRS."""


def warn(problem: FileError) -> None:
    warnings.warn(f"{problem} It is left out.", stacklevel=2)


def refuse(problem: FileError) -> None:
    raise problem


def load_items(path: StrPath, report: Report = warn) -> list[Item]:
    """Read a file of predicates or of DRSs, or standard input for ``-``."""
    problems: list[FileError] = []
    items = read_items(read_text(path), path, problems.append)
    if not any(item.predicates for item in items):
        # A file of another kind should get one message, and not one for each line.
        cause = "it holds no predicate, such as (eat.v.01 :agent man.n.01), and no DRS with a role."
        if problems:
            raise FileError(path, f"{problems[0].cause} In all, {cause}", problems[0].line)
        raise FileError(path, cause)
    for problem in problems:
        report(problem)
    return items


def read_items(text: str, name: StrPath, report: Report) -> list[Item]:
    """The items in a text, which errors call `name`. No clause starts with a bracket."""
    text = unify_newlines(text).replace("\ufeff", "")
    # The text of a document of SBN may start with one, though.
    if _PREDICATE_LINE.search(text) and not (has_sbn_suffix(name) or DOCUMENT_ID.match(text)):
        return list(_predicate_items(text, name, report))
    return [drs_item(drs, name, report) for drs in ClauseFile(text, alignments=False, path=name)]


def drs_item(drs: DRS, name: StrPath, report: Report) -> Item:
    """The predicates of a DRS. It need not be well-formed, but its clauses must be known ones."""
    for index, clause in enumerate(drs.clauses):
        if not is_concept(clause) and ("".join(clause[1:2]), len(clause)) not in kinds_by_shape():
            cause = f"{' '.join(clause)[:100]!r} is neither a predicate nor a clause of the PMB."
            report(FileError(name, cause, drs.line_of(index)))
    found = [(drs.line_of(), predicate) for predicate in drs_predicates(drs).values()]
    return _item(found, drs.sentence, name, report)


def _item(
    found: Iterable[tuple[int | None, Predicate]],
    sentence: str | None,
    name: StrPath,
    report: Report,
) -> Item:
    predicates, lines = [], []
    for line, predicate in found:
        if len(predicate.roles) > MAX_ROLES:
            cause = f"a predicate may have up to {MAX_ROLES} roles, not {len(predicate.roles):,}."
            report(FileError(name, cause, line))
        else:
            predicates.append(predicate)
            lines.append(line)
    return Item(tuple(predicates), sentence, tuple(lines))


def _predicate_items(text: str, name: StrPath, report: Report) -> Iterator[Item]:
    has_sentences = bool(_INDENTED_PREDICATE.search(text))
    sentence: str | None = None
    found: list[tuple[int | None, Predicate]] = []
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip() or line.lstrip().startswith(_COMMENTS):
            continue
        if has_sentences and not line[0].isspace() and not _LIKE_A_PREDICATE.match(line):
            if sentence is not None:
                yield _item(found, sentence, name, report)
            sentence, found = line.strip(), []
            continue
        try:
            found.append((number, Predicate.parse(line)))
        except HfDrsError as error:
            report(FileError(name, str(error), number))
        if sentence is None:
            # A malformed line keeps its place, so that later ones still meet their references.
            yield _item(found, None, name, report)
            found = []
    if sentence is not None:
        yield _item(found, sentence, name, report)
