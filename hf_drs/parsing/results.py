"""A text's parse, and how it is made from what the search found for each sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from hf_drs.drs import DRS, Token, get_release
from hf_drs.notation import repair

Status = Literal[repair.Status, "refused"]
_WORST_LAST = get_args(Status)


@dataclass(frozen=True, kw_only=True)
class Parse(DRS):
    """A well-formed DRS for the text in `sentence`.

    `status` is "best" for the search's best hypothesis, "later" for a lower-ranked one, and
    "repaired" where none was well-formed. With "fallback", or "refused" and its `reason`, the
    clauses are a placeholder. `confidence` is the model's probability per clause, from 0 to 1.
    """

    confidence: float
    status: Status
    reason: str | None = field(default=None, repr=False)
    tokens: tuple[str, ...] = field(default=(), repr=False)
    """The best hypothesis as the model wrote it, if the parser has `keep_tokens` set."""


class SentenceResult(NamedTuple):
    """`start` is the sentence's offset in its text."""

    start: int
    decoded: repair.Decoded
    log_probability: float
    tokens: list[str]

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


def joined(text: str, results: Sequence[SentenceResult], release: str) -> Parse:
    drss = [_shifted(result.decoded.drs, result.start) for result in results]
    drs = get_release(release).join(drss) if len(drss) > 1 else drss[0]
    status = max((result.decoded.status for result in results), key=_WORST_LAST.index)
    log_probability = sum(result.log_probability for result in results)
    confidence = 0.0 if status == "fallback" else math.exp(log_probability / len(drs.clauses))
    return Parse(
        drs.clauses,
        drs.alignments,
        sentence=text,
        unaligned=drs.unaligned,
        warnings=drs.warnings,
        release=_mark(release),
        confidence=confidence,
        status=status,
        tokens=tuple(token for result in results for token in result.tokens),
    )


def _mark(release: str) -> str | None:
    """Only the clauses of SBN could be taken for another release's."""
    return release if get_release(release).is_sbn else None


def _shifted(drs: DRS, offset: int) -> DRS:
    def shift(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(
            Token(token.text, token.start + offset, token.end + offset) for token in tokens
        )

    if not offset:
        return drs
    return replace(
        drs, alignments=tuple(map(shift, drs.alignments)), unaligned=shift(drs.unaligned)
    )
