"""Writes contractions, abbreviations, amounts and dates in the forms that the models know."""

import re

from hf_drs.text.draft import Draft, Match, Rule, spaced
from hf_drs.text.en.tidying.amounts import NUMBER_RULES, RANGE_RULES
from hf_drs.text.en.tidying.money import MONEY_RULES
from hf_drs.text.en.tidying.times import TIME_RULES
from hf_drs.text.en.tidying.unit_symbols import UNIT_RULES
from hf_drs.text.en.word_classes import BARE_CONTRACTIONS, RANKS
from hf_drs.text.words import word_set

_CHAT = {
    "u": "you", "pls": "please", "plz": "please", "thx": "thanks", "ppl": "people",
    "tmrw": "tomorrow", "tmr": "tomorrow", "tonite": "tonight", "2day": "today",
    "2nite": "tonight", "2moro": "tomorrow", "b4": "before", "cuz": "because", "b/c": "because",
    "idk": "I don't know", "dunno": "don't know", "w/o": "without", "w/": "with", "and/or": "or",
    "b.i.d.": "twice a day", "t.i.d.": "three times a day", "q.i.d.": "four times a day",
    "prn": "as needed", "p.r.n.": "as needed",
}  # fmt: skip
_BEFORE_NUMBERS = {
    "no.": "number", "#": "number", "§": "section", "§§": "sections", "sec.": "section",
    "art.": "article", "para.": "paragraph", "ch.": "chapter", "fig.": "figure", "eq.": "equation",
    "p.": "page", "pp.": "pages", "vol.": "volume", "approx.": "about", "approx": "about",
    "ca.": "about", "c.": "about",
}  # fmt: skip
# Words that some rule may rewrite, in a text with nothing but letters, commas and stops.
_SIGNS = frozenset([*BARE_CONTRACTIONS, *_CHAT, *RANKS]) | word_set(
    "al minus negative zero half quarter quarters thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty mon tue tues wed weds thu thur thurs fri sat sun "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_WITHOUT_STOPS = str.maketrans(",.?!-", "     ")


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _with_apostrophe(match: Match) -> str:
    cut = BARE_CONTRACTIONS[match[0].lower()]
    return f"{match[0][:cut]}'{match[0][cut:]}"


def _before_number(match: Match) -> str:
    word = _BEFORE_NUMBERS[match[0].lower()]
    return spaced(match, word.title() if match[0].istitle() else word)


_CONTRACTION = f"(?ai:{'|'.join(BARE_CONTRACTIONS)})"
_WORD_RULES = [
    # "Cant" and "wont" are words of their own where no verb can follow.
    Rule(
        rf"\b{_CONTRACTION}\b",
        rf"(?<![\w'-])(?!IM|[cw][ao]nt(?! \w)|wont to\b){_CONTRACTION}(?![\w'-])",
        _with_apostrophe,
    ),
    Rule(
        rf"\b(?:{_any_of(_CHAT)})(?![a-z])",
        rf"(?<![\w'./?&-]|[0-9] (?=u))(?:{_any_of(_CHAT)})(?![\w'/=-]|\.\w)",
        lambda match: _CHAT[match[0]] + "." * (match[0][-1] == "." and match.end() == match.endpos),
    ),
    Rule("q[0-9]", r"\bq([0-9]{1,2})h\b", lambda match: f"every {match[1]} hours"),
    Rule(
        r"\. [A-Z]",
        rf"\b(?=[A-Z])(?<![0-9] )((?ai:{_any_of(RANKS)}))\.(?= \p{{Lu}})",
        lambda match: RANKS[match[1].lower()].title(),
    ),
    Rule("et\\.? al", r"\bet\.? al\b(?:\.(?! \p{Lu}|$))?", "and others"),
    Rule(
        r"[.#§x] ?[$€£¥]?[0-9]",
        r"(?<![\w.&-]|[0-9] (?=sec|p\.)|said |says |say )(?!C\.|P\.|(?<=\p{Lu}\w{1,30} )No\.)"
        rf"(?ai:{_any_of(_BEFORE_NUMBERS)})(?= ?[$€£¥]?[0-9])(?!(?<=#)\w*[A-Za-z])",
        _before_number,
    ),
    # As in: Ann "Red" Lee
    Rule(
        '"',
        r'(?<=\b\p{Lu}\p{Ll}{1,30} )"(?=\p{Lu}\w*+(?: \p{Lu}\w*+)?" \p{Lu}\p{Ll})'
        r'|(?<=\b\p{Lu}\p{Ll}{1,30} "\p{Lu}\w{0,30}(?: \p{Lu}\w{0,30})?)"(?= \p{Lu}\p{Ll})',
        "",
    ),
]
# Dates come first, since they hold what looks like fractions and ranges.
_RULES = [*_WORD_RULES, *TIME_RULES, *NUMBER_RULES, *MONEY_RULES, *RANGE_RULES, *UNIT_RULES]


def has_shorthand(text: str) -> bool:
    """A quick test, for text with no digits, and no other marks than commas and stops."""
    return not _SIGNS.isdisjoint(text.lower().translate(_WITHOUT_STOPS).split())


def spell_out(draft: Draft) -> None:
    for rule in _RULES:
        rule.apply(draft)
