"""What every picture says, whatever it is drawn with."""

import re
from collections.abc import Iterator

from hf_drs.drs.boxes import Nesting
from hf_drs.drs.nester import MAX_DEPTH, Complex, NestedBox
from hf_drs.drs.structure import DRS, Token

_PREFIXES = {"NOT": "¬", "POS": "◇", "NEC": "□"}
_INFIXES = {"IMP": "⇒", "DIS": "∨", "DUP": "?", "DRS": ""}
_REFUSED_CHARACTERS = 200


def label(drs: DRS, index: int | None) -> str:
    """What comes before the sentence: the number and the id."""
    return (f"{index}. " if index else "") + (f"[{drs.id}] " if drs.id else "")


def sentence(drs: DRS) -> str:
    """The text to show. One that was refused may be of any length."""
    text = _as_written(drs)
    if drs.status == "refused" and len(text) > _REFUSED_CHARACTERS:
        return text[:_REFUSED_CHARACTERS] + "…"
    return text


def tokens(drs: DRS) -> list[Token]:
    """The tokens that stand in the text, in its order."""
    found = {token for group in (*drs.alignments, drs.unaligned) for token in group}
    inside = (token for token in found if 0 <= token.start < token.end)
    return sorted(inside, key=lambda token: (token.start, token.end, token.text))


def _as_written(drs: DRS) -> str:
    """The PMB's header is tokenised, but its tokens' offsets give back the text."""
    header, ordered = drs.sentence or "", tokens(drs)
    if all(header[start:end] == text for text, start, end in ordered):
        return header
    if [word for word in header.split() if word != "ø"] != [token.text for token in ordered]:
        return header
    ends = [0, *(token.end for token in ordered)]
    return "".join(
        " " * (token.start > end) + re.sub(r"(?<=.)~(?=.)", " ", token.text)
        for token, end in zip(ordered, ends, strict=False)
    ).strip()


def warnings(drs: DRS, nesting: Nesting) -> Iterator[str]:
    """What the reader must know before trusting the boxes."""
    if drs.placeholder:
        yield f"Placeholder: {drs.placeholder}"
    for warning in drs.warnings:
        yield f"Warning: {warning}"
    if nesting.fault:
        yield f"Ill-formed, {nesting.fault}"
    if nesting.apart:
        yield f"Boxes more than {MAX_DEPTH} deep are named in their place, and drawn at the end."


def outermost(drs: DRS, nesting: Nesting) -> list[NestedBox]:
    """The boxes to draw side by side. Those of a refused text would only mislead."""
    return [] if drs.status == "refused" else nesting.boxes + nesting.apart


def operands(condition: Complex) -> Iterator[tuple[str, NestedBox | str]]:
    """Each box of a condition, with the sign that stands before it."""
    operator, boxes, referent = condition
    if operator in _INFIXES:
        return ((_INFIXES[operator] if at else "", box) for at, box in enumerate(boxes))
    sign = f"{referent}:" if referent else _PREFIXES.get(operator, operator)
    return ((sign, box) for box in boxes)


def has_universe(box: NestedBox) -> bool:
    """Whether to draw the part for referents. A box that only holds others together has none."""
    first = box.conditions[0] if box.conditions else None
    segmented = isinstance(first, Complex) and first.operator == "DRS"
    return bool(box.referents or (box.name and not segmented))


def footnote(box: NestedBox) -> str:
    if box.presupposed_by:
        return f"presupposed by {', '.join(box.presupposed_by)}"
    return "presupposed" if box.presupposed else ""
