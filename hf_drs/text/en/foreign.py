"""Tells a sentence that is plainly not English."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from hf_drs.text.en.lemmas import is_word
from hf_drs.text.en.word_classes import FUNCTION_WORDS
from hf_drs.text.words import CACHED_FORMS, Word, normal_form, word_set

# The commonest words of German, Dutch, Italian, French, Spanish and Portuguese, less English ones.
_FOREIGN = word_set(
    "der das dem den ein eine einen einem einer ich du er sie es wir ihr ist sind bin bist hast "
    "habe haben nicht und mit auf zu von für mein meine sein seine mich mir dich ihn sehr kein "
    "keine wer wie wird kann aus im ins wurde hatte "
    "de het een ik jij je hij zij ze wij jullie zijn heb heeft hebben niet geen en van voor naar "
    "mijn haar dat dit deze wat waar op te aan niemand werd "
    "il lo la gli le un uno una di da del della al alla nel è sono sei ho ha hanno che chi mi ti "
    "si ci io lui lei noi mio mia suo sua questo questa molto sta e fu quel "
    "les une des est et nous vous elle ils pas ne que qui dans pour avec sur au ce suis "
    "el los las por para con una está muy yo pero não uma os em um eu com"
)
# English words that are as common in one of those.
_SHARED = word_set("a i in is was we me he her had of over so am an as will no do die war hat met")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)
_LEAST_EVIDENCE = 3


@lru_cache(CACHED_FORMS)
def _evidence(text: str, is_first: bool) -> int:
    """Above zero if the word speaks for another language, and below if for English."""
    form = normal_form(text)
    if form in _SHARED or not form.replace("'", "").isalpha():
        return 0
    if _OTHER_SCRIPT.match(form):
        # Scripts without spaces make one word of a sentence.
        return min(len(form) - 1, _LEAST_EVIDENCE)
    if not (text.islower() or (is_first and text.istitle())):
        return -1 if len(form) > 4 and is_word(form) else 0
    if form in FUNCTION_WORDS:
        return -4
    if form in _FOREIGN:
        return 2
    if is_word(form):
        return -2 if len(form) > 4 else -(len(form) > 3)
    return 0 if len(form) < 3 else 1 if is_first else 2


def is_foreign(words: Sequence[Word]) -> bool:
    """Whether foreign and unknown words outweigh the English ones. Names count for neither.

    >>> from hf_drs.text import split_words
    >>> is_foreign(split_words("Der Hund schläft.")), is_foreign(split_words("Ugo ate gnocchi."))
    (True, False)
    """
    evidence = [_evidence(word.text, not at) for at, word in enumerate(words)]
    return sum(evidence) >= _LEAST_EVIDENCE
