"""What of a run's record, training.json, and of a model's settings may leave the machine."""

import json
import re
from pathlib import Path
from typing import Any

from hf_drs._util.files import StrPath, decode_text
from hf_drs.errors import FileError, HfDrsError

RECORD = "training.json"
RECORD_VERSION = 1
SCORES = "precision", "recall", "f1", "macro_f1", "official_f1", "matched", "predicted", "gold"
"""What it keeps of a metric's result."""
Record = dict[str, Any]

# Settings that may hold a path.
_PLACES = "pretrained_encoder", "spacy_pipeline", "tagger", "init_from"
_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def parse_record(content: bytes, path: StrPath) -> Record:
    try:
        record = json.loads(decode_text(content, path))
    except json.JSONDecodeError as error:
        raise FileError(path, f"this is not valid JSON ({error.msg}).", error.lineno) from None
    parts = "recipe", "examples"
    if not (isinstance(record, dict) and all(isinstance(record.get(one), dict) for one in parts)):
        raise FileError(path, "this is not the record of a training run. Move it away.")
    if record.get("format_version") != RECORD_VERSION:
        raise FileError(path, "this hf_drs does not know its format. Upgrade hf_drs.")
    return record


def is_local(place: str) -> bool:
    """Whether this is a path, and no name of a package or a Hub repository."""
    return not _NAME.fullmatch(place) or Path(place).exists()


def shareable_record(record: Record, weights_sha256: str | None) -> Record:
    """Without paths, and without scores unless they were measured on those very weights."""
    unproven = () if record.get("weights_sha256", "") == weights_sha256 else ("dev", "history")
    shared = {key: value for key, value in record.items() if key not in unproven}
    # `parent` names the model that the run began from, if that has a public name.
    settings = _without_places(record["recipe"])
    for group in "model", "processor":
        settings[group] = _without_places(settings.get(group, {}))
    return {**shared, "recipe": settings}


def _without_places(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in _PLACES}


def shareable_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """A processor's or a config's settings, in a form that works on other machines too."""
    shared = dict(settings)
    pipeline = settings.get("spacy_pipeline")
    if pipeline and (meta := Path(pipeline, "meta.json")).is_file():
        # The name that the folder has once it is installed as a package.
        shared["spacy_pipeline"] = "{lang}_{name}".format_map(json.loads(meta.read_bytes()))
    for name in _PLACES:
        if (place := shared.get(name)) and place == settings[name] and is_local(place):
            raise HfDrsError(
                f"This model cannot be uploaded: its {name} is the local path {place}, which "
                "nobody else could load. Use one that has a public name."
            )
    return shared
