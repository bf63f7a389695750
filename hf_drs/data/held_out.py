"""The rule against leaks: other data loses the dev and test documents, by id and by text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol, Self

from hf_drs._util.files import StrPath, read_text, split_lines
from hf_drs.data.documents import Document, loose_text, pair, read_documents
from hf_drs.data.layouts import split_of_part
from hf_drs.data.split_files import Split
from hf_drs.data.splits import MissingDataError, open_splits
from hf_drs.drs import DRS, get_release, is_concept
from hf_drs.errors import FileError

_DOCUMENT_ID = re.compile(r"p(\d\d)/d\d{4}")
_TABLE = "test-sentences.tsv"
_COLUMNS = ["language", "id", "text"]
# A sentence of a long text is a few pieces between stops. That holds in any language, whatever
# a splitter makes of abbreviations, and where the PMB lost the space after a sentence.
_STOP = re.compile(r"[.?!]+")
_MOST_PIECES = 8
_LONG_WORDS = 18


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class HeldOut:
    """The documents that a model is scored on, and so must not learn from."""

    ids: frozenset[str] = frozenset()
    texts: frozenset[str] = frozenset()
    """As `loose_text` gives them, with each sentence of a long text."""
    parts: frozenset[int] = frozenset()
    """Stands in for the ids of a split that came without them."""
    meanings: frozenset[tuple[str, ...]] = frozenset()
    """The concepts of their DRSs, which show a translation that has no id."""

    def including(self, documents: Iterable[Document | str]) -> Self:
        """These documents or texts as well."""
        ids, texts = set(self.ids), set(self.texts)
        for one in documents:
            if not isinstance(one, str):
                ids.update(match[0] for match in _DOCUMENT_ID.finditer(one.id))
            texts.update(_loose_sentences(one if isinstance(one, str) else one.text))
        return replace(self, ids=frozenset(ids), texts=frozenset(texts))

    def with_meanings(self, documents: Iterable[Document]) -> Self:
        """Those of these documents that are held out, in whatever language."""
        own = (one.drs for one in documents if one.drs and self.covers(one.text, one.id))
        return replace(self, meanings=self.meanings.union(map(_meaning, own)))

    def covers(self, text: str, id: str | None = None, drs: DRS | None = None) -> bool:
        """An id may name several of the PMB's documents, as a composed sentence's does."""
        if drs and _meaning(drs) in self.meanings:
            return True
        return loose_text(text) in self.texts or any(
            match[0] in self.ids or int(match[1]) in self.parts
            for match in _DOCUMENT_ID.finditer(id or "")
        )


def _meaning(drs: DRS) -> tuple[str, ...]:
    """Senses and roles differ between releases, so only the lemmas count."""
    return tuple(sorted({clause[1] for clause in drs.clauses if is_concept(clause)}))


def read_held_out(
    release: str,
    data_dir: StrPath | None = None,
    *,
    language: str | Sequence[str] = "en",
    files: Iterable[StrPath] = (),
) -> HeldOut:
    """Every gold split but train that is at hand, with or without DRSs, and the further `files`."""
    held_out = HeldOut().including(one for file in files for one in read_held_out_file(file))
    codes = [language] if isinstance(language, str) else language
    for name, documents in (
        one for code in codes for one in _held_out_splits(release, data_dir, code)
    ):
        held_out = held_out.including(documents)
        has_ids = any(_DOCUMENT_ID.search(one.id) for one in documents)
        if not has_ids and not get_release(release).is_sbn:
            parts = {part for part in range(100) if split_of_part(part, release) == name}
            held_out = replace(held_out, parts=held_out.parts | parts)
    return held_out


def drop_held_out[WithText: _HasText](
    documents: Iterable[WithText], held_out: HeldOut | Iterable[str]
) -> list[WithText]:
    """The documents that are not held out, by their `text` or, if they have one, their `id`.

    >>> drop_held_out([Document("mine", "it 's late .", None)], ["It’s  late!"])
    []
    """
    rule = held_out if isinstance(held_out, HeldOut) else HeldOut().including(held_out)
    return [one for one in documents if not rule.covers(one.text, getattr(one, "id", None))]


def held_out_texts(
    release: str, data_dir: StrPath | None = None, *, language: str = "en"
) -> frozenset[str]:
    """The texts of every gold split but train that is at hand."""
    splits = _held_out_splits(release, data_dir, language)
    return frozenset(one.text for _, documents in splits for one in documents)


def read_held_out_file(path: StrPath) -> list[Document]:
    """A file of DRSs with their texts, a table of language, id and text, or a `.raw` of texts."""
    suffix = Path(path).suffix.lower()
    if suffix == ".tsv":
        return [document for _, document in _table(read_text(path), path)]
    if suffix == ".raw":
        return pair(None, read_text(path), Path(path), "")
    return read_documents(path)


def _loose_sentences(text: str) -> Iterator[str]:
    yield loose_text(text)
    if len(text.split()) > _LONG_WORDS:
        pieces = list(filter(None, map(loose_text, _STOP.split(text))))
        for size in range(1, _MOST_PIECES + 1):
            yield from ("".join(pieces[first : first + size]) for first in range(len(pieces)))


def _held_out_splits(
    release: str, data_dir: StrPath | None, language: str
) -> list[tuple[str, list[Document]]]:
    with open_splits(release, language, "gold", data_dir) as splits:
        found = [
            (name, list(split.read(unlabelled=True)))
            for name, split in splits.items()
            if name != "train"
        ]
        beside = next(iter(splits.values()))
        if listed := [one for code, one in _table_near(beside) if code == language]:
            found.append(("test", listed))
        if not found:
            cause = f"no dev or test split of release {release} is here."
            raise MissingDataError(beside.tree.root, cause)
        return found


def _table_near(split: Split) -> Iterator[tuple[str, Document]]:
    """A copy of the PMB that withholds its test DRSs lists their texts in the release's folder."""
    for folder in split.files[0].text.parents[:4]:
        if _TABLE in split.tree.names(folder):
            yield from _table(split.tree.read(folder / _TABLE), folder / _TABLE)


def _table(text: str, path: StrPath) -> Iterator[tuple[str, Document]]:
    """Tabs alone part the cells, as a text may have a quote that nothing closes."""
    lines = enumerate(split_lines(text), 1)
    rows = [(number, line.split("\t")) for number, line in lines if line.strip()]
    names = [cell.strip(' "').lower() for cell in rows[0][1]] if rows[1:] else []
    if not set(names) >= set(_COLUMNS):
        cause = "expected a header of language, id and text, between tabs, and then rows."
        raise FileError(path, cause, rows[0][0] if rows else None)
    for number, cells in rows[1:]:
        row = dict(zip(names, map(str.strip, cells), strict=False))
        if any(map(str.strip, cells[len(names) :])) or not all(map(row.get, _COLUMNS)):
            raise FileError(path, "expected a language, an id and a text, between tabs.", number)
        yield row["language"].strip('"').lower(), Document(row["id"], row["text"], None)
