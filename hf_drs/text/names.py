"""Finds names, which the PMB writes in lower case with `~` for a space."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_drs.lexicon import wordnet
from hf_drs.text.constant_kinds import ConstantKind, Found
from hf_drs.text.english import FUNCTION_WORDS, OTHER_ABBREVIATIONS, TITLES, word_set
from hf_drs.text.numbers import form_at
from hf_drs.text.words import CACHED_FORMS, Word, touches_previous

_LONGEST_NAME = 12  # words
_LINKS = word_set(
    "of the and & a for in on at to by with from upon de del della der den di da do dos du la le "
    "van von ten ter bin ibn al el y"
)
_AFTER_COMMA = word_set("d. d.c. dc jr. jr sr. inc. inc ltd. ltd")
_PLACE_FILES = (15, 17)  # noun.location, and noun.object for continents and islands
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


def is_place(lemma: str) -> bool:
    senses = wordnet.senses(lemma, "n")
    return any(wordnet.lexicographer_file(sense.synset) in _PLACE_FILES for sense in senses)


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
    return tuple(
        place.replace("_", "~")
        for place in dict.fromkeys(places)
        if len(place) > 3 and place != form and is_place(place)
    )


def _spelling(words: Sequence[Word], forms: Sequence[str], first: int, last: int) -> str:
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
            name = _spelling(words, forms, first, last)
            if linked:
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


def _quoted(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    for at, form in enumerate(forms):
        if form not in ('"', "'") or not touches_previous(words, at + 1):
            continue
        inside = forms[at + 1 : at + 2 + _LONGEST_NAME]
        if form in inside and inside[0][:1].isalnum():
            last = at + inside.index(form)
            while forms[last] in ".,!?":
                last -= 1
            yield _spelling(words, forms, at + 1, last), at + 1, last, ConstantKind.QUOTED


def find_names(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    """Quoted titles, runs of capitalised words, and the places that nationalities name."""
    yield from _quoted(words, forms)
    yield from _capitalised(words, forms)


def find_single_words(words: Sequence[Word], forms: Sequence[str]) -> Iterator[Found]:
    """Every content word as it stands, since names are not always capitalised."""
    for at, form in enumerate(forms):
        if form not in FUNCTION_WORDS and any(map(str.isalnum, form)):
            yield form, at, at, ConstantKind.WORD
            if len(form) == 2 and form[1] == ".":
                yield form[0], at, at, ConstantKind.WORD
        # Grades keep their capital from release 3.0.0 on.
        if at and words[at].text.removesuffix(".") in ("A", "B", "C", "D", "E", "F"):
            yield form[0].upper(), at, at, ConstantKind.LETTER
            yield form[0], at, at, ConstantKind.LETTER
