import itertools

import numpy as np
import pytest
import torch
from tiny import DRSS, TEXTS, step_by_step

from hf_drs.drs import check
from hf_drs.errors import HfDrsError
from hf_drs.model import fused
from hf_drs.model.loading import load_model
from hf_drs.model.search import beam_search
from hf_drs.runtime.hypotheses import END, SearchOptions


class Bigrams:
    """Each sentence has its own table of next-token probabilities."""

    token_ids = np.arange(4)

    def __init__(self, tables):
        self.tables, self.last = tables, torch.ones(len(tables), dtype=torch.long)

    def logits(self, owners):
        return self.tables[owners, self.last].numpy() + 3

    def advance(self, rows, tokens):
        self.last = tokens


@pytest.fixture
def tables():
    return torch.randn(5, 4, 4, generator=torch.Generator().manual_seed(0)).log_softmax(-1)


def test_a_wide_beam_finds_every_sequence_in_order(tables):
    found = beam_search(Bigrams(tables), np.full(5, 3), SearchOptions(beams=20, length_penalty=0.9))
    sequences = [[*body, END][:3] for n in range(4) for body in itertools.product([2, 3], repeat=n)]
    for table, hypotheses in zip(tables, found, strict=True):
        scores = [table[[1, *one[:-1]], one].sum() / len(one) ** 0.9 for one in sequences]
        ranked = [one for _, one in sorted(zip(scores, sequences, strict=True), reverse=True)]
        assert [hypothesis.tokens for hypothesis in hypotheses] == ranked


def test_one_beam_is_greedy_and_so_is_no_margin(tables):
    limits = np.array([1, 2, 4, 6, 9])
    for beams, margin in (1, None), (5, 0.0):
        found = beam_search(Bigrams(tables), limits, SearchOptions(beams, 0.9, margin))
        for table, limit, [hypothesis] in zip(tables, limits, found, strict=True):
            greedy = [1]
            while greedy[-1] != END and len(greedy) <= limit:
                greedy.append(max([0, 2, 3], key=lambda token: table[greedy[-1], token]))
            assert hypothesis.tokens == greedy[1:]


class Favouring:
    """Multiplies by e for each 3 that follows a 2."""

    last = np.zeros(5, int)

    def advance(self, owners, rows, tokens):
        gained, self.last = (self.last[rows] == 2) & (tokens == 3), tokens
        return gained.astype(float)


def test_steering_changes_the_ranking_but_not_the_probabilities(tables):
    options = SearchOptions(beams=40, steering=Favouring())
    for table, found in zip(
        tables, beam_search(Bigrams(tables), np.full(5, 4), options), strict=True
    ):
        assert found == sorted(found, key=lambda one: -one.score)
        for tokens, log_probability, score in found:
            expected = table[[1, *tokens[:-1]], tokens].sum().item()
            assert log_probability == pytest.approx(expected, abs=1e-5)
            gain = list(itertools.pairwise(tokens)).count((2, 3))
            assert score == pytest.approx(log_probability + gain)


def test_a_sentence_does_not_depend_on_its_batch(untrained):
    model, processor = untrained
    texts = ["Hi.", "The old ferry never leaves before ten.", TEXTS[0]]
    options = {"num_beams": 3, "max_new_tokens": 25}
    together = model.search(**processor(texts), **options)
    for text, found in zip(texts, together, strict=True):
        [alone] = model.search(**processor(text), **options)
        assert [one.tokens for one in alone] == [one.tokens for one in found]


@step_by_step
@pytest.mark.parametrize("kernels", [True, False], ids=["cpu loops", "as on a gpu"])
def test_the_search_gives_the_probabilities_that_training_does(trained, monkeypatch, kernels):
    monkeypatch.setattr(fused, "has_kernels", lambda tensor: kernels)
    model, processor = load_model(trained, label_smoothing=0.0, bfloat16_search=False)
    model.config.sense_loss = model.config.tag_loss = 0.0
    for text, drs, found in zip(TEXTS, DRSS, model.search(**processor(TEXTS[:3])), strict=False):
        inputs = processor(text, drs)
        if inputs["labels"].ndim == 2:  # Any tokens can be scored, so it need not have learnt.
            inputs["labels"] = torch.tensor([found[0].tokens])
        assert found[0].tokens == inputs["labels"][0].view(len(found[0].tokens), -1)[:, 0].tolist()
        assert found[0].log_probability == pytest.approx(-model(**inputs).loss.item(), abs=1e-3)


def test_an_untrained_model_still_gives_well_formed_drss(untrained):
    model, processor = untrained
    sequences = model.generate(**processor(TEXTS), num_beams=4, num_return_sequences=4)
    drss = processor.batch_decode(sequences, TEXTS)
    assert len(drss) == 4 * len(TEXTS)
    assert not any(check(drs, "2.2.0") for drs in drss)


def test_generate_refuses_options_that_it_would_ignore(untrained):
    model, processor = untrained
    with pytest.raises(HfDrsError, match="do_sample"):
        model.generate(**processor(TEXTS[0]), do_sample=True)
