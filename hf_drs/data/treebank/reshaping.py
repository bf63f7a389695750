"""Reshapes a tree so that its heads are the words that give concepts in the PMB."""

from collections.abc import Iterable, Sequence

from hf_drs.data.treebank.tree import Node
from hf_drs.text.words import word_set

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "expl")
AUXILIARIES = ("aux", "aux:pass", "cop")
NOMINAL_TAGS = word_set("NOUN PROPN PRON NUM SYM DET X")
NEGATORS = word_set("not never no neither nor")
AMOUNTS = dict.fromkeys(word_set("many much most several numerous lot lots plenty"), "+") | {
    "few": "-"
}
PLACE_ADVERBS = word_set("here there where somewhere anywhere everywhere nowhere elsewhere home")

_OF_THE_CLAUSE = frozenset(SUBJECTS + AUXILIARIES) | word_set(
    "advmod advcl advcl:relcl obl obl:unmarked mark cc punct parataxis discourse vocative ccomp"
)
_CONTENT_TAGS = word_set("NOUN PROPN PRON NUM VERB AUX ADJ")
_NOT_QUALITIES = PLACE_ADVERBS | word_set("when why how")
# After "not", these are denied with their head. "Not surprisingly" is denied alone.
_TRANSPARENT = word_set(
    "really yet necessarily even quite always very so too longer exactly more less much as that "
    "nearly all ever once currently"
)
_REPORTING = word_set("say tell add write note explain report argue think believe guess suppose")
_BOUNDING = word_set("about around approximately roughly over under almost nearly more less")
_OLD_RELATIONS = {
    f"{relation}:{subtype}": f"{relation}:unmarked"
    for relation in ("obl", "nmod")
    for subtype in ("tmod", "npmod")
}


def reshape(nodes: Sequence[Node]) -> None:
    for node in nodes:
        node.relation = _OLD_RELATIONS.get(node.relation, node.relation)
    for step in (
        _raise_copula,
        _lower_light_verb,
        _lower_amount,
        _raise_report,
        _lower_conjunction,
    ):
        for node in nodes:
            step(node)
    for node in nodes:
        if node.lemma in NEGATORS:
            _place_negator(node, [each.form for each in nodes[node.index + 1 :]])


def is_clause(node: Node) -> bool:
    return node.tag in ("VERB", "AUX") or bool(node.all(*SUBJECTS, *AUXILIARIES))


def has_content(node: Node) -> bool:
    return is_bare_not(node) or any(
        each.tag in _CONTENT_TAGS and each.lemma != "etc." for each in node.subtree()
    )


def is_bare_not(node: Node) -> bool:
    """Whether "not" stands for a whole clause, as in "or not" and "if not"."""
    return node.lemma == "not" and node.relation in ("conj", "advcl", "ccomp", "root")


def _move(node: Node, head: Node | None, relation: str) -> None:
    if node.head:
        node.head.children.remove(node)
    node.head, node.relation = head, relation
    if head:
        head.children = sorted([*head.children, node], key=lambda child: child.index)


def _swap(head: Node, child: Node, relation: str, taken: Iterable[Node]) -> None:
    """The child takes its head's place and some of its dependents. The head gets `relation`."""
    for other in [other for other in taken if other is not child]:
        _move(other, child, other.relation)
    _move(child, head.head, head.relation)
    _move(head, child, relation)


def _raise_copula(node: Node) -> None:
    """ "Be" is a verb of its own, except before an adjective."""
    if not (copula := node.first("cop")):
        return
    if outer := node.first("nsubj:outer", "csubj:outer"):
        outer.relation = outer.relation.removesuffix(":outer")
        taken = [
            child
            for child in node.children
            if child.index < copula.index
            or (child.index == copula.index + 1 and child.lemma in NEGATORS)
        ]
        _swap(node, copula, "ccomp", taken)
        _raise_copula(node)
    elif node.tag in NOMINAL_TAGS or node.first("case") or node.lemma in _NOT_QUALITIES:
        taken = [child for child in node.children if _leaves_the_noun(child)]
        relation = "obl" if node.first("case") else "advmod" if node.tag == "ADV" else "obj"
        _swap(node, copula, relation, taken)


def _leaves_the_noun(child: Node) -> bool:
    if child.relation == "conj":
        return is_clause(child) or child.tag == "ADJ"
    bounds = child.head and child.head.tag == "NUM" and child.lemma in _BOUNDING
    return child.relation in _OF_THE_CLAUSE and not bounds


def _lower_light_verb(node: Node) -> None:
    """ "Have to", "able to", "going to", "used to" and "let us" become auxiliaries."""
    verb, thing = node.first("xcomp"), node.first("obj")
    if not verb or not is_clause(verb):
        return
    if node.lemma == "let" and thing and thing.lemma in ("we", "i") and not node.first("nsubj"):
        thing.relation, lemma = "nsubj", "will"
    elif thing or verb.marker != "to":
        return
    elif node.lemma == "have" or node.form == "got":
        lemma = "must"
    elif node.lemma == "able":
        lemma = "can"
    elif node.form in ("going", "gon"):
        lemma = "will"
    elif node.form == "used" and not node.all("aux:pass", "cop"):
        lemma = "used"
    else:
        return
    for marker in verb.all("mark"):
        marker.relation = "dep"
    _swap(node, verb, "aux", node.children)
    node.lemma = lemma


def _lower_amount(node: Node) -> None:
    """ "A lot of" only says how many."""
    counted = next((child for child in node.all("nmod") if child.marker == "of"), None)
    if node.lemma in ("lot", "lots", "plenty") and counted:
        for word in [*counted.all("case"), *node.all("det", "amod")]:
            word.relation = "dep"
        _swap(node, counted, "amod", node.children)


def _raise_report(node: Node) -> None:
    """A parenthetical "she said" takes the clause around it."""
    reports = node.relation == "parataxis" and node.lemma in _REPORTING and node.first("nsubj")
    if reports and node.head and not node.all("ccomp", "xcomp", "obj", "mark"):
        _swap(node.head, node, "ccomp", node.head.all("cc", "mark"))


def _lower_conjunction(node: Node) -> None:
    """The adverb that heads "whenever he calls" or "as long as he calls" only introduces it."""
    clause = node.first("advcl", "advcl:relcl")
    if not clause or node.relation != "advmod":
        return
    if node.form == "long" and (opening := node.having(("as", "so"), "advmod")):
        for marker in clause.all("mark"):
            marker.relation = "dep"
        opening.lemma, opening.relation, node.relation = "if", "mark", "advcl"
        _swap(node, clause, "dep", node.children)
    elif node.lemma in ("when", "whenever"):
        node.relation = "advcl"
        _swap(node, clause, "advmod", node.children)


def _place_negator(node: Node, following: Sequence[str]) -> None:
    """In "not all" or "no longer", the phrase above is denied. "Not only" denies nothing."""
    adding = ("only", "just", "merely") if "but" in following else ("only",)
    if node.lemma == "not" and following and following[0] in adding:
        node.relation = "dep"
    while node.relation == "advmod" and (head := node.head) and head.head:
        passes = (
            head.form in _TRANSPARENT
            if head.relation == "advmod"
            else head.lemma in AMOUNTS and head.relation == "amod"
        )
        if not passes and head.relation not in ("det", "det:predet", "nummod"):
            break
        _move(node, head.head, "advmod")
        if head.form == "longer":
            head.relation = "dep"
