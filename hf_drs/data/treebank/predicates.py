"""A verb or adjective in its scope, with its tense and its arguments."""

from hf_drs.data.building import Referent, Scope, Tense, Term
from hf_drs.data.treebank import clauses, cues, modifiers, nouns
from hf_drs.data.treebank.reshaping import (
    AUXILIARIES,
    NOMINAL_TAGS,
    SUBJECTS,
    has_content,
    is_bare_not,
    is_clause,
)
from hf_drs.data.treebank.sentence import ENTITY, Predication, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.text.words import word_set

_FUTURE = ("will", "shall", "would")
_PHASES = word_set("begin start stop continue keep finish cease quit")
_MANNERS = ("", "by", "with", "while", "after", "before", "as", "like", "than", "upon", "through")
_OBJECTS = ("obj", "ccomp")


def predicate(sentence: Sentence, node: Node, scope: Scope, shared: Predication) -> Predication:
    if node.tag == "AUX" and node.lemma in cues.POSSIBLE | cues.NECESSARY:
        scope = cues.operate(sentence, node, scope)
    if is_bare_not(node):
        scope = sentence.deny(scope, node)
    hearer = _hearer(sentence, node, scope) if not shared.subject else None
    is_verb = node.tag in ("VERB", "AUX") or is_bare_not(node)
    event = _verb(sentence, node, scope) if is_verb else modifiers.quality(sentence, node, scope)
    if not event:
        if node.tag not in ("ADJ", "ADV") and not is_clause(node) and not node.all(*cues.ARGUMENTS):
            return Predication()
        event = sentence.builder.referent(scope, "event.v.01", sentence.word(node))
    sentence.events[node] = event
    if tense := _tense(node):
        sentence.builder.tense(event, tense[0], sentence.word(tense[1]))
    elif shared.time:
        event.time = shared.time
        sentence.builder.role(event, "Time", shared.time)
    subject = _subject(sentence, node, event, shared.subject or hearer)
    for child in node.children:
        if child not in sentence.spent:
            dependent(sentence, event, child)
    modifiers.grade(sentence, node, event, subject)
    return Predication(event, subject, event.time)


def _verb(sentence: Sentence, node: Node, scope: Scope) -> Referent:
    sense = None if node.fine_tag == "MD" or is_bare_not(node) else sentence.sense(node, "van")
    concept, word = sense[:2] if sense else ("event.v.01", sentence.word(node))
    if node.lemma == "be" and concept.startswith("be.v"):
        number = 1 if node.first("expl") else 2 if node.first(*_OBJECTS) else 3
        concept = f"be.v.{number:02}"
    return sentence.builder.referent(scope, concept, word)


def _tense(node: Node) -> tuple[Tense, Node] | None:
    """The tense and the word that gives it. A modal has none, and a perfect participle is past."""
    verbs = [*node.all(*AUXILIARIES), node]
    helpers = verbs if node.tag == "AUX" else verbs[:-1]
    if future := next((verb for verb in helpers if verb.lemma in _FUTURE), None):
        return "future", future
    if any(verb.lemma in cues.POSSIBLE | cues.NECESSARY for verb in helpers):
        return None
    finite = next((verb for verb in verbs if "VerbForm=Fin" in verb.features), None)
    if not finite or ("Mood=Imp" in finite.features and finite is node):
        return None
    is_perfect = finite.lemma == "have" and finite is not node and node.fine_tag != "VBG"
    if is_perfect and node.form != "got":
        return "past", verbs[verbs.index(finite) + 1]
    return "past" if "Tense=Past" in finite.features else "present", finite


def _hearer(sentence: Sentence, node: Node, scope: Scope) -> Term | None:
    """The subject that an imperative leaves unsaid."""
    first = (node.all(*AUXILIARIES) or [node])[0]
    if "Mood=Imp" not in first.features | node.features or node.all(*SUBJECTS):
        return None
    scope = sentence.scopes.get(first, scope)
    return sentence.builder.participant(scope, "hearer", sentence.word(first))


def _subject_role(sentence: Sentence, node: Node, event: Referent) -> str:
    usage, concept = sentence.usage, event.concept
    if concept[-4] != "v":
        return modifiers.bearer_role(sentence, event)
    if node.lemma == "be":
        return "Theme"
    is_participle = node.fine_tag == "VBN" and node.relation in ("acl", "amod", "advcl")
    if (
        "Voice=Pass" in node.features
        or node.first("aux:pass")
        or (is_participle and not node.first("aux"))
    ):
        return "Recipient" if node.first("obj") else usage.object_role(concept)
    return usage.subject_role(concept, transitive=bool(node.all(*_OBJECTS, "xcomp")))


