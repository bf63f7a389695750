import numpy as np
import pytest

from hf_drs.errors import FileError
from hf_drs.lexicon import glosses, wordnet
from hf_drs.lexicon.examples import Example, read_examples


@pytest.fixture(scope="module")
def vectors():
    return glosses.gloss_vectors()


def test_gloss_vectors_have_unit_variance(vectors):
    assert vectors.shape == (117_659, 128)
    assert vectors[vectors.any(1)].astype(np.float32).var() == pytest.approx(1, abs=0.05)


def test_gloss_vectors_tell_senses_apart(vectors):
    def vector(lemma, number):
        return vectors[wordnet.synset(lemma, "n", number)].astype(np.float32)

    riverside, lender = vector("bank", 1), vector("bank", 2)
    assert riverside @ vector("shore", 1) > lender @ vector("shore", 1)
    assert lender @ vector("loan", 1) > riverside @ vector("loan", 1)


def test_a_synset_with_no_ambiguous_lemma_has_no_vector(vectors):
    assert not vectors[wordnet.synset("hovercraft", "n", 1)].any()


def test_packing_loses_little():
    original = np.random.default_rng(0).normal(size=(100, 128)) * np.linspace(0.5, 2, 128)
    present = np.zeros(wordnet.SYNSETS, bool)
    present[-200::2] = True
    restored = glosses.unpack(glosses.pack(present, original))
    assert np.mean((restored[present] - original) ** 2) < 0.02 * original.var()
    assert not restored[~present].any()


def test_examples_mark_the_inflected_word(wordnet_dir):
    examples = read_examples(wordnet_dir)
    assert len(examples) > 45_000
    assert Example("able to swim", 0, 4, "able.a.01") in examples
    marked = {(text[start:end], concept[:-5]) for text, start, end, concept in examples}
    assert {("went", "go"), ("gave up", "give_up"), ("children", "child")} <= marked
    assert all(
        wordnet.synset(concept[:-5], concept[-4], int(concept[-2:])) is not None
        for *_, concept in examples
    )


def test_a_folder_without_wordnet_is_refused(tmp_path):
    with pytest.raises(FileError, match="dict folder"):
        read_examples(tmp_path)


def test_a_damaged_record_is_refused_with_its_line(tmp_path):
    (tmp_path / "data.noun").write_text("  1 Licence\nnot a record\n")
    with pytest.raises(FileError, match=r"data\.noun, line 2"):
        read_examples(tmp_path)
