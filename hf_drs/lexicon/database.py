"""Reads a WordNet 3.0 `dict` folder, in the format of the wndb(5WN) manual page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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


def _records(path: Path) -> Iterator[str]:
    """The file's lines, less the licence, which is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith(" "))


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


def read_synsets(folder: Path) -> list[Synset]:
    """All synsets, in the order that gives them their numbers."""
    return [
        _parse_synset(line, pos)
        for pos, suffix in FILE_SUFFIXES.items()
        for line in _records(folder / f"data.{suffix}")
    ]


def read_index(folder: Path) -> dict[tuple[str, str], list[Address]]:
    """The synsets of each lemma and part of speech, in the order of their sense numbers."""
    index = {}
    for pos, suffix in FILE_SUFFIXES.items():
        for line in _records(folder / f"index.{suffix}"):
            lemma, _, count, *fields = line.split()
            index[lemma, pos] = [(pos, offset) for offset in fields[-int(count) :]]
    return index


def read_counts(folder: Path) -> dict[tuple[str, Address], int]:
    """How often SemCor has each lemma in each synset."""
    counts = {}
    for line in _records(folder / "index.sense"):
        key, offset, _, count = line.split()
        lemma, _, synset_type = key.partition("%")
        counts[lemma, ("nvara"[int(synset_type[0]) - 1], offset)] = int(count)
    return counts


def read_exceptions(folder: Path) -> dict[tuple[str, str], list[str]]:
    """The base forms of each irregular form and part of speech."""
    exceptions: dict[tuple[str, str], list[str]] = {}
    for pos, suffix in FILE_SUFFIXES.items():
        for line in _records(folder / f"{suffix}.exc"):
            form, *bases = line.split()
            exceptions.setdefault((form, pos), []).extend(bases)
    return exceptions
