"""Names, and the places that words such as "French" name."""

from hf_drs.data.building import Constant, Referent, Scope
from hf_drs.data.treebank.sentence import ENTITY, PERSON, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.text import ConstantCandidate, ConstantKind

_NAMES = (
    *(ConstantKind.NAME, ConstantKind.LINKED_NAME, ConstantKind.NAME_PART),
    *(ConstantKind.QUOTED, ConstantKind.WORD),
)
_OF_PEOPLE = ("vocative", "nsubj", "iobj", "nmod:poss", "appos", "root")
_FEMALE_TITLES = ("mrs.", "ms.", "mrs", "ms", "miss")


def name(sentence: Sentence, node: Node, scope: Scope) -> Referent | None:
    """The longest name that the parser could copy, of the node and its parts."""
    wording = sentence.wording
    parts = [part for part in _parts(sentence, node) if wording.is_written(part)]
    places = wording.places(*parts)
    candidates = wording.constants(_NAMES, node)
    found = next(
        (each for each in candidates if each.first in places and each.last in places), None
    )
    if not found:
        return None
    inside = [
        each
        for each in node.subtree()
        if each is not node
        and wording.is_written(each)
        and found.first <= wording.places(each)[0] <= found.last
    ]
    sentence.spent.update(inside)
    # What hangs on a word of the name, but lies outside it, belongs to the whole name.
    node.children += [child for each in inside for child in each.children if child not in inside]
    return _named(sentence, _kind(sentence, node, found.value), found, scope)


def _parts(sentence: Sentence, node: Node) -> list[Node]:
    parts = [node]
    sense = sentence.wording.sense(node, "n") if node.all("nmod") else None
    # "Bank of America" is one name, but "Ann of Leeds" and "Mayor of Leeds" are not.
    is_thing = sense and not sentence.usage.is_person(sense.concept) and not node.all("flat")
    for child in node.children:
        is_capital = sentence.wording.is_written(child) and sentence.word(child).text[0].isupper()
        if (
            child.relation == "flat"
            or (child.relation == "compound" and (child.tag == "PROPN" or is_capital))
            or (child.relation == "amod" and is_capital)
            or (child.relation == "nmod" and child.marker == "of" and is_capital and is_thing)
            or (child.relation == "conj" and child.having(("&",), "cc"))
        ):
            parts += _parts(sentence, child)
    return parts


def _kind(sentence: Sentence, node: Node, value: str) -> str:
    title = next((each for each in node.all("nmod:desc") if each.index < node.index), None)
    if title:
        return "female.n.02" if title.form in _FEMALE_TITLES else "male.n.02"
    if kind := sentence.usage.kind_of_name(value.lower()):
        return kind
    is_single = "~" not in value and not sentence.word(node).text.isupper()
    if node.all("flat") or (is_single and node.relation in _OF_PEOPLE):
        return PERSON
    return "location.n.01" if node.marker == "in" else "organization.n.01"


def _named(sentence: Sentence, concept: str, found: ConstantCandidate, scope: Scope) -> Referent:
    word = sentence.wording.token(found.first, found.last)
    written = "~".join(word.text.split())
    value = written if written.lower() == found.value else found.value
    referent = sentence.builder.referent(sentence.presupposed(scope), concept, word)
    sentence.builder.role(referent, "Name", Constant(value, word))
    return referent


def origin(sentence: Sentence, node: Node, scope: Scope) -> Referent | None:
    """The place that an adjective such as "French" or a noun such as "Swedes" comes from."""
    found = sentence.wording.constants([ConstantKind.PLACE_OF_ORIGIN], node)
    if not found or node.all("conj", "advmod"):
        return None
    word = sentence.wording.token(found[0].first, found[0].last)
    kind = sentence.usage.kind_of_name(found[0].value) or ENTITY
    sentence.spent.update(node.all("amod", "compound") if found[0].first < found[0].last else [])
    place = sentence.builder.referent(scope, kind, word)
    sentence.builder.role(place, "Name", Constant(found[0].value, word))
    return place
