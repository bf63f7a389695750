"""A text with its DRS, and the pair of files that holds a corpus of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hf_drs._util.files import StrPath, read_text, split_lines
from hf_drs.drs import DRS
from hf_drs.errors import FileError
from hf_drs.formats.clause_file import load


@dataclass(frozen=True, slots=True)
class Document:
    """A text, most often one sentence, and its DRS if it is labelled."""

    id: str
    text: str
    drs: DRS | None


def read_documents(clause_file: StrPath) -> list[Document]:
    """Read a clause file, and the sentences in the file of the same name plus ``.raw``.

    A DRS with no id of its own is named after its place, as in ``train.txt:12``.
    """
    # Blank lines count for nothing, so neither do the placeholders that `parse` wrote for them.
    drss = [drs for drs in load(clause_file) if not (drs.placeholder and drs.sentence == "")]
    raw_file = Path(f"{clause_file}.raw")
    if not raw_file.exists():
        raise missing_sentences(Path(clause_file))
    return pair(drss, read_text(raw_file), raw_file, Path(clause_file).name)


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
    labels = [None] * len(texts) if drss is None else drss
    return [
        Document((drs and drs.id) or f"{name}:{number}", text, drs)
        for number, (text, drs) in enumerate(zip(texts, labels, strict=True), 1)
    ]
