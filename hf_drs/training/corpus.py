"""The texts that a recipe trains and evaluates on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from hf_drs.data import (
    Document,
    LayerSentence,
    drop_held_out,
    held_out_texts,
    is_pmb,
    read_documents,
    read_layers,
    read_split,
)
from hf_drs.drs import check
from hf_drs.errors import FileError, HfDrsError
from hf_drs.lexicon import wordnet
from hf_drs.lexicon.examples import read_examples
from hf_drs.model.processing import SpanLabel, TrainingText
from hf_drs.training.recipe import Recipe, SourceName


@dataclass
class Corpus:
    sources: dict[SourceName, list[TrainingText]]
    dev: list[Document]


def read_corpus(recipe: Recipe, report: Callable[[str], None]) -> Corpus:
    """Gold data is taken as it is. Dev and test sentences are dropped from every other source."""

    def pmb(split: str, quality: str = "gold") -> list[Document]:
        return read_split(
            recipe.release,
            split,
            quality=quality,
            language=recipe.language,
            data_dir=recipe.data_dir,
        )

    def path(setting: str, source: str) -> str:
        if (value := getattr(recipe, setting)) is None:
            option = setting.replace("_", "-")
            raise HfDrsError(f"This recipe trains on {source} data, so it needs --{option}.")
        return value

    def read(source: SourceName) -> Iterable[TrainingText]:
        if source == "layers":
            return map(_from_layers, read_layers(path("layers_file", source)))
        if source == "wordnet":
            return (
                TrainingText(one.text, labels=(SpanLabel(*one[1:]),), dictionary=True)
                for one in read_examples(path("wordnet_dir", source))
                if _is_ambiguous(one.concept)
            )
        if source == "labelled":
            documents = read_documents(path("labelled_file", source))
        elif source == "gold" and recipe.train_file:
            documents = read_documents(recipe.train_file)
        else:
            documents = pmb("train", source)
        return (TrainingText(one.text, one.drs, gold=source == "gold") for one in documents)

    stages = recipe.expanded_stages()
    names = dict.fromkeys(name for stage in stages for name, passes in stage.data.items() if passes)
    sources = {name: list(read(name)) for name in names}
    uses_pmb = recipe.data_dir or not recipe.train_file or {"silver", "bronze"} & set(names)
    dev = read_documents(recipe.dev_file) if recipe.dev_file else pmb("dev") if uses_pmb else []
    for one in dev:
        if one.drs and (fault := check(one.drs, recipe.release)):
            cause = f"the dev DRS {one.id} is ill-formed for release {recipe.release}: {fault}"
            raise FileError(recipe.dev_file or recipe.data_dir or "the PMB", cause)

    if others := [name for name in names if name != "gold"]:
        texts = [one.text for one in dev]
        if uses_pmb:
            texts += held_out_texts(recipe.release, recipe.data_dir, language=recipe.language)
        for name in others:
            kept = drop_held_out(sources[name], texts)
            report(f"{name}: dropped {len(sources[name]) - len(kept):,} dev and test sentences")
            sources[name] = kept
    if "layers" in sources and "gold" in sources:
        _merge_layers(sources)
    return Corpus(sources, dev)


def origins(recipe: Recipe, corpus: Corpus) -> dict[str, str]:
    """Whose data each source is, and the dev set, for the model's card."""

    def owner(quality: str, own_file: str | None = None) -> str:
        official = not own_file and is_pmb(
            recipe.release, recipe.data_dir, quality=quality, language=recipe.language
        )
        return "pmb" if official else "own"

    fixed = {"labelled": "own", "layers": "pmb", "wordnet": "wordnet"}
    found: dict[str, str] = {
        name: fixed.get(name) or owner(name, recipe.train_file if name == "gold" else None)
        for name in corpus.sources
    }
    return found | ({"dev": owner("gold", recipe.dev_file)} if corpus.dev else {})


def _is_ambiguous(concept: str) -> bool:
    lemma, pos, _ = concept.rsplit(".", 2)
    return len(wordnet.senses(lemma, pos)) > 1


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


def _merge_layers(sources: dict[SourceName, list[TrainingText]]) -> None:
    """A sentence that also has a gold DRS is one example, with both."""
    labels = {item.text: item.labels for item in sources["layers"]}
    texts = {item.text for item in sources["gold"]}
    sources["gold"] = [replace(item, labels=labels.get(item.text, ())) for item in sources["gold"]]
    sources["layers"] = [item for item in sources["layers"] if item.text not in texts]
