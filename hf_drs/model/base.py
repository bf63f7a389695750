"""What the parsers share as Hugging Face models: saving, loading and `generate()`."""

import inspect
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import torch
from huggingface_hub import CommitInfo
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel, initialization
from transformers.generation.utils import GenerateBeamEncoderDecoderOutput
from transformers.utils import cached_file

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.hub import Repository
from hf_drs.hub.record import RECORD
from hf_drs.model.configuration import DrsConfig
from hf_drs.model.layers import glorot_
from hf_drs.model.precision import search_precision
from hf_drs.model.sharing import PROCESSOR, push_model
from hf_drs.runtime.hypotheses import END, Hypothesis, SearchOptions, Steering, checked_beams

if TYPE_CHECKING:
    from hf_drs.model.processing import DrsProcessor

_WHERE_TO_LOAD = "cache_dir", "local_files_only", "proxies", "revision", "subfolder", "token"

# OpenMP's threads do not survive a fork, and a child that used them would wait for ever.
if sys.platform != "win32":
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class DrsModel(PreTrainedModel):
    config_class: type[DrsConfig]
    companions: dict[str, bytes] = {}  # noqa: RUF012  # It is replaced, and never changed.
    """The processor's file and the run's record, as they were when the weights were loaded."""
    has_fixed_shapes = True
    """Whether the inputs' shapes decide all others, as a CUDA graph needs."""
    accepts_loss_kwargs = False
    """The loss is a mean over sentences, so `Trainer` must divide it among accumulation steps."""

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Self:
        """The weights are float32 whatever `dtype` says: products are narrowed as they are made."""
        place = pretrained_model_name_or_path
        kwargs.pop("torch_dtype", None)
        kwargs["dtype"] = torch.float32
        loaded = super().from_pretrained(place, *args, **kwargs)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        where = {name: kwargs[name] for name in _WHERE_TO_LOAD if name in kwargs}
        where |= {
            "_raise_exceptions_for_missing_entries": False,
            "_raise_exceptions_for_connection_errors": False,
        }
        model.companions = {
            name: Path(path).read_bytes()
            for name in (PROCESSOR, RECORD)
            if place is not None and (path := cached_file(place, name, **where))
        }
        return loaded

    def save_pretrained(  # type: ignore[override]
        self,
        save_directory: StrPath,
        is_main_process: bool = True,
        state_dict: dict[str, Tensor] | None = None,
        push_to_hub: bool = False,
        **kwargs: Any,
    ) -> None:
        """With `push_to_hub`, this also takes `repo_id` and the arguments of that method."""
        folder = Path(save_directory)
        options = inspect.signature(self.push_to_hub).parameters
        upload = {name: kwargs[name] for name in options if name in kwargs}
        kwargs = {
            name: kwargs[name] for name in kwargs.keys() - (upload.keys() - {"max_shard_size"})
        }
        super().save_pretrained(save_directory, is_main_process, state_dict, **kwargs)
        if not (is_main_process and folder.is_dir()):
            return
        # safetensors writes a temporary file, which only its owner may read.
        for weights in folder.glob("model*.safetensors"):
            shutil.copymode(folder / "config.json", weights)
        for name, content in self.runtime_files().items():
            (folder / name).write_bytes(content)
        # A copy must still credit its training data, and be fit to upload.
        for name, content in self.companions.items():
            if not (folder / name).exists():
                (folder / name).write_bytes(content)
        if push_to_hub:
            self.push_to_hub(**{"repo_id": folder.resolve().name, **upload})

    def push_to_hub(
        self,
        repo_id: str,
        *,
        processor: "DrsProcessor | None" = None,
        private: bool | None = None,
        token: str | bool | None = None,
        license: str | None = None,
        description: str | None = None,
        tags: Sequence[str] | None = None,
        commit_message: str | None = None,
        commit_description: str | None = None,
        revision: str | None = None,
        create_pr: bool = False,
        max_shard_size: int | str | None = None,
        safe_serialization: bool = True,
        use_temp_dir: bool | None = None,
    ) -> CommitInfo:
        """Upload the model, its processor and a card, in one commit.

        The processor is by default the one that lay beside the model when it was loaded. A new
        repository is private unless `private` is False; with True, a public one is refused.
        `license`, `description` and `tags` go into the card. The files are always made in a
        temporary folder, whatever `use_temp_dir` says.
        """
        if not safe_serialization:
            raise HfDrsError("Weights are uploaded as safetensors, never as a pickle.")
        tags = [*(self.model_tags or ()), *([tags] if isinstance(tags, str) else tags or ())]
        return push_model(
            self,
            processor,
            Repository(repo_id, private, token),
            {"license": license, "description": description, "tags": tags},
            max_shard_size,
            commit_message=commit_message,
            commit_description=commit_description,
            revision=revision,
            create_pr=create_pr,
        )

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

    def __call__(self, *args: Any, **inputs: Any) -> Any:
        self._require_float32()
        return_dict = inputs.pop("return_dict", None)
        output = super().__call__(*args, **inputs)
        as_dict = self.config.return_dict if return_dict is None else return_dict
        return output if as_dict else output.to_tuple()

    def _require_float32(self) -> None:
        if self.dtype != torch.float32:
            raise HfDrsError(
                f"The weights must be float32, not {self.dtype}: call model.float(). The search "
                "narrows its products by itself, and training does under torch.autocast."
            )

    def prime(self, processor: Any) -> None:
        """Give a new model what it should know of its processor's vocabularies before training."""

    def runtime_files(self) -> dict[str, bytes]:
        """What lets the saved model parse without PyTorch, if it can."""
        return {}

    def derived_inputs(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """What `forward` would first work out on the CPU, which a CUDA graph cannot replay."""
        return {}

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
        self._require_float32()
        defaults = self.generation_config
        beams = checked_beams(num_beams, defaults.num_beams)
        if length_penalty is None:
            length_penalty = defaults.length_penalty or 0.0
        margin = self.config.beam_margin if prune else None
        options = SearchOptions(beams, length_penalty, margin, max_new_tokens, steering)
        with search_precision(self.device, self.config.bfloat16_search):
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
