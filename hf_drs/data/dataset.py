"""The PMB as a Hugging Face `DatasetDict`."""

import hashlib
import inspect
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from datasets import Dataset, DatasetDict, Features, List, NamedSplit, Value
from datasets.exceptions import DatasetGenerationError

from hf_drs import __version__
from hf_drs._util.files import StrPath
from hf_drs.data.documents import Document
from hf_drs.data.gold_layers import GOLD_COLUMNS, GoldLayers, read_gold_layers
from hf_drs.data.layouts import SPLITS
from hf_drs.data.prepared import FORMAT_VERSION
from hf_drs.data.split_files import Split
from hf_drs.data.splits import MissingDataError, open_splits
from hf_drs.drs import SBN_RELEASES, check
from hf_drs.errors import HfDrsError
from hf_drs.features import DEFAULT_PIPELINE, annotate, check_features, feature_names
from hf_drs.features.pmb_tags import LAYERS
from hf_drs.features.spacy_pipeline import ATTRIBUTES
from hf_drs.formats.sbn import encode

FEATURES = Features(
    {
        "id": Value("string"),
        "text": Value("string"),
        "drs": Value("string"),
        "alignments": List(
            List({"text": Value("string"), "start": Value("int32"), "end": Value("int32")})
        ),
        "quality": Value("string"),
    }
)

_logger = logging.getLogger(__name__)


class _PrivateDatasetDict(DatasetDict):
    def push_to_hub(self, repo_id: str, *args: Any, **kwargs: Any) -> Any:
        """As that of `DatasetDict`, but a new repository is private unless `private` is False."""
        call = inspect.signature(super().push_to_hub).bind(repo_id, *args, **kwargs)
        call.arguments["private"] = call.arguments.get("private") is not False
        return super().push_to_hub(*call.args, **call.kwargs)


def load_pmb(
    release: str = "2.2.0",
    *,
    quality: str | Sequence[str] = "gold",
    language: str = "en",
    data_dir: StrPath | None = None,
    unlabelled: bool = False,
    features: str | Sequence[str] = (),
    spacy_pipeline: str = DEFAULT_PIPELINE,
    layers: StrPath | None = None,
) -> DatasetDict:
    """Load the Parallel Meaning Bank, with its own splits: train, dev, test, test_long and eval.

    Args:
        release: "2.2.0", "3.0.0", "4.0.0", "5.0.0", "5.0.1" or "5.1.0".
        quality: "gold", "silver", "bronze" or "copper". The rows of several follow each other.
        language: "en", "de", "it" or "nl".
        data_dir: A folder or zip file. Without one, the data is downloaded and cached.
        unlabelled: Also load sentences that have no DRS, with None for `drs` and `alignments`.
        features: Columns with a label for each of the `words`: lemma, pos, dependency,
            semantic_tag, supertag, or your own. gold_symbol, gold_semantic_tag and gold_supertag
            are the PMB's own layers, and None for a text that has none.
        spacy_pipeline: An installed pipeline or a folder, for lemma, pos and dependency.
        layers: A CoNLL file or folder with gold layers, for data that comes without them.

    Returns:
        Columns `id`, `text`, `drs` (a clause a line or, for 5.x, a line of SBN), `alignments` (for
        each clause, its tokens) and `quality`; with `features`, also `words` and a column for each.
    """
    qualities = [quality] if isinstance(quality, str) else list(dict.fromkeys(quality))
    if not qualities:
        raise HfDrsError("Name at least one quality: gold, silver, bronze or copper.")
    names = feature_names(features)
    gold_names = [name for name in names if name in GOLD_COLUMNS]
    predicted = check_features(name for name in names if name not in gold_names)
    if language != "en" and set(predicted) & set(LAYERS):
        raise HfDrsError(f"The tagger for {' and '.join(LAYERS)} knows only English.")
    if language != "en" and set(predicted) & set(ATTRIBUTES) and spacy_pipeline == DEFAULT_PIPELINE:
        raise HfDrsError(f"{DEFAULT_PIPELINE} is English. Give a spacy_pipeline for {language!r}.")
    with ExitStack() as stack:
        found = [
            _wanted(stack.enter_context(open_splits(release, language, name, data_dir)), unlabelled)
            for name in qualities
        ]
        every_split = [split for splits in found for split in splits.values()]
        gold = read_gold_layers(every_split, layers) if gold_names else {}
        if gold_names and not gold:
            raise HfDrsError(
                f"This data comes without token layers, which {gold_names[0]} needs. Give a full "
                "release as data_dir, or the PMB's CoNLL files as layers."
            )
        dataset = _PrivateDatasetDict(
            {
                name: _build(name, parts, unlabelled)
                for name in SPLITS
                if (parts := [splits[name] for splits in found if name in splits])
            }
        )
    for name in dataset if names else ():
        texts = dataset[name]["text"][:]
        rows = annotate(texts, predicted, spacy_pipeline=spacy_pipeline, cache=True)
        columns: dict[str, list[Any]] = {key: [row[key] for row in rows] for key in rows[0]}
        columns |= {key: _gold_column(key, texts, gold, name) for key in gold_names}
        for key in "words", *names:
            dataset[name] = dataset[name].add_column(
                key, columns[key], feature=List(Value("string"))
            )
    return dataset


