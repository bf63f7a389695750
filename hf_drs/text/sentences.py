"""Splits a text into sentences. Where it is in doubt, it does not split."""

import re
from collections.abc import Sequence

from hf_drs.text.english import SENSELESS, TITLES, word_set
from hf_drs.text.words import Word, normal_form, split_words, touches_previous

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")
_INNER_STOP = re.compile(r"[.?!].")
_STOPS = (".", "?", "!", "。")
_CLOSERS = ('"', "'", ")", "]")
_OPENERS = ('"', "'", "(", "[")
_SPEECH_VERBS = word_set(
    "said says asked asks shouted shouts cried replied answered yelled screamed exclaimed "
    "whispered thought wondered demanded called"
)
# In words. A quote or bracket that stays open for longer is taken for a stray one.
_LONGEST_QUOTE = 60


def _enclosed(words: Sequence[Word], forms: list[str]) -> set[int]:
    """The words that start inside double quotes or round brackets."""
    inside: set[int] = set()
    opened: dict[str, int] = {}
    for at, form in enumerate(forms):
        start = opened.pop(form, None)
        if start is not None and at - start <= _LONGEST_QUOTE:
            inside.update(range(start + 1, at + 1))
        elif form in ('"', "(") and touches_previous(words, at + 1):
            opened[form.replace("(", ")")] = at
    return inside


def _starts_sentence(words: Sequence[Word], forms: list[str], at: int) -> bool:
    if touches_previous(words, at):
        return False
    stop, first = at - 1, at
    while stop > max(at - 4, 0) and forms[stop] in _CLOSERS:
        stop -= 1
    while first < min(at + 3, len(words) - 1) and forms[first] in _OPENERS:
        first += 1
    initial = words[first].text[0]
    if not forms[stop].endswith(_STOPS) or not (initial.isupper() or initial.isdigit()):
        return False
    if forms[stop] not in _STOPS:
        # After an abbreviation or an ellipsis, a capital may just be a name's.
        leads_on = forms[stop][:-1] in TITLES or forms[stop] in ("e.g.", "i.e.", "vs.", "cf.")
        return not leads_on and forms[first] in SENSELESS and forms[first] != "i"
    if initial.isdigit() and stop and forms[stop - 1] in ("no", "p", "fig", "ch", "art"):
        return False
    # As in: "Who is it?" Tom asked.
    was_quoted = stop < at - 1 and forms[stop] != "." and first == at
    return not (was_quoted and _SPEECH_VERBS.intersection(forms[at : at + 4]))


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Every word lies in exactly one.

    >>> split_sentences("Dr. Li left. Who stayed?")
    [(0, 12), (13, 24)]
    """
    # Most texts are plainly one sentence, and need not be split into words to tell.
    if text.isascii() and text.isprintable() and not _INNER_STOP.search(text):
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        return [(start, end)] if end else []
    words = split_words(text)
    forms = [normal_form(word.text) for word in words]
    enclosed = _enclosed(words, forms)
    spans: list[tuple[int, int]] = []
    first, has_letters = 0, False
    for at, word in enumerate(words):
        # Without a letter, what came before is no sentence but something like "1." in a list.
        if has_letters and (
            _BLANK_LINE.search(text, words[at - 1].end, word.start)
            or (at not in enclosed and _starts_sentence(words, forms, at))
        ):
            spans.append((words[first].start, words[at - 1].end))
            first, has_letters = at, False
        has_letters = has_letters or word.text[0].isalpha()
    if words:
        spans.append((words[first].start, words[-1].end))
    return spans
