"""Splits a text into sentences. Where it is in doubt, it does not split."""

import re
from collections.abc import Sequence

from hf_drs.text.en.lemmas import is_word
from hf_drs.text.en.word_classes import SENSELESS, TITLES
from hf_drs.text.en.words import split_words
from hf_drs.text.words import Word, normal_form, touches_previous, word_set

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")
_INNER_STOP = re.compile(r"[.?!].")
_STOPS = (".", "?", "!", "。")
_CLOSERS = ('"', "'", ")", "]")
_OPENERS = ('"', "'", "(", "[", "*", "-")
_SPEECH_VERBS = word_set(
    "said says asked asks shouted shouts cried replied answered yelled screamed exclaimed "
    "whispered thought wondered demanded called"
)
_LEADING_ON = TITLES | word_set("e.g i.e v vs cf viz")
_DAYS = word_set("mon tue tues wed weds thu thur thurs fri")
_BEFORE_NUMBERS = _DAYS | word_set(
    "no nos p fig figs ch art sec eq para tab ref ext tel est ca c ed op mar jun jul apt ste rs"
)
# These look like words, but before a small letter their stop is that of an abbreviation.
_SHORTENED = _DAYS | word_set("min mins max sec secs oz lb lbs gal mi ed fig esp misc temp")
_SUBJECTS = word_set("i we you he she they")
_FIRST_WORDS = SENSELESS | word_set("there then so however please thanks yes no now is are do did")
# In words. A bracket that stays open for longer is taken for a stray one.
_LONGEST_ASIDE = 25


def _asides(forms: list[str]) -> set[int]:
    """The words in round brackets that interrupt a sentence."""
    inside: set[int] = set()
    start = 0
    for at, form in enumerate(forms):
        if form == "(" and at and forms[at - 1] not in _STOPS:
            start = at
        elif form == ")" and start and at - start <= _LONGEST_ASIDE:
            inside.update(range(start + 1, at + 1))
            start = 0
    return inside


def _starts_without_space(words: Sequence[Word], forms: list[str], at: int) -> bool:
    """As in "stopped.The", but not in "ASP.NET" or "os.path"."""
    if at < 2 or forms[at - 1] not in _STOPS or not forms[at - 2].isalnum():
        return False
    if forms[at - 1] == "。" or forms[at] in _SUBJECTS:
        return len(forms[at - 2]) > 1 and forms[at].isalpha()
    is_dotted = touches_previous(words, at + 2) and forms[at + 1] in "./("
    if not words[at].text.istitle() or len(forms[at - 2]) < 2 or is_dotted:
        return False
    return forms[at] in _FIRST_WORDS or forms[at - 1] != "." or words[at - 2].text.islower()


def _starts_in_lower_case(forms: list[str], stop: int, first: int) -> bool:
    before = forms[stop - 1]
    if forms[stop] != ".":
        return before != "yahoo"
    if forms[first] in _SUBJECTS:
        return True
    is_short = before in _SHORTENED or (len(before) == 1 and before.isalpha())
    return not is_short and (len(before) > 4 or not before.isalpha() or is_word(before))


def _starts_sentence(words: Sequence[Word], forms: list[str], at: int) -> bool:
    if touches_previous(words, at):
        return _starts_without_space(words, forms, at)
    stop, first = at - 1, at
    while stop > max(at - 4, 0) and forms[stop] in _CLOSERS:
        stop -= 1
    while first < min(at + 3, len(words) - 1) and forms[first] in _OPENERS:
        first += 1
    initial, was_closed = (words[first].text.lstrip("'") or "'")[0], stop < at - 1
    if not forms[stop].endswith(_STOPS) or not (initial.isalnum() or initial in "$€£¥"):
        return False
    if forms[stop] not in _STOPS:
        # After an abbreviation or an ellipsis, a capital may just be a name's.
        is_first_word = initial.isupper() and forms[first] in _FIRST_WORDS
        return (
            is_first_word and forms[stop][:-1] not in _LEADING_ON and words[first].text[1:] != "."
        )
    if forms[stop] == "." and forms[stop - 1] in (
        _BEFORE_NUMBERS if initial.isdigit() else ("v", "eg", "ie", "attn")
    ):
        return False
    if initial.islower():
        return not was_closed and _starts_in_lower_case(forms, stop, first)
    # As in: "Who is it?" Tom asked.
    was_quoted = was_closed and forms[stop] != "." and first == at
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
    return sentence_spans(text, words, [normal_form(word.text) for word in words])


def sentence_spans(text: str, words: Sequence[Word], forms: list[str]) -> list[tuple[int, int]]:
    """As `split_sentences`, given the words and their English normal forms."""
    asides = _asides(forms)
    spans: list[tuple[int, int]] = []
    first, has_letters = 0, False
    for at, word in enumerate(words):
        # Without a letter, what came before is no sentence but something like "1." in a list.
        if has_letters and (
            _BLANK_LINE.search(text, words[at - 1].end, word.start)
            or (at not in asides and _starts_sentence(words, forms, at))
        ):
            spans.append((words[first].start, words[at - 1].end))
            first, has_letters = at, False
        has_letters = has_letters or word.text[0].isalpha()
    if words:
        spans.append((words[first].start, words[-1].end))
    return spans
