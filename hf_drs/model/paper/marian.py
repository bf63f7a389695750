"""Marian's `s2s` and `multi-s2s` checkpoints as weights of the paper's model."""

import logging
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import torch
import yaml
from numpy.lib.npyio import NpzFile

from hf_drs._util.files import StrPath
from hf_drs.errors import FileError
from hf_drs.model.paper.modeling import PaperConfig, PaperModel
from hf_drs.model.paper.processing import PaperProcessor
from hf_drs.notation.paper import CLAUSE_SEPARATOR, FIELD_SEPARATOR, NEW_BOX
from hf_drs.runtime.hypotheses import SPECIAL_TOKENS

Arrays = Mapping[str, np.ndarray]
_CELL = {
    "input.weight": "W",
    "input.gain": "gamma1",
    "state.weight": "U",
    "state.gain": "gamma2",
    "bias": "b",
}
_ATTENTION = {
    "key.weight": "Wc_att",
    "key.gain": "att_gamma1",
    "query.weight": "W_comb_att",
    "query.gain": "att_gamma2",
    "bias": "b_att",
    "vector": "U_att",
}
_DECODER_CELLS = {"before_attention": "cell1", "after_attention": "cell2", "upper": "l2_cell1"}
# With other values a checkpoint may hold all the same arrays, and yet be another network.
_SETTINGS = {
    "enc-type": "bidirectional",
    "enc-depth": "2",
    "enc-cell-depth": "1",
    "dec-depth": "2",
    "dec-cell-base-depth": "2",
    "dec-cell-high-depth": "1",
    "skip": "true",
    "right-left": "false",
}
# A token that only this feature gives, in the order in which the authors stack them.
_SIGNS = {
    "lemma": "e",
    "semantic_tag": "CON",
    "pos": "NN",
    "supertag": "[dcl]",
    "dependency": "nsubj",
}

_logger = logging.getLogger(__name__)


def model_from_marian(arrays: Arrays) -> PaperModel:
    """The model for the arrays of a Marian `.npz` file."""
    encoders = sorted(
        name.removesuffix("_Wemb")
        for name in arrays
        if name.startswith("encoder") and name.endswith("_Wemb")
    )
    config = PaperConfig(
        source_vocab_sizes=[len(arrays[f"{name}_Wemb"]) for name in encoders],
        vocab_size=len(arrays["decoder_Wemb"]),
        embedding_size=arrays["decoder_Wemb"].shape[1],
        hidden_size=len(arrays["decoder_cell1_U"]),
        bfloat16_search=False,  # Rounding would turn near ties the other way than in Marian.
    )
    model = PaperModel(config)
    model.load_state_dict(
        {name: torch.tensor(one) for name, one in weights_from_marian(arrays, encoders)}
    )
    return model.eval()


def weights_from_marian(arrays: Arrays, encoders: list[str]) -> Iterator[tuple[str, np.ndarray]]:
    several, start_biases = len(encoders) > 1, []
    for index, encoder in enumerate(encoders):
        yield f"source_embeddings.{index}.weight", arrays[f"{encoder}_Wemb"]
        for layer, suffix in (("lower", ""), ("upper", "_l2_cell1")):
            for ours, theirs in _CELL.items():
                both = [arrays[f"{encoder}_{way}{suffix}_{theirs}"] for way in ("bi", "bi_r")]
                yield f"encoders.{index}.{layer}.{ours}", np.stack(both)
        attention = f"decoder_att{index + 1}" if several else "decoder"
        for ours, theirs in _ATTENTION.items():
            yield f"decoder.attentions.{index}.{ours}", arrays[f"{attention}_{theirs}"]
        number = index if several else ""
        yield f"decoder.starts.{index}.weight", arrays[f"decoder_ff_state_W{number}"]
        yield f"decoder.starts.{index}.gain", arrays[f"decoder_ff_state_gamma{number}"]
        start_biases.append(arrays[f"decoder_ff_state_b{number}"])
    yield "decoder.start_bias", np.sum(start_biases, 0)

    for cell, name in _DECODER_CELLS.items():
        for ours, theirs in _CELL.items():
            yield f"decoder.{cell}.{ours}", arrays[f"decoder_{name}_{theirs}"]
    for part in range(3):
        yield f"decoder.readouts.{part}.weight", arrays[f"decoder_ff_logit_l1_W{part}"]
        yield f"decoder.readouts.{part}.gain", arrays[f"decoder_ff_logit_l1_gamma{part}"]
    yield "decoder.readout_bias", np.sum([arrays[f"decoder_ff_logit_l1_b{n}"] for n in range(3)], 0)

    yield "target_embedding.weight", arrays["decoder_Wemb"]
    # Marian's later versions store this layer transposed.
    transposed = arrays.get("decoder_ff_logit_l2_Wt")
    yield "output.weight", arrays["decoder_ff_logit_l2_W"].T if transposed is None else transposed
    yield "output.bias", arrays["decoder_ff_logit_l2_b"][0]


