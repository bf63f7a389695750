"""A text's parse, and how it is made from what the search found for each sentence."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from hf_drs.drs import DRS, get_release
from hf_drs.notation import repair
from hf_drs.notation.omissions import FOREIGN, Omission
from hf_drs.text import Tidied, Word

Status = Literal[repair.Status, "refused"]
_WORST_LAST = get_args(Status)
_LEFT_BY_A_WARNING = 0.5  # Of a sentence's confidence.


@dataclass(frozen=True, kw_only=True)
class Parse(DRS):
    """A well-formed DRS for the text in `sentence`.

    `status` is "best" for the search's best hypothesis, "later" for a lower-ranked one, and
    "repaired" where none was well-formed. With "fallback", or "refused" and its `reason`, the
    clauses are a placeholder. `confidence` is the model's probability per clause, from 0 to 1,
    halved for each of the `warnings` that a sentence has on average.
    """

    confidence: float = field(compare=False)  # Its last digits depend on the arithmetic.
    status: Status
    reason: str | None = field(default=None, repr=False)
    tokens: tuple[str, ...] = field(default=(), repr=False)
    """The best hypothesis as the model wrote it, if the parser has `keep_tokens` set."""


class SentenceResult(NamedTuple):
    """`start` is the sentence's offset in its text. Only a model that resolves has `words`."""

    start: int
    words: Sequence[Word]
    decoded: repair.Decoded
    log_probability: float
    tokens: list[str]
    omissions: list[Omission]

    @property
    def is_vetoed(self) -> bool:
        """Whether the Referee accepted none of the hypotheses."""
        return self.decoded.status in ("repaired", "fallback")


def refused(text: str, reason: str, release: str) -> Parse:
    return Parse(
        repair.FALLBACK,
        sentence=text,
        confidence=0,
        status="refused",
        reason=reason,
        release=_mark(release),
    )


def joined(tidied: Tidied, drs: DRS, results: Sequence[SentenceResult], release: str) -> Parse:
    """`drs` is that of the whole text."""
    status = max((result.decoded.status for result in results), key=_WORST_LAST.index)
    log_probability = sum(result.log_probability for result in results)
    confidence = 0.0 if status == "fallback" else math.exp(log_probability / len(drs.clauses))
    warnings = [
        _warning(tidied, result.start, one) for result in results for one in result.omissions
    ]
    parse = Parse(
        drs.clauses,
        drs.alignments,
        sentence=tidied.text,
        unaligned=drs.unaligned,
        warnings=(*drs.warnings, *warnings),
        release=_mark(release),
        confidence=confidence * _LEFT_BY_A_WARNING ** (len(warnings) / len(results)),
        status=status,
        tokens=tuple(token for result in results for token in result.tokens),
    )
    return tidied.restore(parse)


def _warning(tidied: Tidied, offset: int, omission: Omission) -> str:
    kind, start, end = omission
    words = textwrap.shorten(tidied.source_of(offset + start, offset + end), 60, placeholder="…")
    if kind == FOREIGN:
        return f'"{words}" does not seem to be {tidied.language.name}.'
    return f'The {kind} "{words}" gave nothing.'


def _mark(release: str) -> str | None:
    """Only the clauses of SBN could be taken for another release's."""
    return release if get_release(release).is_sbn else None
