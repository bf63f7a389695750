import pytest

from hf_drs.data import Document, drop_held_out, read_held_out, read_split
from hf_drs.errors import FileError


def kept(held_out, *documents):
    return [one.text for one in drop_held_out([Document(*d, None) for d in documents], held_out)]


def test_a_translation_of_a_dev_document_goes_by_its_id(pmb5):
    german = read_split("5.1.0", "train", language="de", data_dir=pmb5)
    assert [one.text for one in drop_held_out(german, read_held_out("5.1.0", pmb5))] == ["A Katze."]


def test_a_text_made_from_a_held_out_document_goes(pmb5):
    documents = ("p02/d0001+p45/d0006", "One."), ("p02/d0001+p02/d0002", "Two.")
    assert kept(read_held_out("5.1.0", pmb5), *documents) == ["Two."]


def test_each_sentence_of_a_long_text_goes(pmb5):
    texts = "The owl hoots at dusk.", "the U.S. fox waits by the barn", "The owl hoots."
    assert kept(read_held_out("5.1.0", pmb5), *(("", text) for text in texts)) == [texts[2]]


def test_a_split_without_ids_is_known_by_its_parts(pmb, pmb5):
    english = read_split("5.1.0", "train", data_dir=pmb5)
    assert [one.id for one in drop_held_out(english, read_held_out("2.2.0", pmb))] == ["p02/d0001"]


def test_a_table_beside_the_splits_and_further_files_count(pmb5, tmp_path):
    table = pmb5 / "test-sentences.tsv"
    table.write_text("language\tid\ttext\nen\tp07/d0007\tAn elk.\nde\tp08/d0008\tEin Elch.\n")
    (tmp_path / "mine.raw").write_text("A yak.\n")
    held_out = read_held_out("5.1.0", pmb5, files=[tmp_path / "mine.raw"])
    documents = ("p07/d0007", "Un alce."), ("", "an elk"), ("p08/d0008", "Moose."), ("", "A yak.")
    assert kept(held_out, *documents) == ["Moose."]
    table.write_text("Text\tnote\tid\tlanguage\nAn elk.\t\tp07/d0007\ten\n")
    assert kept(read_held_out("5.1.0", pmb5), *documents) == ["Moose.", "A yak."]
    table.write_text("language\tid\ttext\nen\tAn elk.\n")
    with pytest.raises(FileError, match="line 2: expected a language"):
        read_held_out("5.1.0", pmb5)


def test_the_real_releases_leak_into_each_other(shared):
    train = read_split("2.2.0", "train", data_dir=shared / "pmb")
    held_out = read_held_out("5.1.0", shared / "pmb")
    assert len(held_out.ids) == 1195 + 1195 + 103
    assert len(train) - len(drop_held_out(train, held_out)) > 397
