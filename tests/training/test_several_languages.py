import pytest
import tiny

import hf_drs
from hf_drs.data import Document
from hf_drs.data.joined import joined
from hf_drs.formats import render, sbn
from hf_drs.model.loading import load_model
from hf_drs.training.corpus import read_corpus
from hf_drs.training.loop import train
from hf_drs.training.recipe import Recipe

NOW = "Agent -1 Time +1 time.n.08 EQU now"
MEANINGS = {
    "p01/d0001": f"dog.n.01 bark.v.04 {NOW}",
    "p01/d0002": f"child.n.01 sing.v.02 {NOW}",
    "p01/d0003": f"cat.n.01 sleep.v.01 {NOW}",
    "p01/d0004": f"woman.n.01 laugh.v.01 {NOW}",
}
TEXTS = {
    "en": ["The dog barks.", "The child sings.", "The cat sleeps.", "The woman laughs."],
    "de": ["Der Hund bellt.", "Das Kind singt.", "Die Katze schläft.", "Die Frau lacht."],
    "nl": ["De hond blaft.", "Het kind zingt.", "De kat slaapt.", "De vrouw lacht."],
}
FILES = {
    "en/train/gold": [0, 1, 2],
    "en/dev/standard": [3],
    "de/train/gold": [0, 2, 3],
    "de/train/silver": [1, 2],
    "de/dev/standard": [],
    "nl/train/gold": [0, 3],
    "nl/train/silver": [1],
    "nl/dev/standard": [2],
}
IDS = list(MEANINGS)


@pytest.fixture
def settings(tmp_path):
    for name, numbers in FILES.items():
        (file := tmp_path / f"pmb-5.1.0/split/{name}.sbn").parent.mkdir(parents=True, exist_ok=True)
        rows = [(IDS[at], TEXTS[name[:2]][at], MEANINGS[IDS[at]]) for at in numbers]
        rows = rows or [("p02/d0001", "Es regnet.", "rain.v.01")]
        file.write_text("".join("\n".join(row) + "\n\n" for row in rows))
    copper = zip(["Die Katze pennt.", "Der Köter bellt."], (IDS[2], IDS[0]), strict=True)
    (file := tmp_path / "copper.sbn").write_text(
        "".join(f"{t}\t{MEANINGS[i]}\n" for t, i in copper)
    )
    return {
        "architecture": "graph",
        "release": "5.1.0",
        "language": "de",
        "other_languages": ["nl"],
        "data_dir": str(tmp_path),
        "copper_files": {"de": str(file)},
        "data": dict.fromkeys(["english", "gold", "projected", "copper", "joined"], 1),
    }


def test_one_languages_dev_document_leaves_every_source(settings):
    sources = read_corpus(Recipe(**settings), print).sources
    assert all(sources.values())
    texts = {item.text for items in sources.values() for item in items}
    assert {"Das Kind singt.", "Der Köter bellt.", "The dog barks."} <= texts
    assert not any("cat" in text or "Katze" in text for text in texts)


def test_a_model_without_an_encoder_learns_both_languages(settings, tmp_path):
    changes = {
        "model": tiny.SETTINGS["graph"] | {"dropout": 0.0},
        "processor": {"retrieves": False},
        "data": {"gold": 40, "projected": 40, "english": 5},
        "epochs": 2,
        "batch_size": 6,
        "learning_rate": 0.015,
        "schedule": "linear",
    }
    record = train(Recipe(**settings | changes), tmp_path / "run")
    assert record["dev"]["other_languages"]["nl"]["sentences"] == 1
    for language in "de", "nl":
        parse = hf_drs.parse(TEXTS[language][0], tmp_path / "run", language=language)
        assert render(parse, "sbn").strip() == MEANINGS[IDS[0]]
    # Three languages have the document, and its senses count once.
    assert load_model(tmp_path / "run")[1].gold_counts["dog.n.01"] == 1


def test_joined_sentences_move_their_verbs():
    meanings = (
        f'male.n.02 Name "Tom" buy.v.01 {NOW} bread.n.01',
        f"child.n.01 sing.v.02 {NOW} song.n.01",
    )
    texts = "Tom kauft Brot.", "Das Kind singt Lieder."
    gold = [Document("", text, sbn.decode(one)) for text, one in zip(texts, meanings, strict=True)]
    made = {one.text: render(one.drs, "sbn") for one in joined(gold, "de", 600, 0)}
    assert "CONSEQUENCE <1 child" in made["Wenn Tom Brot kauft, singt das Kind Lieder."]
    assert "PRECONDITION <1 male" in made["Das Kind singt Lieder, wenn Tom Brot kauft."]
    assert "CONTRAST <1 child" in made["Tom kauft Brot, aber das Kind singt Lieder."]
