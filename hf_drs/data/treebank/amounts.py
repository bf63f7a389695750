"""Numbers, their bounds, and units of measure."""

from typing import Literal

from hf_drs.data.building import Bound, Constant, Referent, Scope
from hf_drs.data.treebank.reshaping import AMOUNTS
from hf_drs.data.treebank.sentence import Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.data.treebank.usage import file_of, lemma_of
from hf_drs.text import ConstantKind

_Relation = Literal["exactly", "about", "more", "less", "at least", "at most"]
_CUES: dict[_Relation, str] = {
    "about": "about around approximately roughly some approx. ~",
    "more": "over more above",
    "less": "under less fewer below almost nearly",
    "at least": "least",
    "at most": "most up",
}
_RELATIONS = {word: relation for relation, words in _CUES.items() for word in words.split()}
# A number that could be a year or a day is offered once, as that.
_CARDINALS = (
    *(ConstantKind.NUMBER, ConstantKind.FRACTION, ConstantKind.NUMBER_PART),
    *(ConstantKind.YEAR, ConstantKind.DAY_OF_MONTH),
)
ORDINALS = ConstantKind.ORDINAL, ConstantKind.DAY_OF_MONTH
_UNIT_FILES = (23, 28)
_AMBIGUOUS_UNITS = ("foot", "second", "pound", "degree", "cent", "percent", "yard")


def number(
    sentence: Sentence, node: Node, kinds: tuple[ConstantKind, ...] = _CARDINALS
) -> Constant | None:
    wording = sentence.wording
    found = wording.constants(kinds, node) if wording.is_written(node) else []
    if not found:
        return None
    best = min(
        found, key=lambda each: (each.first - each.last, kinds.index(ConstantKind(each.kind)))
    )
    word = wording.token(best.first, best.last)
    for part in node.all("compound", "flat", "nummod", "conj"):
        if wording.is_written(part) and best.first <= wording.places(part)[0] <= best.last:
            sentence.spent.add(part)
    return Constant(best.value, word)


def bounds(sentence: Sentence, node: Node, noun: Node) -> list[Bound]:
    """What a numeral says, with the words around it or around its noun."""
    if not (value := number(sentence, node)):
        return []
    for other in sentence.unspent(node, "nmod", "conj"):
        is_range = other.marker in ("to", "-") or (other.relation == "conj" and other.tag == "NUM")
        if is_range and (upper := number(sentence, other)):
            sentence.spent.add(other)
            return [Bound("at least", value), Bound("at most", upper)]
    for cue in [*node.all("advmod", "nmod", "amod", "det"), *noun.all("advmod")]:
        relation = _RELATIONS.get(cue.form)
        if relation and cue.index < node.index:
            sentence.spent.add(cue)
            return [Bound(relation, value, sentence.word(cue))]
    return [Bound("exactly", value)]


def count(sentence: Sentence, counted: Referent, node: Node, noun: Node) -> bool:
    """Give the noun its quantity, if the node is a numeral or a word such as "many"."""
    if node.lemma in AMOUNTS:
        asks = node.having(("how",), "advmod")
        value = Constant("?" if asks else AMOUNTS[node.lemma], sentence.word(node))
        found = [Bound("exactly", value)]
    else:
        found = bounds(sentence, node, noun) if node.tag == "NUM" else []
    if found:
        sentence.builder.quantity(counted, *found)
    return bool(found)


def measure(sentence: Sentence, node: Node, scope: Scope) -> Referent | None:
    """The referent of a unit that a numeral counts."""
    wording = sentence.wording
    units = wording.constants([ConstantKind.UNIT], node) if node.first("nummod") else []
    if not units or units[0].value == "time":
        return None
    sense = wording.sense(node, "n")
    unit = units[0].value.replace("~", "_")
    is_short = unit != node.lemma or unit in _AMBIGUOUS_UNITS
    if not is_short and not (sense and file_of(sense.concept) in _UNIT_FILES):
        return None
    concept = sense.concept if sense and lemma_of(sense.concept) == unit else f"{unit}.n.01"
    return sentence.builder.measure(scope, concept, wording.token(units[0].first, units[0].last))
