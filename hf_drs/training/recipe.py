"""A recipe: every setting of a training run, from a YAML file and overrides."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic import NonNegativeFloat as NonNegative
from pydantic import PositiveFloat as Positive
from pydantic import PositiveInt as Count

from hf_drs._util.files import read_text
from hf_drs.errors import FileError, HfDrsError

RECIPES = Path(__file__).with_name("recipes")
SourceName = Literal[
    "gold", "silver", "bronze", "copper", "labelled", "composed", "treebank", "samples",
    "layers", "wordnet", "semcor", "other_gold", "english", "projected", "joined",
]  # fmt: skip
# These settings differ between machines.
PLACES = {
    "data_dir", "train_file", "dev_file", "labelled_file", "composed_file", "treebank_file",
    "samples_files", "layers_file", "wordnet_dir", "semcor_file", "held_out_files",
    "layers_files", "copper_files",
}  # fmt: skip
_Files = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


class Stage(BaseModel):
    """The settings that may differ between stages. Each stage starts a new optimiser."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    data: dict[SourceName, NonNegative] = Field(
        {"gold": 1}, description="passes over each source in an epoch"
    )
    epochs: Count = 15
    min_steps: Count | None = Field(None, description="little data is repeated up to these")
    max_steps: Count | None = Field(None, description="much data gets fewer passes, down to these")
    batch_size: Count = Field(12, description="sentences in a step, over all processes together")
    learning_rate: Positive = 0.002
    adapter_learning_rate: Positive = Field(0.001, description="for a pretrained encoder")
    schedule: Literal["epoch", "linear"] = Field(
        "epoch", description="decay each epoch from decay_start, or warm up and fall to zero"
    )
    decay: Positive = 0.8
    decay_start: Count = 9
    warmup: float = Field(0.05, ge=0, lt=1, description="share of a linear schedule's steps")
    muon: bool = Field(False, description="Muon instead of Adam for the hidden matrices")
    weight_decay: NonNegative = 0.0
    adam_beta2: float = Field(0.999, gt=0, lt=1)
    clip_norm: Positive = 3.0
    evaluate_every: Count = Field(1, description="epochs between scores on dev")


class Recipe(Stage):
    architecture: str = Field("paper", description="with init_from, it is that model's")
    init_from: str | None = Field(None, description="a model to fine-tune, with its vocabularies")
    model: dict[str, Any] = Field({}, description="entries of the config, as --model.dropout 0.3")
    processor: dict[str, Any] = Field({}, description="arguments of the processor")
    vocabulary: dict[str, Count] = Field({}, description="the most entries in each vocabulary")
    stages: list[dict[str, Any]] = Field([{}], min_length=1, description="each stage's changes")

    release: str = Field("2.2.0", description="with init_from, it is that model's")
    language: str = "en"
    other_languages: list[str] = Field([], description="that a graph parser learns to read too")
    data_dir: str | None = Field(None, description="the PMB; by default it is downloaded")
    train_file: str | None = Field(None, description="DRSs to use as the gold data")
    dev_file: str | None = Field(None, description="DRSs to use as the dev set")
    labelled_file: str | None = Field(None, description="DRSs that a model wrote")
    composed_file: str | None = Field(None, description="what `hf-drs compose` wrote")
    treebank_file: str | None = Field(None, description="what `hf-drs label-treebank` wrote")
    samples_files: _Files = Field([], description="SBN files of the PMB's silver or bronze data")
    layers_file: str | None = Field(None, description="the PMB's token layers, in CoNLL")
    layers_files: dict[str, str] = Field({}, description="the same, for each other language")
    copper_files: dict[str, str] = Field({}, description="by language, in the place of the PMB's")
    wordnet_dir: str | None = Field(None, description="WordNet 3.0's dict folder")
    semcor_file: str | None = Field(None, description="SemCor, as rows of word, tag and sense")
    other_release: str | None = Field(None, description="the release that other_gold is from")
    held_out_files: _Files = Field([], description="further texts that other data must not hold")
    longest: dict[SourceName, Count] = Field({}, description="the most words, for each source")

    seed: int = Field(1, ge=0)
    bfloat16: bool = Field(True, description="mixed precision, where the hardware has it")
    dev_beams: Count = Field(1, description="beams on dev, until the model's own at the end")
    checkpoint_steps: Count = Field(1000, description="besides one checkpoint each epoch")
    log_with: list[str] = Field([], description="accelerate's trackers, as [tensorboard]")
    saved_bits: Literal[32, 16, 8] = Field(32, description="bits of a float in the saved weights")

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys([self.language, *self.other_languages]))

    def expanded_stages(self) -> list[Stage]:
        shared = self.model_dump(include=set(Stage.model_fields))
        return [Stage(**{**shared, **changes}) for changes in self.stages]


def read_settings(path: Path) -> dict[str, Any]:
    try:
        settings = from_yaml(read_text(path))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"this is not valid YAML ({getattr(error, 'problem', error)})."
        raise FileError(path, cause, mark and mark.line + 1) from None
    if not isinstance(settings, dict):
        raise FileError(path, "expected settings, one a line, as in `epochs: 15`.")
    return {str(key): value for key, value in settings.items()}


class _Loader(yaml.SafeLoader):
    """PyYAML would silently keep the last of two equal keys."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key for key, _ in node.value]
        for index, key in enumerate(keys):
            if any(key.value == earlier.value for earlier in keys[:index]):
                problem = f"{key.value} is set twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


# YAML 1.1 takes 1e-3 for text, and nothing would convert it in `model` or `processor`.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"([-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+|inf)$"), None
)


def from_yaml(text: str) -> Any:
    """A recipe's text, or the value of one setting."""
    return yaml.load(text, _Loader)


def load_recipe(name: str, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """A recipe of the package or a YAML file. An override such as `model.dropout` is nested.

    An override of a stage's setting holds for every stage.
    """
    known = sorted(path.stem for path in RECIPES.glob("*.yaml"))
    path = RECIPES / f"{name}.yaml" if name in known else Path(name)
    if not path.exists():
        raise HfDrsError(f"No recipe is called {name!r}. Give a YAML file or {', '.join(known)}.")
    recipe = _validated(read_settings(path), str(path))
    settings = recipe.model_dump()
    for key, value in (overrides or {}).items():
        setting, _, entry = key.partition(".")
        if entry and isinstance(settings.get(setting), dict):
            settings[setting][entry] = value
        else:
            settings[key] = value
            if key != "stages":
                for stage in recipe.stages:
                    stage.pop(key, None)
    if "stages" not in (overrides or {}):
        settings["stages"] = recipe.stages
    # What neither gave stays unset, so that a model that is fine-tuned can supply it.
    given = recipe.model_fields_set | {key.partition(".")[0] for key in overrides or {}}
    unset = Recipe.model_fields.keys() - given
    return _validated({k: v for k, v in settings.items() if k not in unset}, "The command line")


def _validated(settings: dict[str, Any], origin: str) -> Recipe:
    try:
        recipe = Recipe(**settings)
        recipe.expanded_stages()
    except ValidationError as error:
        fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"]))
        cause = f"{fault['msg'][0].lower()}{fault['msg'][1:]}, not {fault['input']!r}."
        if fault["type"] == "extra_forbidden":
            cause = unknown_setting(name, list(Recipe.model_fields))
        raise HfDrsError(f"{origin}: {name}: {cause}") from None
    return recipe


def unknown_setting(name: str, known: list[str]) -> str:
    close = [one for one in difflib.get_close_matches(name, known) if one != name]
    return "there is no such setting here." + (f" Did you mean {close[0]}?" if close else "")
