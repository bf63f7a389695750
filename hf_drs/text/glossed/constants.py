"""Names, and what the English finders of numbers and times make of a sentence's glosses."""

from collections.abc import Iterator, Sequence
from itertools import chain

from hf_drs.lexicon import bilingual
from hf_drs.text.constants import Certain, ConstantCandidate, ConstantKind, Found, candidates_of
from hf_drs.text.en.clock import find_clock_times
from hf_drs.text.en.dates import find_dates
from hf_drs.text.en.names import find_quoted, places_of_origin, spelling_of
from hf_drs.text.en.numbers import find_numbers, read_numbers
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.glossed.lemmas import is_common_noun, is_word, lemmas
from hf_drs.text.glossed.words import meanings
from hf_drs.text.words import (
    Word,
    continues_word,
    form_at,
    is_inner_hyphen,
    normal_form,
    word_set,
)

_LONGEST_NAME = 8
_OF_THE_CLOCK = word_set("at before past until to half quarter minus morning")
_BEFORE_HOURS = word_set("at until to from since before past between and is was about around")
_HOUR, _TAKEN = "o'clock", "<taken>"
_MINUTES = {"half": 30, "quarter": 15}
_SIGNS = {"and": 1, "past": 1, "minus": -1, "before": -1}


def constant_candidates(words: Sequence[Word], grammar: Grammar) -> list[ConstantCandidate]:
    glossed = meanings(words, grammar)
    # A content word may look like an English one. "Sei" is a number as well as a verb.
    forms = [next(filter(str.isdigit, own), own[0]) if own else "word" for own in glossed]
    numbers = read_numbers(forms)
    amounts = (
        Certain(f"-{one[0]}", *one[1:]) if words[one[1]].text[:-1].startswith("-") else one
        for one in find_numbers(forms, numbers)
    )
    written = [normal_form(word.text) for word in words]
    found = chain(
        find_dates(forms, numbers),
        _clock_times(_clock_forms(forms, glossed, grammar)),
        amounts,
        find_quoted(words, written),
        _names(words, written, glossed, grammar),
    )
    return candidates_of(found)


def _clock_times(forms: Sequence[str]) -> Iterator[Found]:
    places = [*(at for at, form in enumerate(forms) if form != _TAKEN), len(forms)]
    kept = [forms[at] for at in places[:-1]]
    for one in find_clock_times(kept, read_numbers(kept)):
        found = one[0], places[one[1]], places[one[2] + 1] - 1, one[3]
        yield Certain(*found) if isinstance(one, Certain) else found


def _clock_forms(
    forms: Sequence[str], glossed: Sequence[tuple[str, ...]], grammar: Grammar
) -> list[str]:
    """With the times that English says otherwise put in digits, as "halb drei" is 2:30."""
    clock = [
        next((one for one in own if one in _OF_THE_CLOCK), "in" if form == "of" else form)
        for form, own in zip(forms, glossed, strict=True)
    ]

    def number(at: int, highest: int) -> int | None:
        form = form_at(clock, at)
        return int(form) if form.isdigit() and len(form) < 3 and int(form) <= highest else None

    def rewrite(first: int, last: int, minutes: int) -> None:
        hour, minute = divmod(minutes % (24 * 60), 60)
        clock[first : last + 1] = [f"{hour or 12}:{minute:02}", *[_TAKEN] * (last - first)]

    for at in range(len(clock)):
        if (hour := number(at, 24)) is None:
            continue
        before, after = form_at(clock, at - 1), form_at(clock, at + 1)
        is_placed = before in _BEFORE_HOURS or (before == "the" and not grammar.counts_to_half)
        if before == "half" and grammar.counts_to_half and hour <= 12:
            sign, offset = _SIGNS.get(form_at(clock, at - 2), 0), number(at - 3, 14)
            shift = sign * (offset or 0)
            rewrite(at - 3 if shift else at - 1, at, 60 * hour - 30 + shift)
        elif at + 1 < len(clock) and _HOUR in glossed[at + 1] and (is_placed or after == _HOUR):
            clock[at + 1] = _HOUR
            if minutes := number(at + 2, 59):
                rewrite(at, at + 2, 60 * hour + minutes)
        elif is_placed and not grammar.counts_to_half and after in ("and", "minus"):
            last = at + 2 + (form_at(clock, at + 2) in ("a", "1"))
            if minutes := _MINUTES.get(form_at(clock, last)) or number(last, 59):
                rewrite(at, last, 60 * hour + _SIGNS[after] * minutes)
    return clock


def _names(
    words: Sequence[Word],
    written: Sequence[str],
    glossed: Sequence[tuple[str, ...]],
    grammar: Grammar,
) -> Iterator[Found]:
    for first, word in enumerate(words):
        if glossed[first] and not (first and word.text[0].isupper()):
            continue
        for one in lemmas(word.text, grammar):
            english = [concept[:-5] for concept in bilingual.concepts(one, grammar.code)]
            for lemma in [
                *english,
                *(name[:-2] for name in [*bilingual.lemmas(one, grammar.code)][:2]),
            ]:
                for place in places_of_origin(lemma)[:1]:
                    yield place, first, first, ConstantKind.PLACE_OF_ORIGIN
        if word.text[0].isupper():
            yield from _names_from(words, written, first, grammar)
        elif not continues_word(words, first):
            yield written[first], first, first, ConstantKind.WORD


def _names_from(
    words: Sequence[Word], written: Sequence[str], first: int, grammar: Grammar
) -> Iterator[Found]:
    text = words[first].text
    is_plain = is_common_noun(text, grammar) or (not first and is_word(text.lower(), grammar))
    needs_capital = not first or grammar.capitalises_nouns
    ends, linked = [(first, False)], False
    for at in range(first + 1, min(first + _LONGEST_NAME, len(words))):
        if words[at].text[0].isupper() or continues_word(words, at):
            ends.append((at, linked))
        elif written[at].isdigit():
            ends.append((at, linked := True))
        elif written[at] in grammar.name_links:
            linked = True
        elif not is_inner_hyphen(words, at):
            break
    whole = max(last for last, linked in ends if not linked)
    for last, linked in ends:
        if continues_word(words, last + 1):
            continue
        kind = ConstantKind.LINKED_NAME if linked else ConstantKind.NAME_PART
        if last == whole:
            kind = ConstantKind.WORD if is_plain and needs_capital else ConstantKind.NAME
        name = spelling_of(words, written, first, last)
        yield name, first, last, kind
        if grammar.has_genitive_s and name.endswith("s") and not (is_plain or linked):
            yield name[:-1].removesuffix("'").title(), first, last, ConstantKind.NAME_PART
