"""Finding a model by name: one that ships in the package, a folder, or a Hub repository."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from transformers import AutoConfig

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.model import ARCHITECTURES
from hf_drs.model.base import DrsModel
from hf_drs.model.processing import DrsProcessor
from hf_drs.model.sharing import without_progress_bars
from hf_drs.pretrained import SHIPPED, model_path


def load_model(
    name: StrPath,
    *,
    release: str | None = None,
    revision: str | None = None,
    language: str | None = None,
    **config: Any,
) -> tuple[DrsModel, DrsProcessor]:
    """The model, with any changes to its config, and its processor. No remote code is run.

    `release` and `language` choose among the shipped models, and any other must have them.
    `revision` is a branch, tag or commit of a Hub repository.
    """
    place = str(model_path(str(name), release, language) if name in SHIPPED else name)
    folder = Path(place)
    if not (folder / "config.json").exists() and (folder.exists() or place.count("/") != 1):
        raise HfDrsError(
            f"There is no model in {name}. Give {', '.join(SHIPPED)}, the folder of a finished "
            "run, or a Hub repository as owner/name."
        )
    if revision and folder.exists():
        raise HfDrsError(f"{name} is not on the Hub, so it has no revision {revision}.")
    with without_progress_bars() if folder.exists() else nullcontext():
        model, processor = _load(place, name, {"revision": revision or "main"}, config)
    if release not in (None, processor.release):
        raise HfDrsError(f"{name} writes DRSs of release {processor.release}, not {release}.")
    return model, processor.in_language(language)


def _load(
    place: str, name: StrPath, where: dict[str, Any], config: dict[str, Any]
) -> tuple[DrsModel, DrsProcessor]:
    try:
        config_class = type(AutoConfig.from_pretrained(place, trust_remote_code=False, **where))
        for model_class, processor_class in ARCHITECTURES.values():
            if model_class.config_class is config_class:
                loaded: Any = model_class.from_pretrained(
                    place, use_safetensors=True, output_loading_info=True, **where, **config
                )
                model, report = loaded
                if report["missing_keys"]:
                    missing = min(report["missing_keys"])
                    raise HfDrsError(f"{name} lacks weights, as for {missing}.")
                return model, processor_class.from_pretrained(place, **where)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise HfDrsError(f"Cannot load the model {name}: {error}") from error
    raise HfDrsError(f"{name} is a {config_class.model_type} model, not a DRS parser.")
