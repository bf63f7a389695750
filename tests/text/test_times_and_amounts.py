"""The constants that a model is offered for times, dates, amounts and names, once tidied."""

import pytest

from hf_drs.drs import DRS
from hf_drs.text import ConstantKind, Tidied, concept_candidates, constant_candidates, split_words

# The kinds that nearly any word offers.
AS_WRITTEN = {ConstantKind[kind] for kind in ("WORD", "NAME", "NAME_PART", "LINKED_NAME")}


def offered(text, is_wanted):
    tidied = Tidied(text)
    found = constant_candidates(split_words(tidied.text))
    clauses = tuple(("b1", "Name", "x1", one.value) for one in found if is_wanted(one.kind))
    return [clause[3][1:-1] for clause in tidied.restore(DRS(clauses)).clauses]


CLOCK_TIMES = {
    "at 05:15": "05:15",
    "at 10:30": "10:30 22:30",
    "at 9.30pm": "21:30",
    "at 930am": "09:30",
    "at 12:30 AM": "00:30",
    "at 14h30": "14:30",
    "at 0640 hours": "06:40",
    "at 12 noon": "12:00",
    "at half six": "06:30 18:30",
    "at seven in the evening": "19:00",
    "at eleven at night": "23:00",
    "at two at night": "02:00",
    "at 7:15 tomorrow morning": "07:15",
    "last night at 11": "23:00",
    "at a quarter to nine in the morning": "08:45",
    "9am-5pm": "09:00 17:00",
    "from 11 to 1 pm": "11:00 13:00",
    "between 2 and 4 p.m.": "14:00 16:00",
    "from 10 p.m. to 2": "22:00 02:00",
    "9:00–17:00": "09:00 17:00",
}
DATES = {
    "12/25/2019": "12 25 2019",
    "25/12/2019": "12 25 2019",
    "3.4.2019": "04 03 2019",
    "3/4/19": "03 04 2019",
    "25-Dec-2019": "12 25 2019",
    "2021-03-09T14:30:00Z": "03 09 2021 14:30",
    "on 10/31": "10 31",
    "Wed, 4 Mar 2020": "wednesday 04 03 2020",
    "on the twenty-first of June": "21 06",
    "on Sat.": "saturday",
    "Mon-Fri": "monday friday",
    "from 1995–98": "1995 1998",
    "in '05": "2005",
    "in the '60s": "196X",
    "in nineteen oh five": "1905",
    "in twenty twenty-one": "2021",
    "in 44 BC": "-0044",
    "in AD 79": "0079",
}
AMOUNTS = {
    "2 3/4 pies": "2.75",
    "1,5 kg": "1.5 kilogram",
    "1.234,56 €": "1234.56 euro",
    "10⁶ cells": "1000000",
    "3 × 10<sup>8</sup> cells": "300000000",
    "1.5e-3 g": "0.0015 gram",
    "6.022e23 atoms": "602200000000000000000000",
    "2^10 rows": "1024",
    "5 lakh rupees": "500000 rupee",
    "Rs. 2 crore": "20000000 rupee",
    "$5-10m": "dollar 5000000 10000000",
    "1.2M views": "1200000",
    "in waters 6m deep": "6 meter",
    "a 10k race": "10 kilometer",
    "5-10 mg": "5 10 milligram",
    "from 3% to 9%": "3 percent 9 percent",
    "5'11\"": "5 foot 11 inch",
    "20 µg": "20 microgram",
    "500 sq ft": "500 square~foot",
    "98.6F": "98.6 degree~fahrenheit",
    "minus twelve degrees Celsius": "-12 degree~celsius",
    "two hundred and fifty people": "250",
    "between two hundred and three hundred": "200 300",
    "a quarter of a million people": "250000",
    "two billion and a half people": "2500000000",
    "within thirty (30) days": "30 day",
}
CASES = CLOCK_TIMES | DATES | AMOUNTS


@pytest.mark.parametrize("text", CASES)
def test_the_right_values_are_offered_and_no_others(text):
    assert offered(f"So {text}", lambda kind: kind not in AS_WRITTEN) == CASES[text].split()


@pytest.mark.parametrize(
    ("text", "name", "part"),
    [
        ("We flew an Airbus 380.", "airbus~380", "380"),
        ("She had COVID-19.", "covid-19", "19"),
        ("We met Þórður.", "þórður", "thordur"),
        ("It is K.'s hat.", "k.", "k"),
        ("We met @ida_lee.", "ida_lee", "ida"),
        ("We met in buenos aires.", "buenos~aires", "in"),
        ("We met a french cook.", "france", "a"),
    ],
)
def test_a_name_is_offered_whole(text, name, part):
    values = offered(text, lambda _: True)
    assert name in values and part not in values


def test_a_count_is_no_year():
    assert offered("We lost 1850 men in 1851.", ConstantKind.YEAR.__eq__) == ["1851"]


@pytest.mark.parametrize(
    ("rough", "tidy"),
    [
        ("It is < 5, or ≥18, or ~50.", "It is less than 5, or at least 18, or about 50."),
        ("So p<0.05.", "So p is less than 0.05."),
        ("Take 5 mg/kg q8h.", "Take 5 milligrams per kilogram every 8 hours."),
        ("A 5kg bag fell at 60mph.", "A 5 kilogram bag fell at 60 miles per hour."),
        ("See § 5 and Fig. 3 on p. 12.", "See section 5 and Figure 3 on page 12."),
        ("Maj. Gen. Li cited Ng et al. today.", "Major General Li cited Ng and others today."),
        ("I don`t know Ida`s dog.", "I don't know Ida's dog."),
        ('<p>Ida &amp; <a href="x">Ugo</a><br/>left</p>', "\n\nIda & Ugo left\n\n"),
        ("It<!-- no --> is<script>x < 1</script> so.", "It is so."),
        ("It is **so** _good_, see [this](http://a.org).[1]", "It is so good, see this."),
        ("Do:\n- Buy milk\n- Call Ida", "Do:\n\nBuy milk\n\nCall Ida"),
        ("ugo left new york in may. i saw u lol", "Ugo left New York in May. I saw you lol"),
        ("the river is near a vlog", "The river is near a vlog"),
    ],
)
def test_what_the_model_reads(rough, tidy):
    assert Tidied(rough).text == tidy


@pytest.mark.parametrize(
    "text",
    [
        "They lost 1-2 on Monday and won 3-1.",
        "Call 555-1234 today, 24/7.",
        "He has a 401k, a 4K TV and two M-16s.",
        "She is in her 30s, at 12 W. Elm Street.",
        "It is 5 in all, on pages 1,2 and 3.",
        "Jan sat on Sun Street.",
        "If a < b and c > d, then 2 * 3 * 4 is snake_case_name.",
        "Ten minus five is five.",
    ],
)
def test_what_only_looks_like_shorthand_is_left(text):
    assert Tidied(text).text == text


def test_punctuation_offers_no_concept():
    assert not any(concept_candidates(split_words("... ? ' - . ( & !")))
