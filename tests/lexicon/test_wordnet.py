import subprocess
import sys

import pytest

from hf_drs.lexicon import database, wordnet


def test_synonyms_share_a_synset():
    assert wordnet.synset("car", "n", 1) == wordnet.synset("automobile", "n", 1)
    assert wordnet.synset("car", "n", 1) != wordnet.synset("car", "n", 2)


def test_satellites_are_numbered_among_the_adjectives():
    assert wordnet.synset("good", "a", 2) == wordnet.synset("full", "a", 6)


@pytest.mark.parametrize(
    "sense",
    [("car", "n", 0), ("car", "n", 6), ("car", "v", 1), ("", "n", 1), ("é", "n", 1), ("!", "n", 1)],
)
def test_missing_senses_have_no_synset(sense):
    assert wordnet.synset(*sense) is None


def test_senses_come_in_order_with_counts():
    senses = wordnet.senses("good", "a")
    assert [sense.semcor_count for sense in senses[:3]] == [190, 22, 12]
    assert senses[20].synset == wordnet.synset("good", "a", 21)


def test_lexicographer_file():
    assert wordnet.lexicographer_file(wordnet.synset("teacher", "n", 1)) == 18


@pytest.mark.parametrize(
    ("form", "pos", "bases"),
    [
        ("mice", "n", ["mouse"]),
        ("boxes", "n", ["box"]),
        ("stopped", "v", ["stop"]),
        ("went", "v", ["go"]),
        ("happier", "a", ["happy"]),
        ("dog", "n", []),
    ],
)
def test_base_forms(form, pos, bases):
    assert wordnet.base_forms(form, pos) == bases


def test_tables_agree_with_the_database(wordnet_dir):
    synsets = database.read_synsets(wordnet_dir)
    for (lemma, pos), addresses in database.read_index(wordnet_dir).items():
        assert [synsets[sense.synset].address for sense in wordnet.senses(lemma, pos)] == addresses
    for number, synset in enumerate(synsets):
        first = [pointer.target for pointer in synset.pointers if pointer.symbol[0] == "@"][:1]
        parent = wordnet.hypernym(number)
        assert first == ([] if parent is None else [synsets[parent].address])


def test_looking_up_needs_no_numpy():
    program = (
        "import sys; from hf_drs.lexicon import wordnet; wordnet.synset('dog', 'n', 1);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
