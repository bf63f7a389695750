"""Each source of training texts that a recipe can name: how it is read, and whose it is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from hf_drs.data import (
    QUALITIES,
    Document,
    LayerSentence,
    is_pmb,
    read_documents,
    read_layers,
    read_split,
)
from hf_drs.data.held_out import drop_held_out, read_held_out
from hf_drs.data.joined import joined
from hf_drs.data.senses import Sense, pinned_senses, read_semcor
from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.lexicon.examples import read_examples
from hf_drs.model.processing import SpanLabel, TrainingText
from hf_drs.training.recipe import Recipe, SourceName

# The setting that a source needs, and its owner. The others are qualities of the PMB.
_SOURCES = {
    "labelled": ("labelled_file", "own"),
    "composed": ("composed_file", "composed"),
    "treebank": ("treebank_file", "treebank"),
    "samples": ("samples_files", "pmb"),
    "layers": ("layers_file", "pmb"),
    "wordnet": ("wordnet_dir", "wordnet"),
    "semcor": ("semcor_file", "semcor"),
    "other_gold": ("other_release", "pmb"),
}
_JOINED = 1000  # In each language.
_ENGLISH = "english", "composed", "treebank", "samples", "wordnet", "semcor"


Entries = Iterator[tuple[str | None, TrainingText]]
"""Texts, each after its id if it has one."""


def read_source(recipe: Recipe, name: SourceName) -> Entries:
    """The PMB's data in each of the recipe's languages. Other corpora are in English."""
    if name in _ENGLISH:
        languages = ["en"]
    elif name == "layers":
        languages = [
            *["en"] * bool(recipe.layers_file or not recipe.layers_files),
            *recipe.layers_files,
        ]
    elif name == "copper" and recipe.copper_files:
        languages = list(recipe.copper_files)
    elif name in _SOURCES or (name == "gold" and recipe.train_file):
        languages = [recipe.language]
    else:
        languages = recipe.languages
    for language in languages:
        for id, item in _read(
            recipe.model_copy(update={"language": language}), name, recipe.languages
        ):
            yield id, replace(item, language=language)


def _read(recipe: Recipe, name: SourceName, languages: list[str]) -> Entries:
    if name == "layers":
        file = recipe.layers_files.get(recipe.language) or _needed(recipe, name)
        return ((one.id, _from_layers(one)) for one in read_layers(file))
    if name == "wordnet":
        return (
            (None, TrainingText(one.text, labels=(SpanLabel(*one[1:]),), dictionary=True))
            for one in read_examples(_needed(recipe, name))
            if _is_ambiguous(one.concept)
        )
    if name == "semcor":
        sentences = read_semcor(_needed(recipe, name))
        return ((None, _from_senses(text, senses)) for text, senses in sentences if senses)
    if name == "other_gold":
        return (
            (one.id, _from_other_release(one.text, one.drs, recipe.language))
            for one in read_pmb(recipe, "train", release=_needed(recipe, name))
            if one.drs
        )
    is_foreign_machine = name in ("silver", "copper") and recipe.language != "en"
    kind: dict[str, Any] = {
        "gold": name in ("gold", "english", "projected"),
        "weak_labels": name in ("treebank", "samples") or is_foreign_machine,
        "weak_senses": name in ("composed", "joined"),
        "projected": name in ("projected", "copper", "joined"),
    }
    return (
        (one.id, TrainingText(one.text, one.drs, (), **kind))
        for one in _labelled(recipe, name, languages)
    )


def read_pmb(
    recipe: Recipe,
    split: str,
    quality: str = "gold",
    release: str | None = None,
    language: str | None = None,
) -> list[Document]:
    return read_split(
        release or recipe.release,
        split,
        quality=quality,
        language=language or recipe.language,
        data_dir=recipe.data_dir,
    )


def origins(recipe: Recipe, names: Iterable[SourceName], has_dev: bool) -> dict[str, str]:
    """Whose data each source is, and the dev set, for the model's card."""

    def owner(quality: str, own_file: str | None = None) -> str:
        official = not own_file and is_pmb(
            recipe.release, recipe.data_dir, quality=quality, language=recipe.language
        )
        return "pmb" if official else "own"

    found: dict[str, str] = {
        name: _SOURCES[name][1]
        if name in _SOURCES
        else owner(name, recipe.train_file if name == "gold" else None)
        if name in QUALITIES and not (name == "copper" and recipe.copper_files)
        else "pmb"
        for name in names
    }
    return found | ({"dev": owner("gold", recipe.dev_file)} if has_dev else {})


def _needed(recipe: Recipe, name: SourceName) -> Any:
    setting = _SOURCES[name][0]
    if not (value := getattr(recipe, setting)):
        option = setting.replace("_", "-")
        raise HfDrsError(f"This recipe trains on {name} data, so it needs --{option}.")
    return value


def _labelled(recipe: Recipe, name: SourceName, languages: list[str]) -> list[Document]:
    if name == "samples":
        return [one for file in _needed(recipe, name) for one in read_documents(file)]
    if name in _SOURCES:
        return read_documents(_needed(recipe, name))
    if name == "gold" and recipe.train_file:
        return read_documents(recipe.train_file)
    if name == "copper" and recipe.copper_files:
        return read_documents(recipe.copper_files[recipe.language])
    if name == "joined":
        held_out = read_held_out(recipe.release, recipe.data_dir, language=languages)
        gold, english = (
            drop_held_out(read_pmb(recipe, "train", language=one), held_out)
            for one in (recipe.language, "en")
        )
        return list(joined(gold, recipe.language, _JOINED, recipe.seed, english))
    if name == "projected":
        originals = {one.id: one.drs for one in read_pmb(recipe, "train", language="en")}
        silver = read_pmb(recipe, "train", "silver")
        return [replace(one, drs=originals[one.id]) for one in silver if one.id in originals]
    return read_pmb(recipe, "train", "gold" if name == "english" else name)


def _is_ambiguous(concept: str) -> bool:
    lemma, pos, _ = concept.rsplit(".", 2)
    return len(wordnet.senses(lemma, pos)) > 1


def _from_other_release(text: str, drs: DRS, language: str) -> TrainingText:
    item = _from_senses(text, pinned_senses(text, drs, language))
    return replace(item, gold=True, other_drs=drs if drs.release else None)


def _from_senses(text: str, senses: list[Sense]) -> TrainingText:
    return TrainingText(text, labels=tuple(SpanLabel(*sense) for sense in senses))


def _from_layers(sentence: LayerSentence) -> TrainingText:
    labels = (
        SpanLabel(
            token.start,
            token.end,
            token.sense,
            (f"sem {token.semantic_tag}", f"ccg {token.supertag}", f"roles {token.roles}"),
        )
        for token in sentence.tokens
    )
    return TrainingText(sentence.text, labels=tuple(labels), gold=True)
