"""Marian's `s2s` and `multi-s2s` checkpoints as weights of the paper's model."""

from collections.abc import Iterator, Mapping

import numpy as np
import torch

from hf_drs.model.paper.modeling import PaperConfig, PaperModel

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
    )
    model = PaperModel(config)
    model.load_state_dict({name: torch.tensor(one) for name, one in _weights(arrays, encoders)})
    return model.eval()


def _weights(arrays: Arrays, encoders: list[str]) -> Iterator[tuple[str, np.ndarray]]:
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
