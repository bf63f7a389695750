"""Finds the words that a DRS must account for. A false alarm costs more than a miss."""

from collections.abc import Iterator, Sequence

from hf_drs.text.en.lemmas import is_word
from hf_drs.text.en.names import TIME_NAMES, known_name, places_of_origin
from hf_drs.text.en.numbers import read_numbers
from hf_drs.text.en.word_classes import FUNCTION_WORDS, POSSESSIVES, PREPOSITIONS, TITLES
from hf_drs.text.language import Cue
from hf_drs.text.words import Word, form_at, normal_form, word_set

_NEGATIONS = word_set("not n't never no nobody nothing nowhere none neither nor")
_MODALS = word_set("can ca could may might must should")
# What makes an idiom of each, which the DRS need not negate.
_IDIOMS = {
    "not": word_set("only just merely least"),
    "no": word_set("matter doubt thanks thank wonder sooner problem worries sir no i"),
    "nothing": word_set("but"),
    "none": word_set("other but"),
    "never": word_set("mind"),
}
_SUBJECTS = word_set("i you he she it we they there")
_BEFORE_NOUNS = POSSESSIVES | PREPOSITIONS | word_set("a an the trash garbage tin")


def _is_negation(forms: Sequence[str], at: int) -> bool:
    form, before, after = forms[at], form_at(forms, at - 1), form_at(forms, at + 1)
    if after in _IDIOMS.get(form, ()) or (form == "not" and before in ("or", "why")):
        return False
    if form_at(forms, at + 2) == "than" or (before, form) == ("for", "nothing"):
        return False
    if form == "no":
        return after.isalpha() and (after == "one" or after not in FUNCTION_WORDS)
    if form == "n't":
        is_tag = form_at(forms, at - 2) == "," and after in _SUBJECTS
        is_tag = is_tag and form_at(forms, at + 2) in ("?", ".", "")
        return not is_tag and form_at(forms, at - 2) != "why"
    return after != "-" and (form != "not" or after.isalnum() or before in FUNCTION_WORDS)


def _is_modal(words: Sequence[Word], forms: Sequence[str], at: int) -> bool:
    before, after = form_at(forms, at - 1), form_at(forms, at + 1)
    if not at:
        return after in _SUBJECTS or after == "n't"
    is_tag = before == "," and "?" in forms[at + 2 : at + 4]
    is_noun = before in _BEFORE_NOUNS or after == "of" or (forms[at] == "ca" and after != "n't")
    return words[at].text.islower() and after[:1].isalpha() and not (is_tag or is_noun)


def _operators(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Cue]:
    follows_neither = False
    for at, form in enumerate(forms):
        if form in _MODALS and _is_modal(words, forms, at):
            yield Cue("modal", at, at)
        elif form in _NEGATIONS and _is_negation(forms, at):
            if not (form == "nor" and follows_neither):
                yield Cue("negation", at, at + (form == "no" and forms[at + 1] == "one"))
            follows_neither = follows_neither or form == "neither"


def _numbers(forms: Sequence[str]) -> Iterator[Cue]:
    numbers, covered = read_numbers(forms), -1
    for at, form in enumerate(forms):
        number = numbers.get(at)
        if at <= covered or not (number or form[:1].isdigit()):
            continue
        covered = number.last if number else at
        after = form_at(forms, covered + 1)
        is_label = not at and after in (".", ")")
        # "One" is often a pronoun, "first" an adverb, and "two-way" one concept.
        is_idiom = form.isalpha() and (after == "-" or (covered == at and form in ("one", "zero")))
        if not (is_label or is_idiom or (number and number.is_ordinal and form.isalpha())):
            yield Cue("number", at, covered)


def _is_named(words: Sequence[Word], forms: Sequence[str], at: int) -> bool:
    form = forms[at]
    if not words[at].text[0].isupper() or len(form) < 2 or form in FUNCTION_WORDS:
        return False
    if form in TIME_NAMES or form.removesuffix(".") in TITLES or places_of_origin(form):
        return False
    # A common word has a capital in headings too, and an unknown one at the start.
    return known_name(form) or (at > 0 and form.isalpha() and not is_word(form))


def _names(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Cue]:
    """Each run of capitalised words that holds a sure name."""
    first, is_name = 0, False
    for at in range(len(words) + 1):
        if at < len(words) and words[at].text[0].isupper() and forms[at] not in FUNCTION_WORDS:
            is_name = is_name or _is_named(words, forms, at)
            # The capital of a first word says nothing.
            first += not at and not is_name
            continue
        if is_name:
            yield Cue("name", first, at - 1)
        first, is_name = at + 1, False


def cues(words: Sequence[Word]) -> list[Cue]:
    """The negations, modals, numbers and names of a sentence, in order.

    >>> from hf_drs.text import split_words
    >>> [cue.kind for cue in cues(split_words("No, Tom may not leave in May."))]
    ['name', 'modal', 'negation']
    """
    forms = [normal_form(word.text) for word in words]
    found = [*_operators(words, forms), *_numbers(forms), *_names(words, forms)]
    return sorted(found, key=lambda cue: cue.first)
