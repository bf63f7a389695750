"""Reads the gzipped tables that `scripts/build_wordnet.py` writes."""

# Scoring starts in milliseconds, and importing pathlib and gzip would take several of them.
# ruff: noqa: PTH118, PTH120, PTH123
import os
import sys
import zlib
from array import array

FOLDER = os.path.join(os.path.dirname(__file__), "tables")


def read_bytes(name: str) -> bytes:
    with open(os.path.join(FOLDER, f"{name}.gz"), "rb") as file:
        return zlib.decompress(file.read(), wbits=31)


def read_lines(name: str) -> list[str]:
    return read_bytes(f"{name}.txt").decode().split("\n")


def read_numbers(name: str, typecode: str) -> "array[int]":
    """A table of little-endian integers."""
    numbers = array(typecode, read_bytes(f"{name}.bin"))
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def read_word_lists(name: str) -> dict[str, list[str]]:
    """A table whose lines are a key, a tab, and words with spaces between them."""
    rows = (line.partition("\t") for line in read_lines(name))
    return {key: words.split() for key, _, words in rows}
