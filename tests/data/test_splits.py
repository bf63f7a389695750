import shutil
import subprocess
import sys

import pytest

from hf_drs.data import Document, MissingDataError, drop_held_out, held_out_texts, read_split
from hf_drs.errors import HfDrsError


def texts(*arguments, **options):
    return [document.text for document in read_split(*arguments, **options)]


def zipped(folder):
    return shutil.make_archive(folder.parent / "packed", "zip", folder.parent, folder.name)


@pytest.mark.parametrize("place", ["..", ".", "en", "en/gold"])
def test_any_folder_on_the_way_will_do(pmb, place, write_split):
    write_split(pmb.parent / "pmb_exp_data_3.0.0/en/gold/train.txt", "yak")
    assert texts("2.2.0", "train", data_dir=pmb / place) == ["A cat.", "A dog."]


def test_language_and_quality_choose_the_files(pmb):
    assert texts("2.2.0", "dev", language="nl", data_dir=pmb) == ["A kat."]
    assert texts("2.2.0", "train", quality="silver", data_dir=pmb)[0] == "A hen."


def test_a_zip_file_reads_as_its_folder(pmb):
    from_folder = read_split("2.2.0", "train", data_dir=pmb)
    assert read_split("2.2.0", "train", data_dir=zipped(pmb)) == from_folder


def test_the_authors_repository_with_bronze_in_pieces(tmp_path, write_split):
    write_split(tmp_path / "data/pmb-2.2.0/bronze/train1.txt", "ant")
    write_split(tmp_path / "data/pmb-2.2.0/bronze/train2.txt", "bee")
    assert texts("2.2.0", "train", quality="bronze", data_dir=tmp_path) == ["A ant.", "A bee."]
    write_split(tmp_path / "data/pmb-2.2.0/bronze/train.txt", "ant", "bee")
    assert texts("2.2.0", "train", quality="bronze", data_dir=tmp_path) == ["A ant.", "A bee."]


@pytest.mark.parametrize("pack", [str, zipped])
def test_a_full_release_is_split_by_part(tmp_path, pack):
    root = tmp_path / "pmb-4.0.0"
    for part in ("gold/p00", "gold/p40", "gold/p50", "gold/p11", "gold/p12", "silver/p00"):
        home = root / "data/de" / part / "d0007"
        home.mkdir(parents=True)
        (home / "de.raw").write_text("Ja.\nNein.\n")
        (home / "de.drs.clf").write_text("b1 REF x1\n")
    options = {"language": "de", "data_dir": pack(root)}
    parts = {
        split: [document.id[:3] for document in read_split("4.0.0", split, **options)]
        for split in ("train", "dev", "test", "eval")
    }
    assert parts == {"train": ["p12"], "dev": ["p00", "p40"], "test": ["p11"], "eval": ["p50"]}
    assert texts("4.0.0", "train", quality="silver", **options) == ["Ja. Nein."]


def test_unlabelled_sentences_load_only_on_request(pmb):
    with pytest.raises(HfDrsError, match="unlabelled=True"):
        read_split("2.2.0", "test", data_dir=pmb)
    documents = read_split("2.2.0", "test", data_dir=pmb, unlabelled=True)
    assert documents == [Document("gold/test.txt:1", "A owl.", None)]


@pytest.mark.parametrize(
    ("release", "split", "options", "message"),
    [
        ("3.0.0", "train", {}, "no gold data of release 3.0.0"),
        ("2.2.0", "train", {"language": "it"}, "language 'it'"),
        ("2.2.0", "validation", {}, "only train, dev, test"),
        ("2.2", "train", {}, "Choose from 2.2.0"),
        ("2.2.0", "train", {"quality": "tin"}, "Choose from gold"),
    ],
)
def test_what_is_not_there_is_said(pmb, release, split, options, message):
    with pytest.raises(HfDrsError, match=message):
        read_split(release, split, data_dir=pmb, **options)


@pytest.mark.parametrize(
    ("name", "message"), [("nowhere", "cannot read"), ("en/gold/dev.txt", "nor a complete zip")]
)
def test_a_wrong_data_dir(pmb, name, message):
    with pytest.raises(HfDrsError, match=message):
        read_split("2.2.0", "dev", data_dir=pmb / name)


def test_two_copies_are_not_chosen_between(pmb):
    shutil.copytree(pmb, pmb.parent / "old" / pmb.name)
    with pytest.raises(HfDrsError, match="Give the folder of the one that you mean"):
        read_split("2.2.0", "dev", data_dir=pmb.parent)


def test_held_out_texts_are_dropped_however_they_are_typed(pmb):
    held_out = held_out_texts("2.2.0", pmb)
    assert held_out == {"A fox.", "A owl."}
    documents = [Document("", text, None) for text in ("a  FOX !", "“A owl”", "A foxhound.")]
    assert drop_held_out(documents, held_out) == documents[2:]


def test_no_held_out_split_is_an_error_and_not_an_empty_filter(tmp_path, write_split):
    write_split(tmp_path / "train.txt", "cat")
    with pytest.raises(MissingDataError, match="no dev or test"):
        held_out_texts("2.2.0", tmp_path)


def test_reading_imports_no_heavy_library(pmb):
    code = (
        "import sys, hf_drs.data, hf_drs.notation.paper;"
        "hf_drs.data.read_split('2.2.0', 'dev', data_dir=sys.argv[1]);"
        "print({'datasets', 'torch', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, pmb], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("release", "split", "folder", "size"),
    [
        ("2.2.0", "train", "pmb", 4597),
        ("2.2.0", "dev", "pmb", 682),
        ("3.0.0", "dev", "pmb", 885),
        ("4.0.0", "dev", "pmb", 1169),
        ("4.0.0", "train", "pmb/pmb-4.0.0", 20),
    ],
)
def test_the_real_corpus(shared, release, split, folder, size):
    documents = read_split(release, split, data_dir=shared / folder)
    assert len({document.id for document in documents}) == size
    assert all(document.drs.alignments for document in documents)
