"""Lemmas, POS tags and dependency labels from a spaCy pipeline, which is imported on demand."""

import functools
import hashlib
import importlib.util
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from hf_drs._util.files import read_text
from hf_drs.errors import FileError, HfDrsError
from hf_drs.features.tool import Columns, Text

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PIPELINE = "en_core_web_sm"
PIPELINE_VARIABLE = "HF_DRS_SPACY"
ATTRIBUTES = {"lemma": "lemma_", "pos": "tag_", "dependency": "dep_"}


@dataclass(frozen=True)
class SpacyPipeline:
    """`name` is an installed pipeline or a folder."""

    name: str

    def identity(self, cached: Sequence[str]) -> str:
        if folder := self._folder():
            # Pipelines that users train often keep the default name, but not the same scores.
            meta = read_text(folder / "meta.json")
            try:
                title = "{lang}_{name}-{version}".format_map(json.loads(meta))
            except ValueError, KeyError, TypeError:
                raise FileError(folder / "meta.json", "it describes no spaCy pipeline.") from None
            title = re.sub(r"[^\w.-]", "_", title)
            return f"spacy-{title}-{hashlib.sha256(meta.encode()).hexdigest()[:8]}"
        matches = [one for one in cached if one.startswith(f"spacy-{Path(self.name).name}-")]
        if len(matches) != 1:
            raise self._missing()
        return matches[0]

    def label(self, texts: Sequence[Text]) -> list[Columns]:
        if not (folder := self._folder()):
            raise self._missing()
        pipeline = _load(folder)
        from spacy.tokens import Doc

        documents = (
            Doc(
                pipeline.vocab,
                # The English pipelines know "n't", but not with a curly apostrophe.
                [word.text.replace("’", "'") for word in words],
                [word.end < after.start for word, after in pairwise(words)] + [False],
            )
            for _, words in texts
        )
        return [
            {name: [getattr(token, key) for token in document] for name, key in ATTRIBUTES.items()}
            for document in pipeline.pipe(documents)
        ]

    def _place(self) -> str:
        return (self.name == DEFAULT_PIPELINE and os.environ.get(PIPELINE_VARIABLE)) or self.name

    def _folder(self) -> Path | None:
        """Found without importing anything: the name may come from a stranger's model."""
        place = self._place()
        package = importlib.util.find_spec(place) if place.isidentifier() else None
        root = Path(package.origin).parent if package and package.origin else Path(place)
        # A package, and a prefix that one is unpacked in, hold the pipeline further down.
        for pattern in "config.cfg", "*/config.cfg", "*/*/config.cfg":
            found = [
                one.parent for one in root.glob(pattern) if (one.parent / "meta.json").exists()
            ]
            if len(found) == 1:
                return found[0]
        return None

    def _missing(self) -> HfDrsError:
        place = self._place()
        name = place if place.isidentifier() else DEFAULT_PIPELINE
        return HfDrsError(
            f"Lemmas, POS tags and dependency labels need a spaCy pipeline, and {place} is neither "
            f"installed nor a pipeline's folder. Install one with `python -m spacy download "
            f"{name}`, or set {PIPELINE_VARIABLE} to the folder of {DEFAULT_PIPELINE}."
        )


@functools.cache
def _load(folder: Path) -> "Language":
    try:
        import spacy
    except ImportError:
        raise HfDrsError(
            "Lemmas, POS tags and dependency labels need spaCy. Install it with "
            "`pip install spacy`."
        ) from None
    try:
        return spacy.load(folder, exclude=["ner"])
    except (OSError, ValueError) as error:
        raise FileError(folder, f"spaCy cannot load this pipeline: {error}") from None
