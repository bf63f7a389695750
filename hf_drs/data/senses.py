"""Sentences that teach word senses alone: SemCor's, and those of another release's DRSs."""

import re
from collections import Counter
from typing import NamedTuple

from hf_drs._util.files import StrPath, read_text_or_gzip, split_lines
from hf_drs.drs import DRS, is_concept
from hf_drs.drs.structure import concept_of
from hf_drs.errors import FileError
from hf_drs.notation.anchor_evidence import Evidence
from hf_drs.text import get_language

_SENSE = re.compile(r"\S+\.[nvar]\.\d\d")
_CLITIC = re.compile(r"n't|'(s|m|d|re|ve|ll)?|[.,]", re.IGNORECASE)
# SemCor gives these to any name, whatever its words are.
_KINDS_OF_NAME = {"person.n.01", "group.n.01", "location.n.01"}


class Sense(NamedTuple):
    """The concept of the word or phrase at `text[start:end]`."""

    start: int
    end: int
    concept: str


def read_semcor(path: StrPath) -> list[tuple[str, list[Sense]]]:
    """Each sentence's text and senses, from rows of word, tag and sense. It may be gzipped.

    SemCor in this form has no punctuation, so a sentence only gets a full stop.
    """
    sentences: list[list[list[str]]] = [[]]
    for number, line in enumerate(split_lines(read_text_or_gzip(path)), 1):
        cells = [
            cell.strip() for cell in line.split("\t" if "\t" in line else None) if cell.strip()
        ]
        if not cells:
            sentences.append([])
        elif len(cells) == 3 and (cells[2] == "_" or _SENSE.fullmatch(cells[2])):
            sentences[-1].append(cells)
        elif not line.lstrip().startswith("#"):
            cause = "expected a word, its tag, and a sense such as dog.n.01 or else _."
            raise FileError(path, cause, number)
    if not any(sentences):
        raise FileError(path, "the file holds no sentences.")
    return [_joined(rows) for rows in sentences if rows]


def _joined(rows: list[list[str]]) -> tuple[str, list[Sense]]:
    text, senses = "", []
    for word, tag, sense in rows:
        if word == "n't":
            text = text.removesuffix("n")  # SemCor has "can n't" and "won n't".
        elif text and not _CLITIC.fullmatch(word):
            text += " "
        start = len(text)
        text += word.replace("_", " ")
        if sense != "_" and not (tag.startswith("NNP") and sense in _KINDS_OF_NAME):
            senses.append(Sense(start, len(text), sense))
    return text.removesuffix(".") + ".", senses


def pinned_senses(text: str, drs: DRS, language: str = "en") -> list[Sense]:
    """The concepts of a DRS that just one word can give, where that word can give no other."""
    rules = get_language(language)
    words = rules.split_words(text)
    evidence = Evidence(words, rules.concept_candidates(words), ())
    concepts = dict.fromkeys(concept_of(clause) for clause in drs.clauses if is_concept(clause))
    offers = [evidence.offering(concept) for concept in concepts]
    claims = Counter(word for offer in offers for word in offer)
    return sorted(
        Sense(words[word].start, words[word + candidate.last_word].end, candidate.concept)
        for offer in offers
        for word, candidate in offer.items()
        if len(offer) == claims[word] == 1
    )
