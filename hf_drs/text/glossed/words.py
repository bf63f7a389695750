"""Splits a text into words, and gives English for those that have a fixed meaning."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import regex

from hf_drs.text.en.units import UNIT_SYMBOLS
from hf_drs.text.en.word_classes import MONTH_NAMES
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.glossed.lemmas import cuts, spelt_number
from hf_drs.text.words import Word, normal_form, word_set

_NUMBER = re.compile(r"-?([0-9]{1,3}(?:[.'][0-9]{3})+|[0-9]+)(?:,([0-9]+)|,-)?")
_ORDINAL = re.compile(r"([0-9]+)(?:\.|e|de|ste|o|a|°)")
_DECADE = re.compile(r"([0-9]{1,3}0)ern?|'([0-9]0)")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4])[.u]([0-5][0-9])")
# The second word of "non beve mai" adds no negation.
_UNDER_NEGATION = {"never": "ever", "nothing": "anything", "nobody": "anyone", "no": "any"}
_NEGATIVE = {"not", "without", *_UNDER_NEGATION}
_BETWEEN_CLAUSES = word_set(", ; : . ? ! and but or if because")


@cache
def _pattern(grammar: Grammar) -> regex.Pattern[str]:
    odd = (
        form for form in grammar.glosses if len(form) > 1 and (form[-1] == "." or form[0] == "'")
    )
    listed = "|".join(map(regex.escape, sorted(odd, key=len, reverse=True)))
    apostrophe = r"(?:['’](?=\p{L}|\d))?" if grammar.elides else r"(?:['’]\p{L}++)?"
    return regex.compile(
        rf"""
          (?<!\w) (?i:{listed}) (?!(?<!\.)\w) | (?:\p{{L}}\.){{2,}} | \p{{Lu}}\.(?=\ \p{{Lu}})
        | (?: (?<=^|[\s(])(?<!\d\ ) - )? \d++ (?: [.,:/u]\d++ | '\d{{3}} )*+
          (?: ,- | (?:ern?|de|ste|[eoaºª])\b | °(?=\ \p{{Ll}}) )?
        | (?<!\S) '\d0\b | \p{{L}} [\p{{L}}\p{{M}}\d]*+ {apostrophe} | \.{{2,}} | -{{2,}}
        | [^\s\p{{C}}]
        """,
        regex.VERBOSE,
    )


def split_words(text: str, grammar: Grammar) -> list[Word]:
    """Compounds that no table has, and pronouns on verbs, are split too."""
    words = [Word(match[0], *match.span()) for match in _pattern(grammar).finditer(text)]
    if grammar.has_ordinal_stop:
        words = list(_with_ordinals(words, grammar))
    return [
        Word(text[start:end], start, end)
        for word in words
        for start, end in pairwise(
            [word.start, *(word.start + cut for cut in cuts(word.text, grammar)), word.end]
        )
    ]


def _with_ordinals(words: Sequence[Word], grammar: Grammar) -> Iterator[Word]:
    """The stop of "am 3. Mai" is part of its number."""

    def meanings(at: int) -> tuple[str, ...]:
        return grammar.glosses.get(normal_form(words[at].text), ("",)) if at >= 0 else ("",)

    joined = -1
    for at, word in enumerate(words):
        if word.text.isdigit() and len(word.text) < 4 and at + 2 < len(words):
            stop, following = words[at + 1 : at + 3]
            goes_on = following.text[0].islower() or meanings(at + 2)[0] in MONTH_NAMES
            if (stop.text, stop.start) == (".", word.end) and (
                goes_on or {"the", "his", "her", "my"}.intersection(meanings(at - 1))
            ):
                joined = at + 1
                yield Word(f"{word.text}.", word.start, stop.end)
                continue
        if at != joined:
            yield word


def _in_digits(form: str) -> str | None:
    """As English writes it, but without a sign."""
    if number := _NUMBER.fullmatch(form):
        return re.sub("[.']", "", number[1]) + (f".{number[2]}" if number[2] else "")
    if ordinal := _ORDINAL.fullmatch(form):
        return f"{ordinal[1]}th"
    if decade := _DECADE.fullmatch(form):
        return f"{decade[1] or decade[2]}s"
    clock = _CLOCK.fullmatch(form)
    return f"{clock[1]}:{clock[2]}" if clock else None


def meanings(words: Sequence[Word], grammar: Grammar) -> list[tuple[str, ...]]:
    """Each word's English glosses, the usual one first. A content word has none."""
    found: list[tuple[str, ...]] = []
    is_negated = False
    for word in words:
        form = normal_form(word.text)
        is_counted = bool(found and found[-1] and found[-1][0][0].isdigit())
        unit = UNIT_SYMBOLS.get(word.text) if is_counted else None
        other = _in_digits(form) or spelt_number(form, grammar) or unit
        is_sign = not any(map(str.isalpha, form))
        found.append(grammar.glosses.get(form) or ((other or form,) if other or is_sign else ()))
        if grammar.has_negative_concord and (own := found[-1]):
            found[-1] = (
                (_UNDER_NEGATION[own[0]],) if is_negated and own[0] in _UNDER_NEGATION else own
            )
            is_negated = own[0] in _NEGATIVE or (is_negated and own[0] not in _BETWEEN_CLAUSES)
    return found


def glosses(words: Sequence[Word], grammar: Grammar) -> list[str]:
    """The usual gloss of each word, or else its normal form."""
    pairs = zip(words, meanings(words, grammar), strict=True)
    return [own[0] if own else normal_form(word.text) for word, own in pairs]
