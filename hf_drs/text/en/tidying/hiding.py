"""Gives stand-ins to the names and numbers that a model would break up or pass over."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count, product
from urllib.parse import unquote

import regex

from hf_drs.text.draft import Draft, spaced
from hf_drs.text.en.constants import constant_candidates
from hf_drs.text.en.context import word_before
from hf_drs.text.en.lemmas import without_accents
from hf_drs.text.en.names import is_name
from hf_drs.text.en.numbers import SCALES
from hf_drs.text.en.words import split_words
from hf_drs.text.stand_ins import StandIns, parts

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


def hide_names(draft: Draft, stand_ins: StandIns) -> None:
    """Addresses, which keep their case, and names in other scripts or with signs in them."""
    taken = parts(draft.text)
    names = (name for name in _invented_names() if name not in taken)

    def hide_address(match: regex.Match[str]) -> str:
        value = "".join(filter(str.isprintable, unquote(match[0])))
        lemma = "web_site" if match["site"] else "entity"
        return stand_ins.give(value, names, lemma=lemma).title()

    def hide_name(match: regex.Match[str]) -> str:
        if match[0].islower() and not match["handle"]:
            return match[0]
        written = match["handle"] or match[0]
        lemma = "" if match["script"] or match["handle"] else "entity"
        name = stand_ins.give(written.lower(), names, written, lemma)
        # Some scripts put no space between words.
        return spaced(match, name.title())

    draft.rewrite(_ADDRESS, hide_address)
    # In a text without any English, a word in another script is hardly a name.
    if _ENGLISH_LETTER.search(draft.text):
        draft.rewrite(_ODD_NAME, hide_name)


def hide_accents(draft: Draft, stand_ins: StandIns) -> None:
    """The models know Zoe and Jose better than Zoë and José."""
    taken = parts(draft.text)

    def hide(match: regex.Match[str]) -> str:
        plain = without_accents(match[0]).translate(_WITHOUT_STROKES)
        is_named = word_before(match).isalpha() or is_name(plain.lower())
        if not plain.isascii() or plain.lower() in taken or not is_named:
            return match[0]
        return stand_ins.give_plain(match[0], plain)

    draft.rewrite(_ACCENTED_NAME, hide)


def hide_numbers(draft: Draft, stand_ins: StandIns) -> None:
    """Negative ones, whose sign the models pass over, very long ones, and years of an era."""
    # Small, as the models expect of a temperature, yet no hour or day.
    numbers = _invented_numbers(draft.text, 32)
    years = _invented_numbers(draft.text, 1731)

    def hide_year(match: regex.Match[str]) -> str:
        value = "-" * bool(match["before"]) + match["year"].zfill(4)
        ends_text = match[0].endswith(".") and match.end() == match.endpos
        return stand_ins.give(value, years) + "." * ends_text

    def hide(match: regex.Match[str]) -> str:
        if not match["digits"]:
            return stand_ins.give(match[0], numbers)
        value = Decimal(match["digits"].replace(",", "")) * SCALES.get(match["scale"], 1)
        return match["sign"] + stand_ins.give(f"-{value.normalize():f}", numbers)

    draft.rewrite(_ERA_YEAR, hide_year)
    draft.rewrite(_ODD_NUMBER, hide)
