"""Hides from a model the names and numbers that it would break up or pass over.

The model reads a plain name or number in the place of each, and its DRS gets the real one back.
"""

import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import count, product
from urllib.parse import unquote

import regex

from hf_drs.drs import Clause, is_concept, is_constant
from hf_drs.text.constants import constant_candidates, safe_value
from hf_drs.text.context import word_before
from hf_drs.text.draft import Draft, spaced
from hf_drs.text.lemmas import without_accents
from hf_drs.text.names import is_name
from hf_drs.text.numbers import SCALES
from hf_drs.text.words import split_words

_DOMAINS = "com|org|net|edu|gov|io|ai|info|dev|eu|uk|de|nl|fr"
_EXTENSIONS = "txt|pdf|docx?|xlsx?|csv|json|html?|xml|zip|png|jpe?g|gif|mp[34]|py|js|exe"
_REST = r"""(?:[^\s<>"()]|\([^\s<>"()]*+\))*(?<![.,;:!?'\]}*])"""
_ADDRESS = regex.compile(
    rf"""(?<![\w.+@-]) (?:
      (?P<site> (?i: (?:https?|ftp):// | www\. ) \w {_REST}
              | (?:[\w-]++\.){{1,8}} (?:{_DOMAINS}|COM|ORG) (?![\w@]|\.\w) (?:/{_REST})? )
    | [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)++
    | (?:[\w-]++\.){{1,8}} (?:{_EXTENSIONS}) \b
    | (?: [0-9]{{3}}- | \([0-9]{{3}}\)\  ) [0-9]{{3}}-[0-9]{{4}} \b
    | \+[0-9]{{1,3}} (?:[ -][0-9]{{1,4}}){{3,5}} \b
    )""",
    regex.VERBOSE,
)
_OTHER_SCRIPT = r"[\p{L}--\p{Latin}--\p{Common}][\p{L}\p{M}--\p{Latin}]*+"
_ODD_NAME = regex.compile(
    rf"""
      (?P<script> {_OTHER_SCRIPT} (?:[ ·・]{_OTHER_SCRIPT})*+ )
    | (?<![\w&]) (?: \p{{Lu}}\w*+ [&~] | [0-9]++% ) \p{{Lu}}\w*+
    | (?<![\w@]) @ (?P<handle> [A-Za-z]\w*+ )
    | \b [A-Z] (?:\+\+|\#) (?!\w)
    | (?<=") (?:\p{{Lu}}\w*+\ ){{0,5}} [0-9]++% (?:\ \p{{Lu}}\w*+){{1,5}} (?=[.,]?")
    """,
    regex.VERBOSE | regex.VERSION1,
)
_ACCENTED_NAME = regex.compile(r"\b(?=\p{Lu})[A-Za-z]*+[\p{Latin}--a-zA-Z]\p{Latin}*+", regex.V1)
_ODD_NUMBER = regex.compile(
    rf"""
      (?<= ^ | [\s(=] ) (?<![0-9]\ ) - (?P<sign>[$€£¥]?)
      (?P<digits> (?> [0-9]{{1,3}} (?:,?[0-9]{{3}}){{0,4}} (?![0-9]) (?:\.[0-9]{{1,120}})? ) )
      (?![.,:/]?[0-9]) (?:\ (?P<scale>{"|".join(SCALES)})\b)?
    | (?<![\w.,]) [0-9]{{19,}}+ (?![.,:/][0-9])
    """,
    regex.VERBOSE,
)
_ERA_YEAR = regex.compile(
    r"""(?<![\w.,]) (?:
      (?P<year>[0-9]{1,4}) \ ?
      (?: (?P<before> BCE? | B\.C\.(?:E\.)? ) | AD | CE | A\.D\. | C\.E\. ) (?!\w)
    | (?: AD | A\.D\. ) \ ? (?P<year>[0-9]{1,4}) \b
    | (?P<year>[0-9]{1,4}) (?= \ (?:to|and)\ [0-9]{1,4} \ ? (?P<before> BC | B\.C\. ) )
    )""",
    regex.VERBOSE,
)
_ENGLISH_LETTER = regex.compile("[A-Za-z]")
_PART = regex.compile(r"[^\W\d_]+|[0-9]+")
_WITHOUT_STROKES = str.maketrans(
    dict(zip("ŁłØøĐđÐðĦħƏəŊŋı", "LlOoDdDdHhEeNni", strict=True))
    | {"Þ": "Th", "þ": "th", "Æ": "Ae", "æ": "ae", "Œ": "Oe", "œ": "oe", "ß": "ss"}
)
_OPENINGS = "dan ken mal kel dar tol bar hal ren sal".split()


def _invented_names() -> Iterator[str]:
    for length in count():
        for *middle, opening in product(*["aeio"] * length, _OPENINGS):
            yield f"{opening}{''.join(f'm{vowel}' for vowel in middle)}ton"


def _invented_numbers(text: str, first: int) -> Iterator[str]:
    """The numbers from `first` on that are not in the text."""
    taken = {candidate.value for candidate in constant_candidates(split_words(text))}
    yield from (str(number) for number in count(first) if f'"{number}"' not in taken)


