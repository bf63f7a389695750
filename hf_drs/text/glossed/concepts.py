"""What to look each word up under, and the concepts that the tables give for it."""

from collections.abc import Iterator, Sequence

from hf_drs.lexicon import bilingual, wordnet
from hf_drs.text.concepts import ConceptCandidate, ConceptKind, Entry, candidate_of, candidates_of
from hf_drs.text.en.lemmas import lemmas as english_lemmas
from hf_drs.text.en.word_classes import FUNCTION_WORDS, SENSELESS
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.glossed.lemmas import is_word, lemmas, modifier
from hf_drs.text.glossed.words import meanings
from hf_drs.text.words import Word, continues_word, normal_form

_LONGEST_PHRASE, _FARTHEST_PARTICLE = 4, 25
_MARKS = frozenset(".,;:?!\"')")
_AFTER_PARTICLES = _MARKS.union("and or but to of from with in on at for than if because".split())


def entries(words: Sequence[Word], grammar: Grammar) -> list[list[Entry]]:
    """For each word, the longest first. Signs, numbers and pronouns have none."""
    glossed = meanings(words, grammar)
    found: list[list[Entry]] = []
    for at, own in enumerate(glossed):
        if own and all(one in SENSELESS or not one[0].isalpha() for one in own):
            found.append([])
            continue
        is_open = not own or own[0] not in FUNCTION_WORDS
        single = [
            Entry(one, ConceptKind.AS_WRITTEN, 0, is_open)
            for one in lemmas(words[at].text, grammar)
        ]
        longer = [
            *_with_particle(words, glossed, at, grammar),
            *(_phrases(words, at, grammar) if is_open else ()),
            *_compounds(words, at, grammar),
        ]
        found.append(longer + single)
    return found


def _with_particle(
    words: Sequence[Word], glossed: Sequence[tuple[str, ...]], at: int, grammar: Grammar
) -> Iterator[Entry]:
    """As in "Er steht früh auf": the particle is last in its clause, or before a preposition."""
    if at and words[at].text[0].isupper():
        return
    for later in range(at + 1, min(at + _FARTHEST_PARTICLE, len(words))):
        if words[later].text in _MARKS:
            return
        particle = normal_form(words[later].text)
        after = glossed[later + 1] if later + 1 < len(words) else (".",)
        if particle in grammar.particles and _AFTER_PARTICLES.intersection(after[:1]):
            for verb in lemmas(words[at].text, grammar):
                if verb.endswith("n") and is_word(particle + verb, grammar):
                    yield Entry(particle + verb, ConceptKind.SEPARATED_PARTICLE, later - at)


def _phrases(words: Sequence[Word], at: int, grammar: Grammar) -> Iterator[Entry]:
    for last in reversed(range(at + 1, min(at + _LONGEST_PHRASE, len(words)))):
        rest = [normal_form(word.text) for word in words[at + 1 : last]]
        kind = ConceptKind.MORE_WORDS if rest else ConceptKind.TWO_WORDS
        for first in lemmas(words[at].text, grammar):
            for end in lemmas(words[last].text, grammar):
                if bilingual.is_known(phrase := "_".join([first, *rest, end]), grammar.code):
                    yield Entry(phrase, kind, last - at)


def _compounds(words: Sequence[Word], at: int, grammar: Grammar) -> Iterator[Entry]:
    """The last part stands for the whole, and the first is looked up without its joint."""
    if continues_word(words, at):
        whole, *_ = lemmas(words[at - 1].text + words[at].text, grammar)
        yield Entry(whole, ConceptKind.UNKNOWN_COMPOUND)
    elif continues_word(words, at + 1):
        form = normal_form(words[at].text)
        if stem := modifier(form, grammar):
            yield Entry(stem, ConceptKind.AS_WRITTEN)
        elif grammar.enclitics:
            whole, *_ = lemmas(form + words[at + 1].text, grammar)
            yield Entry(whole, ConceptKind.AS_WRITTEN)


def concept_candidates(words: Sequence[Word], grammar: Grammar) -> list[list[ConceptCandidate]]:
    """Those of the language's table, and those of a gloss or of the word as English."""
    found: list[list[ConceptCandidate]] = []
    for at, (own, glossed) in enumerate(
        zip(entries(words, grammar), meanings(words, grammar), strict=True)
    ):
        listed = [
            candidate_of(concept, entry.kind, entry.further_words)
            for entry in own
            for concept in bilingual.concepts(entry.lemma, grammar.code)
            if entry.is_open or entry.further_words
        ]
        if continues_word(words, at):
            listed += _joined(found[-1], listed)
        english = [one for gloss in glossed for one in english_lemmas(gloss)]
        if own and not glossed and not listed:
            english = [
                one._replace(kind=ConceptKind.UNKNOWN) for one in english_lemmas(own[-1].lemma)
            ]
        borrowed = [one for one in candidates_of((one, 0) for one in english) if one.synset >= 0]
        found.append(list({one.concept: one for one in reversed(listed + borrowed)}.values())[::-1])
    return found


def _joined(
    modifiers: Sequence[ConceptCandidate], heads: Sequence[ConceptCandidate]
) -> list[ConceptCandidate]:
    """English compounds of the translations of both parts."""
    pairs = ((first.concept[:-5], last.concept[:-5]) for first in modifiers for last in heads)
    compounds = (joint.join(pair) for pair in dict.fromkeys(pairs) for joint in ("_", ""))
    return [
        candidate_of(f"{compound}.n.01", ConceptKind.UNKNOWN_COMPOUND)
        for compound in compounds
        if wordnet.has_lemma(compound, "n")
    ]
