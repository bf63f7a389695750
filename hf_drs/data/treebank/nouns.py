"""Noun phrases: their referents, their coordination and their modifiers."""

from collections.abc import Sequence

from hf_drs.data.building import Constant, Referent, Scope, Term
from hf_drs.data.treebank import (
    amounts,
    clauses,
    cues,
    modifiers,
    names,
    predicates,
    pronouns,
    times,
)
from hf_drs.data.treebank.reshaping import AMOUNTS, NOMINAL_TAGS, has_content, is_clause
from hf_drs.data.treebank.sentence import ENTITY, PERSON, Predication, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.data.treebank.usage import file_of

_DEFINITE = ("the", "this", "that", "both")
_PARTS_OF_SPEECH = {"NOUN": "nv", "PROPN": "n", "ADJ": "anvr"}
_BODY_FILE = 8


def attach(
    sentence: Sentence, head: Referent | None, role: str, node: Node, scope: Scope
) -> Term | None:
    """Build a noun phrase and give it its role. A denied noun has the role in its negation."""
    builder, scope = sentence.builder, sentence.scopes.get(node, scope)
    conjuncts = [
        each for each in sentence.unspent(node, "conj") if has_content(each) and not is_clause(each)
    ]
    if node.tag == "NUM" and node.marker == "between" and not times.date_pieces(sentence, node):
        conjuncts = []
    if node.tag == "PROPN":
        conjuncts = [each for each in conjuncts if not each.having(("&",), "cc")]
    sentence.spent.update(conjuncts)
    members = _not_excluded(sentence, head, role, [node, *conjuncts], scope)
    if not members:
        return None
    is_tense = role == "Time" and members == [node] and not sentence.is_sbn
    if head and head.time and is_tense and (pieces := times.date_pieces(sentence, node)):
        _modify(sentence, builder.date(head, role, pieces), node, head.scope)
        return None
    term = sentence.terms[node] = _coordinated(sentence, members, scope)
    if head and term is not head:
        preposition = next(filter(sentence.wording.is_written, node.all("case")), None)
        builder.role(head, role, term, sentence.word(preposition) if preposition else None)
    return term


def _not_excluded(
    sentence: Sentence, head: Referent | None, role: str, nodes: Sequence[Node], scope: Scope
) -> list[Node]:
    """Build the nouns that "without", "rather than" or a lone "no" denies. Return the others."""
    others, inner = [], None
    for node in nodes:
        cue = cues.exclusion(node) or (cues.denial(node) if _is_alone(nodes) else None)
        if cue and cue not in sentence.denials:
            inner = sentence.deny(scope, cue)
        elif inner and (cues.is_alternative(node) or cues.exclusion(nodes[0])):
            inner = sentence.builder.negation(scope, cues.joint(sentence, node))
        else:
            others.append(node)
            inner = None
        if inner and (term := _noun(sentence, node, inner)) and head:
            sentence.builder.role(head, role, term, scope=inner)
    return others


def _is_alone(nodes: Sequence[Node]) -> bool:
    """Whether the nouns make no group."""
    return all(cues.is_alternative(each) or cues.exclusion(each) for each in nodes[1:])


def _coordinated(sentence: Sentence, members: Sequence[Node], scope: Scope) -> Term:
    builder, first, *rest = sentence.builder, *members
    if not rest:
        return _noun(sentence, first, scope)
    if cues.is_alternative(rest[0]):
        either, *sides = builder.either(scope, cues.joint(sentence, rest[0]))
        for side, nodes in zip(sides, ([first], rest), strict=True):
            # Under a negation, release 2.2.0 shows both nouns as negated.
            term = _coordinated(sentence, nodes, scope if scope.operator == "NOT" else side)
            builder.role(term, "EQU", either, either.word, scope=side)
        return either
    parts = []
    for member in members:
        cue = cues.denial(member)
        inner = sentence.deny(scope, cue) if cue and cue not in sentence.denials else scope
        parts.append((_noun(sentence, member, inner), inner))
    group = builder.group(scope, cues.joint(sentence, rest[-1]))
    for term, inner in parts:
        builder.role(group, builder.MEMBER, term, scope=inner)
    sentence.mentions[group] = first
    return group


