"""A line of the Simplified Box Notation to clauses, and back. docs/sbn.md gives the clause form."""

import re
from functools import lru_cache

from hf_drs.drs.faults import IllFormedError
from hf_drs.drs.sbn_rules import INDEX, SbnStructure
from hf_drs.drs.signatures import EMPTY_BOX, SBN_RELEASES, Kind, operator_kinds
from hf_drs.drs.structure import DRS, SENSES, Clause, concept_of, is_constant
from hf_drs.errors import HfDrsError

RELEASE = SBN_RELEASES[-1]
"""What a line is taken to be of. The releases from 5.0.0 share their rules."""

_KINDS = operator_kinds(RELEASE)
_BOX_OPERATORS = {name for name, kind in _KINDS.items() if kind is Kind.RELATION}
_ROLES = {name for name, kind in _KINDS.items() if kind in (Kind.ROLE, Kind.COMPARISON)}
_LETTERS = {"n": "x", "v": "e", "a": "s", "r": "s"}
# In a clause ~ is a space, so a ~ that SBN itself holds needs another character.
_TILDE = "\N{TILDE OPERATOR}"
_BARE = re.compile(r"[?+A-Z-]|now|speaker|hearer|[a-z]+day|[0-9][0-9.:/-]*|'[0-9X]+'")


def decode(line: str) -> DRS:
    """The DRS for a line of SBN. If the line is ill-formed, `check` finds the fault in it.

    >>> print(decode('NEGATION <1 rain.v.01 Time +1 time.n.08 EQU now'))
    b1 NEGATION b2
    b2 REF e1
    b2 rain "v.01" e1
    b2 Time e1 t1
    b2 REF t1
    b2 time "n.08" t1
    b2 EQU t1 "now"
    """
    return DRS(read_words(line.split())[0], release=RELEASE)


def starts_sbn(word: str) -> bool:
    """Whether a well-formed line can start with this word."""
    return word in _BOX_OPERATORS or _concept(word) is not None


@lru_cache(maxsize=1 << 14)
def _concept(word: str) -> tuple[str, str, str] | None:
    """Its lemma, its sense as a clause has it, and its referent's letter."""
    if len(word) < 6 or word[-5] != "." or (sense := f'"{word[-4:]}"') not in SENSES:
        return None
    if min(word) < " ":  # A terminal's colour code must not pass for part of a lemma.
        return None
    return word[:-5], sense, "t" if word == "time.n.08" else _LETTERS[word[-4]]


@lru_cache(maxsize=1 << 10)
def _offset(word: str) -> int | None:
    if not INDEX.fullmatch(word):
        return None
    size = int(word[1:].lstrip("0")[:12] or 0)  # Python refuses to read a huge number.
    return -size if word[0] in "-<" else size


def read_words(words: list[str]) -> tuple[tuple[Clause, ...], list[int]]:
    """The clauses for the words of a document, and the index of the word that each comes from."""
    clauses: list[Clause] = []
    origins: list[int] = []
    boxes, referents, box, referent = ["b1"], [], "b1", "x0"
    home = box  # That of the last concept, whose roles may follow a box operator.
    counts = dict.fromkeys("xest", 0)
    pointers = []  # An index can point ahead, so it is resolved at the end.
    unlinked = [(box, 0, 0)]
    at, end = 0, len(words)
    while at < end:
        word, start = words[at], at
        at += 1
        if word not in _ROLES and (concept := _concept(word)):
            lemma, sense, letter = concept
            counts[letter] += 1
            referents.append(referent := f"{letter}{counts[letter]}")
            clauses += (box, "REF", referent), (box, lemma, sense, referent)
            origins += start, start
            home = box
            continue
        argument = words[at] if at < end else ""
        offset = _offset(argument)
        if word in _BOX_OPERATORS:
            if offset is None:
                continue
            at += 1
            boxes.append(box := f"b{len(boxes) + 1}")
            if not offset:
                unlinked.append((box, len(clauses), start))
                continue
            outer = boxes[max(len(boxes) - 1 + offset, 0)] if offset < 0 else argument
            clauses.append((outer, word, box))
        elif word not in _ROLES and (not argument or argument in _ROLES or starts_sbn(argument)):
            clauses.append((box, _unknown(word), referent))
        elif not argument:
            clauses.append((box, word, referent))
        else:
            at += 1
            if offset is None:
                argument, at = _constant(words, at - 1)
            else:
                nodes = boxes if argument[0] in "<>" else referents
                pointers.append((len(clauses), nodes, len(nodes) - 1 + offset))
            clauses.append((home, word if word in _ROLES else _unknown(word), referent, argument))
        origins.append(start)
    for index, nodes, target in pointers:
        if 0 <= target < len(nodes):
            clauses[index] = (*clauses[index][:3], nodes[target])
    if len(boxes) > 1:
        for box, index, start in reversed(unlinked):
            if index == len(clauses) or clauses[index][0] != box:
                clauses.insert(index, (box, EMPTY_BOX))
                origins.insert(index, start)
    return tuple(clauses), origins


