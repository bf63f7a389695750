"""Texts with labels of who is who: GAP, LitBank, and the ANA links of the PMB."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from hf_drs._util.files import StrPath, read_text, read_text_or_gzip
from hf_drs.data.documents import Document
from hf_drs.errors import FileError, HfDrsError
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.encoding import encode
from hf_drs.text import Language

Span = tuple[int, int]
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_NO_SPACE = re.compile(r"[.,;:?!)]|n't|'(s|d|m|ll|re|ve)")


class Labelled(NamedTuple):
    """Each span with its entity's number. If `asked` is a span, no other's antecedent is known."""

    text: str
    spans: dict[Span, int]
    asked: Span | None = None


def read_gap(path: StrPath) -> Iterator[Labelled]:
    """The pronoun's entity is 0, and a name that it does not refer to has another."""
    rows = csv.DictReader(io.StringIO(read_text(path)), delimiter="\t", quoting=csv.QUOTE_NONE)
    for line, row in enumerate(rows, 2):
        try:
            pronoun, *names = (
                (start := int(row[f"{column}-offset"]), start + len(row[column]))
                for column in ("Pronoun", "A", "B")
            )
            wrong = [row[f"{column}-coref"].upper() != "TRUE" for column in "AB"]
        except KeyError, ValueError, TypeError, AttributeError:
            raise FileError(path, "this is not a row of GAP.", line) from None
        spans = {pronoun: 0, names[0]: 1 * wrong[0], names[1]: 2 * wrong[1]}
        yield Labelled(row["Text"], spans, pronoun)


def read_litbank(path: StrPath) -> Iterator[Labelled]:
    """Documents in the columns of CoNLL-2012."""
    for document in read_text_or_gzip(path).split("#end document"):
        text, spans, opened = "", {}, dict[int, list[int]]()
        for fields in (line.split("\t") for line in document.splitlines()):
            if len(fields) < 5:
                continue
            text += " " * (bool(text) and not _NO_SPACE.fullmatch(fields[3]))
            start, text = len(text), text + fields[3]
            for opens, entity, closes in _BRACKET.findall(fields[-1]):
                starts = opened.setdefault(int(entity), [])
                starts += [start] * bool(opens)
                if closes and starts:
                    spans[starts.pop(), len(text)] = int(entity)
        if spans:
            yield Labelled(text, spans)


def from_sbn(document: Document, language: Language) -> Labelled | None:
    """Every word that gives a referent is a span, so a pronoun with no ANA refers to nothing."""
    text = language.tidy(document.text).text
    words = language.split_words(text)
    if text != document.text or not (document.drs and document.drs.release):
        return None
    candidates = language.concept_candidates(words), language.constant_candidates(words)
    try:
        nodes = encode(
            document.drs, document.drs.release, Anchoring(words, *candidates, True, language)
        )
    except HfDrsError:
        return None
    entities = {node.word: node.word for node in nodes}
    for node in nodes:
        for other in (other for role, other in node.links if role == "ANA"):
            entities[node.word] = entities[nodes[other].word]
    return Labelled(text, {words[word][1:]: entity for word, entity in entities.items()})
