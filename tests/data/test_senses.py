import gzip

import pytest

from hf_drs.data.senses import pinned_senses, read_semcor
from hf_drs.errors import FileError
from hf_drs.formats.sbn import decode

ROWS = """# newdoc id = one
Ann_Lee NNP person.n.01
's POS _
dog NN dog.n.01
can MD _
n't RB _
give_up VB give_up.v.01

Go VB go.v.01
""".replace(" ", "\t")


def labelled(text, senses):
    return {text[start:end]: concept for start, end, concept in senses}


def test_semcor_reads_as_running_text(tmp_path):
    path = tmp_path / "semcor.tsv.gz"
    path.write_bytes(gzip.compress(ROWS.encode()))
    first, second = read_semcor(path)
    assert (first[0], second[0]) == ("Ann Lee's dog can't give up.", "Go.")
    assert labelled(*first) == {"dog": "dog.n.01", "give up": "give_up.v.01"}
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(FileError, match="cannot read it"):
        read_semcor(path)


def test_a_bad_row_of_semcor_is_named(tmp_path):
    (tmp_path / "semcor.tsv").write_text("Go\tVB\tgo.v.01\ndog\tNN\n")
    with pytest.raises(FileError, match="line 2: expected a word"):
        read_semcor(tmp_path / "semcor.tsv")


def test_only_a_concept_that_one_word_can_give_is_pinned():
    text = "The geese saw a fly fly."
    drs = decode("goose.n.01 see.v.01 time.n.08 fly.n.01 fly.v.01")
    assert labelled(text, pinned_senses(text, drs)) == {"geese": "goose.n.01", "saw": "see.v.01"}
