"""Finds names, which the PMB writes in lower case with `~` for a space."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_drs.lexicon import names, wordnet
from hf_drs.text.constants import Certain, ConstantKind, Found
from hf_drs.text.en.context import is_plural
from hf_drs.text.en.dates import MONTHS
from hf_drs.text.en.lemmas import known_lemmas
from hf_drs.text.en.numbers import SCALES
from hf_drs.text.en.word_classes import (
    BARE_CONTRACTIONS,
    FUNCTION_WORDS,
    MONTH_NAMES,
    OTHER_ABBREVIATIONS,
    TITLES,
    WEEKDAY_NAMES,
)
from hf_drs.text.words import CACHED_FORMS, Word, form_at, touches_previous, word_set

_LONGEST_NAME = 12  # words
_LINKS = word_set(
    "of the and & a for in on at to by with from upon de del della der den di da do dos du la le "
    "van von ten ter bin ibn al el y"
)
_AFTER_COMMA = word_set("d. d.c. dc jr. jr sr. inc. inc ltd. ltd")
_PLACE_FILES = {15, 17}  # noun.location, and noun.object for continents and islands
_DEMONYM_ENDINGS = [
    ("n", ""), ("an", ""), ("an", "o"), ("ian", ""), ("ian", "a"), ("ian", "y"), ("ese", ""),
    ("ese", "a"), ("er", ""), ("i", ""), ("ite", ""),
]  # fmt: skip
# Where WordNet gives no place, or another name than the PMB's.
_PLACES = {
    "american": "america", "british": "britain", "briton": "britain", "brit": "britain",
    "dutch": "netherlands", "filipino": "philippines", "spaniard": "spain", "dane": "denmark",
    "swede": "sweden", "finn": "finland", "pole": "poland", "turk": "turkey", "scot": "scotland",
    "scots": "scotland", "czech": "czech~republic", "argentine": "argentina", "aussie": "australia",
    "soviet": "soviet~union", "saudi": "saudi~arabia", "arab": "arabia", "antarctic": "antarctica",
    "la": "los~angeles", "l.a.": "los~angeles", "nyc": "new~york", "u.s.": "us", "u.k.": "uk",
    "u.s.a.": "usa", "croat": "croatia", "serb": "serbia", "flemish": "flanders",
}  # fmt: skip
# WordNet has these as common words, but they are seldom meant so.
_GIVEN_NAMES = word_set(
    "tom mary john bob jack ken jim jimmy mike harry peter paul james george david joe sam ben "
    "tony sally jenny billy frank henry charles william robert smith maria anna martin max "
    "dan kate jane amy tim ted lee eve ann emma lisa sarah laura alex chris matt nick josh ida"
)
TIME_NAMES = WEEKDAY_NAMES.union(MONTH_NAMES)
_ALWAYS_CAPITALISED = {"i", *TIME_NAMES, *_GIVEN_NAMES} - {"may", "march"}
_PUNCTUATED_NUMBER = re.compile(r"[0-9,]*[.,][0-9]+")
_LONGEST_KNOWN_NAME = 4  # words


def known_name(form: str) -> bool:
    """Whether a word, in its normal form, is known to be written with a capital."""
    return form in _ALWAYS_CAPITALISED or (
        form not in FUNCTION_WORDS and bool(names.spelling(form))
    )


def known_names(forms: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Where each name that WordNet knows starts, and its words with their capitals."""
    for first, form in enumerate(forms):
        if form not in FUNCTION_WORDS:
            lemma = ""
            for part in forms[first : first + _LONGEST_KNOWN_NAME]:
                if spelt := names.spelling(lemma := lemma + part):
                    yield first, (spelt.title() if form in _GIVEN_NAMES else spelt).split("_")
                lemma += "_"


@lru_cache(CACHED_FORMS)
def is_name(form: str) -> bool:
    """Whether a word, in its normal form, is more likely a name than not."""
    if known_name(form):
        return True
    if form in FUNCTION_WORDS or form in BARE_CONTRACTIONS or not form[:1].isalpha():
        return False
    known = known_lemmas(form)
    is_people = places_of_origin(form) and not any(one.pos == "v" for one in known)
    return bool(is_people or not known) and not form.endswith(("ing", "ed", "ly"))


def is_place(lemma: str) -> bool:
    return not _PLACE_FILES.isdisjoint(wordnet.lexicographer_files(lemma, "n"))


@lru_cache(CACHED_FORMS)
def places_of_origin(form: str) -> tuple[str, ...]:
    """The places that a word such as "Swedish", "Kenyans" or "Irishman" refers to."""
    person = form.removesuffix("s")
    for ending in ("woman", "women", "man", "men"):
        if form.endswith(("sh" + ending, "ch" + ending, "ts" + ending)):
            person = form.removesuffix(ending)
    for word in (form, person):
        if word in _PLACES:
            return (_PLACES[word],)
    places = [*wordnet.pertainyms(form, "a"), *wordnet.pertainyms(person, "a")]
    places += [person[: -len(end)] + new for end, new in _DEMONYM_ENDINGS if person.endswith(end)]
    places = [place for place in places if len(place) > 3 and place != form and is_place(place)]
    # Of "Italy" and "Italia", the first is the usual name.
    usual = {wordnet.synset(place, "n", 1): place for place in reversed(places)}
    return tuple(one.replace("_", "~") for one in dict.fromkeys(places) if one in usual.values())


