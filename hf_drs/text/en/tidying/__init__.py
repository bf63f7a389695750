"""Rewrites English as people have it into English as the models learnt it."""

import re

from hf_drs.text.characters import mend_characters
from hf_drs.text.draft import Draft
from hf_drs.text.en.lemmas import is_word
from hf_drs.text.en.tidying.casing import mend_case
from hf_drs.text.en.tidying.hiding import hide_accents, hide_names, hide_numbers
from hf_drs.text.en.tidying.shorthand import has_shorthand, spell_out
from hf_drs.text.stand_ins import StandIns

# Most sentences are let through at once: they hold only ASCII letters and plain punctuation, with
# no capital straight after another, no full stop inside a word, and no small letter first.
_UNUSUAL = re.compile(r"[^a-z ,'?!-](?:(?<![A-Z.])|[A-Z]|(?<=\.)\w)|^[a-z-]|[.?!] [a-z]")


def is_plain(text: str) -> bool:
    return not (_UNUSUAL.search(text) or has_shorthand(text))


def mend(draft: Draft, stand_ins: StandIns) -> None:
    mend_characters(draft, is_word)
    hide_names(draft, stand_ins)
    mend_case(draft, stand_ins.without_names)
    spell_out(draft)
    hide_accents(draft, stand_ins)
    hide_numbers(draft, stand_ins)
