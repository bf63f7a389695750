"""Anchors each referent of a DRS to one word of its sentence."""

from bisect import bisect_right
from collections.abc import Sequence

from hf_drs.drs import DRS, Token
from hf_drs.errors import HfDrsError
from hf_drs.notation.anchor_evidence import Evidence, Referent, read_referents
from hf_drs.notation.anchor_inference import infer_anchors
from hf_drs.text import ConceptCandidate, ConstantCandidate, Word, get_language
from hf_drs.text.words import normal_form


def anchor_referents(
    drs: DRS,
    words: Sequence[Word],
    concepts: Sequence[Sequence[ConceptCandidate]],
    constants: Sequence[ConstantCandidate],
    language: str = "en",
) -> dict[str, int]:
    """The index of a word for every referent that a REF clause introduces.

    Alignments are used where they agree with the text. The other anchors are inferred.

    >>> from hf_drs.drs import loads
    >>> from hf_drs.text import concept_candidates, constant_candidates, split_words
    >>> [drs] = loads('b1 REF x1\\nb1 goose "n.01" x1')
    >>> words = split_words("Some geese")
    >>> anchor_referents(drs, words, concept_candidates(words), constant_candidates(words))
    {'x1': 1}
    """
    referents = read_referents(drs)
    if referents and not words:
        raise HfDrsError("A DRS with referents cannot be anchored to a sentence with no words.")
    evidence = Evidence(words, concepts, constants)
    anchors = {}
    if drs.alignments:
        ends = [word.end for word in words]
        spans = [
            sorted(filter(None, (_words_of(token, words, ends) for token in tokens)), key=min)
            for tokens in drs.alignments
        ]
        for name, referent in referents.items():
            if (anchor := _aligned_anchor(referent, spans, evidence)) is not None:
                anchors[name] = anchor
    if len(anchors) < len(referents):
        anchors = infer_anchors(referents, evidence, anchors, get_language(language).anchor_cues)
    return anchors


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normal_form(text)))


def _words_of(token: Token, words: Sequence[Word], ends: list[int]) -> range:
    """The words under a token, or none if the text says something else there."""
    first = last = bisect_right(ends, token.start)
    if not 0 <= token.start < token.end:
        return range(0)
    while last < len(words) and words[last].start < token.end:
        last += 1
    # A token may be only part of a word, as "polite" is of "impolite".
    covered = "".join(
        word.text[max(token.start - word.start, 0) : token.end - word.start]
        for word in words[first:last]
    )
    return range(first, last) if _letters(covered) == _letters(token.text) else range(0)


def _aligned_anchor(referent: Referent, spans: list[list[range]], evidence: Evidence) -> int | None:
    """The word of the referent's tense, or else of its concept, its name or its REF clause."""
    if referent.tense is not None and spans[referent.tense]:
        return spans[referent.tense][0][0]
    names = [span for clause in referent.names.values() for span in spans[clause]]
    for concept, clause in referent.concepts.items():
        offering = evidence.offering(concept)
        # "The Nile" and "the Nile River" are anchored alike, at the start of the name.
        for word in (word for span in spans[clause] if span not in names for word in span):
            if word in offering:
                return word
    for clause in (*referent.names.values(), *referent.concepts.values(), referent.introduction):
        if spans[clause]:
            span = spans[clause][0]
            # "A quarter to two" is anchored where its constant starts.
            starts = [evidence.starts(value) for _, value in referent.constants]
            return next((word for word in span if any(word in found for found in starts)), span[0])
    return None
