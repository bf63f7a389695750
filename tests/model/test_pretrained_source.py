import torch
from safetensors.torch import load_file
from tiny import TEXTS
from transformers import AutoModel

from hf_drs.model.layers import normalise
from hf_drs.model.loading import load_model


def test_only_the_adapters_are_saved_and_they_have_learnt(adapted):
    weights = load_file(adapted / "model.safetensors")
    own = {name: one for name, one in weights.items() if name.startswith("reader.pretrained.")}
    assert len(own) == 12
    assert all(".adapters." in name and one.any() for name, one in own.items())


def test_without_adapters_a_word_is_the_mean_of_the_encoders_pieces(adapted):
    model, processor = load_model(adapted)
    source = model.reader.pretrained
    for adapter in source.adapters:
        adapter.up.data.zero_()
    pieces = processor(["Ida sings.", "Bram never cooks."])["pieces"]
    encoder = AutoModel.from_pretrained(model.config.pretrained_encoder)
    states = normalise(encoder(pieces[:1, :6, 0], output_hidden_states=True).hidden_states[2][0])
    expected = torch.stack([states[1], states[2:4].mean(0), states[4]])
    torch.testing.assert_close(source(pieces, 4)[0, :3], expected, atol=1e-4, rtol=1e-4)


def test_remembered_states_are_the_computed_ones(adapted):
    model, processor = load_model(adapted)
    source = model.reader.pretrained
    pieces = processor(TEXTS[:4])["pieces"]
    expected = source(pieces, 4)
    source.train()(pieces[1:3], 4)
    torch.testing.assert_close(source(pieces, 4), expected, atol=1e-4, rtol=1e-4)


def test_a_search_in_another_type_frees_no_weights_that_a_graph_may_read(adapted):
    source = load_model(adapted)[0].reader.pretrained
    device = torch.device("meta")  # It stands in for a GPU.
    for_training = source._encoder(device, torch.float32)
    source._encoder(device, torch.bfloat16)
    assert source._encoder(device, torch.float32) is for_training
