"""Adjectives, adverbs and prepositional phrases."""

from hf_drs.data.building import Constant, Referent, Scope, Term
from hf_drs.data.treebank import cues, nouns, predicates, times
from hf_drs.data.treebank.reshaping import PLACE_ADVERBS, has_content
from hf_drs.data.treebank.sentence import LOCATION, TIME, Sentence
from hf_drs.data.treebank.tree import Node
from hf_drs.data.treebank.usage import file_of, lemma_of
from hf_drs.text.words import word_set

_COLOURS = word_set("red blue green yellow white black brown grey gray pink purple orange")
_SILENT = word_set(
    "also just even only still again ever already else yet then so too however anyway anyways "
    "though therefore thus instead all both either each please as else otherwise rather besides "
    "indeed plus etc. etc no not never nor neither when whenever once i.e. e.g. fyi btw up"
)
_DEGREES = word_set(
    "very so too really quite pretty rather somewhat extremely more most less least as much far "
    "totally completely absolutely fairly enough super kind sort that way highly"
)
_QUESTIONS = {
    "where": (LOCATION, "Location", "Name"),
    "when": (TIME, "Time", "YearOfCentury"),
    "why": ("reason.n.01", "Causer", "EQU"),
    "how": ("manner.n.01", "Manner", "EQU"),
}
_PREPOSITION_ROLES = {
    preposition: roles.split()
    for prepositions, roles in {
        "in,at,on,within,among,between,around,outside,throughout": "Location Destination",
        "to,into,onto,toward,towards": "Destination Recipient Goal Co-Theme Result",
        "from,out of,off,off of,accord to": "Source",
        "with,along with,without,via": "Instrument Co-Agent Co-Theme Stimulus",
        "for": "Beneficiary Theme Goal Asset",
        "about,regard,concern,re": "Topic Stimulus Theme",
        "through,across,along,over,down,up": "Path",
        "because of,due to": "Causer",
        "by": "Manner Instrument",
        "as": "Attribute Result",
        "like,than,against,vs.,versus": "Co-Theme",
        "during": "Duration",
        "after,before,prior to": "Time",
        "since": "Start",
        "until,till": "Finish",
    }.items()
    for preposition in prepositions.split(",")
}
_TIME_ROLES = {"for": "Duration", "from": "Start", "to": "Finish", "through": "Finish"}
_REGIONS = {"near": "APX", "behind": "SXP", "above": "SZP", "inside": "STI"}
_REGIONS |= dict.fromkeys(("under", "below", "beneath"), "SZN")
_COMPARED = {"JJR": "more.r.01", "JJS": "most.r.01"}
_TIME_FILE = 28
_CONCRETE_FILES = (5, 6, 8, 15, 17, 18, 20)


def quality(sentence: Sentence, node: Node, scope: Scope) -> Referent | None:
    """The referent of an adjective or adverb, without its dependents."""
    order = {"ADV": "ran", "INTJ": "n"}.get(node.tag, "arnv")
    if node.tag == "ADV" and (adjective := sentence.wording.sense(node, "a")):
        # The gold reads "well" and "fast" as adjectives.
        adverb, counts = sentence.wording.sense(node, "r"), sentence.usage.concepts
        if adverb and counts[adjective.concept] > counts[adverb.concept] and node.lemma != "very":
            order = "a"
    sense = sentence.sense(node, order)
    if not sense:
        return None
    builder = sentence.builder
    state = builder.referent(scope, sense.concept, sense.word)
    if sentence.is_sbn and node.fine_tag in _COMPARED and lemma_of(sense.concept) != node.form:
        sentence.degrees[state] = builder.referent(scope, _COMPARED[node.fine_tag], sense.word)
        builder.role(state, "Degree", sentence.degrees[state])
    return state


def bearer_role(sentence: Sentence, state: Referent) -> str:
    """The role from an adjective to what it describes, or Colour, which runs the other way."""
    if state.concept[-4] in "vn":
        return sentence.usage.object_role(state.concept)
    if lemma_of(state.concept) in _COLOURS:
        return "ColourOf" if sentence.is_sbn else "Colour"
    return sentence.usage.role(state.concept, (sentence.builder.ATTRIBUTE, "Experiencer"))


def grade(sentence: Sentence, node: Node, state: Referent, bearer: Term | None) -> None:
    """What release 5.1.0 adds to "big" and "bigger"."""
    if degree := sentence.degrees.get(state):
        if bearer and lemma_of(degree.concept) in ("more", "less", "as"):
            sentence.link(degree, "Theme", bearer)
    elif sentence.usage.is_graded(state.concept) and not node.all("obl:unmarked", "advmod"):
        sentence.builder.role(state, "Value", Constant("+", state.word))


def _under_operators(sentence: Sentence, node: Node, scope: Scope) -> Scope:
    for cue in filter(cues.is_operator, sentence.unspent(node)):
        scope = cues.operate(sentence, cue, scope)
    return scope


