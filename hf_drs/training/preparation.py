"""From a recipe and its corpus to a model, a processor and encoded examples."""

import dataclasses
import hashlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, cast

from hf_drs._util.parallel import map_indices
from hf_drs.drs import check
from hf_drs.errors import HfDrsError
from hf_drs.model import ARCHITECTURES
from hf_drs.model.base import DrsModel
from hf_drs.model.loading import load_model
from hf_drs.model.processing import DrsProcessor, Survey, TrainingText
from hf_drs.pretrained import SHIPPED, model_path
from hf_drs.runtime.codec import Example
from hf_drs.text import get_language
from hf_drs.training.corpus import Corpus
from hf_drs.training.recipe import Recipe, SourceName, unknown_setting

Examples = dict[SourceName, list[Example]]


def resolve(recipe: Recipe) -> tuple[Recipe, tuple[DrsModel, DrsProcessor] | None]:
    """The recipe, completed from the model that it fine-tunes, and that model if there is one."""
    if not recipe.init_from:
        if recipe.architecture not in ARCHITECTURES:
            known = ", ".join(ARCHITECTURES)
            raise HfDrsError(f"Unknown architecture {recipe.architecture!r}. Choose from {known}.")
        _check_model_settings(recipe.model, ARCHITECTURES[recipe.architecture][0])
        _check_language(recipe)
        return recipe, None
    release = recipe.release if "release" in recipe.model_fields_set else None
    language = recipe.language if "language" in recipe.model_fields_set else None
    name = recipe.init_from
    place = model_path(name, release, language) if name in SHIPPED else name
    model, processor = load_model(place, **recipe.model)
    if not processor.splits_sentences:  # A model of characters can learn any language.
        processor.language = language or processor.language
    processor = processor.in_language(language)
    _check_model_settings(recipe.model, type(model))
    if release not in (None, processor.release):
        raise HfDrsError(
            f"{recipe.init_from} writes DRSs of release {processor.release}, so it cannot be "
            f"fine-tuned on {recipe.release}."
        )
    [architecture] = [name for name, (kind, _) in ARCHITECTURES.items() if type(model) is kind]
    changes = {"release": processor.release, "language": processor.language}
    recipe = recipe.model_copy(update={"architecture": architecture, **changes})
    _check_language(recipe)
    return recipe, (model, processor)


def _check_language(recipe: Recipe) -> None:
    for code in recipe.languages:
        get_language(code)
    if recipe.architecture == "anchored" and recipe.language != "en":
        raise HfDrsError("The anchored model reads only English. Use --recipe graph or paper.")
    if recipe.other_languages and recipe.architecture != "graph":
        raise HfDrsError("Only the graph parser reads several languages. Use --recipe graph.")


def _check_model_settings(settings: Mapping[str, Any], model_class: type[DrsModel]) -> None:
    types = {field.name: field.type for field in dataclasses.fields(model_class.config_class)}
    _check_names("model", settings, types)
    for name, value in settings.items():
        if types[name] in (int, float, float | None) and isinstance(value, str):
            raise HfDrsError(f"No model can be built: model.{name} is a number, not {value!r}.")


def blank_processor(recipe: Recipe, languages: Iterable[str] = ()) -> DrsProcessor:
    """A processor with the recipe's settings, and no vocabularies yet, for data in `languages`."""
    processor_class = ARCHITECTURES[recipe.architecture][1]
    parameters = inspect.signature(processor_class).parameters
    _check_names("processor", recipe.processor, parameters)
    given: dict[str, Any] = {"release": recipe.release, "language": recipe.language}
    if recipe.languages != ["en"]:
        given["languages"] = list(dict.fromkeys([*recipe.languages, *languages]))
    blank = processor_class(**recipe.processor | {k: given[k] for k in given if k in parameters})
    _check_names("vocabulary", recipe.vocabulary, inspect.signature(blank.fitted).parameters)
    return blank


def _check_names(section: str, settings: Mapping[str, Any], known: Iterable[str]) -> None:
    for name in settings.keys() - set(known):
        raise HfDrsError(f"{section}.{name}: {unknown_setting(name, list(known))}")


