"""The words that open scopes: negators, modals, quantifiers and conjunctions."""

from collections.abc import Sequence

from hf_drs.data.building import Scope
from hf_drs.data.treebank.reshaping import NEGATORS, NOMINAL_TAGS, is_bare_not, is_clause
from hf_drs.data.treebank.sentence import TIME, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.drs import Token
from hf_drs.text.words import word_set

POSSIBLE = word_set("can could may might maybe perhaps possibly probably")
NECESSARY = word_set("must should ought need")
ARGUMENTS = ("nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "obl:unmarked")
_NOTHING = word_set("nothing nobody none no-one neither nowhere")
_EVERYTHING = word_set("everything everyone everybody each everywhere")
_ANYONE = word_set("anyone anybody anything whoever whatever")
_EXCLUDING = ("without", "instead of", "rather than", "except", "except for", "as opposed to")
_RELATIONS = {"but": "CONTRAST", "yet": "CONTRAST", "so": "RESULT"}
_ALTERNATIVES = ("or", "nor")


def _conjunction(node: Node) -> Node | None:
    so = node.having(("so",), "advmod")
    return node.first("cc") or (so if so and so.index + 1 < node.index else None)


def conjunction(node: Node) -> str:
    """The word that joins a conjunct. After a comma, it is that of the conjuncts that follow."""
    siblings = node.head.all("conj") if node.head and node.relation == "conj" else [node]
    joints = (_conjunction(each) for each in siblings if each.index >= node.index)
    return next((joint.phrase for joint in joints if joint), "")


def is_alternative(node: Node) -> bool:
    return conjunction(node) in _ALTERNATIVES


def joint(sentence: Sentence, node: Node) -> Token:
    """The conjunction or punctuation mark before a conjunct, or else the conjunct itself."""
    marks = [mark for mark in node.all("punct") if mark.index < node.index]
    words = filter(None, [_conjunction(node), *marks])
    return sentence.word(next(filter(sentence.wording.is_written, words), node))


def join(sentence: Sentence, parts: Sequence[Node], scope: Scope, *, plain: bool) -> list[Scope]:
    """A scope for each conjunct. If `plain`, "and" opens none."""
    if len(parts) == 1:
        return [scope]
    at = next((at for at in range(1, len(parts)) if conjunction(parts[at]) != "or"), 1)
    word, cue = conjunction(parts[at]), joint(sentence, parts[at])
    if word == "or":
        first, second = sentence.builder.disjunction(scope, cue)
    elif plain:
        first = second = scope
    else:
        name = _RELATIONS.get(word, "CONTINUATION")
        first, second = sentence.builder.relation(scope, name, cue)
    return join(sentence, parts[:at], first, plain=plain) + join(
        sentence, parts[at:], second, plain=plain
    )


def denial(node: Node) -> Node | None:
    """The word that makes a phrase negative: "no dog", "not one", "nobody", "neither A nor B"."""
    own = node if node.lemma in _NOTHING or is_bare_not(node) else None
    return node.having(NEGATORS, "det", "advmod", "cc:preconj") or own


def exclusion(node: Node) -> Node | None:
    """The word that denies a phrase alone, and not its clause, as "without" does."""
    markers = node.all("case", "mark", "cc")
    return next((each for each in markers if each.phrase in (*_EXCLUDING, "not")), None)


def _universal(node: Node) -> Node | None:
    is_idiom = node.relation == "obl" and not node.all("nmod", "acl:relcl")  # "At all".
    if node.lemma in _EVERYTHING or (node.lemma == "all" and not is_idiom):
        return node
    if node.lemma in _ANYONE and node.first("acl:relcl") and node.relation.startswith("nsubj"):
        return node if node.head and not node.head.head else None
    # "All day" is one day.
    words = ("every", "each", "all") if "Number=Plur" in node.features else ("every", "each")
    return node.having(words, "det", "det:predet")


def _denies_its_clause(node: Node) -> bool:
    """Not so in "with no money", "no doubt", "no bread and no milk" or "not A but B"."""
    if node.marker in ("with", "for") or node.relation == "obl:unmarked":
        return False
    return all(is_alternative(each) and not denial(each) for each in node.all("conj"))


def quantifiers(node: Node) -> list[tuple[Node, Node]]:
    """The cues in an argument that take scope over its clause, each with its noun."""
    if exclusion(node) or (node.tag not in NOMINAL_TAGS and node.relation not in ARGUMENTS):
        return []
    found = []
    if (cue := denial(node)) and _denies_its_clause(node):
        found.append((cue, node))
    elif cue:
        return []
    for inner in node.all("nmod", "nmod:poss"):
        if (cue := _universal(inner)) and cue.lemma != "all" and not exclusion(inner):
            found.append((cue, inner))
    if cue := _universal(node):
        found.append((cue, node))
    return found


def quantify(sentence: Sentence, node: Node, scope: Scope) -> Scope:
    """Note the scope of an argument, and return that of the rest of its clause."""
    sentence.scopes[node] = scope
    for cue, noun in quantifiers(node):
        if cue.lemma in NEGATORS | _NOTHING:
            sentence.scopes[node] = scope = sentence.deny(scope, cue)
        else:
            restrictor, scope = sentence.builder.universal(scope, sentence.cue(cue))
            sentence.scopes[node] = scope
            sentence.scopes[noun] = restrictor
        sentence.spent.discard(noun)  # "Nobody" is a cue, and still has to give its concept.
    return scope


def is_operator(node: Node) -> bool:
    """Whether a dependent of a verb or adjective negates it, or is a modal or "always"."""
    if node.relation in ("aux", "advmod") and node.lemma in POSSIBLE | NECESSARY | {"always"}:
        return True
    if node.relation in ("cc", "mark"):
        return node.lemma in ("nor", "not") or node.phrase in _EXCLUDING
    return node.relation in ("advmod", "cc:preconj") and node.lemma in NEGATORS | {"nowhere"}


def operate(sentence: Sentence, node: Node, scope: Scope) -> Scope:
    """The scope under an operator."""
    builder, cue = sentence.builder, sentence.cue(node)
    if node.lemma in POSSIBLE:
        return builder.possibility(scope, cue)
    if node.lemma in NECESSARY:
        return builder.necessity(scope, cue)
    if node.lemma == "always":
        restrictor, scope = builder.universal(scope, cue)
        builder.referent(restrictor, TIME, cue)
        return scope
    return sentence.deny(scope, node)


def in_scope_order(nodes: Sequence[Node]) -> list[Node]:
    """Outermost first. That is the order of the words, except in "cannot" and "need not"."""

    def place(node: Node) -> float:
        if node.lemma in ("not", "never") and node.head and is_clause(node.head):
            modal = node.head.having(("can", "could", "need"), "aux")
            # In "could just not", the words do give the order.
            between = [
                each for each in node.head.all("advmod") if modal and modal.index < each.index
            ]
            if modal and between[:1] == [node]:
                return modal.index - 0.5
        return node.index

    return sorted(nodes, key=place)
