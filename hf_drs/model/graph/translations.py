"""Which word of another language gives each open concept of its DRS."""

from collections.abc import Mapping, Sequence

from hf_drs.errors import HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.nodes import TIME, VALUE, Node, is_box
from hf_drs.notation.spelling import INDEXICALS
from hf_drs.runtime.sentence import Sentence
from hf_drs.runtime.translation import Lookup
from hf_drs.text import ConceptKind, Language
from hf_drs.text.concepts import ConceptCandidate, candidate_of

# The words of other languages give these, but never as their own sense.
_CLOSED = TIME, VALUE, "more.r.01", "most.r.01", "less.r.01", "name.n.01"
# In cosines: what a table's word for the concept is worth, what any content word is, and
# the least that shows a word to give it.
_LISTED, _UNKNOWN, _FIT = 0.3, 0.1, 0.2


def is_open(node: Node, language: Language) -> bool:
    is_named = any(constant.role == "Name" for constant in node.constants)
    is_closed = is_box(node.label) or node.label in _CLOSED
    if is_named or is_closed or node.label in language.node_cues.concepts:
        return False
    return wordnet.synset_of(node.label) is not None


def likeness(concept: str, lookup: Lookup) -> float:
    """How surely the word gives the concept. It is 0 for a function word that lacks it."""
    synset, lemma = wordnet.synset_of(concept), concept[:-5]
    is_listed = any(one.synset == synset or one.concept[:-5] == lemma for one in lookup.listed)
    is_listed = is_listed or any(concept[:-3] in own for own in lookup.lemmas)
    if not (is_listed or lookup.is_open):
        return 0.0
    # A compound that has no vector is still much like its words.
    names = [concept, lemma, *(lemma.split("_") if lookup.likeness(lemma) is None else ())]
    return _LISTED * is_listed + max(_UNKNOWN, *(lookup.likeness(name) or 0.0 for name in names))


def likenesses(sentence: Sentence, language: Language, node: Node) -> list[float]:
    """Of each word, or of none if the node is closed."""
    lookups = sentence.lookups if is_open(node, language) else ()
    return [likeness(node.label, lookup) for lookup in lookups]


def refuse_unfit(nodes: Sequence[Node], sentence: Sentence, anchoring: Anchoring) -> None:
    """For a DRS that nobody checked against this text. A free translation says other things."""
    language = anchoring.language
    for node in nodes:
        if not is_box(node.label) and node.label != VALUE and not _is_real(node.label):
            raise HfDrsError(f"{node.label} is no English concept.")
        if is_open(node, language) and likeness(node.label, sentence.lookups[node.word]) < _FIT:
            raise HfDrsError(f"no word seems to give {node.label}.")
        for constant in node.constants:
            copied = anchoring.copied_candidate(constant.value, node.word)
            if copied is None and constant.value not in INDEXICALS:
                raise HfDrsError(f"no word gives {constant.value}.")
    is_negated = any(node.label in ("NEGATION", "NOT") for node in nodes)
    if not is_negated and any(cue.kind == "negation" for cue in language.cues(sentence.words)):
        raise HfDrsError("its DRS lacks a negation.")


def _is_real(concept: str) -> bool:
    return wordnet.synset_of(concept) is not None and not concept.startswith("terra_incognita")


def own_concepts(nodes: Sequence[Node], sentence: Sentence, language: Language) -> dict[int, str]:
    """For each word that could have a sense, the likest of the open concepts on it."""
    scored = (
        (likeness(node.label, sentence.lookups[node.word]), node.word, node.label)
        for node in nodes
        if is_open(node, language) and sentence.lookups[node.word].entries
    )
    return {word: concept for _, word, concept in sorted(scored)}


def with_concepts(
    sentence: Sentence, concepts: Mapping[int, str]
) -> tuple[Sentence, dict[int, int]]:
    """The sentence with these among its words' candidates, and the place of each."""
    candidates: list[list[ConceptCandidate]] = list(sentence.concepts)
    places = {}
    for word, concept in concepts.items():
        names = [one.concept for one in candidates[word]]
        places[word] = [*names, concept].index(concept)
        if concept not in names:
            candidates[word] = [*candidates[word], candidate_of(concept, ConceptKind.AS_WRITTEN)]
    return sentence._replace(concepts=candidates), places
