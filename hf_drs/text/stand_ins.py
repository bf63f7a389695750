"""Keeps track of the names and numbers that are hidden from a model, which would break them up.

The model reads a plain name or number in the place of each, and its DRS gets the real one back.
"""

import unicodedata
from collections.abc import Iterator

import regex

from hf_drs.drs import Clause, is_concept, is_constant
from hf_drs.text.constants import safe_value

_PART = regex.compile(r"[^\W\d_]+|[0-9]+")


def parts(text: str) -> set[str]:
    """The runs of letters and of digits, in lower case. A stand-in must be none of them."""
    return set(_PART.findall(text.lower()))


class StandIns:
    """What was put into a text, and what for."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}
        # Keyed by the stand-in, in lower case and also as it is written, for names that keep case.
        self._values: dict[str, str] = {}
        self._accented: dict[str, str] = {}
        # Keyed by the stand-in in lower case.
        self._concepts: dict[str, str] = {}

    def without_names(self, text: str) -> str:
        """A part of the draft without the stand-ins, whose case says nothing about the rest."""
        if not self._values:
            return text
        return _PART.sub(lambda part: "" if part[0].lower() in self._values else part[0], text)

    def give(self, value: str, supply: Iterator[str], written: str = "", lemma: str = "") -> str:
        """The value's stand-in, in lower case. `lemma` is that of what bears the name, if known."""
        if value not in self._given:
            given = self._given[value] = next(supply)
            for key, real in (given, value), (given.title(), written or value):
                self._values[key] = safe_value("~".join(real.split()))
            if lemma:
                self._concepts[given] = lemma
        return self._given[value]

    def give_plain(self, written: str, plain: str) -> str:
        """`plain` for a name with accents, unless another name has it."""
        value = written.replace("İ", "I").lower()
        if self._accented.setdefault(plain.lower(), value) != value:
            return written
        self._accented[plain] = written
        return plain

    def restore(self, clauses: tuple[Clause, ...]) -> list[list[Clause]]:
        """For each clause, what it becomes."""
        kinds = {
            clause[2]: kind
            for clause in clauses
            if clause[1] == "Name" and (kind := self._concepts.get(clause[3][1:-1].lower()))
        }
        return [self._restored(clause, kinds) for clause in clauses]

    def _restored(self, clause: Clause, kinds: dict[str, str]) -> list[Clause]:
        def real(part: regex.Match[str]) -> str:
            if clause[1] == "Name" and part[0] in self._accented:
                return self._accented[part[0]]
            is_piece = part[0].isdigit() and part.string != f'"{part[0]}"'
            return part[0] if is_piece else self._values.get(part[0], part[0])

        if not is_concept(clause):
            return [tuple(_PART.sub(real, one) if is_constant(one) else one for one in clause)]
        box, lemma, _, referent = clause
        if kind := kinds.get(referent):
            return [(box, kind, '"n.01"', referent)]
        # The model took the stand-in for a common word.
        for part in filter(str.isalpha, _PART.findall(lemma)):
            if part in self._values:
                kind = self._concepts.get(part, "entity")
                name = f'"{self._values[part]}"'
                return [(box, kind, '"n.01"', referent), (box, "Name", referent, name)]
        return [clause]

    def apply(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        """The inverse of `restore`, for the constants."""
        # The stand-in in lower case comes last, so that it wins where a script has no case.
        hidden = {real: given for given, real in sorted((self._accented | self._values).items())}
        keeps_case = any(
            clause[1] == "Name" and clause[3] != clause[3].lower() and clause[3][1:-1] not in hidden
            for clause in clauses
        )

        def hide(constant: str, is_name: bool) -> str:
            value = unicodedata.normalize("NFC", constant[1:-1])
            if given := hidden.get(value) or hidden.get(safe_value(value)):
                return f'"{given.title() if keeps_case else given}"'
            if not is_name:
                return constant
            value = "~".join(hidden.get(word, word) for word in value.split("~"))
            return f'"{_PART.sub(lambda part: hidden.get(part[0], part[0]), value)}"'

        return tuple(
            tuple(hide(one, clause[1] == "Name") if is_constant(one) else one for one in clause)
            for clause in clauses
        )