class StandIns:
    """Puts stand-ins into a draft, and takes them out of the clauses of its DRS."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._taken = set(_PART.findall(draft.text.lower()))
        self._names = (name for name in _invented_names() if name not in self._taken)
        self._given: dict[str, str] = {}
        # Keyed by the stand-in, in lower case and also as it is written, for names that keep case.
        self._values: dict[str, str] = {}
        self._accented: dict[str, str] = {}
        # Keyed by the stand-in in lower case.
        self._concepts: dict[str, str] = {}

    def without_names(self, text: str) -> str:
        """A part of the draft without the stand-ins, whose case says nothing about the rest."""
        if not self._values:
            return text
        return _PART.sub(lambda part: "" if part[0].lower() in self._values else part[0], text)

    def _stand_in(self, value: str, supply: Iterator[str], written: str = "") -> str:
        if value not in self._given:
            given = self._given[value] = next(supply)
            for key, real in (given, value), (given.title(), written or value):
                self._values[key] = safe_value("~".join(real.split()))
        return self._given[value]

    def hide_names(self) -> None:
        """Addresses, which keep their case, and names in other scripts or with signs in them."""
        draft = self._draft

        def hide_address(match: regex.Match[str]) -> str:
            value = "".join(filter(str.isprintable, unquote(match[0])))
            name = self._stand_in(value, self._names)
            self._concepts[name] = "web_site" if match["site"] else "entity"
            return name.title()

        def hide_name(match: regex.Match[str]) -> str:
            if match[0].islower() and not match["handle"]:
                return match[0]
            written = match["handle"] or match[0]
            name = self._stand_in(written.lower(), self._names, written)
            if not (match["script"] or match["handle"]):
                self._concepts[name] = "entity"
            # Some scripts put no space between words.
            return spaced(match, name.title())

        draft.rewrite(_ADDRESS, hide_address)
        # In a text without any English, a word in another script is hardly a name.
        if _ENGLISH_LETTER.search(draft.text):
            draft.rewrite(_ODD_NAME, hide_name)

    def hide_accents(self) -> None:
        """The models know Zoe and Jose better than Zoë and José."""

        def hide(match: regex.Match[str]) -> str:
            plain = without_accents(match[0]).translate(_WITHOUT_STROKES)
            value = match[0].replace("İ", "I").lower()
            is_named = word_before(match).isalpha() or is_name(plain.lower())
            if not plain.isascii() or plain.lower() in self._taken or not is_named:
                return match[0]
            if self._accented.setdefault(plain.lower(), value) != value:
                return match[0]
            self._accented[plain] = match[0]
            return plain

        self._draft.rewrite(_ACCENTED_NAME, hide)

    def hide_numbers(self) -> None:
        """Negative ones, whose sign the models pass over, very long ones, and years of an era."""
        # Small, as the models expect of a temperature, yet no hour or day.
        numbers = _invented_numbers(self._draft.text, 32)
        years = _invented_numbers(self._draft.text, 1731)

        def hide_year(match: regex.Match[str]) -> str:
            value = "-" * bool(match["before"]) + match["year"].zfill(4)
            ends_text = match[0].endswith(".") and match.end() == match.endpos
            return self._stand_in(value, years) + "." * ends_text

        def hide(match: regex.Match[str]) -> str:
            if not match["digits"]:
                return self._stand_in(match[0], numbers)
            value = Decimal(match["digits"].replace(",", "")) * SCALES.get(match["scale"], 1)
            return match["sign"] + self._stand_in(f"-{value.normalize():f}", numbers)

        self._draft.rewrite(_ERA_YEAR, hide_year)
        self._draft.rewrite(_ODD_NUMBER, hide)

    def restore(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        """As many clauses as were given, in their order."""
        kinds = {
            clause[2]: kind
            for clause in clauses
            if clause[1] == "Name" and (kind := self._concepts.get(clause[3][1:-1].lower()))
        }
        return tuple(self._restored(clause, kinds) for clause in clauses)

    def _restored(self, clause: Clause, kinds: dict[str, str]) -> Clause:
        def real(part: regex.Match[str]) -> str:
            if clause[1] == "Name" and part[0] in self._accented:
                return self._accented[part[0]]
            is_piece = part[0].isdigit() and part.string != f'"{part[0]}"'
            return part[0] if is_piece else self._values.get(part[0], part[0])

        if not is_concept(clause):
            return tuple(_PART.sub(real, one) if is_constant(one) else one for one in clause)
        box, lemma, _, referent = clause
        if kind := kinds.get(referent):
            return box, kind, '"n.01"', referent
        # The model took the stand-in for a common word.
        for part in filter(str.isalpha, _PART.findall(lemma)):
            if part in self._values:
                return box, "Name", referent, f'"{self._values[part]}"'
        return clause

    def apply(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        """The inverse of `restore`, for the constants."""
        # The stand-in in lower case comes last, so that it wins where a script has no case.
        hidden = {real: given for given, real in sorted((self._accented | self._values).items())}
        keeps_case = any(
            clause[1] == "Name" and clause[3] != clause[3].lower() and clause[3][1:-1] not in hidden
            for clause in clauses
        )

        def hide(constant: str, is_name: bool) -> str:
            value = unicodedata.normalize("NFC", constant[1:-1])
            if given := hidden.get(value) or hidden.get(safe_value(value)):
                return f'"{given.title() if keeps_case else given}"'
            if not is_name:
                return constant
            value = "~".join(hidden.get(word, word) for word in value.split("~"))
            return f'"{_PART.sub(lambda part: hidden.get(part[0], part[0]), value)}"'

        return tuple(
            tuple(hide(one, clause[1] == "Name") if is_constant(one) else one for one in clause)
            for clause in clauses
        )
