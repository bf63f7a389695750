import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_drs.text import get_language


def split(code, text):
    language = get_language(code)
    return language, language.split_words(language.tidy(text).text)


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        (
            "de",
            [
                "Er ist im Garten.",
                "Am 3. Mai kommt z.B. Dr. Berg.",
                "Er kam um 3.",
                "Dann ging er.",
            ],
        ),
        ("de", ["Das war der 2. Versuch.", '"Wer ist da?" fragte Ida.']),
        ("nl", ["Dhr. Berg komt bijv. op 3 mei.", "'s Avonds is hij weg!"]),
        ("it", ["Il dott. Rossi ha 1.000 euro.", "L'ha detto?"]),
    ],
)
def test_sentences(code, sentences):
    language, text = get_language(code), " ".join(sentences)
    assert language.tidy(text).text == text
    assert [text[start:end] for start, end in language.split_sentences(text)] == sentences


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        (
            "de",
            "Der Pinguinstall, Donnerstag, zwölfmal",
            "Der Pinguin stall , Donnerstag , zwölf mal",
        ),
        ("de", "<b>DER HUND BELLT.</b>", "Der Hund bellt ."),
        ("nl", "de auto's bij de pinguïnfabriek", "de auto's bij de pinguïn fabriek"),
        (
            "it",
            "L'uomo vuole mangiarlo: dammi, dirglielo",
            "L' uomo vuole mangiar lo : dam mi , dir glie lo",
        ),
        ("it", "parlo, cammino, arrivati, tavolo", "parlo , cammino , arrivati , tavolo"),
    ],
)
def test_words(code, text, words):
    assert [word.text for word in split(code, text)[1]] == words.split()


@pytest.mark.parametrize(
    ("code", "text", "offered", "not_offered"),
    [
        ("de", "Es kostet 1.000 Euro.", "1000", "1 1.000"),
        ("de", "Es sind 3,5 Millionen.", "3500000", "3.5 35"),
        ("de", "bei -5 Grad", "-5", "5"),
        ("de", "am 3. Mai 1984", "03 05 1984", ""),
        ("de", "um halb drei", "02:30 14:30", "03:30 3"),
        ("de", "um 14.30 Uhr", "14:30", "14.30 02:30"),
        ("de", "zweihundertdrei Japaner mit Toms Hund", "203 japan Tom", ""),
        ("nl", "om tien voor half negen 's avonds", "20:20", "08:20"),
        ("nl", "Hij wacht twee uur.", "2", "14:00"),
        ("nl", "om twee uur op vrijdag", "14:00 friday", "2"),
        ("it", "alle otto e mezza di sera", "20:30", "08:30"),
        ("it", "alle due meno un quarto", "13:45", "14:00"),
        ("it", "Ho sei libri e ventitré penne.", "6 23", ""),
    ],
)
def test_constants(code, text, offered, not_offered):
    language, words = split(code, text)
    values = {one.value.strip('"') for one in language.constant_candidates(words)}
    assert values >= set(offered.split()) and values.isdisjoint(not_offered.split())


@pytest.mark.parametrize(
    ("code", "text", "lemma", "further_words"),
    [
        ("de", "Ida steht früh auf.", "aufstehen", 2),
        ("nl", "Ida belt hem op.", "opbellen", 2),
        ("it", "Due carte di credito.", "carta_di_credito", 2),
        ("de", "Die Häuser brennen.", "haus", 0),
    ],
)
def test_what_the_second_word_is_looked_up_under(code, text, lemma, further_words):
    language, words = split(code, text)
    first, *_ = language.entries(words)[1]
    assert (first.lemma, first.further_words) == (lemma, further_words)


def test_a_preposition_is_no_particle():
    language, words = split("de", "Ida steht auf dem Tisch.")
    assert "aufstehen" not in [entry.lemma for entry in language.entries(words)[1]]


def test_a_second_negative_word_adds_no_negation():
    language, words = split("it", "Non bevo mai, e niente cambia.")
    negations = [words[cue.first].text for cue in language.cues(words) if cue.kind == "negation"]
    assert negations == ["Non", "niente"]


@pytest.mark.parametrize("code", ["de", "nl", "it"])
def test_another_language_is_noticed(code):
    own = {"de": "Wir wohnen im Dorf.", "nl": "Wij wonen in een dorp.", "it": "Viviamo in città."}
    language = get_language(code)
    assert not language.is_foreign(language.split_words(own[code]))
    assert language.is_foreign(language.split_words("They bought those houses yesterday."))


PIECES = (
    "1 3 24 0 2020 000 - / : . , ' u e o ° º halb half uhr uur ore um om alle meno un quarto vor "
    "Mai mai z.B. 's L' non İ ß ǅ ² Haustür darmi mal zwei million ( \" \u0301 \n"
).split(" ")


@given(
    st.sampled_from(["de", "nl", "it"]),
    st.lists(st.sampled_from([*PIECES, *" " * 30]), max_size=16).map("".join),
)
def test_any_text_is_read(code, text):
    language, words = split(code, text)
    tidied = language.tidy(text).text
    assert all(word.text == tidied[word.start : word.end] != "" for word in words)
    assert sum(map(str.isalnum, tidied)) == sum(c.isalnum() for word in words for c in word.text)
    found = [*language.constant_candidates(words), *language.cues(words)]
    assert all(0 <= one.first <= one.last < len(words) for one in found)
    assert len(language.concept_candidates(words)) == len(language.entries(words)) == len(words)
