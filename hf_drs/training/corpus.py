"""The texts that a recipe trains and evaluates on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from hf_drs.data import QUALITIES, Document, HeldOut, read_documents, read_held_out
from hf_drs.data.held_out import read_held_out_file
from hf_drs.data.splits import open_splits
from hf_drs.drs import check, get_release
from hf_drs.errors import FileError
from hf_drs.model.processing import TrainingText
from hf_drs.training.recipe import Recipe, SourceName
from hf_drs.training.sources import read_pmb, read_source


@dataclass
class Corpus:
    sources: dict[SourceName, list[TrainingText]]
    dev: dict[str, list[Document]]
    """By language."""
    dropped: dict[str, dict[str, int]] = field(default_factory=dict)
    """How many texts each source lost as `held_out`, and as `too_long`."""


def read_corpus(recipe: Recipe, report: Callable[[str], None]) -> Corpus:
    """Dev and test documents are dropped from every source but one language's own gold."""
    stages = recipe.expanded_stages()
    names = dict.fromkeys(name for stage in stages for name, passes in stage.data.items() if passes)
    found = {name: list(read_source(recipe, name)) for name in names}
    qualities = set(names) & set(QUALITIES) - {"gold"}
    uses_pmb = bool(recipe.data_dir or not recipe.train_file or qualities)
    dev = {one: _read_dev(recipe, one, uses_pmb) for one in recipe.languages}
    corpus = Corpus({}, {language: own for language, own in dev.items() if own})

    held_out = HeldOut()
    if uses_pmb and (set(names) - {"gold"} or recipe.other_languages):
        held_out = read_held_out(recipe.release, recipe.data_dir, language=recipe.languages)
    further = [one for file in recipe.held_out_files for one in read_held_out_file(file)]
    held_out = held_out.including([*chain(*dev.values()), *further])
    if "copper" in names:  # Its texts may come without ids, but have their originals' DRSs.
        originals = (read_pmb(recipe, split, language="en") for split in ("train", "dev"))
        held_out = held_out.with_meanings(chain(*originals, *dev.values()))
    counted: set[str] = set()
    for name, entries in found.items():
        items, counts = [item for _, item in entries], {}
        if name != "gold" or recipe.other_languages or _lacks_splits(recipe):
            # In its own release, a document that is not gold is in no dev or test split.
            rule = replace(held_out, parts=frozenset()) if name in qualities else held_out
            kept = [
                (id, one)
                for id, one in entries
                if not rule.covers(one.text, id, one.drs if name == "copper" else None)
            ]
            entries, items = kept, [item for _, item in kept]
            counts["held_out"] = len(found[name]) - len(items)
            report(f"{name}: dropped {counts['held_out']:,} dev and test sentences")
        if name in ("english", "gold", "projected") and recipe.language != "en":
            items = list(_marking_translations(entries, counted))
        if longest := recipe.longest.get(name):
            short = [item for item in items if len(item.text.split()) <= longest]
            items, counts["too_long"] = short, len(items) - len(short)
            report(f"{name}: left out {counts['too_long']:,} sentences of over {longest} words")
        corpus.sources[name] = items
        corpus.dropped |= {name: counts} if counts else {}
    sizes = {name: len(items) for name, items in corpus.sources.items()}
    _merge_repeats(corpus.sources)
    for name, items in corpus.sources.items():
        if repeats := sizes[name] - len(items):
            report(f"{name}: {repeats:,} sentences add nothing, or are in another gold source")
    return corpus


def _marking_translations(
    entries: Iterable[tuple[str | None, TrainingText]], seen: set[str]
) -> Iterator[TrainingText]:
    for id, item in entries:
        yield replace(item, is_translation=id in seen)
        seen.update([id] if id else ())


def _lacks_splits(recipe: Recipe) -> bool:
    """A full release 5.x has all its gold in train, dev documents too."""
    if recipe.train_file or not get_release(recipe.release).is_sbn:
        return False
    with open_splits(recipe.release, recipe.language, "gold", recipe.data_dir) as splits:
        return "dev" not in splits


def _read_dev(recipe: Recipe, language: str, uses_pmb: bool) -> list[Document]:
    if recipe.dev_file and language == recipe.language:
        dev = read_documents(recipe.dev_file)
    else:
        dev = read_pmb(recipe, "dev", language=language) if uses_pmb else []
    # The PMB's own SBN holds ill-formed gold, which its metric allows for.
    for one in dev if not get_release(recipe.release).is_sbn else ():
        if one.drs and (fault := check(one.drs, recipe.release)):
            cause = f"the dev DRS {one.id} is ill-formed for release {recipe.release}: {fault}"
            raise FileError(recipe.dev_file or recipe.data_dir or "the PMB", cause)
    return dev


def _merge_repeats(sources: dict[SourceName, list[TrainingText]]) -> None:
    """A gold sentence that several sources have is one example, so that its senses count once."""
    labels = {item.text: item.labels for item in sources.get("layers", ())}
    seen: set[str] = set()
    merged: list[SourceName] = ["gold", "english", "projected", "other_gold", "layers"]
    if "projected" in sources:  # It has a better DRS for some of these.
        merged.append("silver")
    for name in filter(sources.__contains__, merged):
        new = [one for one in sources[name] if one.text not in seen]
        if name != "layers":
            new = [replace(one, labels=labels.get(one.text, one.labels)) for one in new]
        sources[name] = [one for one in new if name != "other_gold" or one.labels]
        seen.update(one.text for one in new)