def adjective(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    """An adjective before a noun, with any that are coordinated with it."""
    parts = [node, *filter(has_content, sentence.unspent(node, "conj"))]
    sentence.spent.update(parts)
    for part, inner in zip(parts, cues.join(sentence, parts, scope, plain=True), strict=True):
        if not (state := quality(sentence, part, _under_operators(sentence, part, inner))):
            continue
        role = bearer_role(sentence, state)
        is_graded = part.fine_tag == "JJS" or sentence.usage.is_graded(state.concept)
        if role.startswith("Colour"):
            sentence.builder.role(head, "Colour", state, state.word)
        elif state.concept[-4] == "n":
            sentence.builder.role(head, "Theme", state)
        elif state.concept[-4] == "v":
            sentence.builder.role(state, role, head)
        elif sentence.is_sbn and is_graded:
            sentence.builder.role(head, "Attribute", state, state.word)
        else:
            sentence.builder.role(state, sentence.builder.ATTRIBUTE, head)
        sentence.subjects[part] = head
        for child in sentence.unspent(part):
            predicates.dependent(sentence, state, child)
        grade(sentence, part, state, None)


def adverb(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    builder, lemma = sentence.builder, node.lemma
    of_quality = head.concept[-4] in "ar"
    if lemma == "how" and of_quality:
        sentence.ask(head, "Value", node)
    elif lemma in _QUESTIONS and (antecedent := nouns.antecedent(sentence, node)):
        builder.role(head, _QUESTIONS[lemma][1], antecedent)
    elif lemma in _QUESTIONS and not _is_subordinator(node):
        concept, role, asked = _QUESTIONS[lemma]
        answer = builder.referent(scope, concept, sentence.word(node))
        if not node.all("advcl:relcl", "acl:relcl"):
            sentence.ask(answer, asked, node)
        builder.role(head, role, answer)
        _dependents(sentence, answer, node)
    elif lemma in PLACE_ADVERBS:
        concept = "home.n.01" if lemma == "home" else LOCATION
        scope = sentence.presupposed(scope) if lemma in ("here", "there") else scope
        place = builder.referent(scope, concept, sentence.word(node))
        builder.role(head, "Destination" if lemma == "home" else "Location", place)
        _dependents(sentence, place, node)
    elif times.relative_time(sentence, head, node, scope) or _is_silent(sentence, node, of_quality):
        _dependents(sentence, head, node)
    elif state := quality(sentence, node, _under_operators(sentence, node, scope)):
        is_degree = of_quality and sentence.is_sbn
        builder.role(head, "Degree" if is_degree else "Manner", state, state.word)
        if is_degree and lemma in ("more", "less", "as"):
            sentence.degrees[head] = state
        _dependents(sentence, state, node)
    else:
        _dependents(sentence, head, node)
    for other in sentence.unspent(node, "conj"):
        adverb(sentence, head, other, scope)


def _is_subordinator(node: Node) -> bool:
    return node.head is not None and node.head.relation == "advcl"


def _is_silent(sentence: Sentence, node: Node, of_quality: bool) -> bool:
    if node.phrase in ("as well", "of course") or (node.lemma == "least" and node.first("case")):
        return True
    if of_quality and node.lemma in _DEGREES:
        return not sentence.is_sbn
    return node.lemma in _SILENT or node.lemma == "really" or node.lemma in cues.POSSIBLE


def _dependents(sentence: Sentence, head: Referent, node: Node) -> None:
    for child in sentence.unspent(node):
        if child.relation != "conj":
            predicates.dependent(sentence, head, child)


def oblique(sentence: Sentence, head: Referent, node: Node, scope: Scope) -> None:
    """A noun that a preposition, or nothing, links to its head."""
    builder, marker = sentence.builder, node.marker
    is_idiom = node.form in ("all", "least") and not node.all("nmod", "acl:relcl", "det")
    if is_idiom or "PronType=Emp" in node.features or (node.tag == "ADP" and not node.children):
        return  # "At all", "I did it myself", and a preposition whose noun stands elsewhere.
    if node.tag == "ADV":
        adverb(sentence, head, node, scope)
        return
    if times.relative_time(sentence, head, node, scope):
        _dependents(sentence, head, node)
        return
    sense = sentence.wording.sense(node, "n") if node.tag == "NOUN" else None
    kind = file_of(sense.concept) if sense else None
    role = sentence.usage.role(head.concept, _PREPOSITION_ROLES.get(marker, ["Theme"]))
    if marker == "of" and head.concept[-4] == "n":
        is_part = head.concept == "entity.n.01" and sentence.is_sbn
        role = "SubOf" if is_part else sentence.usage.role(head.concept, ("PartOf", "Of", "Theme"))
        head, role = (head.function, "Of") if head.function else (head, role)
    elif not marker and head.concept[-4] in "ar" and node.head and node.index < node.head.index:
        role = "Value"
    elif kind == _TIME_FILE or times.date_pieces(sentence, node):
        role = _TIME_ROLES.get(marker, role if role in ("Start", "Finish", "Duration") else "Time")
    elif marker in _REGIONS and (kind in _CONCRETE_FILES or node.tag == "PROPN"):
        region = builder.referent(scope, LOCATION, sentence.word(node.all("case")[0]))
        builder.role(head, "Location", region)
        head, role = region, _REGIONS[marker]
    if marker in ("than", "as") and (degree := sentence.degrees.get(head)):
        head, role = degree, "Co-Theme"
    nouns.attach(sentence, head, role, node, scope)
