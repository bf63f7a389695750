"""Text as people have it: what a model is given in its place, and what comes back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hf_drs
from hf_drs.cli.main import main
from hf_drs.drs import DRS, Token, check, dumps, is_concept, load, loads
from hf_drs.text import Tidied, split_words
from hf_drs.text.constants import safe_value

PIECES = [
    *("Ida", "sings", "THE", "DOG", " ", " ", " ", ".", ",", '"', "'s", "%", "~", "-", "5", "000"),
    *("$", "k", "½", "é", "É", "\u0301", "\u200b", "\x1b[1m", "\x1b", "\x00", "\ud83d", "😀", "İ"),
    *("ß", "ſ", "李", "Ж", "&", "http://", "a.org", "%22", "%0A", "@", "\n", "dont", "USD", "ﬁ"),
]
rough_texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20)


def terms(drs):
    """The lemmas, the operators, and the constants with their quotes."""
    return {clause[1] for clause in drs.clauses} | {
        clause[-1] for clause in drs.clauses if not is_concept(clause)
    }


@pytest.mark.parametrize(
    ("rough", "tidy"),
    [
        ("“Don’t,” said Ida…", '"Don\'t," said Ida...'),
        ("a cafe\u0301 ﬁlled with Ｔｅａ", "a café filled with Tea"),
        ("\ufeffI\u200dda\x07 si\u00adn\u200bgs\udce9.", "Ida sings."),
        ("the\u200bdog\u00a0barks", "The dog barks"),
        ("\x1b[1;31mIda\x1b[0m's \x1b]8;;http://a.org\x1b\\dog\x1b]8;;\x07\x1b(B", "Ida's dog"),
        ("Ida👍🏽likes Cola™", "Ida likes Cola "),
        ("MR. BAKER FLEW TO NEW YORK ON MONDAY.", "Mr. Baker flew to New York on Monday."),
        ("I CAN'T SWIM. So NASA said no.", "I can't swim. So NASA said no."),
        ("IDA DOESNT OWE $2K.", "Ida doesn't owe $2,000."),
        ("im sure he doesnt know", "I'm sure he doesn't know"),
        ("10\u202f000 or 1,00,000 or ٣ or 1½", "10,000 or 100,000 or 3 or 1.5"),
        ("£3.5m, $2BN, ₹5k, 30 USD", "£3,500,000, $2,000,000,000, 5,000 rupees, 30 dollars"),
        ("on 2021-03-09 at 180ºC", "on March 9, 2021 at 180 degrees Celsius"),
        ('Ann "Red" Lee', "Ann Red Lee"),
    ],
)
def test_what_the_model_reads(rough, tidy):
    assert Tidied(rough).text == tidy


@pytest.mark.parametrize(
    "text",
    [
        "It costs $3,000.50 (12.5%).",
        "Mr. Li of the U.S. met J.K.'s friend at 5 p.m., and won 4 -2.",
        "In 1999 200 people came, as was their wont.",
        'She said "Hello" to NASA and sent an IM.',
        "今日は晴れです。",
        "🍕",
    ],
)
def test_what_needs_no_mending_is_left(text):
    assert Tidied(text).text == text


@given(rough_texts)
@settings(max_examples=200)
def test_any_text_maps_back_to_its_own_characters_and_to_clauses_that_can_be_written(text):
    tidied = Tidied(text)
    tidied.text.encode()
    words = split_words(tidied.text)
    clauses = [("b1", "Name", "x1", f'"{safe_value(word.text.lower())}"') for word in words]
    drs = tidied.restore(DRS(tuple(clauses), tuple((Token(*word),) for word in words)))
    tokens = [token for [token] in drs.alignments]
    assert all(token.text and text[token.start : token.end] == token.text for token in tokens)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    assert loads(dumps(DRS(drs.clauses)))[0].clauses == drs.clauses
    assert all(clause[3].count('"') == 2 and "%" not in clause[3] for clause in drs.clauses)


def test_a_pile_of_accents_is_cut_before_it_is_normalised():
    assert len(Tidied("a" + "\u0301\u0316" * 50_000).text) < 10


KEPT = {
    "Zoe\u0308 Mu\u0308ller visited São Paulo.": '"zoë~müller" "são~paulo"',
    "José met Jose.": '"josé" "jose"',
    "I met 李明 in 北京.": '"李明" "北京"',
    "Νίκος bought a car.": '"νίκος" buy car',
    "TOM BOUGHT A CAR IN NEW YORK.": '"tom" "new~york" buy',
    "TOM WORKS AT AT&T.": '"tom" "at&t" work',
    "i dont like cats": "NOT like cat",
    "J. K. Ames’s book is good.": '"j.~k.~ames" book',
    "I read T.S. Ames's poems.": '"t.s.~ames" poem',
    "Tom visited https://example.com/A?b=1&c=2.": '"https://example.com/A?b=1&c=2" web_site',
    "Danton visited example.org.": '"danton" "example.org"',
    "I wrote to ida.lee@example.com.": '"ida.lee@example.com"',
    "The firm lost $2bn.": '"2000000000" "dollar"',
    "It costs ₹500.": '"500" "rupee"',
    "Prices rose by 12.5%.": '"12.5" "percent"',
    "It is −5°C.": '"-5" "degree~celsius"',
    "Tom has 32 dogs and -$1.5 million.": '"32" "-1500000"',
    "Tom has 10 000 books.": '"10000"',
    "Tom has 12345678901234567890123 books.": '"12345678901234567890123"',
    "He was born on 1990-05-17.": '"1990" "05" "17"',
    'Tom watched "100% Wolf".': '"100~wolf"',
    'Ann "Red" Lee left.': '"ann~red~lee"',
}


@pytest.fixture(scope="module")
def kept():
    return dict(zip(KEPT, hf_drs.parse(list(KEPT)), strict=True))


@pytest.mark.parametrize("text", KEPT)
def test_names_and_amounts_reach_the_drs(kept, text):
    assert set(KEPT[text].split()) <= terms(kept[text])


@pytest.mark.parametrize("model", ["small", "paper"])
def test_what_cannot_be_seen_changes_no_clause(model):
    clean, *rough = hf_drs.parse(
        [
            "Tom's dog barked.",
            "\x1b[32mTom\x1b[0m’s dog barked.",
            "\ufeffT\u200bom's d\u00adog\x00 barked\ud83d. 🐕",
            "TOM'S DOG BARKED.",
        ],
        model,
    )
    assert [parse.clauses for parse in rough] == [clean.clauses] * 3


def test_spans_point_into_the_text_as_it_was_given():
    text = "\x1b[1mIt rained.\x1b[0m 😀 ZOE\u0308 VISITED www.example.org."
    parse = hf_drs.parse(text)
    assert parse.sentence == text
    assert {"rained", "ZOE\u0308", "www.example.org"} <= {
        text[start:end] for start, end in parse.spans.values()
    }


@given(st.lists(rough_texts, min_size=20, max_size=20))
@settings(max_examples=5)
def test_no_text_raises_or_loses_the_others(texts):
    *parses, last = hf_drs.parse([*texts, "Ida sings."])
    assert [parse.sentence for parse in parses] == texts
    assert not any(check(parse, "2.2.0") for parse in parses)
    assert "sing" in terms(last)


def test_a_lone_surrogate_does_not_stop_a_pretrained_encoder(adapted):
    assert hf_drs.parse("Ida \ud83d sings.", adapted).status != "refused"


@pytest.mark.parametrize("model", ["small", "paper"])
def test_all_that_parse_writes_check_and_score_read_back(model, tmp_path):
    lines = [
        *("", "%%% id: 7", "</s> <unk> ||| *** $NEW @0", 'b1 REF x1 % "now" [0...3]', "\u200b"),
        *('Jo"hn met 100%Pure.', "Ida\u2028sings\x0c.", "a" * 100_001, "Tom swims."),
    ]
    source, output = tmp_path / "lines.txt", str(tmp_path / "parses.txt")
    source.write_text("\n".join(lines), encoding="utf-8")
    assert main(["parse", str(source), "--model", model, "--beams", "1", "-o", output]) == 0
    drss = load(output)
    assert len(drss) == len(lines)
    assert "swim" in terms(drss[-1])
    assert main(["check", output]) == 0
    assert main(["score", output, output]) == 0


def test_a_stand_in_that_was_taken_for_a_noun_keeps_a_concept():
    tidied = Tidied("See www.example.org")
    lemma = tidied.text.split()[-1].lower()
    drs = tidied.restore(DRS((("b1", "REF", "x1"), ("b1", lemma, '"n.01"', "x1"))))
    assert check(drs, "5.1.0") is None
    assert terms(drs) >= {"web_site", '"www.example.org"'}
