"""What a sentence plainly says, and its DRS does not."""

from collections.abc import Sequence
from typing import NamedTuple

from hf_drs.drs import DRS, is_concept, is_constant
from hf_drs.notation.spelling import INDEXICALS
from hf_drs.text import Language, Word

FOREIGN = "foreign"
_OPERATORS = {
    "negation": ("NOT", "NEGATION", "NEQ"),
    "modal": ("POS", "NEC", "POSSIBILITY", "NECESSITY"),
}
# These stand for a name or a number, and do not say which.
_PLACEHOLDING = "male", "female", "entity", "person", "quantity", "measure", "time"


class Omission(NamedTuple):
    """A cue that gave nothing, or a sentence that is `FOREIGN`, by its characters."""

    kind: str
    start: int
    end: int


def omissions(drs: DRS, words: Sequence[Word], language: Language) -> list[Omission]:
    if language.is_foreign(words):
        return [Omission(FOREIGN, words[0].start, words[-1].end)]
    cues = [
        Omission(kind, words[first].start, words[last].end)
        for kind, first, last in language.cues(words)
    ]
    lost = [cue for cue in cues if not _is_said(cue, drs)]
    if not lost:
        return []
    # An operator may be aligned with a neighbour of its word, or with none.
    enough = {
        kind
        for kind in {cue.kind for cue in lost} & _OPERATORS.keys()
        if sum(clause[1] in _OPERATORS[kind] for clause in drs.clauses)
        >= sum(cue.kind == kind for cue in cues)
    }
    return [cue for cue in lost if cue.kind not in enough]


def _is_said(cue: Omission, drs: DRS) -> bool:
    for clause, tokens in zip(drs.clauses, drs.alignments, strict=False):
        if tokens and tokens[0].start < cue.end and cue.start < tokens[-1].end:
            if cue.kind in _OPERATORS:
                said = clause[1] in _OPERATORS[cue.kind] or (is_concept(clause) and len(tokens) > 1)
            elif is_concept(clause):
                said = clause[1] not in _PLACEHOLDING and any(
                    token.text[:3].lower() in clause[1] for token in tokens
                )
            else:
                said = any(is_constant(term) and term not in INDEXICALS for term in clause[2:])
            if said:
                return True
    return False
