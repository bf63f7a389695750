"""WordNet's example sentences, as sense-tagged training data."""

import re
from pathlib import Path
from typing import NamedTuple

from hf_drs._util.files import StrPath
from hf_drs.lexicon import database, wordnet

_QUOTED = re.compile(r'"([^"]+)"')
_WORD = re.compile(r"[A-Za-z0-9]+")


class Example(NamedTuple):
    """A sentence or phrase in which `text[start:end]`, inflected or not, has a known sense."""

    text: str
    start: int
    end: int
    concept: str  # Such as "look_up.v.01".


def _span(words: list[re.Match[str]], lemma: str, pos: str) -> tuple[int, int] | None:
    """Where the lemma's words stand side by side, if they do so exactly once."""
    parts = _WORD.findall(lemma)
    forms = [word[0].lower() for word in words]
    spans = [
        (words[first].start(), words[first + len(parts) - 1].end())
        for first in range(len(words) - len(parts) + 1)
        if all(
            form == part or part in wordnet.possible_base_forms(form, pos)
            for form, part in zip(forms[first:], parts, strict=False)
        )
    ]
    # With two uses, as in "he banked at the bank", either could be the one that is meant.
    return spans[0] if len(spans) == 1 else None


def read_examples(wordnet_dir: StrPath) -> list[Example]:
    """The examples in a WordNet 3.0 `dict` folder, in the order of their synsets.

    An example is tagged with the longest of its synset's lemmas that it holds exactly once, and
    is left out if there is none.
    """
    folder = Path(wordnet_dir)
    synsets, index = database.read_synsets(folder), database.read_index(folder)
    examples = []
    for synset in synsets:
        pos = synset.address[0]
        lemmas = sorted((word.lower() for word in synset.words), key=len, reverse=True)
        for text in map(str.strip, _QUOTED.findall(synset.gloss)):
            words = list(_WORD.finditer(text))
            for lemma in lemmas:
                if span := _span(words, lemma, pos):
                    number = index[lemma, pos].index(synset.address) + 1
                    examples.append(Example(text, *span, f"{lemma}.{pos}.{number:02}"))
                    break
    return examples
