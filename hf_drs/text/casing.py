"""Gives ordinary case to a sentence in capitals, where a capital no longer marks a name."""

from collections.abc import Callable
from functools import lru_cache

from hf_drs.text.draft import Draft
from hf_drs.text.english import BARE_CONTRACTIONS, FUNCTION_WORDS, TITLES, word_set
from hf_drs.text.lemmas import known_readings
from hf_drs.text.names import is_place, places_of_origin
from hf_drs.text.sentences import split_sentences
from hf_drs.text.times import MONTH_NAMES, WEEKDAY_NAMES
from hf_drs.text.words import CACHED_FORMS, normal_form, split_words

_PERSON_FILE = 18  # noun.person
# WordNet has these as common words, but they are seldom meant so.
_GIVEN_NAMES = word_set(
    "tom mary john bob jack ken jim jimmy mike harry peter paul james george david joe sam ben "
    "tony sally jenny billy frank henry charles william robert smith maria anna martin max"
)
_ALWAYS_CAPITALISED = {"i", *TITLES, *WEEKDAY_NAMES, *MONTH_NAMES, *_GIVEN_NAMES} - {"may", "march"}


@lru_cache(CACHED_FORMS)
def is_name(form: str) -> bool:
    """Whether a word, in its normal form, is more likely a name than not."""
    if form.removesuffix(".") in _ALWAYS_CAPITALISED:
        return True
    if form in FUNCTION_WORDS or form in BARE_CONTRACTIONS or not form[0].isalpha():
        return False
    known = known_readings(form)
    if not known or (places_of_origin(form) and not any(one.pos == "v" for one in known)):
        return not form.endswith(("ing", "ed", "ly"))
    return all(one.pos == "n" and one.lemma == form for one in known) and is_place(form)


def _recased(sentence: str) -> str:
    letters = list(sentence)
    words = split_words(sentence)
    forms = [normal_form(word.text) for word in words]
    capitals = {next((at for at, form in enumerate(forms) if form[:1].isalnum()), 0)}
    for at, form in enumerate(forms):
        if is_name(form) or (at and forms[at - 1].removesuffix(".") in TITLES):
            capitals.add(at)
        if at and forms[at - 1] not in FUNCTION_WORDS and is_place(f"{forms[at - 1]}_{form}"):
            capitals |= {at - 1, at}
    for at, (text, start, end) in enumerate(words):
        new = text.title() if at in capitals else text.lower()
        if len(new) == len(text):
            letters[start:end] = new
    return "".join(letters)


def mend_capitals(draft: Draft, own_words: Callable[[str], str]) -> None:
    """`own_words` leaves of a sentence what its author wrote. One word, such as NASA, stays."""
    text, done = draft.text, 0
    pieces: list[str] = []
    for start, end in split_sentences(text):
        if own_words(sentence := text[start:end]).isupper() and len(sentence.split()) > 1:
            pieces += text[done:start], _recased(sentence)
            done = end
    draft.text = "".join(pieces) + text[done:]
