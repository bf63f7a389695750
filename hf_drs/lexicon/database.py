"""Reads a WordNet 3.0 `dict` folder, in the format of the wndb(5WN) manual page."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hf_drs._util.files import read_text
from hf_drs.errors import FileError
from hf_drs.lexicon.wordnet import SYNSETS

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# A synset's part of speech and its byte offset in that data file.
Address = tuple[str, str]


class Pointer(NamedTuple):
    """A relation. Words count from 1 within their synsets; 0 means the whole synset."""

    symbol: str
    target: Address
    source_word: int
    target_word: int


class Synset(NamedTuple):
    address: Address
    lexicographer_file: int
    words: list[str]
    pointers: list[Pointer]
    gloss: str


def _records[Record](path: Path, parse: Callable[[str, str], Record], pos: str) -> Iterator[Record]:
    """Parses the file's lines, less the licence, which is indented."""
    if not path.is_file():
        raise FileError(path, "no such file. Give WordNet 3.0's dict folder.")
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if line.strip() and not line.startswith(" "):
            try:
                yield parse(line, pos)
            except ValueError, IndexError:
                raise FileError(path, "this is not a WordNet record.", number) from None


def _records_of_each_pos[Record](
    folder: Path, name: str, parse: Callable[[str, str], Record]
) -> Iterator[Record]:
    for pos, suffix in FILE_SUFFIXES.items():
        yield from _records(folder / name.format(suffix), parse, pos)


def _parse_synset(line: str, pos: str) -> Synset:
    head, _, gloss = line.partition("|")
    offset, lexicographer_file, _, word_count, *fields = head.split()
    end = 2 * int(word_count, 16)
    # An adjective may carry its position, as in "galore(ip)".
    words = [re.sub(r"\((a|p|ip)\)$", "", word) for word in fields[:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, target, target_pos, ends = fields[at : at + 4]
        address = (target_pos.replace("s", "a"), target)
        pointers.append(Pointer(symbol, address, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset((pos, offset), int(lexicographer_file), words, pointers, gloss.strip())


def _parse_entry(line: str, pos: str) -> tuple[tuple[str, str], list[Address]]:
    lemma, _, count, *fields = line.split()
    return (lemma, pos), [(pos, offset) for offset in fields[-int(count) :]]


def _parse_count(line: str, synset_types: str) -> tuple[tuple[str, Address], int]:
    key, offset, _, count = line.split()
    lemma, _, synset_type = key.partition("%")
    return (lemma, (synset_types[int(synset_type[0]) - 1], offset)), int(count)


def _parse_exception(line: str, pos: str) -> tuple[tuple[str, str], list[str]]:
    form, *bases = line.split()
    return (form, pos), bases


def read_synsets(folder: Path) -> list[Synset]:
    """All synsets, in the order that gives them their numbers."""
    synsets = list(_records_of_each_pos(folder, "data.{}", _parse_synset))
    if len(synsets) != SYNSETS:
        raise FileError(folder, f"holds {len(synsets)} synsets, but WordNet 3.0 has {SYNSETS}.")
    return synsets


def read_index(folder: Path) -> dict[tuple[str, str], list[Address]]:
    """The synsets of each lemma and part of speech, in the order of their sense numbers."""
    return dict(_records_of_each_pos(folder, "index.{}", _parse_entry))


def read_counts(folder: Path) -> dict[tuple[str, Address], int]:
    """How often SemCor has each lemma in each synset."""
    return dict(_records(folder / "index.sense", _parse_count, "nvara"))


def read_exceptions(folder: Path) -> dict[tuple[str, str], list[str]]:
    """The base forms of each irregular form and part of speech."""
    exceptions: dict[tuple[str, str], list[str]] = {}
    for key, bases in _records_of_each_pos(folder, "{}.exc", _parse_exception):
        exceptions.setdefault(key, []).extend(bases)
    return exceptions
