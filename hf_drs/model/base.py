"""What both parsers share as Hugging Face models: saving, loading and `generate()`."""

import os
from pathlib import Path
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedConfig, PreTrainedModel, initialization
from transformers.generation.utils import GenerateBeamEncoderDecoderOutput

from hf_drs.errors import HfDrsError
from hf_drs.model.layers import glorot_
from hf_drs.model.precision import mixed_precision
from hf_drs.model.search import END, Hypothesis, SearchOptions, Steering

FORMAT_VERSION = 1
IGNORED = -100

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
"""


class DrsConfig(PreTrainedConfig):
    family: ClassVar[str]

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

    def save_pretrained(
        self, save_directory: str | os.PathLike[str], push_to_hub: bool = False, **kwargs: Any
    ) -> None:
        self.auto_map = {
            f"Auto{part}": f"{SHIM_MODULE}.{self.family}{part}"
            for part in ("Config", "Model", "Processor")
        }
        folder = Path(save_directory)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{SHIM_MODULE}.py").write_text(_SHIM.format(family=self.family))
        super().save_pretrained(save_directory, push_to_hub, **kwargs)


class DrsModel(PreTrainedModel):
    config_class: type[DrsConfig]

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Registered classes get their source copied on saving; the shim replaces that."""

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear | nn.Embedding):
            glorot_(module.weight)
        if isinstance(module, nn.Linear) and module.bias is not None:
            initialization.zeros_(module.bias)
        if initialise := getattr(module, "initialise", None):
            initialise()

    def _search(self, options: SearchOptions, inputs: dict[str, Tensor]) -> list[list[Hypothesis]]:
        raise NotImplementedError

    @torch.inference_mode()
    def search(
        self,
        num_beams: int | None = None,
        length_penalty: float | None = None,
        max_new_tokens: int | None = None,
        prune: bool = True,
        steering: Steering | None = None,
        **inputs: Tensor,
    ) -> list[list[Hypothesis]]:
        """Each sentence's hypotheses, best first. Defaults come from the generation config.

        With `prune`, hypotheses that fall `config.beam_margin` behind the best are dropped.
        """
        defaults = self.generation_config
        beams = (defaults.num_beams or 1) if num_beams is None else num_beams
        if beams < 1:
            raise HfDrsError(f"The search needs at least one beam, not {beams}.")
        if length_penalty is None:
            length_penalty = defaults.length_penalty or 0.0
        margin = self.config.beam_margin if prune else None
        options = SearchOptions(beams, length_penalty, margin, max_new_tokens, steering)
        with mixed_precision(self.device, self.config.bfloat16_search):
            return self._search(options, inputs)

    def generate(
        self,
        input_ids: Tensor,
        num_return_sequences: int = 1,
        return_dict_in_generate: bool = False,
        **arguments: Any,
    ) -> Tensor | GenerateBeamEncoderDecoderOutput:
        """Token ids, [sentences * num_return_sequences, length], padded with `</s>`.

        Takes the processor's output and the options of `search`. A sentence with too few
        hypotheses is filled up with empty ones, whose score is minus infinity.
        """
        options = {"num_beams", "length_penalty", "max_new_tokens"}
        for name, value in arguments.items():
            if name not in options and not isinstance(value, Tensor):
                raise HfDrsError(
                    f"generate() does not take `{name}`. It runs a beam search, with the options "
                    f"{', '.join(sorted(options))}, num_return_sequences and "
                    "return_dict_in_generate."
                )
        filling = [Hypothesis([END], -torch.inf, -torch.inf)] * num_return_sequences
        found = self.search(input_ids=input_ids, prune=num_return_sequences == 1, **arguments)
        best = [one for ranked in found for one in (ranked + filling)[:num_return_sequences]]
        rows = [torch.tensor(one.tokens) for one in best]
        sequences: Any = pad_sequence(rows, True, END).to(self.device)
        if not return_dict_in_generate:
            return sequences
        scores = torch.tensor([one.score for one in best], device=self.device)
        return GenerateBeamEncoderDecoderOutput(sequences=sequences, sequences_scores=scores)
