"""The PMB's token layers, from CoNLL files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from hf_drs._util.files import StrPath, read_lines
from hf_drs.errors import FileError

_COLUMNS = ("token", "token again", "symbol", "semantic tag", "supertag", "sense", "roles")
_FIELD = re.compile(r"#\s*(newdoc\sid|raw\ssent)\s*=(.*)", re.IGNORECASE)

_Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class LayerToken:
    """A token and its annotations. It covers `text[start:end]` of its sentence.

    `text` is the PMB's spelling, in which `~` joins the words of a multi-word token.
    """

    text: str
    start: int
    end: int
    symbol: str
    semantic_tag: str
    supertag: str
    sense: str | None
    roles: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LayerSentence:
    """One sentence. The sentences of a longer document follow each other and share its `id`."""

    id: str | None
    text: str
    tokens: tuple[LayerToken, ...]


def read_layers(conll_file: StrPath) -> list[LayerSentence]:
    """Read each sentence of a PMB CoNLL file, with its tokens located in its raw text."""
    return parse_layers(read_lines(conll_file), conll_file)


def parse_layers(lines: Iterable[str], source: StrPath) -> list[LayerSentence]:
    """As `read_layers`, on the lines of a file that messages call `source`."""
    sentences = []
    document_id = None
    for text, new_id, rows in _sentences(lines, source):
        document_id = new_id or document_id
        sentences.append(LayerSentence(document_id, text, tuple(_tokens(text, rows, source))))
    if not sentences:
        raise FileError(source, "the file holds no sentences.")
    return sentences


def _sentences(
    lines: Iterable[str], source: StrPath
) -> Iterator[tuple[str, str | None, list[_Line]]]:
    """Each sentence's raw text, the id of the document that it opens, and its token rows."""
    filled = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    fields: dict[str, str] = {}
    for is_comment, group in groupby(filled, key=lambda line: _is_comment(line[1])):
        block = list(group)
        if is_comment:
            fields = _fields(block, source)
        elif "raw sent" in fields:
            yield fields.pop("raw sent"), fields.get("newdoc id"), block
        else:
            raise FileError(source, "expected a '# raw sent = ...' line before this.", block[0][0])
    if "raw sent" in fields:
        raise FileError(source, f"the file ends before the tokens of {fields['raw sent']!r}.")


def _is_comment(line: str) -> bool:
    # The row of a hashtag starts with "#" too, but it has its token twice.
    cells = line.split()
    return line.startswith("#") and not (len(cells) == len(_COLUMNS) and cells[0] == cells[1])


def _fields(comments: list[_Line], source: StrPath) -> dict[str, str]:
    fields: dict[str, str] = {}
    for number, line in comments:
        if match := _FIELD.fullmatch(line):
            if "raw sent" in fields:
                raise FileError(source, f"expected the tokens of {fields['raw sent']!r}.", number)
            fields[" ".join(match[1].lower().split())] = match[2].strip()
    return fields


def _tokens(text: str, rows: list[_Line], source: StrPath) -> Iterator[LayerToken]:
    end = 0
    for number, row in rows:
        cells = row.split()
        if len(cells) != len(_COLUMNS):
            raise FileError(
                source,
                f"expected {len(_COLUMNS)} columns ({', '.join(_COLUMNS)}), not {len(cells)}.",
                number,
            )
        token, _, symbol, semantic_tag, supertag, sense, roles = cells
        span = _locate(token, text, end)
        if span is None:
            raise FileError(source, f"the token {token!r} does not come next in {text!r}.", number)
        start, end = span
        yield LayerToken(
            token,
            start,
            end,
            symbol,
            semantic_tag,
            supertag,
            None if sense == "O" else sense,
            tuple(role for role in roles.strip("[]").split(",") if role),
        )
    if any(character.isalnum() for character in text[end:]):
        raise FileError(source, f"no token follows for {text[end:]!r}.", rows[-1][0])


def _locate(token: str, text: str, position: int) -> tuple[int, int] | None:
    """The span of `token`, if it comes next in `text` from `position` on.

    The PMB's tokens leave out some spaces and punctuation ("ex-wife" is `ex` and `wife`, and
    "pawn shop" may be `pawnshop`), so anything but a letter or a digit may be passed over.
    """
    found = []
    for character in token.replace("~", "") or token:
        index = text.find(character, position)
        if index < 0 or any(passed.isalnum() for passed in text[position:index]):
            return None
        found.append(index)
        position = index + 1
    return found[0], position
