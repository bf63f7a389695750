"""WordNet 3.0's lemmas, senses and morphology.

A lemma is in lower case, with `_` for a space. A part of speech is one of `n`, `v`, `a` and `r`;
adjective satellites count as `a`. Synsets are numbered from 0 in the order of WordNet's noun, verb,
adjective and adverb files. Each table is read when it is first needed.
"""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from hf_drs.lexicon._tables import read_bytes, read_lines, read_numbers, read_word_lists

PARTS_OF_SPEECH = "nvar"
SYNSETS = 117_659
LEXICOGRAPHER_FILES = 45
ENTRIES_PER_LINE = 32


class Sense(NamedTuple):
    synset: int
    semcor_count: int


# Regular endings, each with what stands in its place in the base form.
_ENDINGS = {
    "n": [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y"), ("oes", "o"), ("ves", "f")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ied", "y"),
          ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e"), ("ier", "y"), ("iest", "y")],
    "r": [],
}  # fmt: skip
_ANY_ENDING = {pos: tuple(end for end, _ in endings) for pos, endings in _ENDINGS.items()}


@cache
def _lines() -> list[str]:
    """Every "lemma pos", sorted, each between tabs. A string for each would load far slower."""
    return read_lines("lemmas")


@cache
def _numbers(name: str, typecode: str) -> "array[int]":
    return read_numbers(name, typecode)


@cache
def _lexicographer_files() -> bytes:
    return read_bytes("lexicographer_files.bin")


_word_lists = cache(read_word_lists)


def _sense_rows(lemma: str, pos: str) -> range:
    lines, key = _lines(), f"\t{lemma} {pos}\t"
    line = bisect_right(lines, key + "\x7f") - 1
    column = lines[line].find(key)
    if column < 0 or "\t" in lemma:
        return range(0)
    entry = line * ENTRIES_PER_LINE + lines[line].count("\t", 0, column)
    starts = _numbers("first_senses", "I")
    return range(starts[entry], starts[entry + 1])


def synset(lemma: str, pos: str, number: int) -> int | None:
    """The synset of `lemma.pos.number`, or None if WordNet has no such sense.

    >>> synset("car", "n", 1) == synset("automobile", "n", 1)
    True
    >>> synset("car", "n", 9) is None
    True
    """
    rows = _sense_rows(lemma, pos)
    return _numbers("synsets", "I")[rows[number - 1]] if 0 < number <= len(rows) else None


def synset_of(concept: str) -> int | None:
    """As `synset`, for a concept that is written as in ``car.n.01``."""
    return synset(concept[:-5], concept[-4], int(concept[-2:]))


def senses(lemma: str, pos: str) -> list[Sense]:
    """The lemma's senses, from number 1 on, with how often SemCor has each.

    >>> len(senses("car", "n"))
    5
    """
    return list(map(Sense, *sense_columns(lemma, pos), strict=True))


def sense_columns(lemma: str, pos: str) -> tuple[Sequence[int], Sequence[int]]:
    """As `senses`, but faster: the synsets, and the counts."""
    rows = _sense_rows(lemma, pos)
    own = slice(rows.start, rows.stop)
    return _numbers("synsets", "I")[own], _numbers("counts", "H")[own]


def has_lemma(lemma: str, pos: str) -> bool:
    """Whether WordNet has any sense of the lemma in that part of speech."""
    lines, key = _lines(), f"\t{lemma} {pos}\t"
    return key in lines[bisect_right(lines, key + "\x7f") - 1] and "\t" not in lemma


def entries_starting(prefix: str) -> str:
    r"""As `lemmas_starting`, in one string, which is far quicker to make and to search.

    >>> entries_starting("look_aft")
    '\tlook_after v'
    """
    lines, key = _lines(), f"\t{prefix}"
    near = "".join(lines[max(bisect_right(lines, key) - 1, 0) : bisect_right(lines, key + "\x7f")])
    first = near.find(key)
    return near[first : near.find("\t", near.rfind(key) + 1)] if first >= 0 else ""


def lemmas_starting(prefix: str) -> list[tuple[str, str]]:
    """Every lemma that starts with `prefix`, with its part of speech.

    >>> lemmas_starting("look_aft")
    [('look_after', 'v')]
    """
    fields = entries_starting(prefix).split()
    return list(zip(fields[::2], fields[1::2], strict=True))


def lexicographer_file(synset: int) -> int:
    """The number, 0 to 44, of the synset's broad class, such as 18 for `noun.person`."""
    return _lexicographer_files()[synset]


def lexicographer_files(lemma: str, pos: str) -> set[int]:
    """Those of the lemma's senses."""
    return set(map(_lexicographer_files().__getitem__, sense_columns(lemma, pos)[0]))


def hypernym(synset: int) -> int | None:
    """The synset's first hypernym or instance hypernym, if it has one.

    >>> hypernym(synset("oak", "n", 2)) == synset("tree", "n", 1)
    True
    """
    distance = _numbers("hypernyms", "i")[synset]
    return synset - distance if distance else None


def possible_base_forms(form: str, pos: str) -> list[str]:
    """What `form` could be an inflection of, by the exception lists and the regular endings."""
    irregular = _word_lists("exceptions").get(f"{form} {pos}", [])
    if not (irregular or form.endswith(_ANY_ENDING[pos])):
        return []
    regular = [form[: -len(end)] + base for end, base in _ENDINGS[pos] if form.endswith(end)]
    return [base for base in dict.fromkeys(irregular + regular) if base and base != form]


def base_forms(form: str, pos: str) -> list[str]:
    """The lemmas in WordNet, other than `form` itself, that `form` is an inflection of.

    >>> base_forms("geese", "n"), base_forms("saw", "v"), base_forms("nicest", "a")
    (['goose'], ['see'], ['nice'])
    """
    bases = possible_base_forms(form, pos)
    return bases and [base for base in bases if has_lemma(base, pos)]


@cache
def _irregular_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for key, bases in _word_lists("exceptions").items():
        for base in bases:
            forms.setdefault(base + key[-2:], []).append(key[:-2])
    return forms


def irregular_forms(lemma: str, pos: str) -> list[str]:
    """The inflections of a lemma that the regular endings do not give.

    >>> irregular_forms("sing", "v")
    ['sang', 'singing', 'sung']
    """
    return list(_irregular_forms().get(f"{lemma} {pos}", []))


def pertainyms(lemma: str, pos: str) -> list[str]:
    """The adjectives that an adverb comes from, or the nouns that an adjective pertains to.

    >>> pertainyms("happily", "r"), pertainyms("swedish", "a")
    (['happy'], ['sweden'])
    """
    return list(_word_lists("pertainyms").get(f"{lemma} {pos}", []))
