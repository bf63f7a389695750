"""From a recipe and its corpus to a model, a processor and encoded examples."""

import dataclasses
import hashlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from hf_drs._util.parallel import map_indices
from hf_drs.drs import check
from hf_drs.errors import HfDrsError
from hf_drs.model import ARCHITECTURES
from hf_drs.model.base import DrsModel
from hf_drs.model.loading import load_model
from hf_drs.model.processing import DrsProcessor, Example, Survey, TrainingText
from hf_drs.training.corpus import Corpus
from hf_drs.training.recipe import Recipe, SourceName, unknown_setting

Result = TypeVar("Result")
Examples = dict[SourceName, list[Example]]


def build_model(recipe: Recipe, corpus: Corpus) -> tuple[DrsModel, DrsProcessor]:
    """A new model with vocabularies for the corpus, or the one to fine-tune."""
    model_class, processor_class = ARCHITECTURES[recipe.architecture]
    types = {field.name: field.type for field in dataclasses.fields(model_class.config_class)}
    _check_names("model", recipe.model, types)
    for name, value in recipe.model.items():
        if types[name] in (int, float, float | None) and isinstance(value, str):
            raise HfDrsError(f"No model can be built: model.{name} is a number, not {value!r}.")
    if recipe.init_from:
        model, processor = load_model(recipe.init_from, **recipe.model)
        if processor.release != recipe.release:
            raise HfDrsError(
                f"{recipe.init_from} writes DRSs of release {processor.release}, so it cannot be "
                f"fine-tuned on {recipe.release}."
            )
        return model, processor

    _check_names("processor", recipe.processor, inspect.signature(processor_class).parameters)
    blank = processor_class(**{**recipe.processor, "release": recipe.release})
    _check_names("vocabulary", recipe.vocabulary, inspect.signature(blank.fitted).parameters)
    blank.prepare(_texts(corpus), corpus=True)
    survey: Survey = Counter()
    for items in corpus.sources.values():
        for counts in _attempt_all(blank.survey, items, recipe.release):
            if not isinstance(counts, str):
                survey.update(counts)
    processor = blank.fitted(survey, **recipe.vocabulary)
    try:
        config = model_class.config_class(**{**recipe.model, **processor.config_sizes()})
        return model_class(config), processor
    except (TypeError, ValueError, RuntimeError) as error:
        raise HfDrsError(f"No model can be built with {recipe.model}: {error}") from None


def _texts(corpus: Corpus) -> list[str]:
    training = [item.text for items in corpus.sources.values() for item in items]
    return training + [document.text for document in corpus.dev]


def _check_names(section: str, settings: Mapping[str, Any], known: Iterable[str]) -> None:
    for name in settings.keys() - set(known):
        raise HfDrsError(f"{section}.{name}: {unknown_setting(name, list(known))}")


def encode_corpus(
    processor: DrsProcessor, corpus: Corpus, report: Callable[[str], None]
) -> Examples:
    """Texts whose DRS is ill-formed or does not fit the notation are left out and reported."""
    processor.prepare(_texts(corpus), corpus=True)
    examples: Examples = {}
    for name, items in corpus.sources.items():
        results = _attempt_all(processor.example, items, processor.release)
        examples[name] = [result for result in results if not isinstance(result, str)]
        faults = [
            f"\n  {item.text[:60]!r}: {result}"
            for item, result in zip(items, results, strict=True)
            if isinstance(result, str)
        ]
        left_out = f"; left out {len(faults):,}, such as:{''.join(faults[:5])}" if faults else ""
        report(f"{name}: {len(examples[name]):,} examples{left_out}")
        if faults and not examples[name]:
            raise HfDrsError(f"None of the {name} data can be used. Is --release right?")
    return examples


def fingerprint(examples: Examples) -> str:
    digest = hashlib.sha256()
    for source in examples.values():
        for example in source:
            for array in example.values():
                digest.update(array.tobytes())
    return digest.hexdigest()


def _attempt_all(
    function: Callable[[TrainingText], Result], items: Sequence[TrainingText], release: str
) -> list[Result | str]:
    """Each item's result, or why it has none."""
    costs = [4 * len(item.text) for item in items]
    return map_indices(partial(_attempt, function, items, release), costs, None)


def _attempt(
    function: Callable[[TrainingText], Result],
    items: Sequence[TrainingText],
    release: str,
    index: int,
) -> Result | str:
    item = items[index]
    if item.drs is not None and item.drs.placeholder:
        return "its DRS is only a placeholder"
    if item.drs is not None and (fault := check(item.drs, release)):
        return f"ill-formed: {fault}"
    try:
        return function(item)
    except HfDrsError as error:
        return str(error)
