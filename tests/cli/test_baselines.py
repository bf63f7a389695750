import numpy as np
import pytest
import tiny
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from hf_drs.cli.main import main
from hf_drs.data import read_split
from hf_drs.drs import check, load
from hf_drs.experiments.baselines import sim_spar, spar
from hf_drs.scoring import score


@pytest.fixture
def vectors(tmp_path):
    """Each word has a direction of its own, but "dives" lies close to "swims"."""
    words = ["?", "Ida", "Bram", "Noor", "never", "sings", "cooks", "swims", "dives"]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    table = np.eye(len(words), dtype=np.float16)
    table[-1, -2] = 3
    save_file({"encoder.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    return str(tmp_path)


def test_sim_spar_copies_the_nearest_training_drs(vectors, tiny_corpus, tmp_path):
    (tmp_path / "texts").write_bytes(b"\xef\xbb\xbfBram never dives.\r\n\r\nNoor cooks\r\n")
    options = ["--vectors", vectors, "--train-file", tiny_corpus, "-o", str(tmp_path / "out")]
    assert main(["baseline", "sim-spar", str(tmp_path / "texts"), *options]) == 0
    first, _, last = load(tmp_path / "out")
    drss = dict(tiny.DOCUMENTS)
    assert first.clauses == drss["Bram never swims."].clauses
    assert (last.clauses, last.sentence) == (drss["Noor cooks."].clauses, "Noor cooks")


def test_a_model_without_word_vectors_is_refused(vectors, tiny_corpus, tmp_path, capsys):
    save_file({"weight": np.zeros(2)}, tmp_path / "model.safetensors")
    options = ["--vectors", vectors, "--train-file", tiny_corpus]
    assert main(["baseline", "sim-spar", f"{tiny_corpus}.raw", *options]) == 2
    assert "no table of word vectors" in capsys.readouterr().err


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_spar_is_well_formed(release):
    assert check(spar(["Hello."], release)[0], release) is None


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_spar_is_the_published_one(shared, release):
    published = load(shared / f"referee/baseline-{release}.txt")
    assert score(spar(["Hello."], release), published, release=release, keep_refs=True).f1 == 1


def test_the_baselines_reach_the_papers_scores(shared):
    folder = shared / "pmb/exp_data_2.2.0"
    train, dev = (read_split("2.2.0", split, data_dir=folder) for split in ("train", "dev"))
    texts, gold = [one.text for one in dev], [one.drs for one in dev]
    assert round(100 * score(spar(texts), gold).f1, 1) == 40.0
    assert score(sim_spar(texts, train), gold).f1 >= 0.52