def read_vocabulary(path: StrPath) -> list[str]:
    """The tokens of a Marian `.yml` vocabulary, in the order of their ids."""
    try:
        # The authors' vocabularies hold single bytes of UTF-8 characters as tokens.
        text = Path(path).read_text("utf-8-sig", "backslashreplace")
        ids = yaml.load(text, yaml.BaseLoader)  # Any other loader turns the token 0 into a number.
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}).") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise FileError(path, "expected a line `token: id`.", mark and mark.line + 1) from None
    if not isinstance(ids, dict):
        raise FileError(path, "expected a Marian vocabulary, with lines such as `</s>: 0`.")
    tokens = {str(number): token for token, number in ids.items()}
    if missing := [number for number in range(len(ids)) if str(number) not in tokens]:
        raise FileError(path, f"it has {len(ids)} tokens, but none with the id {missing[0]}.")
    vocabulary = [tokens[str(number)] for number in range(len(ids))]
    if tuple(vocabulary[:2]) != SPECIAL_TOKENS:
        raise FileError(path, f"the ids 0 and 1 must be {' and '.join(SPECIAL_TOKENS)}.")
    return vocabulary


def read_checkpoint(path: StrPath) -> PaperModel:
    """The model in a `.npz` file. Nothing in it is unpickled."""
    try:
        with Path(path).open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            arrays = dict(archive)
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}).") from None
    except (BadZipFile, EOFError, ValueError, zlib.error) as error:
        raise FileError(path, f"this is not a .npz file of plain arrays ({error}).") from None
    stored = bytes(arrays.get("special:model.yml", b"")).decode(errors="replace")
    for name, value in re.findall(r"^([\w-]+): (\S+)$", stored, re.MULTILINE):
        if _SETTINGS.get(name, value) != value:
            raise FileError(path, f"its {name} is {value}, but the paper's is {_SETTINGS[name]}.")
    try:
        return model_from_marian(arrays)
    except KeyError as error:
        cause = f"it has no array {error}"
    except IndexError, RuntimeError, TypeError, ValueError:
        cause = "its arrays do not fit together"
    raise FileError(path, f"{cause}, so it is not Marian's s2s or multi-s2s as the paper has them.")


def convert(
    checkpoint: StrPath,
    vocabulary_files: Sequence[StrPath],
    *,
    features: Sequence[str] | None = None,
    release: str = "2.2.0",
    report: Callable[[str], None] = _logger.warning,
) -> tuple[PaperModel, PaperProcessor]:
    """`vocabulary_files` are those of the sources, then the target's.

    Without `features`, a second encoder's are taken from what its vocabulary holds.
    """
    model = read_checkpoint(checkpoint)
    sizes = [*model.config.source_vocab_sizes, model.config.vocab_size]
    if len(vocabulary_files) != len(sizes):
        raise FileError(
            checkpoint,
            f"it has {len(sizes) - 1} encoder(s), so it needs {len(sizes)} vocabularies, not "
            f"{len(vocabulary_files)}.",
        )
    marks = [FIELD_SEPARATOR, *[CLAUSE_SEPARATOR] * (len(sizes) - 2), NEW_BOX]
    vocabularies = []
    for path, size, mark in zip(vocabulary_files, sizes, marks, strict=True):
        tokens = read_vocabulary(path)
        if mark not in tokens or (NEW_BOX in tokens) != (mark == NEW_BOX):
            raise FileError(path, "it is out of place. The order is source, features, target.")
        if len(tokens) != size:  # Marian's --dim-vocabs sets the size, whatever the file holds.
            report(f"{path} has {len(tokens)} tokens, and the model has rows for {size}.")
        vocabularies.append([*tokens, *(f"<unused{n}>" for n in range(len(tokens), size))][:size])
    *sources, target = vocabularies
    if features is None:
        found = [[name for name, mark in _SIGNS.items() if mark in one] for one in sources[1:]]
        features = [name for names in found for name in names]
        if features:
            report(f"Going by the vocabularies, the features are {', '.join(features)}.")
    encoders = {1: "one", 2: "two"}.get(len(sources), "each")
    return model, PaperProcessor(release, sources, target, features, encoders)
