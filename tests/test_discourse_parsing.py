"""Texts of several sentences, through the shipped `small`."""

import json

import pytest
import spacy
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

import hf_drs
import hf_drs.integrations.spacy_component
from benchmarks.gap import gap_f
from hf_drs.data.coreference import read_gap
from hf_drs.drs import Box, check, dumps, loads
from hf_drs.errors import HfDrsError
from hf_drs.formats import entailment, render, sbn
from hf_drs.notation.reference.entities import entities
from hf_drs.notation.reference.merging import merged
from hf_drs.parsing import Parser
from hf_drs.parsing.documents import shifted

RELEASES = "2.2.0", "5.1.0"
in_each_release = pytest.mark.parametrize("release", RELEASES)


def chains(text, release="2.2.0", model="small"):
    parse = hf_drs.parse(text, model, release=release)
    assert check(parse, release) is None
    found = ([text[start:end] for start, end in own] for own in parse.mentions.values())
    return sorted(chain for chain in found if len(chain) > 1)


@in_each_release
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Peter sat down. He was hungry.", [["Peter", "He"]]),
        ("Anna saw a fox. She followed it.", [["Anna", "She"], ["fox", "it"]]),
        ("The workers stopped. They were cold.", [["workers", "They"]]),
        ("Ida Berg spoke. Later, Ms. Berg left.", [["Ida Berg", "Berg"]]),
        ("Paul rang Susan. Paul was late.", [["Paul", "Paul"]]),
        ("A boy found a coin. The boy smiled.", [["boy", "boy"]]),
        ("Mary fell. She hurt herself.", [["Mary", "She", "herself"]]),
        ("Tom has a van. Its door is broken.", [["van", "Its"]]),
        ("If a dog barks, it gets a bone.", [["dog", "it"]]),
        ("I have no car. It is red.", []),
        ("Every guest brought a cake. It was good.", []),
        ("The woman left. He was tired.", []),
        ("A dog barked. A dog slept.", []),
    ],
)
def test_who_is_who(text, expected, release):
    assert chains(text, release) == expected


def test_base_reads_across_sentences():
    text = "Anna met Peter at noon. He gave her a book."
    assert chains(text, model="base") == [["Anna", "her"], ["Peter", "He"]]


def test_referents_merge_in_clauses_and_link_in_sbn():
    text = "Tom left. He was tired."
    assert str(hf_drs.parse(text)).count('male "n.02"') == 1
    assert "CONTINUATION <1 male.n.02 ANA -3" in sbn.encode(hf_drs.parse(text, release="5.1.0"))


@in_each_release
@pytest.mark.parametrize(
    ("second", "relation"),
    [
        ("But Mary stayed.", "CONTRAST"),
        ("However, Mary stayed.", "CONTRAST"),
        ("So Mary stayed.", "RESULT"),
        ("Mary stayed.", "CONTINUATION"),
    ],
)
def test_an_opening_word_gives_the_relation(second, relation, release):
    links = hf_drs.parse(f"Tom left. {second}", release=release).graph.links
    assert {link.operator for link in links} - {"DRS"} == {relation}


def lemmas_under(box):
    inner = [target for link in box.links for target in link.targets]
    return {concept.lemma for concept in box.concepts}.union(*map(lemmas_under, inner))


@in_each_release
@pytest.mark.parametrize(
    "text",
    [
        'Tom said, "The train has left. We must walk. Nobody will come." Mary laughed.',
        '"The train has left. We must walk. Nobody will come," Tom said. Mary laughed.',
        'Tom said, "The train has left. We must walk. Nobody will come."',
    ],
)
def test_a_quotation_stays_under_its_verb(text, release):
    parse = hf_drs.parse(text, release=release)
    assert check(parse, release) is None
    [said] = [role.target for role in parse.graph.roles if isinstance(role.target, Box)]
    assert lemmas_under(said) & {"leave", "walk", "come", "say", "laugh"} == {
        "leave",
        "walk",
        "come",
    }


SENTENCES = [
    "Tom owns a donkey.", "He does not beat its mother.", "If Ida has a cat, she feeds its kitten.",
    "But the donkey bit his sister and she cried.", "Nobody saw it.", 'Ida said, "A man came.',
    'He took her bag."', "Mr. Tom Berg thinks that she likes him.", "Either it rains or they sing.",
]  # fmt: skip


@in_each_release
@settings(max_examples=40)
@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=6), st.randoms())
def test_any_choice_among_the_candidates_is_well_formed(release, sentences, random):
    parser = hf_drs.parsing.function._shipped_parser("small", release=release, revision=None)
    [(tidied, document)] = parser.documents([" ".join(sentences)])
    found = entities(
        document.mentions(), document.reaches, lambda one: random.choice(one.candidates)
    )
    drss = [shifted(one.drs, one.start) for one in document.sentences]
    assert check(merged(tidied.text, drss, found, release, document.joined), release) is None


def test_mentions_survive_tidying_and_every_file():
    text = "<b>Tom</b> left. He was tired."
    parse = hf_drs.parse(text)
    assert [(3, 6), (17, 19)] in parse.mentions.values()
    assert [[3, 6], [17, 19]] in json.loads(render(parse, "json"))["mentions"].values()
    for written in dumps(parse), render(parse, "json"):
        assert loads(written)[0].mentions == parse.mentions
    assert "He" not in [token.text for token in parse.unaligned]


@in_each_release
def test_spacy_gives_mentions_and_each_sentences_part(release):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("drs_parser", config={"release": release})
    doc = nlp("Tom left. He did not sleep.")
    assert ["Tom", "He"] in [[span.text for span in own] for own in doc._.mentions.values()]
    parts = [sentence._.drs for sentence in doc.sents]
    assert [check(part, release) for part in parts] == [None, None]
    verbs = [{one.lemma for one in part.graph.concepts if one.pos == "v"} for part in parts]
    assert verbs == [{"leave"}, {"sleep"}]
    assert '"tom"' in str(parts[1]).lower() and len(parts[1].graph.links) == 1


@in_each_release
@pytest.mark.parametrize(
    ("premises", "conclusion", "follows"),
    [
        ("If Tom sings, Mary dances. Tom sings.", "Mary dances.", True),
        ("If Tom sings, Mary dances. Mary dances.", "Tom sings.", False),
        ("Every dog barks. Rex is a dog.", "Rex barks.", True),
        ("Tom sings or dances.", "Tom sings.", False),
        ("Tom sings or dances. He does not dance.", "Tom sings.", True),
        ("Ida bought a dog.", "Ida bought an animal.", True),
        ("Ida bought an animal.", "Ida bought a dog.", False),
        ("Tom sang.", "Tom will sing.", False),
        ("Tom said that Mary left.", "Mary left.", False),
    ],
)
def test_a_prover_reads_our_logic(premises, conclusion, follows, release):
    solver = z3.Solver()
    solver.from_string(entailment(*hf_drs.parse([premises, conclusion], release=release)))
    assert solver.check() == (z3.unsat if follows else z3.sat)


def test_a_name_cannot_break_out_of_its_symbol():
    [drs] = loads('b1 REF x1\nb1 a|b) "n.01" x1\nb1 Of x1 "|)(assert~false)\\"')
    [other] = loads('b1 REF x1\nb1 owl "n.01" x1')
    solver = z3.Solver()
    solver.from_string(entailment(drs, other))
    assert solver.check() == z3.sat
    with pytest.raises(HfDrsError, match="placeholder"):
        entailment(hf_drs.parse([""]), other)


def test_gap(shared):
    assert gap_f(Parser.load(), list(read_gap(shared / "corpora/gap-validation.tsv"))) >= 68