def _gold_column(name: str, texts: list[str], gold: dict[str, GoldLayers], split: str) -> list[Any]:
    column = [gold[text].column(name, text) if text in gold else None for text in texts]
    if missing := column.count(None):
        _logger.warning("%s is None for %d of the %d %s texts.", name, missing, len(texts), split)
    return column


def _wanted(splits: dict[str, Split], unlabelled: bool) -> dict[str, Split]:
    wanted = {name: split for name, split in splits.items() if unlabelled or split.labelled}
    for name, split in splits.items():
        if name not in wanted:
            cause = (
                f"the {split.quality} {name} split has sentences but no DRSs. To load it, ask for "
                "unlabelled data (unlabelled=True, --unlabelled)."
            )
            if not wanted:
                raise MissingDataError(split.tree.root, cause)
            _logger.warning("Left out: %s", cause)
    return wanted


def _build(name: str, parts: list[Split], unlabelled: bool) -> Dataset:
    def rows() -> Iterator[dict[str, Any]]:
        for part in parts:
            for document in part.read(unlabelled=unlabelled):
                yield _row(document, part.quality)

    try:
        return Dataset.from_generator(
            rows,
            features=FEATURES,
            split=NamedSplit(name),
            fingerprint=_fingerprint(name, parts, unlabelled),
        )
    except DatasetGenerationError as error:
        if isinstance(error.__cause__, HfDrsError):
            raise error.__cause__ from None
        raise


def _fingerprint(name: str, parts: list[Split], unlabelled: bool) -> str:
    """The cache's key. `datasets` does not look inside files, so this covers their contents."""
    digest = hashlib.sha256(repr((FORMAT_VERSION, __version__, name, unlabelled)).encode())
    for part in parts:
        for path in part.paths():
            # Ids are made from the end of a path. Text never holds a null byte.
            digest.update(f"{part.quality}{path.parts[-3:]}\0{part.tree.read(path)}\0".encode())
    return digest.hexdigest()[:32]


def _row(document: Document, quality: str) -> dict[str, Any]:
    row = {"id": document.id, "text": document.text, "quality": quality}
    if (drs := document.drs) is None:
        return {**row, "drs": None, "alignments": None}
    alignments = [
        [token._asdict() for token in tokens]
        for tokens in drs.alignments or [()] * len(drs.clauses)
    ]
    written = document.sbn
    if written is None:
        is_sbn = drs.release in SBN_RELEASES and not check(drs, drs.release)
        written = encode(drs) if is_sbn else str(drs)
    return {**row, "drs": written, "alignments": alignments}