def antecedent(sentence: Sentence, node: Node) -> Referent | None:
    """The noun that a relative pronoun stands for."""
    if "PronType=Rel" not in node.features or node.all("acl:relcl", "advcl:relcl"):
        return None
    while node.head and node.relation not in ("acl:relcl", "advcl:relcl"):
        node = node.head
    return sentence.heads.get(node.head) or sentence.events.get(node.head) if node.head else None


def address(sentence: Sentence, node: Node, scope: Scope) -> None:
    """The one who is spoken to."""
    if isinstance(person := attach(sentence, None, "", node, scope), Referent):
        sentence.builder.role(person, "EQU", Constant("hearer"))


def _noun(sentence: Sentence, node: Node, scope: Scope) -> Term:
    if found := antecedent(sentence, node):
        return found
    if node.tag == "PRON" or "PronType=Rcp" in node.features:
        term = pronouns.pronoun(sentence, node, scope)
        if "Poss=Yes" in node.features and node.relation != "nmod:poss" and not node.marker:
            owner, term = term, sentence.builder.referent(scope, ENTITY, sentence.word(node))
            sentence.builder.role(term, "User", owner)
        if isinstance(term, Constant):
            # "We students": the noun has nothing to hang on, and stands beside the pronoun.
            for child in sentence.unspent(node, "appos", "nmod", "nmod:unmarked"):
                if child.tag in ("NOUN", "PROPN") and (
                    other := attach(sentence, None, "", child, scope)
                ):
                    sentence.builder.role(other, "EQU", term)
        else:
            _modify(sentence, term, node, scope if "Person=3" in node.features else term.scope)
        return term
    is_definite = node.having(_DEFINITE, "det") or node.first("nmod:poss")
    is_bound = any(each in sentence.spent for each in node.all("det", "det:predet"))
    inner = sentence.presupposed(scope) if is_definite and not is_bound else scope
    referent = _referent(sentence, node, inner)
    if node.relation != "compound":
        sentence.mentions[referent] = node
    _modify(sentence, referent, node, referent.scope)
    return referent


def _referent(sentence: Sentence, node: Node, scope: Scope) -> Referent:
    builder, word = sentence.builder, sentence.word(node)
    if pieces := times.date_pieces(sentence, node):
        return times.date(sentence, pieces, scope)
    if measure := amounts.measure(sentence, node, scope):
        return measure
    if node.tag == "NUM" or (node.lemma in AMOUNTS and node.tag == "ADJ"):
        counted = builder.referent(scope, ENTITY, word)
        amounts.count(sentence, counted, node, node)
        return counted
    if node.tag in ("PROPN", "X") or (node.tag == "ADJ" and word.text.istitle()):
        is_people = node.fine_tag in ("NNPS", "JJ") or node.having(("a",), "det")
        if is_people and (place := names.origin(sentence, node, scope)):
            person = builder.referent(scope, PERSON, word)
            builder.role(person, "Source", place)
            return person
        if node.tag != "ADJ" and (named := names.name(sentence, node, scope)):
            return named
    if node.form == "people":
        return builder.referent(scope, PERSON, word)
    is_plain = node.tag in ("DET", "SYM") or node.lemma == "one"
    sense = None if is_plain else sentence.sense(node, _PARTS_OF_SPEECH.get(node.tag, "nvar"))
    if not sense:
        return builder.referent(scope, PERSON if node.having(("no",), "det") else ENTITY, word)
    if sense.concept[-4] in "ar":
        entity = builder.referent(scope, ENTITY, word)
        builder.role(builder.referent(scope, *sense[:2]), builder.ATTRIBUTE, entity)
        return entity
    if sentence.usage.is_function(sense.concept) and node.relation != "nmod:desc":
        return builder.person(scope, sense.concept, sense.word)
    return builder.referent(scope, sense.concept, sense.word)


