"""Dates, clock times, and words such as "yesterday" and "ago"."""

from itertools import pairwise

from hf_drs.data.building import Constant, DatePiece, Referent, Scope
from hf_drs.data.treebank import nouns
from hf_drs.data.treebank.sentence import TIME, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.data.treebank.wording import UnconvertibleError
from hf_drs.text import ConstantKind

_ROLES = {
    ConstantKind.WEEKDAY: "DayOfWeek",
    ConstantKind.MONTH: "MonthOfYear",
    ConstantKind.DAY_OF_MONTH: "DayOfMonth",
    ConstantKind.YEAR: "YearOfCentury",
    ConstantKind.DECADE: "YearOfCentury",
    ConstantKind.CLOCK: "ClockTime",
    ConstantKind.CLOCK_AM: "ClockTime",
    ConstantKind.CLOCK_PM: "ClockTime",
}
_WITHIN_A_DATE = ("nummod", "nmod:unmarked", "appos", "compound", "flat")
_HALF_DAYS = ("am", "pm", "a.m.", "p.m.", "a.m", "p.m", "o'clock", "noon", "midnight")
_EARLIEST_HOUR = "07"
_DAY, _NOW = "day.n.03", Constant("now")


def _date_words(sentence: Sentence, node: Node) -> list[Node]:
    if not sentence.wording.is_written(node):
        return []
    if node.tag not in ("NUM", "PROPN", "NOUN") or not sentence.wording.constants(_ROLES, node):
        return []
    parts = [each for child in node.all(*_WITHIN_A_DATE) for each in _date_words(sentence, child)]
    return [node, *parts]


def date_pieces(sentence: Sentence, node: Node) -> list[DatePiece]:
    """What a phrase says of a date or time, if it is one. Its words are then spent."""
    if not (nodes := _date_words(sentence, node)):
        return []
    wording = sentence.wording
    pieces: dict[str, DatePiece] = {}
    is_clock = any(each.form in _HALF_DAYS or ":" in each.form for each in nodes)
    is_clock |= node.tag == "NUM" and node.marker == "at" and len(node.children) == 1
    candidates = [each for one in nodes for each in wording.constants(_ROLES, one)]
    # An hour that the text leaves open is taken to be by day.
    for found in sorted(candidates, key=lambda each: each.value < _EARLIEST_HOUR):
        role = _ROLES[ConstantKind(found.kind)]
        piece = DatePiece(role, found.value, wording.token(found.first, found.last))
        if role == "ClockTime" and not is_clock:
            continue
        if pieces.setdefault(role, piece).value != piece.value and role != "ClockTime":
            raise UnconvertibleError("a date can be read in two ways")
    is_amount = node.tag == "NUM" and not node.marker and node.relation in ("obj", "nsubj")
    if set(pieces) == {"DayOfMonth"} and not node.first("det"):
        return []
    if is_amount and set(pieces) == {"YearOfCentury"}:
        return []
    if node.tag == "PROPN" and any(each not in nodes for each in node.all("flat", "compound")):
        return []
    if pieces:
        sentence.spent.update(nodes[1:])
    return sorted(pieces.values(), key=lambda piece: piece.word.start)


def date(sentence: Sentence, pieces: list[DatePiece], scope: Scope) -> Referent:
    """A date that is no verb's tense. Release 5.1.0 gives each piece its own referent."""
    builder = sentence.builder
    owners = pieces if sentence.is_sbn else pieces[:1]
    times = [builder.referent(scope, TIME, piece.word) for piece in owners]
    for at, (role, value, word) in enumerate(pieces):
        value = value.lstrip("0") if sentence.is_sbn and value.isdigit() else value
        builder.role(times[min(at, len(times) - 1)], role, Constant(value, word))
    for time, following in pairwise(times):
        builder.role(time, "EQU", following)
    return times[0]


def relative_time(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> bool:
    """Place the head by "now", "today", "yesterday", "tomorrow" or "ago", if the node is one."""
    builder, lemma = sentence.builder, node.lemma
    span = node.first("obl:unmarked", "nmod:unmarked") if lemma == "ago" else None
    if not span and lemma not in ("now", "today", "yesterday", "tomorrow"):
        return False
    word = sentence.word(node)
    time = None if sentence.is_sbn else head.time
    if time and lemma == "now":
        return True
    if not time:
        time = builder.referent(scope, TIME, word)
        builder.role(head, "Time", time, word)
    if span:
        sentence.spent.add(span)
        if isinstance(length := nouns.attach(sentence, None, "", span, scope), Referent):
            builder.role(time, "TAB", length, word)
            builder.role(length, "TAB", _NOW, word)
    elif lemma == "now":
        builder.role(time, "EQU", _NOW)
    else:
        builder.role(time, "TIN", _day(sentence, node, scope), word)
    return True


def _day(sentence: Sentence, node: Node, scope: Scope) -> Referent:
    builder, word = sentence.builder, sentence.word(node)
    today = builder.referent(scope, _DAY, word)
    builder.role(_NOW, "TIN", today, word)
    if node.lemma == "today" and not sentence.is_sbn:
        return today
    day = builder.referent(scope, _DAY, word)
    if node.lemma == "tomorrow":
        builder.role(today, "TAB", day)
    else:
        builder.role(day, "TAB" if node.lemma == "yesterday" else "EQU", today)
    return day
