"""A DRS as one line of JSON. docs/formats.md lists the keys."""

import json
import re
from typing import Any

from hf_drs.drs.signatures import ALL_RELEASES
from hf_drs.drs.structure import DRS, Token, is_writable

VERSION = 1
# JSON allows these as they are, but terminals obey them, editors break lines at them, or UTF-8
# cannot hold them.
_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def write_record(drs: DRS, index: int | None = None) -> str:
    """The line for a DRS, with its line end."""
    record = {
        "index": index or 1,
        "id": drs.id,
        "text": drs.sentence,
        "status": drs.status,
        "placeholder": drs.placeholder is not None,
        "reason": drs.placeholder,
        "confidence": None if drs.confidence is None else float(drs.confidence),
        "clauses": drs.clauses,
        "spans": drs.spans,
        "mentions": drs.mentions,
        "alignments": [[token._asdict() for token in tokens] for tokens in drs.alignments],
        "unaligned": [token._asdict() for token in drs.unaligned],
        "warnings": drs.warnings,
        "release": drs.release,
        "version": VERSION,
    }
    line = json.dumps(record, ensure_ascii=False)
    return _ESCAPED.sub(lambda match: json.dumps(match[0])[1:-1], line) + "\n"


def read_record(line: str, number: int, with_alignments: bool) -> DRS:
    """The DRS on the line with this number. Raises ValueError, with the cause."""
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"this is not one whole JSON object ({error.msg}: column {error.colno})."
        ) from None
    except RecursionError:
        raise ValueError("this JSON is nested too deeply to be a DRS.") from None
    if not isinstance(record, dict) or not isinstance(record.get("clauses"), list):
        raise ValueError('expected a JSON object with a list of "clauses".')
    if record.get("version", VERSION) != VERSION:
        raise ValueError(f'"version" must be the number {VERSION}. Upgrade hf_drs for a later one.')
    clauses = tuple(map(_clause, record["clauses"]))
    aligned, unaligned = (
        (with_alignments and _optional(record, key, "a list", list)) or []
        for key in ("alignments", "unaligned")
    )
    warnings = _optional(record, "warnings", "a list", list) or []
    if set(map(type, warnings)) - {str}:
        raise ValueError('"warnings" must be a list of strings.')
    if (release := record.get("release")) not in (None, *ALL_RELEASES):
        raise ValueError(f'"release" must be null or one of {", ".join(ALL_RELEASES)}.')
    return DRS(
        clauses,
        tuple(map(_tokens, aligned)),
        _optional(record, "id", "a string", str),
        _optional(record, "text", "a string", str),
        unaligned=_tokens(unaligned),
        lines=(number,) * max(len(clauses), 1),
        confidence=_optional(record, "confidence", "a number", float, int),
        status=_optional(record, "status", "a string", str),
        reason=_optional(record, "reason", "a string", str),
        warnings=tuple(warnings),
        release=release,
    )


def _optional(record: dict[str, Any], key: str, expected: str, *types: type) -> Any:
    value = record.get(key)
    if value is not None and type(value) not in types:
        raise ValueError(f'"{key}" must be {expected} or null.')
    return value


def _clause(fields: Any) -> tuple[str, ...]:
    if type(fields) is list and set(map(type, fields)) == {str} and is_writable(tuple(fields)):
        return tuple(fields)
    raise ValueError(
        f'a clause must be a list of fields such as ["b1", "REF", "x1"], not {fields!r:.60}.'
    )


def _tokens(tokens: Any) -> tuple[Token, ...]:
    try:
        read = tuple(Token(**token) for token in tokens)
        if all(tuple(map(type, token)) == (str, int, int) for token in read):
            return read
    except TypeError:
        pass
    raise ValueError('tokens must be listed as {"text": "An", "start": 0, "end": 2}.')
