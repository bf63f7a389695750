"""Gives each clause its scope: coordination, subordinate clauses, and then its operators."""

from collections.abc import Sequence

from hf_drs.data.building import Referent, Scope
from hf_drs.data.treebank import cues, nouns, predicates
from hf_drs.data.treebank.reshaping import (
    AUXILIARIES,
    NOMINAL_TAGS,
    SUBJECTS,
    has_content,
    is_clause,
)
from hf_drs.data.treebank.sentence import Predication, Sentence
from hf_drs.data.treebank.tree import Node

_CONDITIONS = ("if", "unless", "in case", "provided", "provide", "whenever")
_RELATIONS = {
    **dict.fromkeys(("because", "cause", "since", "in that"), "EXPLANATION"),
    **dict.fromkeys(("although", "though", "whereas", "albeit", "despite"), "CONTRAST"),
    **dict.fromkeys(("so", "so that", "that"), "RESULT"),
}
_TEMPORAL = ("when", "while", "whilst", "as", "once", "after", "before", "until", "till")
_NOTHING = Predication()


def clause(
    sentence: Sentence, node: Node, scope: Scope, shared: Predication = _NOTHING
) -> Predication:
    """Build a clause or fragment. It has the subject and time of `shared`, if it has none."""
    asides = list(filter(has_content, sentence.unspent(node, "parataxis")))
    sentence.spent.update(asides)
    parts = sorted([node, *asides], key=lambda part: part.index)
    result = _NOTHING
    for part, inner in zip(parts, cues.join(sentence, parts, scope, plain=False), strict=True):
        if part is node:
            result = _coordination(sentence, node, inner, shared)
        else:
            clause(sentence, part, inner)
    return result


def _is_fragment(node: Node) -> bool:
    return node.tag in NOMINAL_TAGS and not node.all(*AUXILIARIES)


def _coordination(sentence: Sentence, node: Node, scope: Scope, shared: Predication) -> Predication:
    conjuncts = list(filter(has_content, sentence.unspent(node, "conj")))
    if _is_fragment(node):
        conjuncts = [each for each in conjuncts if is_clause(each) or each.tag == "ADJ"]
    sentence.spent.update(conjuncts)
    close = [] if _is_fragment(node) else _close_conjuncts(conjuncts)
    parts = [node, *conjuncts[len(close) :]]
    scopes = cues.join(sentence, parts, scope, plain=False)
    last = result = _predication(sentence, node, scopes[0], shared, close)
    for part, inner in zip(parts[1:], scopes[1:], strict=True):
        subject = last.subject if last.subject and sentence.sees(inner, last.subject) else None
        last = clause(sentence, part, inner, Predication(subject=subject))
    return result


def _close_conjuncts(conjuncts: Sequence[Node]) -> list[Node]:
    """The first conjuncts that lack a subject, as long as they lack the same."""
    close: list[Node] = []
    for each in conjuncts:
        if each.all(*SUBJECTS) or (close and _is_bare(close[0]) and not _is_bare(each)):
            break
        close.append(each)
    return close


def _is_bare(node: Node) -> bool:
    """Whether a conjunct relies on the auxiliaries of the first."""
    finite = "VerbForm=Fin" in node.features and "Mood=Imp" not in node.features
    return not finite and not node.all(*AUXILIARIES)


def _is_shared(child: Node, conjunct: Node) -> bool:
    """Whether a word before the first verb takes scope over a later one."""
    if child.relation == "advcl" or child.relation in SUBJECTS:
        return bool(_subordinator(child) or cues.quantifiers(child))
    if not cues.is_operator(child) or child.relation in ("cc", "cc:preconj"):
        return False
    word = cues.conjunction(conjunct)
    if word in ("but", "nor") or any(map(cues.is_operator, conjunct.all("advmod"))):
        return False
    is_verb = conjunct.tag == "VERB" and "Mood=Imp" not in conjunct.features
    return word == "or" or (_is_bare(conjunct) and (is_verb or child.relation == "aux"))


