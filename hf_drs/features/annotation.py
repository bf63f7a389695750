"""Texts in, word-aligned columns out."""

from collections.abc import Iterable
from pathlib import Path

from hf_drs.errors import HfDrsError
from hf_drs.features.cache import cache_folder, cached_tools, read_cached, text_key, write_cached
from hf_drs.features.registry import tool_for
from hf_drs.features.spacy_pipeline import DEFAULT_PIPELINE
from hf_drs.features.tool import Columns, Text, Tool
from hf_drs.text import split_words

MAX_CHARACTERS = 100_000


def feature_names(features: str | Iterable[str]) -> list[str]:
    """Names from a list or from text such as "lemma,pos", each once."""
    if isinstance(features, str) or not isinstance(features, Iterable):
        features = str(features).replace(",", " ").split()
    return list(dict.fromkeys(map(str, features)))


def check_features(features: str | Iterable[str]) -> list[str]:
    """The features' names, if all of them exist."""
    names = feature_names(features)
    for name in names:
        tool_for(name, DEFAULT_PIPELINE, None)
    return names


def annotate(
    texts: Iterable[str],
    features: str | Iterable[str],
    *,
    spacy_pipeline: str = DEFAULT_PIPELINE,
    tagger: str | None = None,
    cache: bool = False,
) -> list[Columns]:
    """For each text, its `words` and a label for each of them under each feature's name.

    Args:
        features: Any of lemma, pos, dependency, semantic_tag, supertag and your own.
        spacy_pipeline: An installed pipeline's name, or a folder.
        tagger: A file of `python -m hf_drs.training.taggers`, in place of the one that ships.
        cache: Keep the labels on disk. If HF_DRS_FEATURE_CACHE names a folder, they always are.
    """
    if isinstance(texts, str):
        raise TypeError("Expected several texts. Put a single one in a list.")
    texts = list(texts)
    if (longest := max(map(len, texts), default=0)) > MAX_CHARACTERS:
        raise HfDrsError(f"A text may have up to {MAX_CHARACTERS:,} characters, not {longest:,}.")
    tools = {name: tool_for(name, spacy_pipeline, tagger) for name in feature_names(features)}
    split = {text: Text(text, split_words(text)) for text in dict.fromkeys(texts)}
    worded = {text_key(text): one for text, one in split.items() if one.words}
    folder = cache_folder(cache)
    labels = {tool: _labels(tool, worded, folder) for tool in dict.fromkeys(tools.values())}
    rows = []
    for text in texts:
        key, words = text_key(text), _spelled(split[text])
        columns = {name: labels[tool][key][name] if words else [] for name, tool in tools.items()}
        rows.append({"words": words, **columns})
    return rows


def _spelled(text: Text) -> list[str]:
    return [word.text for word in text.words]


def _labels(tool: Tool, texts: dict[str, Text], cache: Path | None) -> dict[str, Columns]:
    identity = tool.identity(cached_tools(cache)) if cache and texts else None
    folder = cache / identity if cache and identity else None
    cached = read_cached(folder, texts) if folder else []
    found = {key: one for key, one in cached if one.get("words") == _spelled(texts[key])}
    if missing := {key: text for key, text in texts.items() if key not in found}:
        new = {}
        labelled = tool.label(list(missing.values()))
        for (key, text), columns in zip(missing.items(), labelled, strict=True):
            for name, labels in columns.items():
                if len(labels) != len(text.words):
                    raise HfDrsError(
                        f"The feature {name} gave {len(labels)} labels for the {len(text.words)} "
                        f"words of {text.text[:60]!r}."
                    )
            new[key] = {"words": _spelled(text), **columns}
        if folder:
            write_cached(folder, new)
        found |= new
    return found
