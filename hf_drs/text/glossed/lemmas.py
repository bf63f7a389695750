"""One word's dictionary form, its value as a number, and its parts."""

import re
from functools import lru_cache

import simplemma
import text_to_num

from hf_drs.lexicon import bilingual, names
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.words import CACHED_FORMS, normal_form

_SHORTEST_PART, _LONGEST_WORD = 3, 64
_SPELT = re.compile(r"([0-9]{1,18})(\D{0,4})")


@lru_cache(CACHED_FORMS)
def is_word(text: str, grammar: Grammar) -> bool:
    is_listed = normal_form(text) in grammar.glosses
    return is_listed or (0 < len(text) <= _LONGEST_WORD and simplemma.is_known(text, grammar.code))


@lru_cache(CACHED_FORMS)
def lemma(text: str, grammar: Grammar) -> str:
    """In the case that a dictionary gives it."""
    return simplemma.lemmatize(text, grammar.code) if 0 < len(text) <= _LONGEST_WORD else text


@lru_cache(CACHED_FORMS)
def lemmas(text: str, grammar: Grammar) -> tuple[str, ...]:
    """In lower case, the word itself last. A capital may be only the sentence's."""
    *found, form = map(normal_form, (lemma(text, grammar), lemma(text.lower(), grammar), text))
    if not any(bilingual.is_known(one, grammar.code) for one in (*found, form)):
        guesses = (
            form.removesuffix(old) + new for old, new in grammar.endings if form.endswith(old)
        )
        found[:0] = (one for one in guesses if bilingual.is_known(one, grammar.code))
    return tuple(dict.fromkeys([*found, form]))


def is_common_noun(text: str, grammar: Grammar) -> bool:
    return any(
        concept[-4] == "n" and not names.spelling(concept[:-5])
        for one in lemmas(text, grammar)
        for concept in bilingual.concepts(one, grammar.code)
    )


@lru_cache(CACHED_FORMS)
def spelt_number(form: str, grammar: Grammar) -> str | None:
    """In digits, with "th" after an ordinal."""
    if not form.isalpha() or len(form) > _LONGEST_WORD:
        return None
    number = _SPELT.fullmatch(text_to_num.alpha2digit(form, grammar.code, 0))
    return number[1] + "th" * bool(number[2]) if number else None


@lru_cache(CACHED_FORMS)
def cuts(text: str, grammar: Grammar) -> tuple[int, ...]:
    """Where a word that no table has falls into words: a compound's nouns, or a verb's pronouns."""
    form = text.lower()
    if form in grammar.glosses or len(form) != len(text) or len(form) > _LONGEST_WORD:
        return ()
    if grammar.enclitics:
        is_other = any(one[-4] != "v" for one in bilingual.concepts(form, grammar.code))
        return () if is_other else _before_enclitics(form, grammar)
    for at in range(_SHORTEST_PART, len(form) - _SHORTEST_PART + 1):
        if "times" in grammar.glosses.get(form[at:], ()) and spelt_number(form[:at], grammar):
            return (at,)
    is_known = any(bilingual.is_known(one, grammar.code) for one in lemmas(text, grammar))
    return () if is_known or spelt_number(form, grammar) else _before_head(text, grammar)


def _before_head(text: str, grammar: Grammar) -> tuple[int, ...]:
    if text.islower() and grammar.capitalises_nouns:
        return ()
    for at in range(_SHORTEST_PART, len(text) - _SHORTEST_PART):
        head = text[at:].title() if text[0].isupper() else text[at:]
        if is_common_noun(head, grammar) and modifier(text[:at].lower(), grammar):
            return (at,)
    return ()


def modifier(form: str, grammar: Grammar) -> str | None:
    """The noun that the first part of a compound is, without its joint."""
    stems = (form.removesuffix(joint) for joint in grammar.joints)
    return next(
        (
            stem
            for stem in stems
            if stem not in grammar.glosses
            and len(stem) >= _SHORTEST_PART
            and any(one[-4] == "n" for one in bilingual.concepts(stem, grammar.code))
        ),
        None,
    )


def _before_enclitics(form: str, grammar: Grammar) -> tuple[int, ...]:
    """After an infinitive or a gerund, or after a short imperative, which doubles their letter."""
    pronouns = "|".join(grammar.enclitics)
    match = re.fullmatch(
        rf"(\w+?[aei]r|\w+[ae]ndo|\w+[aei]te|\w{{3,}}[ai]|(?:da|di|fa|va|sta)(.)(?=\2))"
        rf"({pronouns})({pronouns})?",
        form,
    )
    if not match:
        return ()
    stem, verb = match[1], lemma(form, grammar)
    if stem.endswith("r"):
        is_verb = is_word(f"{stem}e", grammar) and verb in (f"{stem}e", f"{stem}si", form)
    elif stem.endswith("ndo") or match[2]:
        is_verb = verb.endswith(("re", "rsi"))
    else:  # "Arrivati" only ends as if it had a pronoun.
        is_verb = verb.endswith("re") and lemma(stem, grammar) == verb and form[-2] not in "ts"
    if not is_verb:
        return ()
    return (match.start(3), match.start(4)) if match[4] else (match.start(3),)
