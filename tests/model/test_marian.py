import numpy as np
import pytest
import torch
from torch.nn.utils.rnn import pad_sequence

from hf_drs.model import PaperProcessor
from hf_drs.model.paper.marian import model_from_marian, read_vocabulary

CHECKPOINTS = {"tiny-one-encoder": ["source"], "tiny-two-encoders": ["source", "features"]}


@pytest.fixture(scope="module", params=CHECKPOINTS)
def marian(request, shared):
    """The model, its processor, its inputs, and each input's (tokens, token scores, rank score)."""
    folder = shared / "marian" / request.param

    sources = [read_vocabulary(folder / f"{name}.yml") for name in CHECKPOINTS[request.param]]
    target = read_vocabulary(folder / "target.yml")
    processor = PaperProcessor("2.2.0", sources, target, features=["lemma"][: len(sources) - 1])
    lines = (folder / "input.tsv").read_text("utf-8").splitlines()
    examples = [processor.inputs([cell.split() for cell in line.split("\t")]) for line in lines]
    n_best = [[] for _ in lines]
    for line in (folder / "n-best.txt").read_text("utf-8").splitlines():
        index, rest = line.split(" ||| ", 1)
        text, scores, _, score = rest.rsplit(" ||| ", 3)
        scores = [float(value) for value in scores.split()[1:]]
        # A hypothesis that was cut at the length limit has no score for an end.
        tokens = processor.tokenizer(text).input_ids[: len(scores)]
        n_best[int(index)].append((tokens, scores, float(score)))
    return model_from_marian(np.load(folder / "model.npz")), processor, examples, n_best


def test_token_scores_are_marians(marian):
    model, processor, examples, n_best = marian
    inputs = processor.pad(
        [one for one, found in zip(examples, n_best, strict=True) for _ in found]
    )
    tokens, expected, _ = zip(*(one for found in n_best for one in found), strict=True)
    labels = pad_sequence([torch.tensor(one) for one in tokens], True, -100)
    with torch.no_grad():
        scores = model(**inputs, labels=labels).logits.log_softmax(-1)
    scores = scores.gather(-1, labels.clamp(min=0)[..., None])[..., 0][labels >= 0]
    assert (scores - torch.tensor([value for one in expected for value in one])).abs().max() < 1e-3


def test_best_hypotheses_are_marians(marian):
    model, processor, examples, n_best = marian
    model.config.max_length_factor = 25
    found = model.search(**processor.pad(examples), num_beams=4)
    assert [ours[0].tokens for ours in found] == [theirs[0][0] for theirs in n_best]
    scores = [theirs[0][2] for theirs in n_best]
    assert [ours[0].score for ours in found] == pytest.approx(scores, abs=1e-3)