def _predication(
    sentence: Sentence, node: Node, scope: Scope, shared: Predication, close: Sequence[Node]
) -> Predication:
    fragment = _is_fragment(node)
    children = cues.in_scope_order(sentence.unspent(node))
    if fragment:
        children = [child for child in children if child.relation in ("advcl", "mark")]
    before = [child for child in children if child.index < node.index]
    after = [child for child in children if child.index > node.index]
    common = max(
        (at for at, child in enumerate(before, 1) if close and _is_shared(child, close[0])),
        default=0,
    )
    linked: list[tuple[Node, Predication]] = []
    scope = _enter(sentence, before[:common], scope, linked)
    plain = sentence.is_sbn and all(cues.conjunction(each) != "but" for each in close)
    scope, *others = cues.join(sentence, [node, *close], scope, plain=plain)
    fronted = [child for child in before[common:] if _subordinator(child)]
    scope = _enter(sentence, fronted, scope, linked)
    waiting = []
    for child in filter(_subordinator, reversed(after)):
        scope, inner = _subordinate(sentence, child, scope)
        waiting.append((child, inner))
    scope = _enter(sentence, [each for each in before[common:] if each not in fronted], scope, [])
    opening = [
        child
        for child in after
        if cues.is_operator(child) or (child.relation in cues.ARGUMENTS and cues.quantifiers(child))
    ]
    scope = _enter(sentence, opening, scope, [])
    if fragment:
        noun = nouns.attach(sentence, None, "", node, cues.quantify(sentence, node, scope))
        if isinstance(noun, Referent) and shared.subject and shared.time:
            # The copula is that of an adjective before: "she is kind and a good doctor".
            sentence.link(noun, "Theme" if node.marker else "EQU", shared.subject)
        result = _NOTHING
    else:
        result = predicates.predicate(sentence, node, scope, shared)
    for child, inner in reversed(waiting):
        controls = result.subject and _is_bare(child) and sentence.sees(inner, result.subject)
        subject = result.subject if controls else None
        linked.append((child, clause(sentence, child, inner, Predication(subject=subject))))
    for child, other in linked:
        _order_in_time(sentence, child, result.time, other.time)
    for each, inner in zip(close, others, strict=True):
        clause(sentence, each, inner, result if _is_bare(each) else result._replace(time=None))
    return result


def _enter(
    sentence: Sentence,
    children: Sequence[Node],
    scope: Scope,
    linked: list[tuple[Node, Predication]],
) -> Scope:
    """Open the scopes of these dependents, and add their clauses to `linked`."""
    for child in children:
        if _subordinator(child):
            scope, inner = _subordinate(sentence, child, scope)
            linked.append((child, clause(sentence, child, inner)))
        elif cues.is_operator(child):
            scope = cues.operate(sentence, child, scope)
        elif child.relation in cues.ARGUMENTS:
            scope = cues.quantify(sentence, child, scope)
        elif sentence.is_sbn or child.relation in ("advcl", "vocative"):
            sentence.scopes[child] = scope
    return scope


def _subordinating_word(node: Node) -> Node | None:
    return node.first("mark") or node.having(("when", "whenever"), "advmod")


def _subordinator(node: Node) -> str:
    """What introduces a clause that lies outside its main clause's operators, or nothing."""
    if node.relation != "advcl" or not has_content(node):
        return ""
    word = _subordinating_word(node)
    name = word.phrase if word else ""
    if name in _CONDITIONS or name in _RELATIONS:
        return name
    if name == "to" and node.head and node.head.having(("too",), "advmod"):
        return "too"
    compares = node.head and node.head.having(("as",), "advmod")
    is_full = node.all(*SUBJECTS) and not compares and not node.having(("if", "though"), "mark")
    return name if is_full and name in _TEMPORAL else ""


def _subordinate(sentence: Sentence, node: Node, scope: Scope) -> tuple[Scope, Scope]:
    """The scopes of the main clause and of the subordinate one."""
    builder, name = sentence.builder, _subordinator(node)
    word = _subordinating_word(node) or node
    cue = sentence.cue(word)
    sentence.spent.add(node)
    if name in _CONDITIONS:
        antecedent, main = builder.conditional(scope, cue)
        if (only := node.having(("only",), "advmod")) and only.index < word.index:
            return antecedent, main
        return main, builder.negation(antecedent, cue) if name == "unless" else antecedent
    if name in _TEMPORAL:
        return scope, scope
    relation = "RESULT" if name == "too" else _RELATIONS[name]
    first, second = builder.relation(scope, relation, cue)
    if name == "too":
        return first, builder.possibility(builder.negation(second, cue), cue)
    is_fronted = node.head is not None and node.index < node.head.index
    return (second, first) if is_fronted and relation != "EXPLANATION" else (first, second)


def _order_in_time(
    sentence: Sentence, node: Node, main: Referent | None, other: Referent | None
) -> None:
    name, word = _subordinator(node), _subordinating_word(node)
    if word and main and other and name in _TEMPORAL:
        sentence.builder.order(main, name, other, sentence.word(word))
