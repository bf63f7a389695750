"""What stands around a number, which tells an amount from a year, a time or a part of a name."""

import re
from functools import lru_cache

from hf_drs.text.concepts import ConceptKind
from hf_drs.text.draft import Match
from hf_drs.text.en.lemmas import known_lemmas
from hf_drs.text.en.word_classes import FUNCTION_WORDS, WEEKDAY_NAMES
from hf_drs.text.words import CACHED_FORMS, word_set

# For patterns: where a number starts, where it ends, and a number as English writes it.
START = r"(?<![\w.,:/^])"
END = r"(?![.,:/]?[0-9])"
AMOUNT = r"(?>[0-9]{1,3}(?:,?[0-9]{3}){0,5}(?![0-9])(?:\.[0-9]{1,9})?)"
CURRENCY_SIGNS = "$€£¥"

_UNMARKED_PLURALS = word_set("people police staff personnel cattle sheep fish percent % yen yuan")
_NEXT_WORD = re.compile(r" ?([A-Za-z]{1,30}|%)")
_LAST_WORD = re.compile(r"([A-Za-z']+) $")
_REACH = 30  # characters


@lru_cache(CACHED_FORMS)
def is_plural(form: str) -> bool:
    """Whether a number before the word may be a count of it."""
    if form in FUNCTION_WORDS or form.removesuffix("s") in WEEKDAY_NAMES:
        return False
    kinds = {lemma.kind for lemma in known_lemmas(form)}
    return form in _UNMARKED_PLURALS or form == "men" or ConceptKind.PLURAL in kinds


def word_after(match: Match) -> str:
    """In lower case. Empty if punctuation comes first."""
    found = _NEXT_WORD.match(match.string, match.end())
    return found[1].lower() if found else ""


def word_before(match: Match) -> str:
    found = _LAST_WORD.search(match.string[max(match.start() - _REACH, 0) : match.start()])
    return found[1].lower() if found else ""
