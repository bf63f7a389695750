"""Semantic tags and CCG supertags, from the tagger that ships or from one that a user trained."""

import functools
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from hf_drs.errors import FileError
from hf_drs.features.tool import Columns, Text
from hf_drs.features.words import by_sentence

if TYPE_CHECKING:
    from hf_drs.features.tagger import Tagger

SHIPPED_TAGGER = Path(__file__).with_name("tagger.safetensors")
LAYERS = "semantic_tag", "supertag"


@dataclass(frozen=True)
class PmbTags:
    path: Path

    def identity(self, cached: Sequence[str] = ()) -> str:
        try:
            return f"tagger-{hashlib.sha256(self.path.read_bytes()).hexdigest()[:16]}"
        except OSError as error:
            raise FileError(self.path, f"cannot read this tagger ({error.strerror}).") from None

    def label(self, texts: Sequence[Text]) -> list[Columns]:
        split = [by_sentence(*one) for one in texts]
        tagger = _load(self.path, self.identity())
        tagged = iter(tagger.tag([words for sentences in split for words in sentences]))
        return [
            {layer: [tag for part in parts for tag in part[layer]] for layer in LAYERS}
            for parts in (list(islice(tagged, len(sentences))) for sentences in split)
        ]


@functools.lru_cache(4)
def _load(path: Path, identity: str) -> "Tagger":
    from hf_drs.features.tagger import Tagger  # Cached tags need no torch.

    return Tagger.load(path)


@functools.lru_cache(1024)
def supertag_pieces(supertag: str) -> tuple[str, ...]:
    r"""One of the PMB's supertags, cut up and spelled as in the paper.

    >>> print(*supertag_pieces(r"(s:dcl\np)/np"))
    ( S [dcl] \ NP ) / NP
    """
    pieces = re.findall(r":?\w+|\S", supertag)
    return tuple(f"[{one[1:]}]" if one[0] == ":" and one[1:] else one.upper() for one in pieces)
