"""`hf_drs.parse`: one call from texts to DRSs."""

import copy
import functools
from collections.abc import Callable, Iterable
from typing import overload

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.parsing.parser import Guide, Parser
from hf_drs.parsing.results import Parse
from hf_drs.pretrained import DEFAULT, SHIPPED

_shipped_parser = functools.cache(Parser.load)


@overload
def parse(  # type: ignore[overload-overlap]
    text: str,
    model: StrPath = DEFAULT,
    beams: int | None = None,
    guidance: Guide | None = None,
    *,
    release: str | None = None,
    revision: str | None = None,
    language: str | None = None,
) -> Parse: ...
@overload
def parse(
    text: Iterable[str],
    model: StrPath = DEFAULT,
    beams: int | None = None,
    guidance: Guide | None = None,
    *,
    release: str | None = None,
    revision: str | None = None,
    language: str | None = None,
) -> list[Parse]: ...
def parse(
    text: str | Iterable[str],
    model: StrPath = DEFAULT,
    beams: int | None = None,
    guidance: Guide | None = None,
    *,
    release: str | None = None,
    revision: str | None = None,
    language: str | None = None,
) -> Parse | list[Parse]:
    """The DRS of a text, or a list of DRSs for several texts.

    A shipped model is loaded once. Any other is loaded at each call, as its files may change: keep
    a `Parser` to avoid that. A single text that is empty or past a limit is an error; in a list it
    gives a placeholder whose status is "refused", as does None. The other arguments are those of
    `Parser.load`.
    """
    load: Callable[..., Parser] = _shipped_parser if model in SHIPPED else Parser.load
    parser = copy.copy(load(model, release=release, revision=revision, language=language))
    parser.guidance = guidance
    if not isinstance(text, str):
        return parser.parse(text, beams)
    [result] = parser.parse([text], beams)
    if result.reason:
        raise HfDrsError(result.reason)
    return result
