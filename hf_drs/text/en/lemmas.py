"""The lemmas that one word may stand for."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from hf_drs.lexicon import wordnet
from hf_drs.lexicon.wordnet import PARTS_OF_SPEECH
from hf_drs.text.concepts import ConceptKind, Lemma
from hf_drs.text.en.word_classes import FUNCTION_WORDS, RANKS, SENSELESS
from hf_drs.text.words import CACHED_FORMS

_LONGEST_RESPELLED = 24
_SHORTEST_MISSPELLED = 6
_NEGATED = re.compile("(?:un|in|im|il|ir|dis|non)(.{4,})")

# Forms whose other lemmas in WordNet would only be noise, such as "was", the plural of "WA".
_ONLY_VERBS = {
    **dict.fromkeys(
        ["be", "am", "is", "are", "was", "were", "been", "'m", "'re", "'s", "ai"], "be"
    ),
    **dict.fromkeys(["have", "has", "had", "'ve", "'d"], "have"),
    **dict.fromkeys(["do", "does", "did"], "do"),
}
_NEVER_NOUNS = frozenset(["in", "so", "no", "there", "here", "now", "then", "out", "over", "down"])
_ABBREVIATIONS = {f"{short}.": rank for short, rank in RANKS.items()} | {
    "dr.": "doctor", "dr": "doctor", "prof.": "professor", "st.": "saint", "mic": "microphone",
    "mobile": "mobile_phone",
}  # fmt: skip
# From release 5.0.0 on, a unit is a concept.
UNIT_SIGNS = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "¢": "cent", "%": "percent"}
_DERIVED_NOUNS = {
    "hourly": "hour", "daily": "day", "nightly": "night", "weekly": "week", "monthly": "month",
    "yearly": "year", "annually": "year", "tonight": "night", "old": "age",
}  # fmt: skip


def _inflection(form: str, pos: str) -> ConceptKind:
    if pos == "n":
        return ConceptKind.PLURAL
    if pos != "v":
        return ConceptKind.SUPERLATIVE if form.endswith("st") else ConceptKind.COMPARATIVE
    if form.endswith("ing"):
        return ConceptKind.GERUND
    return ConceptKind.THIRD_PERSON if form.endswith("s") else ConceptKind.PAST


def _in_wordnet(form: str) -> Iterator[Lemma]:
    for pos in PARTS_OF_SPEECH:
        if pos == "n" and form in _NEVER_NOUNS:
            continue
        if wordnet.has_lemma(form, pos):
            yield Lemma(form, pos, ConceptKind.AS_WRITTEN)
        for base in wordnet.base_forms(form, pos):
            yield Lemma(base, pos, _inflection(form, pos))


def without_accents(form: str) -> str:
    letters = unicodedata.normalize("NFD", form)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _respellings(form: str) -> Iterator[list[str]]:
    """Other spellings, in groups from the likeliest down."""
    yield [without_accents(form), form.replace(".", ""), form.replace("'", "")]
    yield [re.sub("in$", "ing", form)]
    if len(form) > _LONGEST_RESPELLED:
        return
    cuts = [(form[:at], form[at:]) for at in range(1, len(form))]
    yield [left + joint + right for left, right in cuts for joint in "-_"]
    yield [form.replace("is", "iz"), form.replace("our", "or")]
    if len(form) >= _SHORTEST_MISSPELLED:
        swapped = [left + right[1::-1] + right[2:] for left, right in cuts]
        yield swapped + [left + right[1:] for left, right in cuts]


def _respelled(form: str) -> list[Lemma]:
    for spellings in _respellings(form):
        found = [one for spelling in spellings for one in _in_wordnet(spelling)]
        if found:
            return [one._replace(kind=ConceptKind.RESPELLED) for one in found]
    return []


def can_be_lemma(form: str) -> bool:
    """Whether a normal form that WordNet lacks is fit to be a concept's lemma."""
    return re.fullmatch(r"[a-z][\w'.-]+", form) is not None


def _guessed(form: str) -> Iterator[Lemma]:
    """Lemmas of a word that WordNet lacks, which the PMB gives sense 1."""
    for pos in "nvar" if form.endswith("ly") else "nva":
        yield Lemma(form, pos, ConceptKind.UNKNOWN)
    for pos in "nv":
        bases = wordnet.possible_base_forms(form, pos)
        if doubled := re.fullmatch(r"(.+([bdgmnpt]))\2(?:ed|ing)", form):
            bases = [doubled[1]] if pos == "v" else []
        for base in filter(can_be_lemma, bases):
            yield Lemma(base, pos, ConceptKind.UNKNOWN_INFLECTED)


@lru_cache(CACHED_FORMS)
def lemmas(form: str) -> tuple[Lemma, ...]:
    """The lemmas that a word's normal form may stand for, the plainest first."""
    if form in UNIT_SIGNS:
        return (Lemma(UNIT_SIGNS[form], "n", ConceptKind.SHORTENED),)
    if form in SENSELESS or not any(map(str.isalpha, form)):
        return ()
    if verb := _ONLY_VERBS.get(form):
        if form.startswith("'"):
            return (Lemma(verb, "v", ConceptKind.SHORTENED),)
        present = form in (verb, "am", "are", "ai")
        return (Lemma(verb, "v", ConceptKind.AS_WRITTEN if present else _inflection(form, "v")),)

    found = list(_in_wordnet(form[:-1])) if form.endswith(".") else []
    found += _in_wordnet(form)
    if not found:
        found = _respelled(form)
        if can_be_lemma(plain := without_accents(form)):
            found += _guessed(form if can_be_lemma(form) else plain)
    if form in _ABBREVIATIONS:
        found.append(Lemma(_ABBREVIATIONS[form], "n", ConceptKind.SHORTENED))
    if form in _DERIVED_NOUNS:
        found.append(Lemma(_DERIVED_NOUNS[form], "n", ConceptKind.DERIVED))
    # The PMB sometimes reads "impolite" as a negation of "polite".
    positive = _NEGATED.fullmatch(form)
    if positive and wordnet.has_lemma(positive[1], "a"):
        found.append(Lemma(positive[1], "a", ConceptKind.WITHOUT_NEGATION))
    return tuple(found)


def known_lemmas(form: str) -> list[Lemma]:
    """The lemmas that are no guesses: WordNet has the word as it is spelt."""
    return [one for one in lemmas(form) if one.kind < ConceptKind.RESPELLED]


def is_word(form: str) -> bool:
    """Whether a normal form is English as it is spelt."""
    return form in FUNCTION_WORDS or bool(known_lemmas(form))