def _unknown(word: str) -> str:
    """Quoted where a clause would take it for an operator or a comment."""
    return f'"{word}"' if word in _KINDS or word[0] == "%" else word


def _constant(words: list[str], start: int) -> tuple[str, int]:
    """The constant that starts at a word, and the index of the word after it."""
    word, end = words[start], start + 1
    if word[0] != '"':
        return f'"{word}"'.replace("~", _TILDE), end
    if not is_constant(word):
        while end < len(words) and not words[end].endswith('"'):
            end += 1
        end += 1
    return "~".join([word.replace("~", _TILDE) for word in words[start:end]]), end


def encode(drs: DRS) -> str:
    """One line of SBN for a DRS that is well-formed under release 5.x.

    >>> encode(decode('male.n.02 Name "Ann Lee" NEGATION <1 pay.v.01 Agent -1'))
    'male.n.02 Name "Ann Lee" NEGATION <1 pay.v.01 Agent -1'
    """
    try:
        structure = SbnStructure(drs.clauses, RELEASE)
    except IllFormedError as error:
        raise HfDrsError(
            f"Only a well-formed DRS of release 5.x can be written as SBN ({error.fault})."
        ) from None
    clauses = drs.clauses
    boxes = _box_numbers(structure)
    members = {
        box: [node for node in structure.boxes[box] if node in structure.concepts] for box in boxes
    }
    places = {node: at for at, node in enumerate(node for box in boxes for node in members[box])}
    roles: dict[str, list[str]] = {referent: [] for referent in places}
    for index in structure.roles:
        box, role, source, target = clauses[index]
        if target in places:
            argument = f"{places[target] - places[source]:+}"
        elif target in boxes:
            argument = _box_index(boxes[target] - boxes[box])
        else:
            argument = _written(role, target)
        roles[source] += role, argument
    words: list[str] = []
    for box, number in boxes.items():
        if box in structure.links:
            outer, operator, _ = clauses[structure.links[box]]
            words += operator, _box_index(boxes[outer] - number)
        elif number:
            words.append("CONTINUATION <0")
        for referent in members[box]:
            words += concept_of(clauses[structure.concepts[referent]]), *roles[referent]
    return " ".join(words)


def _box_numbers(structure: SbnStructure) -> dict[str, int]:
    """Boxes in the order of their first concepts, each after the box that it is linked from."""
    clauses, links = structure.clauses, structure.links
    firsts = {clause[0]: index for index, clause in reversed(list(enumerate(clauses)))} | links
    firsts |= {clauses[index][0]: index for index in reversed(structure.concepts.values())}
    numbers: dict[str, int] = {}
    for box in sorted(firsts, key=firsts.__getitem__):
        chain = [box]
        while chain[-1] in links and chain[-1] not in numbers:
            chain.append(clauses[links[chain[-1]]][0])
        for outer in reversed(chain):
            numbers.setdefault(outer, len(numbers))
    return numbers


def _box_index(offset: int) -> str:
    return f">{offset}" if offset > 0 else f"<{-offset}"


def _written(role: str, constant: str) -> str:
    value = constant[1:-1]
    if value == "?" or '"' in value or (role != "Name" and _BARE.fullmatch(value)):
        return value.replace(_TILDE, "~")
    return constant.replace("~", " ").replace(_TILDE, "~")
