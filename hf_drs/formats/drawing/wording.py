"""What every picture says, whatever it is drawn with."""

import re
from collections.abc import Iterator

from hf_drs.drs.boxes import MAX_DEPTH, Box, Complex, Nesting
from hf_drs.drs.structure import DRS

_PREFIXES = {"NOT": "¬", "POS": "◇", "NEC": "□"}
_INFIXES = {"IMP": "⇒", "DIS": "∨", "DUP": "?", "DRS": ""}
_REFUSED_CHARACTERS = 200
# Control characters, those that reorder or break lines, and those that XML or UTF-8 forbids.
_UNSAFE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_WHITE_SPACE = re.compile("[\t\n\r]")


def visible(text: str) -> str:
    r"""The text on one line, with escapes for the characters that would act and not show.

    >>> print(visible("red\t\x1b[31m"))
    red \x1b[31m
    """
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _WHITE_SPACE.sub(" ", text))


def label(drs: DRS, index: int | None) -> str:
    """What comes before the sentence: the number and the id."""
    return (f"{index}. " if index else "") + (f"[{drs.id}] " if drs.id else "")


def sentence(drs: DRS) -> str:
    """The text to show. One that was refused may be of any length."""
    text = drs.sentence or ""
    if drs.status == "refused" and len(text) > _REFUSED_CHARACTERS:
        return text[:_REFUSED_CHARACTERS] + "…"
    return text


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


def outermost(drs: DRS, nesting: Nesting) -> list[Box]:
    """The boxes to draw side by side. Those of a refused text would only mislead."""
    return [] if drs.status == "refused" else nesting.boxes + nesting.apart


def operands(condition: Complex) -> Iterator[tuple[str, Box | str]]:
    """Each box of a condition, with the sign that stands before it."""
    operator, boxes, referent = condition
    if operator in _INFIXES:
        return ((_INFIXES[operator] if at else "", box) for at, box in enumerate(boxes))
    sign = f"{referent}:" if referent else _PREFIXES.get(operator, operator)
    return ((sign, box) for box in boxes)


def has_universe(box: Box) -> bool:
    """Whether to draw the part for referents. A box that only holds others together has none."""
    first = box.conditions[0] if box.conditions else None
    segmented = isinstance(first, Complex) and first.operator == "DRS"
    return bool(box.referents or (box.name and not segmented))


def footnote(box: Box) -> str:
    if box.presupposed_by:
        return f"presupposed by {', '.join(box.presupposed_by)}"
    return "presupposed" if box.presupposed else ""