def _subject(sentence: Sentence, node: Node, event: Referent, given: Term | None) -> Term | None:
    builder, role = sentence.builder, _subject_role(sentence, node, event)
    complement = node.first("xcomp")
    # In "it began to rain", only the rain has a subject.
    is_phase = node.lemma in _PHASES and complement and complement.tag == "VERB"
    head = None if is_phase and not node.first("obj") else event
    if (dummy := node.first("expl")) and sentence.is_sbn:
        scope = sentence.scopes.get(dummy, event.scope)
        builder.role(event, "EQU", builder.referent(scope, ENTITY, sentence.word(dummy)))
    subject = None
    if noun := node.first("nsubj", "nsubj:pass"):
        sentence.spent.add(noun)
        subject = nouns.attach(
            sentence, None if role == "Colour" else head, role, noun, event.scope
        )
    elif not node.all("csubj", "csubj:pass", "expl"):
        subject = given
        if subject and head and role != "Colour":
            builder.role(head, role, subject)
    if subject:
        sentence.subjects[node] = subject
        if role == "Colour":
            builder.role(subject, role, event, event.word, scope=event.scope)
    return subject


def dependent(sentence: Sentence, head: Referent, node: Node) -> None:
    """Build what depends on a verb, an adjective or an adverb."""
    usage, relation = sentence.usage, node.relation
    scope = sentence.scopes.get(node, head.scope)
    if relation in ("obj", "iobj"):
        takes_clause = node.head and node.head.all("xcomp", "ccomp")
        role = "Co-Theme" if head.concept.startswith("be.v") else usage.object_role(head.concept)
        role = "Recipient" if relation == "iobj" or takes_clause else role
        nouns.attach(sentence, head, role, node, scope)
    elif relation == "obl:agent":
        nouns.attach(sentence, head, usage.subject_role(head.concept, transitive=True), node, scope)
    elif relation in ("ccomp", "csubj", "csubj:pass"):
        complement(sentence, head, node, None)
    elif relation == "xcomp":
        _open_complement(sentence, head, node)
    elif relation in ("advcl", "advcl:relcl", "acl", "acl:relcl", "parataxis"):
        _adjunct(sentence, head, node, scope)
    elif relation in ("advmod", "amod") or (
        relation == "compound" and node.tag not in NOMINAL_TAGS
    ):
        modifiers.adverb(sentence, head, node, scope)
    elif relation == "vocative":
        nouns.address(sentence, node, scope)
    elif relation.partition(":")[0] in ("obl", "nmod", "nsubj", "appos", "dislocated", "nummod"):
        modifiers.oblique(sentence, head, node, scope)
    elif relation == "compound":
        nouns.attach(sentence, head, "Theme", node, scope)


def complement(sentence: Sentence, head: Referent, node: Node, subject: Term | None) -> None:
    """A clause that is not asserted: what is said, wanted or planned."""
    if not has_content(node):
        return
    role = sentence.usage.role(head.concept, ("Theme", "Topic", "Stimulus"))
    is_finite = any("VerbForm=Fin" in each.features for each in (node, *node.all(*AUXILIARIES)))
    infinitive = not is_finite and (is_clause(node) or node.tag == "ADJ")
    role = "Goal" if node.relation == "advcl" else role
    inner = sentence.builder.proposition(head, role, infinitive=infinitive)
    clauses.clause(sentence, node, inner, Predication(subject=subject))


def _open_complement(sentence: Sentence, head: Referent, node: Node) -> None:
    assert node.head
    objects = [each for each in node.head.all("iobj", "obj") if node.head.lemma != "promise"]
    controller = sentence.terms.get(objects[0]) if objects else sentence.subjects.get(node.head)
    is_phase = node.head.lemma in _PHASES and node.tag == "VERB" and not objects
    if is_clause(node) and not is_phase:
        complement(sentence, head, node, controller)
    elif node.tag in NOMINAL_TAGS:
        nouns.attach(sentence, head, "Result", node, head.scope)
    elif event := clauses.clause(sentence, node, head.scope, Predication(subject=controller)).event:
        role = sentence.usage.role(head.concept, ("Result", "Attribute"))
        sentence.link(head, "PartOf" if is_phase else role, event)


def _adjunct(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    if not has_content(node):
        return
    is_controlled = node.relation in ("advcl", "acl")
    subject = sentence.subjects.get(node.head) if node.head and is_controlled else None
    subject = subject if subject and sentence.sees(scope, subject) else None
    if is_controlled and node.tag in NOMINAL_TAGS:
        modifiers.oblique(sentence, head, node, scope)
    elif node.marker not in _MANNERS and not cues.exclusion(node):
        complement(sentence, head, node, subject)
    else:
        event = clauses.clause(sentence, node, scope, Predication(subject=subject)).event
        if event and event.scope is scope and node.marker:
            is_time = node.marker in ("while", "after", "before", "upon")
            sentence.link(head, "Time" if is_time else "Manner", event)
