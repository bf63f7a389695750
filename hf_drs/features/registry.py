"""The features by name: the paper's five, and those that users add."""

import difflib
import functools
import os
import re
import runpy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hf_drs.errors import FileError, HfDrsError
from hf_drs.features.pmb_tags import LAYERS, SHIPPED_TAGGER, PmbTags, supertag_pieces
from hf_drs.features.spacy_pipeline import ATTRIBUTES, SpacyPipeline
from hf_drs.features.tool import Columns, Text, Tool

FILE_VARIABLE = "HF_DRS_FEATURE_FILE"
Labeller = Callable[[list[str]], Iterable[object]]


@dataclass(frozen=True)
class _OwnFeature:
    name: str
    function: Labeller
    version: int | None

    def identity(self, cached: Sequence[str]) -> str | None:
        return None if self.version is None else f"own-{self.name}-{self.version}"

    def label(self, texts: Sequence[Text]) -> list[Columns]:
        return [
            {self.name: list(map(str, self.function([word.text for word in words])))}
            for _, words in texts
        ]


_own: dict[str, _OwnFeature] = {}
_pieces: dict[str, Callable[[str], Iterable[str]]] = {"lemma": list, "supertag": supertag_pieces}


def feature(
    name: str, *, spelled: bool = False, version: int | None = None
) -> Callable[[Labeller], Labeller]:
    """Add a feature: decorates a function from a text's words to a label for each.

    A `spelled` label reaches the model as characters, like a lemma, and any other as one token.
    With a `version`, labels are cached until it changes.
    """
    taken = {*ATTRIBUTES, *LAYERS, "words", "id", "text", "drs", "alignments", "quality"}
    if name in taken or not re.fullmatch(r"(?!gold_)\w+", name):
        raise HfDrsError(
            f"A feature cannot be called {name!r}. Use letters, digits and _, and none of "
            f"{', '.join(sorted(taken))} or gold_..."
        )

    def register(function: Labeller) -> Labeller:
        _own[name] = _OwnFeature(name, function, version)
        _pieces[name] = list if spelled else _whole
        return function

    return register


def _whole(label: str) -> list[str]:
    return [label]


def feature_tokens(name: str, label: str) -> Iterable[str]:
    """A label as the encoder reads it. Tokens hold no white space."""
    return _pieces.get(name, _whole)("_".join(label.split()) or "_")


@functools.cache
def _run_feature_file(path: str) -> None:
    if not Path(path).is_file():
        raise FileError(path, f"{FILE_VARIABLE} names this file, but there is none.")
    runpy.run_path(path)


def tool_for(name: str, spacy_pipeline: str, tagger: str | None) -> Tool:
    if name in ATTRIBUTES:
        return SpacyPipeline(spacy_pipeline)
    if name in LAYERS:
        return PmbTags(Path(tagger) if tagger else SHIPPED_TAGGER)
    if name not in _own and (path := os.environ.get(FILE_VARIABLE)):
        _run_feature_file(path)
    if name not in _own:
        known = [*ATTRIBUTES, *LAYERS, *_own]
        close = "".join(
            f" Did you mean {one}?" for one in difflib.get_close_matches(name, known, 1)
        )
        raise HfDrsError(
            f"There is no feature {name!r}.{close} Choose from {', '.join(known)}, or set "
            f"{FILE_VARIABLE} to the Python file that adds it."
        )
    return _own[name]
