"""Pronouns, and the antecedents that their sentence plainly gives them."""

from collections.abc import Iterator
from itertools import takewhile

from hf_drs.data.building import Referent, Scope, Term
from hf_drs.data.treebank.sentence import ENTITY, PERSON, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.data.treebank.usage import PERSONS, lemma_of
from hf_drs.text.words import word_set

_MALE, _FEMALE = PERSONS[:2]
_MEN = word_set("man boy guy father dad brother son husband uncle king boyfriend")
_WOMEN = word_set("woman girl lady mother mom sister daughter wife aunt queen girlfriend")
_PEOPLE = word_set(
    "someone somebody anyone anybody everyone everybody nobody no-one one who whom whoever whose"
)
_CORE = ("nsubj", "nsubj:pass", "obj", "iobj")


def pronoun(sentence: Sentence, node: Node, scope: Scope) -> Term:
    builder, word, features = sentence.builder, sentence.word(node), node.features
    if "Person=1" in features or "Person=2" in features:
        is_speaker = "Person=1" in features
        plural = is_speaker and "Number=Plur" in features
        return builder.participant(
            scope, "speaker" if is_speaker else "hearer", word, plural=plural
        )
    if "PronType=Rcp" in features and (subject := next(_subjects(sentence, node), None)):
        sentence.spent.update(node.children)
        return subject
    if "Person=3" in features and node.lemma != "one":
        concept = _concept(node)
        if antecedent := _antecedent(sentence, node, concept, scope):
            return builder.pronoun(scope, concept, word, antecedent)
        referent = builder.referent(sentence.presupposed(scope), concept, word)
        sentence.mentions[referent] = node
        return referent
    scope = sentence.presupposed(scope) if "PronType=Dem" in features else scope
    referent = builder.referent(scope, PERSON if node.lemma in _PEOPLE else ENTITY, word)
    if node.lemma in _PEOPLE:
        sentence.mentions[referent] = node
    if "PronType=Int" in features and not node.lemma.endswith("ever"):
        sentence.ask(
            referent, "EQU" if sentence.is_sbn and node.lemma not in _PEOPLE else "Name", node
        )
    return referent


def _concept(node: Node) -> str:
    if "Number=Plur" in node.features:
        return PERSON
    return (
        _MALE
        if "Gender=Masc" in node.features
        else _FEMALE
        if "Gender=Fem" in node.features
        else ENTITY
    )


def _subjects(sentence: Sentence, node: Node) -> Iterator[Term]:
    return (sentence.subjects[each] for each in node.ancestors() if each in sentence.subjects)


def _agrees(sentence: Sentence, concept: str, node: Node, referent: Referent) -> bool:
    if "Person=3" in node.features and not node.all("conj"):
        return referent.concept == concept
    is_plural = "Number=Plur" in node.features or referent is not sentence.heads.get(node, referent)
    if concept == PERSON or is_plural:
        return concept == PERSON and (is_plural or node.tag == "PRON")
    if not sentence.usage.is_person(referent.concept):
        return concept == ENTITY
    lemma = lemma_of((referent.function or referent).concept)
    others = _WOMEN | {"female"} if concept == _MALE else _MEN | {"male"}
    return concept != ENTITY and lemma not in others


def _antecedent(sentence: Sentence, node: Node, concept: str, scope: Scope) -> Referent | None:
    above = set(takewhile(lambda each: each.relation != "acl:relcl", node.ancestors()))
    agreeing = {
        referent: noun
        for referent, noun in sentence.mentions.items()
        if noun.index < node.index
        and _agrees(sentence, concept, noun, referent)
        and (sentence.sees(scope, referent) or (sentence.is_sbn and noun.tag in ("PROPN", "PRON")))
        # In SBN, "the man in his house" would be a cycle.
        and not (sentence.is_sbn and noun in above)
    }
    subject = next(_subjects(sentence, node), None)
    if "Reflex=Yes" in node.features or "Poss=Yes" in node.features:
        bound = next((each for each in agreeing if each is subject), None)
        if bound or "Reflex=Yes" in node.features:
            return bound
    elif node.relation in ("obj", "iobj") or node.relation.startswith("obl"):
        agreeing = {each: noun for each, noun in agreeing.items() if each is not subject}
    # "It" and "they" often stand for what no noun names, so only a verb's argument is plain.
    if concept in (ENTITY, PERSON):
        agreeing = {
            each: noun
            for each, noun in agreeing.items()
            if noun.relation in _CORE or noun.tag == "PRON"
        }
    return next(iter(agreeing)) if len(agreeing) == 1 else None
