import numpy as np
import pytest
from transformers import AutoModel, AutoProcessor

from hf_drs.cli.main import main
from hf_drs.errors import FileError
from hf_drs.model.paper.marian import convert, read_checkpoint, read_vocabulary


def run_convert(folder, names, output):
    files = [str(folder / f"{name}.yml") for name in names.split()]
    return main(
        ["convert-marian", str(folder / "model.npz"), "--vocabs", *files, "-o", str(output)]
    )


def test_raw_text_gives_marians_best_hypotheses(shared, tmp_path, capsys):
    folder = shared / "marian/tiny-one-encoder"
    assert run_convert(folder, "source target", tmp_path / "model") == 0
    best = {}
    for line in (folder / "n-best.txt").read_text("utf-8").splitlines():
        index, rest = line.split(" ||| ", 1)
        best.setdefault(index, rest.rsplit(" ||| ", 3)[0])
    texts = (shared / "pmb/exp_data_2.2.0/en/gold/dev.txt.raw").read_text("utf-8").splitlines()
    (tmp_path / "texts").write_text("\n".join(texts[: len(best)]), "utf-8")
    options = ["--model", str(tmp_path / "model"), "--beams", "4", "--format", "tokens"]
    assert main(["parse", str(tmp_path / "texts"), *options]) == 0
    assert capsys.readouterr().out.splitlines() == list(best.values())


def test_two_encoders_convert_and_load(shared, tmp_path, capsys):
    folder = shared / "marian/tiny-two-encoders"
    for names, message in {
        "source target": "needs 3 vocabularies",
        "features source target": "features.yml: it is out of place",
        "source target features": "target.yml: it is out of place",
    }.items():
        assert run_convert(folder, names, tmp_path) == 2
        assert message in capsys.readouterr().err
    assert run_convert(folder, "source features target", tmp_path) == 0
    assert len(AutoModel.from_pretrained(tmp_path, trust_remote_code=False).encoders) == 2
    assert AutoProcessor.from_pretrained(tmp_path, trust_remote_code=False).features == ["lemma"]
    assert run_convert(folder, "source features target", tmp_path) == 2


def test_the_authors_vocabularies_are_fitted_to_the_model(shared):
    folder = shared / "marian/published-vocabularies/best_gold_only"
    names = "raw.char.sent", "lemsemposccgdep", "char.tgt"
    files, notes = [folder / f"train.txt.{name}.yml" for name in names], []
    model, processor = convert(
        shared / "marian/tiny-two-encoders/model.npz", files, report=notes.append
    )
    assert processor.features == ["lemma", "semantic_tag", "pos", "supertag", "dependency"]
    assert processor.config_sizes()["source_vocab_sizes"] == model.config.source_vocab_sizes
    assert "has 50 tokens, and the model has rows for 66" in notes[0]


def test_tokens_stay_text(tmp_path):
    file = tmp_path / "vocabulary.yml"
    file.write_bytes(b'</s>: 0\r\n<unk>: 1\r\nno: 3\r\n0: 2\r\n"\\"": 4\r\n\xc3: 5\r\n')
    assert read_vocabulary(file) == ["</s>", "<unk>", "0", "no", '"', "\\xc3"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "expected a Marian vocabulary"),
        ("</s>: 0\n<unk>: 1\na: 3\n", "none with the id 2"),
        ("a: 0\nb: 1\n", "ids 0 and 1"),
        ("</s>: 0\na: b: 1\n", "line 2"),
    ],
)
def test_bad_vocabularies(tmp_path, content, message):
    (tmp_path / "bad.yml").write_text(content)
    with pytest.raises(FileError, match=message):
        read_vocabulary(tmp_path / "bad.yml")


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"decoder_Wemb": np.array([{}], object)}, "not a .npz file of plain arrays"),
        ({"other": np.zeros(1)}, "no array 'decoder_Wemb'"),
        ({"special:model.yml": np.frombuffer(b"skip: false\n\0", np.int8)}, "skip is false"),
    ],
)
def test_bad_checkpoints(tmp_path, arrays, message):
    np.savez(tmp_path / "bad.npz", **arrays)
    with pytest.raises(FileError, match=message):
        read_checkpoint(tmp_path / "bad.npz")