def _modify(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    sentence.heads[node] = head
    # A numeral goes first, since it may use a word before it, as in "over $5".
    for child in sorted(node.children, key=lambda child: child.relation != "nummod"):
        if child not in sentence.spent:
            _modifier(sentence, head, child, scope)


def _modifier(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    builder, relation = sentence.builder, node.relation
    if relation in ("det", "det:predet"):
        _determiner(sentence, head, node, scope)
    elif relation in ("amod", "nummod") or (
        relation == "compound" and node.tag not in NOMINAL_TAGS
    ):
        _attribute(sentence, head, node, scope)
    elif relation == "nmod:poss":
        choices = (
            ("PartOf",)
            if file_of(head.concept) == _BODY_FILE
            else ("User", "Creator", "Of", "Owner")
        )
        role = "Of" if head.function else sentence.usage.role(head.concept, choices)
        attach(sentence, head.function or head, role, node, scope)
    elif relation == "nmod:desc" and (sense := sentence.sense(node, "n")):
        title = builder.referent(scope, sense.concept, sense.word)
        builder.role(head, "Title", title, sense.word)
        _modify(sentence, title, node, scope)
    elif relation == "flat" and node.tag == "NUM" and (label := amounts.number(sentence, node)):
        builder.role(head, "Name", label)
    elif relation in ("compound", "flat", "nmod:desc"):
        attach(sentence, head.function or head, "Theme", node, scope)
    elif relation == "appos" and not is_clause(node):
        attach(sentence, head, "EQU", node, scope)
    elif relation in ("acl", "acl:relcl", "appos", "conj"):
        _clause(sentence, head, node, scope)
    elif relation == "advmod" and node.tag != "ADV" and node.tag != "PART":
        _attribute(sentence, head, node, scope)
    else:
        predicates.dependent(sentence, head, node)


def _determiner(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    if "PronType=Int" in node.features:
        sentence.ask(head, "Name" if sentence.usage.is_person(head.concept) else "EQU", node)
    elif node.lemma == "another":
        _attribute(sentence, head, node, scope)


def _attribute(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    builder = sentence.builder
    assert node.head
    if amounts.count(sentence, head, node, node.head):
        # In "so many that", "so" gives nothing, but the clause does.
        for word in (node, *sentence.unspent(node, "advmod")):
            for child in sentence.unspent(word):
                if child.relation == "conj":
                    modifiers.oblique(sentence, head, child, scope)
                elif child.relation != "advmod":
                    predicates.dependent(sentence, head, child)
    elif node.lemma in ("other", "another"):
        other = builder.referent(sentence.presupposed(scope), ENTITY, sentence.word(node))
        builder.role(head, "NEQ", other, other.word)
        _modify(sentence, other, node, scope)
    elif "NumType=Ord" in node.features and (
        place := amounts.number(sentence, node, amounts.ORDINALS)
    ):
        builder.role(head, "Order", place)
    elif node.tag == "VERB":
        clauses.clause(sentence, node, scope, Predication(subject=head))
    elif node.tag in NOMINAL_TAGS:
        attach(sentence, head, "Theme", node, scope)
    elif origin := names.origin(sentence, node, scope):
        builder.role(head, "Source", origin)
        _modify(sentence, origin, node, scope)
    else:
        modifiers.adjective(sentence, head, node, scope)


def _clause(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    if not has_content(node):
        return
    is_full = node.all("nsubj", "nsubj:pass", "expl")
    if node.relation == "acl" and (node.marker or is_full) and not cues.exclusion(node):
        predicates.complement(sentence, head, node, None)
    else:
        clauses.clause(
            sentence, node, scope, Predication(subject=head if node.relation == "acl" else None)
        )
