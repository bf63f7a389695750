"""A text with its DRS, and the pair of files that holds a corpus of them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from hf_drs._util.files import StrPath, read_text, split_lines
from hf_drs.drs import DRS
from hf_drs.errors import FileError
from hf_drs.formats.clause_file import ClauseFile

_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
_EMPTY_TOKEN = re.compile(r"(?<!\S)ø(?!\S)")


@dataclass(frozen=True, slots=True)
class Document:
    """A text, most often one sentence, and its DRS if it is labelled."""

    id: str
    text: str
    drs: DRS | None
    sbn: str | None = field(default=None, compare=False, repr=False)
    """The DRS's line, if it is from a split of release 5.x."""


def read_documents(clause_file: StrPath) -> list[Document]:
    """Read a file of clauses, SBN or JSON lines, with the sentences in its name plus ``.raw``.

    SBN and JSON lines that hold their own sentences need no such file. A DRS with no id of its
    own is named after its place, as in ``train.txt:12``.
    """
    path, raw_file = Path(clause_file), Path(f"{clause_file}.raw")
    text = read_text(clause_file)
    file = ClauseFile(text, path=clause_file)
    # Blank lines count for nothing, so neither do the placeholders that `parse` wrote for them.
    drss = [drs for drs in file if not (drs.placeholder and drs.sentence == "")]
    if raw_file.exists():
        lines = split_lines(raw := read_text(raw_file))
        if file.is_sbn and len(lines) == len(drss):
            drss = [drs for drs, line in zip(drss, lines, strict=True) if line.strip()]
        return pair(drss, raw, raw_file, path.name)
    # A clause file's headers may be tokenised, and so cannot stand in for the sentences.
    if file.is_sbn or text.lstrip().startswith("{"):
        return with_own_sentences(drss, path, path.name)
    raise missing_sentences(path)


def with_own_sentences(drss: Sequence[DRS], path: Path, name: str) -> list[Document]:
    """The documents of a file that gives each DRS its sentence."""
    if not any(drs.sentence for drs in drss):
        raise missing_sentences(path) if drss else FileError(path, "the file holds no DRSs.")
    for drs in drss:
        if not drs.sentence:
            raise FileError(path, "this DRS has no sentence, as the others have.", drs.line_of())
    return [
        Document(drs.id or f"{name}:{number}", drs.sentence or "", drs)
        for number, drs in enumerate(drss, 1)
    ]


def missing_sentences(clause_file: Path) -> FileError:
    """The error for a clause file that has no ``.raw`` file."""
    return FileError(
        clause_file,
        f"its sentences are missing. Put them beside it in {clause_file.name}.raw, one a line.",
    )


def pair(drss: Sequence[DRS] | None, raw: str, raw_file: Path, name: str) -> list[Document]:
    """Give each sentence in `raw` its DRS, or none. Ids that are missing are made from `name`."""
    texts = [text for line in split_lines(raw) if (text := line.strip())]
    if drss is not None and len(drss) != len(texts):
        raise FileError(
            raw_file,
            f"the number of sentences is {len(texts)}, but the number of DRSs in "
            f"{raw_file.stem} is {len(drss)}. Each DRS needs its sentence, on one line.",
        )
    if not texts:
        raise FileError(raw_file, "the file holds no sentences.")
    _check_order(drss or (), texts, raw_file)
    labels = [None] * len(texts) if drss is None else drss
    return [
        Document((drs and drs.id) or f"{name}:{number}", text, drs)
        for number, (text, drs) in enumerate(zip(texts, labels, strict=True), 1)
    ]


def _check_order(drss: Sequence[DRS], texts: Sequence[str], raw_file: Path) -> None:
    """A header may be tokenised or a little corrected, but must not be another sentence."""
    keys = list(map(loose_text, texts))
    known = set(keys)
    for number, (drs, key) in enumerate(zip(drss, keys, strict=False), 1):
        named = loose_text(_EMPTY_TOKEN.sub("", drs.sentence or ""))
        if not named or named == key:
            continue
        if named in known or SequenceMatcher(None, named[:200], key[:200], False).ratio() < 0.6:
            raise FileError(
                raw_file,
                f"sentence {number} is {texts[number - 1][:80]!r}, but DRS {number} of "
                f"{raw_file.stem} says that it is for {(drs.sentence or '')[:80]!r}. Put the "
                "sentences in the order of their DRSs, or mend that DRS's header.",
            )


def loose_text(text: str) -> str:
    """A text without its case, spacing and punctuation, to compare it with others."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKC", text).casefold())
