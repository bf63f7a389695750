"""Turns one tree into a DRS, or says why it cannot."""

from hf_drs.data.building import Term, UnwritableError
from hf_drs.data.treebank import clauses
from hf_drs.data.treebank.reshaping import is_bare_not, reshape
from hf_drs.data.treebank.sentence import Sentence
from hf_drs.data.treebank.tree import Node, Tree
from hf_drs.data.treebank.usage import Usage
from hf_drs.data.treebank.wording import UnconvertibleError
from hf_drs.drs import DRS, check

LONGEST = 120  # words
_UNFIT_RELATIONS = {
    "list": "a list of fields, such as an address or a header",
    "goeswith": "a word is broken in two",
    "orphan": "a verb is left out",
}


def label(tree: Tree, release: str, usage: Usage) -> DRS:
    """The DRS of the tidied text. It reshapes the tree. Raises `UnconvertibleError`."""
    _refuse_unfit(tree)
    reshape(tree.nodes)
    sentence = Sentence(tree, release, usage)
    clauses.clause(sentence, tree.root, sentence.builder.top)
    _add_shared_arguments(sentence)
    if any(_denies(node) and node not in sentence.denials for node in tree.nodes):
        raise UnconvertibleError("a negation has no clear scope")
    if not sentence.builder.referents:
        raise UnconvertibleError("no word gives a concept")
    try:
        drs = sentence.builder.finish(sentence.wording.text, tree.id)
    except UnwritableError:
        raise UnconvertibleError("the notation cannot hold its DRS") from None
    if _has_empty_box(drs) or check(drs, release):
        raise UnconvertibleError("the notation cannot hold its DRS")
    return drs


def _refuse_unfit(tree: Tree) -> None:
    if len(tree.nodes) > LONGEST:
        raise UnconvertibleError(f"more than {LONGEST} words")
    words = "".join(tree.text[node.start : node.end] for node in tree.nodes)
    if sum(map(str.isalnum, words)) < sum(map(str.isalnum, tree.text)):
        raise UnconvertibleError("the text has words that the tree lacks")
    for node in tree.nodes:
        if node.relation in _UNFIT_RELATIONS:
            raise UnconvertibleError(_UNFIT_RELATIONS[node.relation])
        if node.fine_tag == "ADD":
            raise UnconvertibleError("a web or mail address")


def _denies(node: Node) -> bool:
    is_negator = node.lemma in ("not", "never", "no") and node.relation in ("advmod", "det")
    return is_negator or is_bare_not(node)


def _has_empty_box(drs: DRS) -> bool:
    filled = {clause[0] for clause in drs.clauses}
    boxes = (term for clause in drs.clauses for term in clause[2:] if term[0] == "b")
    return not filled.issuperset(boxes)


def _add_shared_arguments(sentence: Sentence) -> None:
    """What only the enhanced graph links, as in "the book I read" or "buy and sell it"."""
    linked = {(each.first, each.second) for each in sentence.builder.conditions}
    for node, event in sentence.events.items():
        for relation, noun in node.enhanced:
            kind = relation.partition(":")[0]
            if noun.head is node:
                continue
            term: Term | None
            if noun in node.ancestors() and kind in ("obj", "obl", "nsubj"):
                term = (
                    None
                    if kind == "nsubj" and node in sentence.subjects
                    else sentence.heads.get(noun)
                )
            else:
                term = sentence.terms.get(noun) if kind == "obj" else None
            if term and (event, term) not in linked:
                linked.add((event, term))
                role = sentence.usage.object_role(event.concept) if kind == "obj" else "Theme"
                sentence.link(event, role, term)
