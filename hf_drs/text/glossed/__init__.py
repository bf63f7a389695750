"""Makes a `Language` from a `Grammar`.

Function words, numbers and words of time are glossed in English. English's rules then find
sentences, amounts and antecedents, and a model carries over what it learnt from English.
"""

import re
from dataclasses import replace
from functools import partial

from hf_drs.text.characters import mend_characters
from hf_drs.text.draft import Draft
from hf_drs.text.en.reference_cues import REFERENCE_CUES
from hf_drs.text.en.sentences import sentence_spans
from hf_drs.text.en.tidying.hiding import hide_names
from hf_drs.text.glossed import concepts, constants, cues, lemmas, words
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.language import Conjunction, Language
from hf_drs.text.stand_ins import StandIns

__all__ = ["Grammar", "language_of"]

_PLAIN = re.compile(r"[A-ZÀ-Ý]?(?:[a-zß-ÿ ,'?!]|\.(?!\w)|(?<= )[A-ZÀ-Ý](?=[a-zß-ÿ]))*+")
_RELATIONS = {
    "if": ("PRECONDITION", "CONSEQUENCE"),
    "because": ("EXPLANATION", "RESULT"),
    "although": ("CONTRAST", "CONTRAST"),
    "but": ("CONTRAST", ""),
    "and": ("CONTINUATION", ""),
    "or": ("ALTERNATION", ""),
}


def _split_sentences(text: str, grammar: Grammar) -> list[tuple[int, int]]:
    split = words.split_words(text, grammar)
    return sentence_spans(text, split, words.glosses(split, grammar))


def _mend(draft: Draft, stand_ins: StandIns, grammar: Grammar) -> None:
    mend_characters(draft, partial(lemmas.is_word, grammar=grammar))
    hide_names(draft, stand_ins)
    text = draft.text
    draft.edit(
        (start + word.start(), start + word.end(), _recased(word[0], not word.start(), grammar))
        for start, end in _split_sentences(text, grammar)
        if stand_ins.without_names(sentence := text[start:end]).isupper() and " " in sentence
        for word in re.finditer(r"[^\W\d_]+", sentence)
    )


def _recased(text: str, is_first: bool, grammar: Grammar) -> str:
    """For a sentence in capitals. What the dictionary lacks is taken for a name."""
    lower = text.lower()
    is_common = lower in grammar.glosses or (
        lemmas.is_word(lower, grammar) and lemmas.lemma(lower, grammar).islower()
    )
    return lower if is_common and not is_first else lower.title()


def _is_plural(form: str, _: str, grammar: Grammar) -> bool:
    """An ending of case alone is taken for a plural too, unless it is a genitive's."""
    text = form.title() if grammar.capitalises_nouns else form
    singular = lemmas.lemma(text, grammar).lower()
    return singular != form and not (grammar.capitalises_nouns and form == f"{singular}es")


def _conjunction(entry: str, grammar: Grammar) -> Conjunction:
    word = entry.removesuffix("*")
    relation, fronted = _RELATIONS[grammar.glosses[word][0]]
    return Conjunction(word, relation, fronted * (word != entry))


def language_of(grammar: Grammar) -> Language:
    return Language(
        code=grammar.code,
        name=grammar.name,
        is_plain=lambda text: bool(_PLAIN.fullmatch(text)),
        mend=partial(_mend, grammar=grammar),
        split_sentences=partial(_split_sentences, grammar=grammar),
        split_words=partial(words.split_words, grammar=grammar),
        concept_candidates=partial(concepts.concept_candidates, grammar=grammar),
        constant_candidates=partial(constants.constant_candidates, grammar=grammar),
        cues=partial(cues.cues, grammar=grammar),
        is_foreign=partial(cues.is_foreign, grammar=grammar),
        anchor_cues=cues.anchor_cues(grammar),
        node_cues=cues.node_cues(grammar),
        reference_cues=replace(REFERENCE_CUES, is_plural=partial(_is_plural, grammar=grammar)),
        glosses=partial(words.glosses, grammar=grammar),
        entries=partial(concepts.entries, grammar=grammar),
        conjunctions=[_conjunction(word, grammar) for word in grammar.conjunctions.split()],
        moves_verbs=grammar.moves_verbs,
    )
