"""The `drs-parsing` pipeline of transformers. Importing this registers the task."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import torch
from transformers import AutoModel, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from hf_drs._util.files import StrPath
from hf_drs.drs import get_release
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.model.base import DrsModel
from hf_drs.model.configuration import PIPELINE_TASK
from hf_drs.model.precision import best_device
from hf_drs.parsing import Parse, Parser
from hf_drs.pretrained import model_path


def _check_column(name: str, names: list[str]) -> None:
    if name not in names:
        raise HfDrsError(f"There is no column {name!r} among {', '.join(names)}. Set text_column.")


class DrsParsingPipeline(Pipeline):
    """Parses a text or many. `Parser` does the work, and chooses the batches itself.

    Args, here or in a call:
        num_beams: The width of the search. The default is the model's.
        text_column: Where a dataset's rows have their text.
        language: That of the texts, for a model that reads several.
        return_parses: Give `Parse` objects, as `hf_drs.parse` does, instead of dictionaries.
    """

    model: Any
    processor: Any
    _load_processor: Any = True
    _load_tokenizer: Any = False
    _load_feature_extractor: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False

    def __init__(self, model: DrsModel, processor: Any, device: Any = None, **kwargs: Any) -> None:
        if not isinstance(model, DrsModel):
            raise HfDrsError(f"{model.name_or_path} is not a DRS parser.")
        if device is None and not hasattr(model, "hf_device_map"):
            device = best_device()  # Transformers would also choose devices that we do not run on.
        super().__init__(model, processor=processor, device=device, **kwargs)
        # Looking the task up has left classes in the config, which is then no longer JSON.
        model.config.name_remote_code()

    def _sanitize_parameters(self, **given: Any) -> tuple[dict[str, Any], ...]:
        steps = ["text_column"], ["num_beams", "language"], ["return_parses"]
        names = [name for step in steps for name in step]
        if unknown := given.keys() - {*names, "batch_size", "num_workers", "local_files_only"}:
            raise HfDrsError(
                f"The pipeline does not take `{min(unknown)}`. Its options are {', '.join(names)}."
            )
        return tuple({name: given[name] for name in step if name in given} for step in steps)

    def preprocess(self, rows: Any, text_column: str = "text") -> Iterator[str]:  # type: ignore[override]
        if hasattr(rows, "select_columns"):
            # A dataset's other columns can take longer to read than its texts take to parse.
            _check_column(text_column, rows.column_names or [text_column])
            rows = rows.select_columns(text_column)
        elif hasattr(rows, "columns"):  # A data frame would give the names of its columns.
            _check_column(text_column, list(map(str, rows.columns)))
            rows = rows[text_column]
        return (row[text_column] if isinstance(row, Mapping) else row for row in rows)

    def _forward(  # type: ignore[override]
        self, texts: Iterable[str], num_beams: int | None = None, language: str | None = None
    ) -> Iterator[Parse]:
        return Parser(self.model, self.processor.in_language(language)).stream(texts, num_beams)

    def postprocess(self, parse: Parse, return_parses: bool = False) -> Any:  # type: ignore[override]
        if return_parses:
            return parse
        is_sbn = get_release(self.processor.release).is_sbn
        return {
            "drs": str(parse),
            **({"sbn": render(parse, "sbn").strip()} if is_sbn else {}),
            "confidence": float(parse.confidence),
            "status": parse.status,
            # These have one type in every row, so that a dataset can hold them.
            "reason": parse.reason or "",
            "warnings": "\n".join(parse.warnings),
            "unaligned": " ".join(token.text for token in parse.unaligned),
            "spans": [
                {"referent": referent, "start": start, "end": end}
                for referent, (start, end) in parse.spans.items()
            ],
        }

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        """One result for a text, a list for a list, and an iterator for a dataset or a generator.

        A row or a batch of rows, as `Dataset.map` gives them, gets the new columns.
        """
        defaults = self._preprocess_params, self._forward_params, self._postprocess_params
        reading, search, writing = map(
            dict.__or__, defaults, self._sanitize_parameters(**options), strict=True
        )
        if isinstance(inputs, Mapping):
            _check_column(column := reading.get("text_column", "text"), list(inputs))
            texts = inputs[column]
            is_batch = isinstance(texts, Iterable) and not isinstance(texts, str)
            found = list(
                map(self.postprocess, self._forward(texts if is_batch else [texts], **search))
            )
            if not is_batch:
                return found[0]
            return {name: [row[name] for row in found] for row in found[:1] for name in row}
        if isinstance(inputs, str):
            [parse] = self._forward([inputs], **search)
            if parse.reason:
                raise HfDrsError(parse.reason)
            return self.postprocess(parse, **writing)
        parses = self._forward(self.preprocess(inputs, **reading), **search)
        results = (self.postprocess(parse, **writing) for parse in parses)
        is_dataset = isinstance(inputs, torch.utils.data.Dataset) or hasattr(inputs, "num_rows")
        return list(results) if isinstance(inputs, Sized) and not is_dataset else results

    def save_pretrained(self, save_directory: StrPath, **kwargs: Any) -> None:
        """An ordinary model folder. Transformers would copy this file, and leave the processor."""
        self.processor.save_pretrained(save_directory)
        self.model.save_pretrained(save_directory, processor=self.processor, **kwargs)

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> Any:
        """As the model's `push_to_hub`."""
        return self.model.push_to_hub(repo_id, processor=self.processor, **kwargs)


PIPELINE_REGISTRY.register_pipeline(
    PIPELINE_TASK,
    DrsParsingPipeline,
    pt_model=AutoModel,
    default={"model": (str(model_path()), "main")},
    type="text",
)
