"""The shipped model for German, Dutch and Italian. It was not trained on these texts."""

import functools
import json

import pytest
import spacy
from transformers import pipeline

import hf_drs
from benchmarks.languages import recall
from benchmarks.meaning.probes import read_probes
from hf_drs.cli.main import main
from hf_drs.data import read_split
from hf_drs.errors import HfDrsError
from hf_drs.formats import FORMATS, render
from hf_drs.lexicon import bilingual, wordnet
from hf_drs.parsing import Parser
from hf_drs.pretrained import model_path
from hf_drs.scoring import smatch

LANGUAGES = "de", "nl", "it"


@functools.cache
def shipped():
    return Parser.load(language="de").engine


def parser(language):
    """The three share one copy of the model."""
    return Parser(shipped().model, shipped().codec.in_language(language))


def parse(text, language):
    return parser(language).parse([text])[0]


@pytest.mark.parametrize(
    ("language", "probe"),
    [(one, probe) for one in LANGUAGES for probe in read_probes(f"probes_{one}.tsv")],
    ids=lambda one: getattr(one, "text", one),
)
def test_probe_in_another_language(language, probe):
    # The model keeps this conditional, but takes "balla" for another verb.
    known = {"dance@"} if probe.text == "Lena balla se Omar canta." else set()
    assert set(probe.failures(parse(probe.text, language))) <= known


@pytest.mark.parametrize(("language", "bar"), [("de", 0.9), ("nl", 0.919), ("it", 0.896)])
def test_dev(shared, language, bar):
    dev = read_split("5.1.0", "dev", language=language, data_dir=shared / "pmb")
    parses = parser(language).parse(one.text for one in dev)
    result = smatch(parses, [one.drs for one in dev])
    assert result.official_f1 >= bar and not result.ill_formed
    concepts = {str(concept) for one in parses for concept in one.graph.concepts}
    assert all(wordnet.synset_of(concept) is not None for concept in concepts)
    assert recall(parser(language).codec, dev)[1] >= 0.93


@pytest.mark.parametrize(
    ("language", "text", "mentions"),
    [
        ("de", "Ida kaufte einen Hund. Aber sie war müde.", ["Ida", "sie"]),
        ("nl", "Tom kocht een huis. Maar hij was moe.", ["Tom", "hij"]),
        ("it", "Maria ha comprato un libro. Ma lei era stanca.", ["Maria", "lei"]),
    ],
)
def test_a_document_has_its_pronouns_and_relations(language, text, mentions):
    drs = parse(text, language)
    assert mentions in [[text[start:end] for start, end in own] for own in drs.mentions.values()]
    assert "CONTRAST" in render(drs, "sbn")


def test_a_dropped_subject_gets_a_referent():
    assert "person.n.01 EQU speaker" in render(parse("Ho comprato una mela.", "it"), "sbn")


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_takes_it(name):
    assert "apple" in render(parse("Jürgen mag keine Äpfel.", "de"), name)


def test_text_in_another_language_gets_a_warning():
    [warning] = parse("They bought those houses yesterday.", "it").warnings
    assert "does not seem to be Italian" in warning


def test_no_slur_is_offered_on_a_guess():
    offers = parser("it").codec.read("Nevica sul negozio nero.").concepts
    assert bilingual.offensive_synsets().isdisjoint(one.synset for one in offers[0] + offers[2])
    assert wordnet.synset_of("wop.n.01") in bilingual.offensive_synsets()


def test_each_interface_chooses_the_model(capsys):
    text = "De hond slaapt niet."
    expected = render(parse(text, "nl"), "sbn")
    assert "dog.n.01 NEGATION" in expected
    assert main(["parse", "--language", "nl", "--text", text]) == 0
    assert capsys.readouterr().out == expected
    assert render(hf_drs.parse(text, language="nl"), "sbn") == expected
    nlp = spacy.blank("nl")
    nlp.add_pipe("drs_parser")
    assert render(nlp(text)._.drs, "sbn") == expected
    pipe = pipeline("drs-parsing", model=model_path(language="nl"), trust_remote_code=True)
    assert pipe(text, language="nl")["sbn"] == expected.strip()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "fr"}, "'fr' cannot be read"),
        ({"language": "de", "release": "2.2.0"}, "only a model of release 5.1.0 ships"),
        ({"language": "de", "model": "paper"}, "reads the language en, not de"),
        ({"language": "it", "model": model_path()}, "reads the language en, not it"),
    ],
)
def test_what_no_model_reads_is_refused(options, message):
    with pytest.raises(HfDrsError, match=message):
        hf_drs.parse("Hallo.", **options)


def test_fine_tuning_teaches_a_word_its_concept(tmp_path):
    text = "De stent zwelt."
    meaning = "catheter.n.01 inflate.v.05 Patient -1 Time +1 time.n.08 EQU now"
    assert render(parse(text, "nl"), "sbn").strip() != meaning
    (file := tmp_path / "mine.sbn").write_text(f"{text}\t{meaning}\n")
    options = f"--recipe fine-tune --language nl --min-steps 40 --batch-size 2 --train-file {file}"
    assert main(["train", *options.split(), "--output-dir", str(tmp_path / "run")]) == 0
    assert render(hf_drs.parse(text, tmp_path / "run"), "sbn").strip() == meaning
    assert json.loads((tmp_path / "run/processor_config.json").read_text())["language"] == "nl"
