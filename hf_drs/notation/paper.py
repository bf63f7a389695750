"""The paper's notation: text as characters, and a DRS with its variables as relative positions.

docs/paper-notation.md describes it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hf_drs.drs import DRS, Clause, is_concept, is_constant
from hf_drs.drs.signatures import argument_types
from hf_drs.drs.structure import is_introduction
from hf_drs.notation.common import NotationError, boxes_for_roles
from hf_drs.notation.repair import Decoded, first_well_formed

FIELD_SEPARATOR = "|||"
CLAUSE_SEPARATOR = "***"
CAPITAL = "^^^"
NEW_BOX = "$NEW"

_WHOLE_CONSTANTS = frozenset({'"now"', '"speaker"', '"hearer"', '"+"'})
_POSITION = re.compile(r"([$@])(-?[0-9]{1,6})")
# A clause that the Referee rejects and repair drops. It stands for what could not be read.
_UNREADABLE: Clause = ("?",)

Progress = tuple[int, int]
"""How many boxes and referents the clauses so far have introduced."""


def source_tokens(text: str) -> list[str]:
    """A text as the encoder reads it. A run of white space counts as one space.

    >>> " ".join(source_tokens("I ran."))
    '^^^ i ||| r a n .'
    """
    return _join(FIELD_SEPARATOR, map(_spell, text.split()))


def _spell(word: str) -> Iterator[str]:
    for character in word:
        lower = character.lower()
        if lower != character:
            yield CAPITAL
        yield from lower


def encode(drs: DRS, release: str, *, split_referents: bool = False) -> list[str]:
    """A DRS as the decoder writes it. Raises NotationError if it would not read back the same.

    Every REF clause makes a new referent, so one that two boxes introduce cannot be held. With
    `split_referents` it is written as two, as in the authors' training data.

    >>> drs = DRS((("b1", "REF", "e1"), ("b1", "Time", "e1", '"now"')))
    >>> " ".join(encode(drs, "2.2.0"))
    '$NEW ||| REF *** $0 ||| Time ||| @0 ||| "now"'
    """
    if not drs.clauses:
        raise NotationError("The DRS has no clauses.")
    referents = _number_referents(drs, split_referents)
    box_arguments = boxes_for_roles(drs, release)
    boxes: dict[str, int] = {}
    introduced = 0
    clauses = []
    for clause in drs.clauses:
        types = argument_types(clause, release)
        if types is None:
            raise NotationError(f"{' '.join(clause)} is not a clause of release {release}.")
        if is_introduction(clause):
            introduced += 1
            referents[clause[2]] = introduced
            types = types[:2]
        fields = []
        for field, kind in zip(clause, types, strict=False):
            if kind == "t" and field in box_arguments:
                kind = "b"
            if kind == "-":
                fields.append(list(field) if is_concept(clause) else [field])
            elif kind in "ct" and is_constant(field):
                fields.append([field] if field in _WHOLE_CONSTANTS else list(field))
            elif kind in "xt" and field in referents:
                fields.append([f"@{referents[field] - introduced}"])
            elif kind == "b" and field in boxes:
                fields.append([f"${boxes[field] - len(boxes)}"])
            elif kind == "b" and field not in referents and not is_constant(field):
                boxes[field] = len(boxes) + 1
                fields.append([NEW_BOX])
            else:
                cause = "has no REF clause" if kind in "xt" else "has the wrong type"
                raise NotationError(f"In {' '.join(clause)}, {field} {cause}.")
        clauses.append(_join(FIELD_SEPARATOR, fields))
    return _join(CLAUSE_SEPARATOR, clauses)


def _number_referents(drs: DRS, split_referents: bool) -> dict[str, int]:
    """The place of each referent's first REF clause among all REF clauses, from 1."""
    numbers: dict[str, int] = {}
    for number, (*_, referent) in enumerate(filter(is_introduction, drs.clauses), 1):
        if referent in numbers and not split_referents:
            raise NotationError(f"{referent} has two REF clauses, which would make two referents.")
        if is_constant(referent):
            raise NotationError(f"A REF clause introduces the constant {referent}.")
        numbers.setdefault(referent, number)
    return numbers


def decode(hypotheses: Sequence[Sequence[str]], release: str) -> Decoded:
    """A well-formed DRS from any tokens at all. Give the best hypothesis first, without ``</s>``.

    >>> decoded = decode(['$NEW ||| Time ||| @1 ||| "now"'.split()], "2.2.0")
    >>> print(decoded.status, decoded.drs, sep="\\n")
    repaired
    b1 REF x1
    b1 Time x1 "now"
    """
    return first_well_formed((DRS(tuple(_read(tokens))) for tokens in hypotheses), release)


def _read(tokens: Sequence[str]) -> Iterator[Clause]:
    progress = None
    for clause_tokens in _split(CLAUSE_SEPARATOR, tokens):
        clauses, progress = decode_part(clause_tokens, progress)
        yield from clauses


def decode_part(tokens: Sequence[str], progress: Progress | None) -> tuple[list[Clause], Progress]:
    """What the tokens of one clause spell, with boxes named b1, b2... and referents x1, x2..."""
    boxes, referents = progress or (0, 0)
    clauses = []
    clause: list[str | None] = []
    for place, field in enumerate(_split(FIELD_SEPARATOR, tokens)):
        position = _POSITION.fullmatch(field[0]) if len(field) == 1 else None
        if place == 1:
            clause.append(None if position or field == [NEW_BOX] else _word(field))
        elif field == [NEW_BOX]:
            boxes += 1
            clause.append(f"b{boxes}")
        elif position and position[1] == "@":
            clause.append(f"x{referents + int(position[2])}")
        elif position:
            number = boxes + int(position[2])
            if not 1 <= number <= boxes:
                # There is no such box. The nearest one serves a repair, but no more.
                clauses.append(_UNREADABLE)
                boxes = max(boxes, 1)
            clause.append(f"b{min(max(number, 1), boxes)}")
        else:
            word = _word(field)
            clause.append(word if word and is_constant(word) else None)
    if clause[1:] == ["REF"]:
        referents += 1
        clause.append(f"x{referents}")
    clauses.append(_UNREADABLE if None in clause else tuple(filter(None, clause)))
    return clauses, (boxes, referents)


def _word(field: list[str]) -> str | None:
    """The word that a field spells: one token, or several single characters."""
    word = "".join(field)
    is_spelled = len(field) == 1 or all(len(token) == 1 for token in field)
    return word if is_spelled and word.split() == [word] else None


def _join(separator: str, parts: Iterable[Iterable[str]]) -> list[str]:
    return [token for part in parts for token in (separator, *part)][1:]


def _split(separator: str, tokens: Sequence[str]) -> list[list[str]]:
    return [list(part) for apart, part in groupby(tokens, separator.__eq__) if not apart]
