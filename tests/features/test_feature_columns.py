import pytest
import tiny

from hf_drs import load_pmb
from hf_drs.errors import HfDrsError

DERIVATION = r"""ccg(1,
 ba(s:dcl,
  t(n, 'Jo O\'Hara', [from:0, to:9, lemma:'jo~o\'hara', sem:'PER', wordnet:'O']),
  t(s:dcl\np, 'sings', [from:10, to:15, lemma:'sing', sem:'ENS', verbnet:['Agent']]))).
"""


@pytest.fixture
def pmb(tmp_path):
    tiny.write_corpus(tmp_path / "train.txt", tiny.DOCUMENTS[:2])
    return tmp_path


def test_features_are_columns_over_the_words(pmb, rules):
    row = load_pmb(data_dir=pmb, features=["pos", "semantic_tag"])["train"][0]
    assert list(row)[-3:] == ["words", "pos", "semantic_tag"]
    assert row["words"] == ["Ida", "sings", "."]
    assert (row["pos"], row["semantic_tag"][1:]) == (["NN", "VBZ", "NN"], ["ENS", "NIL"])
    assert "words" not in load_pmb(data_dir=pmb)["train"].column_names


def test_gold_layers_from_conll(pmb, conll, caplog):
    file = pmb / "layers.tsv"
    text = conll(["Ida sings"], {"Ida": ("AAA", "n"), "sings": ("BBB", "s")})
    file.write_text(text.replace("= Ida sings", "= Ida sings."))
    rows = load_pmb(data_dir=pmb, features="gold_semantic_tag", layers=file)["train"]
    assert rows["gold_semantic_tag"][:] == [["AAA", "BBB", None], None]
    assert "None for 1 of the 2 train texts" in caplog.text
    with pytest.raises(HfDrsError, match="comes without token layers"):
        load_pmb(data_dir=pmb, features="gold_semantic_tag")


def test_a_full_release_gives_only_the_layers_that_are_gold(tmp_path):
    folder = tmp_path / "pmb-4.0.0/data/en/gold/p02/d0001"
    folder.mkdir(parents=True)
    (folder / "en.raw").write_text("Jo O'Hara sings\n")
    (folder / "en.parse.tags").write_text(DERIVATION)
    (folder / "en.status").write_text("sym\tgold\nsem\tsilver\ncat\tgold\n")
    names = ["gold_symbol", "gold_semantic_tag", "gold_supertag"]
    [row] = load_pmb("4.0.0", data_dir=tmp_path, unlabelled=True, features=names)["train"]
    assert [row[name] for name in names] == [
        ["jo~o'hara", "jo~o'hara", "sing"],
        None,
        ["n", "n", r"s:dcl\np"],
    ]


@pytest.mark.parametrize("name", ["lemma", "supertag"])
def test_english_tools_refuse_other_languages(pmb, name):
    with pytest.raises(HfDrsError, match="English"):
        load_pmb(data_dir=pmb, language="nl", features=name)