def spelling_of(words: Sequence[Word], forms: Sequence[str], first: int, last: int) -> str:
    return forms[first] + "".join(
        forms[at] if touches_previous(words, at) else f"~{forms[at]}"
        for at in range(first + 1, last + 1)
        if forms[at] != ","
    )


def _has_capital(word: Word) -> bool:
    return word.text != word.text.lower()


def _name_ends(
    words: Sequence[Word], forms: Sequence[str], first: int
) -> Iterator[tuple[int, bool]]:
    """Each word where a name from `first` could end, and whether small words link it so far."""
    yield first, False
    linked = False
    for at in range(first + 1, min(first + _LONGEST_NAME, len(words))):
        form = forms[at]
        attached = form.isalnum() and touches_previous(words, at)
        if _has_capital(words[at]) or attached:
            yield at, linked
        elif form[:1].isdigit() or form == "'s":
            linked = True
            yield at, linked
        elif form in _LINKS or (form == "," and form_at(forms, at + 1) in _AFTER_COMMA):
            linked = linked or not touches_previous(words, at + 1)
        elif not (
            form in "-./+" and touches_previous(words, at) and touches_previous(words, at + 1)
        ):
            return


def _ends_in_its_number(forms: Sequence[str], first: int, last: int) -> bool:
    """As in "Boeing 747" and "COVID-19", but not "Tom 5 dollars", "Room 9" or "June 6"."""
    name, before, after = forms[first], form_at(forms, first - 1), form_at(forms, last + 1)
    if not forms[last].isdigit() or name in _ALWAYS_CAPITALISED or name in MONTHS:
        return False
    is_proper = name not in FUNCTION_WORDS and (known_name(name) or not known_lemmas(name))
    if last == first + 2 and forms[first + 1] == "-":
        return name not in FUNCTION_WORDS and len(forms[last]) < 4
    is_counted = is_plural(after) and before not in ("a", "an", "the", "")
    is_amount = is_counted or after in SCALES or after in MONTHS or after in ("a.m.", "p.m.", "to")
    is_number = last == first + 1 and len(forms[last]) < 4 and not is_amount
    return is_number and (is_proper or before in ("a", "an")) and not is_place(name)


def _capitalised(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    covered = -1
    for first, form in enumerate(forms):
        if form == "i" or not _has_capital(words[first]):
            continue
        ends = list(_name_ends(words, forms, first))
        whole = max(last for last, linked in ends if not linked)
        # In "Did Tom" and "Mr. Smith", the likeliest name starts at the second word.
        leads = form in FUNCTION_WORDS or form.removesuffix(".") in TITLES
        for last, linked in ends:
            if last == first and form in FUNCTION_WORDS and not words[first].text[1:].isupper():
                continue
            name = spelling_of(words, forms, first, last)
            if last > first and _ends_in_its_number(forms, first, last):
                yield Certain(name, first, last, ConstantKind.NAME)
            elif linked:
                yield name, first, last, ConstantKind.LINKED_NAME
                if "of" in forms[first:last] and form_at(forms, first - 1) == "the":
                    yield f"the~{name}", first - 1, last, ConstantKind.LINKED_NAME
            elif last == whole and first > covered and not leads:
                yield name, first, last, ConstantKind.NAME
            else:
                yield name, first, last, ConstantKind.NAME_PART
            if last > first and name.endswith(".") and forms[last][:-1] in OTHER_ABBREVIATIONS:
                yield name[:-1], first, last, ConstantKind.NAME_PART
            if last - first < 2:
                for place in places_of_origin(name.replace("~", "_")):
                    yield place, first, last, ConstantKind.PLACE_OF_ORIGIN
        if not leads:
            covered = whole


def _uncapitalised(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    """Known names whose capitals were left out, in a sentence that has others."""
    for first, spelt in known_names(forms):
        if not _has_capital(words[first]):
            name, last = "~".join(spelt).lower(), first + len(spelt) - 1
            yield name, first, last, ConstantKind.NAME
            for place in places_of_origin(name.replace("~", "_")):
                yield place, first, last, ConstantKind.PLACE_OF_ORIGIN


def find_quoted(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    for at, form in enumerate(forms):
        if form not in ('"', "'") or not touches_previous(words, at + 1):
            continue
        inside = forms[at + 1 : at + 2 + _LONGEST_NAME]
        if form in inside and inside[0][:1].isalnum():
            last = at + inside.index(form)
            while forms[last] in ".,!?":
                last -= 1
            yield spelling_of(words, forms, at + 1, last), at + 1, last, ConstantKind.QUOTED


def find_names(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    """Quoted titles, runs of capitalised words, and the places that nationalities name."""
    yield from find_quoted(words, forms)
    yield from _capitalised(words, forms)
    yield from _uncapitalised(words, forms)


def find_single_words(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    """Every content word as it stands, since names are not always capitalised."""
    for at, form in enumerate(forms):
        is_word = form not in FUNCTION_WORDS and not _PUNCTUATED_NUMBER.fullmatch(form)
        if is_word and any(map(str.isalnum, form)):
            yield form, at, at, ConstantKind.WORD
            if len(form) == 2 and form[1] == "." and form_at(forms, at + 1) != "'s":
                yield form[0], at, at, ConstantKind.WORD
        # Grades keep their capital from release 3.0.0 on.
        if at and words[at].text.removesuffix(".") in ("A", "B", "C", "D", "E", "F"):
            yield form[0].upper(), at, at, ConstantKind.LETTER
            yield form[0], at, at, ConstantKind.LETTER