class Material:
    """A corpus on its way to examples. A text that fails a step is left out, with its cause.

    A processor may have `analysed(item)`, which returns a `TrainingText` that also holds the slow
    work. That is then done once, and `survey` and `example` are both given its result.
    """

    def __init__(self, corpus: Corpus, processor: DrsProcessor) -> None:
        self._texts: dict[str, list[str]] = {}
        for item in chain(*corpus.sources.values()):
            self._texts.setdefault(item.language or processor.language, []).append(item.text)
        for language, dev in corpus.dev.items():
            self._texts.setdefault(language, []).extend(document.text for document in dev)
        self._items = dict(corpus.sources)
        self._faults: dict[SourceName, list[str]] = {name: [] for name in corpus.sources}
        self._prepare(processor)
        for name in self._items:
            self._apply(partial(_checked, processor.release), name)
            if analysed := getattr(processor, "analysed", None):
                # Sending the results between processes would cost as much as making them.
                self._items[name] = self._apply(analysed, name, processes=1)

    def _prepare(self, processor: DrsProcessor) -> None:
        for language, texts in self._texts.items():
            processor.in_language(language).prepare(texts, corpus=True)
        self._prepared = processor

    def survey(self) -> Survey:
        survey: Survey = Counter()
        for name in self._items:
            for counts in self._apply(self._prepared.survey, name):
                survey.update(counts)
        return survey

    def examples(self, processor: DrsProcessor, report: Callable[[str], None]) -> Examples:
        if processor is not self._prepared and not hasattr(processor, "analysed"):
            self._prepare(processor)
        examples: Examples = {}
        for name, faults in self._faults.items():
            examples[name] = self._apply(processor.example, name)
            left_out = f"; left out {len(faults):,}, such as:{''.join(faults[:5])}"
            report(f"{name}: {len(examples[name]):,} examples{left_out * bool(faults)}")
            if faults and not examples[name]:
                raise HfDrsError(f"None of the {name} data can be used. Is --release right?")
        return examples

    def _apply[Result](
        self, step: Callable[[TrainingText], Result], name: SourceName, processes: int | None = None
    ) -> list[Result]:
        items = self._items[name]
        costs = [4 * len(item.text) for item in items]
        results = map_indices(partial(_attempt, step, items), costs, processes)
        self._items[name] = []
        for item, result in zip(items, results, strict=True):
            if isinstance(result, str):
                self._faults[name].append(f"\n  {item.text[:60]!r}: {result}")
            else:
                self._items[name].append(item)
        return [result for result in results if not isinstance(result, str)]


def build_model(
    recipe: Recipe, blank: DrsProcessor, survey: Survey
) -> tuple[DrsModel, DrsProcessor]:
    """A new model, with vocabularies for the surveyed data."""
    model_class = ARCHITECTURES[recipe.architecture][0]
    processor = blank.fitted(survey, **recipe.vocabulary)
    try:
        config = model_class.config_class(**{**recipe.model, **processor.config_sizes()})
        model = model_class(config)
    except (TypeError, ValueError, RuntimeError) as error:
        raise HfDrsError(f"No model can be built with {recipe.model}: {error}") from None
    model.prime(processor)
    return model, processor


def grow(model: DrsModel, processor: DrsProcessor, material: Material) -> DrsProcessor:
    """Let a model that can do so take in the data's new concepts and constants."""
    if not (hasattr(processor, "extended") and hasattr(model, "grow")):
        return processor
    extended: DrsProcessor = processor.extended(material.survey())
    cast(Any, model).grow(extended)
    return extended


def fingerprint(examples: Examples) -> str:
    digest = hashlib.sha256()
    for source in examples.values():
        for example in source:
            for array in example.values():
                digest.update(array.tobytes())
    return digest.hexdigest()


def _checked(release: str, item: TrainingText) -> None:
    if item.drs is not None and item.drs.placeholder:
        raise HfDrsError("its DRS is only a placeholder")
    if item.drs is not None and (fault := check(item.drs, release)):
        raise HfDrsError(f"ill-formed: {fault}")
    if (other := item.other_drs) and other.release and (fault := check(other, other.release)):
        raise HfDrsError(f"ill-formed: {fault}")


def _attempt[Result](
    step: Callable[[TrainingText], Result], items: Sequence[TrainingText], index: int
) -> Result | str:
    """The item's result, or why it has none."""
    try:
        return step(items[index])
    except HfDrsError as error:
        return str(error)
