"""What the parsers' configs share: the format's version, and how transformers finds our code."""

import os
from pathlib import Path
from typing import Any, ClassVar

from transformers import PreTrainedConfig

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.hub import PrivateByDefault
from hf_drs.runtime.codec import FORMAT_VERSION
from hf_drs.runtime.hypotheses import END

PIPELINE_TASK = "drs-parsing"

# Transformers copies remote code into one flat folder, so a model folder holds this pointer to
# the installed package instead of the package's code.
SHIM_MODULE = "modeling_hf_drs"
_SHIM = """\
try:
    from hf_drs.model import {family}Config, {family}Model, {family}Processor
except ImportError as error:
    raise ImportError(
        "This model needs the hf_drs package. Install it from its Git repository, with "
        "`pip install .` in a clone: it is not on PyPI."
    ) from error


def __getattr__(name):
    # Pipelines are slow to import, so only those who ask for one wait.
    if name != "DrsParsingPipeline":
        raise AttributeError(name)
    from importlib import import_module

    return import_module("hf_drs.pipeline").DrsParsingPipeline
"""


class DrsConfig(PrivateByDefault, PreTrainedConfig):
    family: ClassVar[str]
    # Their last axis may differ between batches, which `Trainer` could not join.
    keys_to_ignore_at_inference: ClassVar[list[str]] = ["logits"]

    format_version: int = FORMAT_VERSION
    vocab_size: int = 2
    label_smoothing: float = 0.1
    beam_margin: float | None = None
    bfloat16_search: bool = True
    is_encoder_decoder: bool = True
    eos_token_id: int = END
    pad_token_id: int = END

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.format_version > FORMAT_VERSION:
            raise HfDrsError(
                f"This model is saved in format {self.format_version}, and this hf_drs reads "
                f"formats up to {FORMAT_VERSION}. Upgrade hf_drs."
            )

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Registered classes get their source copied on saving; the shim replaces that."""

    def name_remote_code(self) -> None:
        """Point the Auto classes and `pipeline` at the shim."""
        self.auto_map = {
            f"Auto{part}": f"{SHIM_MODULE}.{self.family}{part}"
            for part in ("Config", "Model", "Processor")
        }
        self.custom_pipelines = {
            PIPELINE_TASK: {"impl": f"{SHIM_MODULE}.DrsParsingPipeline", "pt": ["AutoModel"]}
        }

    def save_pretrained(
        self, save_directory: StrPath, push_to_hub: bool = False, **kwargs: Any
    ) -> None:
        self.name_remote_code()
        folder = Path(save_directory)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{SHIM_MODULE}.py").write_text(_SHIM.format(family=self.family))
        super().save_pretrained(os.fspath(save_directory), push_to_hub, **kwargs)
