import random

import pytest

from hf_drs.data import read_split
from hf_drs.drs import check, loads
from hf_drs.formats import sbn
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.assembly import IMPOSSIBLE, Link, assemble
from hf_drs.notation.graph.decoding import decode
from hf_drs.notation.graph.encoding import encode
from hf_drs.notation.graph.nodes import (
    ROOT,
    VALUE,
    Node,
    is_argument,
    is_box,
    is_referent,
    renumbered,
)
from hf_drs.notation.graph.scopes import Scopes
from hf_drs.scoring import score
from hf_drs.text import concept_candidates, constant_candidates, get_language, split_words

TEMPLATES = {
    "2.2.0": ["NOT", "POS", "PRP", "IMP IMP>", "DIS DIS>", "CONTRAST CONTRAST>"],
    "5.1.0": ["NEGATION", "NEGATION NEGATION", "CONTRAST", "CONSEQUENCE", "say.v.01 Proposition"],
}


def encoded(text, drs, release):
    words = split_words(text)
    candidates = concept_candidates(words), constant_candidates(words)
    return words, encode(
        drs, release, Anchoring(words, *candidates, release == "5.1.0", get_language("en"))
    )


def assembled(nodes, homes, links, release):
    kept, links = assemble(nodes, homes, links, release == "5.1.0")
    for node in nodes:
        node.links = []
    for link in links:
        nodes[link.head].links.append((link.role, link.other))
    return renumbered(nodes, kept)


def round_trip(text, drs, release):
    words, nodes = encoded(text, drs, release)
    homes = [[-30 * (home != node.home) for home in [*range(len(nodes)), ROOT]] for node in nodes]
    links = [Link(5, at, to, role) for at, node in enumerate(nodes) for role, to in node.links]
    return decode(assembled(nodes, homes, links, release), words, release)


def test_each_node_of_sbn_finds_its_word():
    text = "Ida's tutor does not greet every guest."
    line = (
        'female.n.02 Name "Ida" person.n.01 Role +1 tutor.n.01 Of -2 NEGATION <1 NEGATION <1 '
        "NEGATION <1 time.n.08 EQU now greet.v.01 Agent -3 Time -1 Theme +1 "
        "CONJUNCTION <2 guest.n.01"
    )
    words, nodes = encoded(text, sbn.decode(line), "5.1.0")
    assert [(words[node.word].text, node.label) for node in nodes if not is_box(node.label)] == [
        ("Ida", "female.n.02"),
        ("tutor", "person.n.01"),
        ("tutor", "tutor.n.01"),
        ("does", "time.n.08"),
        ("greet", "greet.v.01"),
        ("guest", "guest.n.01"),
    ]
    assert [words[node.word].text for node in nodes if is_box(node.label)] == [
        "not",
        "every",
        "every",
    ]
    assert score([round_trip(text, sbn.decode(line), "5.1.0")], [sbn.decode(line)]).f1 == 1


def test_a_role_goes_into_the_deeper_box():
    [drs] = loads(
        'b1 REF e1\nb1 swim "v.01" e1\nb1 Agent e1 "speaker"\nb1 NOT b2\n'
        'b2 REF x1\nb2 fin "n.04" x1\nb2 Instrument e1 x1'
    )
    back = round_trip("I swim without fins", drs, "2.2.0")
    assert set(back.clauses) == set(drs.clauses)
    assert back.alignments[back.clauses.index(("b1", "NOT", "b2"))][0].text == "without"


@pytest.mark.parametrize(("release", "bar"), [("2.2.0", 0.995), ("5.1.0", 0.99)])
def test_gold_survives(shared, release, bar):
    dev = read_split(release, "dev", data_dir=shared / "pmb")
    dev = [one for one in dev if check(one.drs, release) is None]
    back = [round_trip(one.text, one.drs, release) for one in dev]
    result = score(back, [one.drs for one in dev], release=release)
    assert result.ill_formed == 0
    assert result.f1 >= bar


def random_scores(release, chance):
    kinds = [
        "owl.n.01",
        *chance.choices(TEMPLATES[release] + ["owl.n.01"] * 6, k=chance.randrange(12)),
    ]
    chance.shuffle(kinds)
    nodes = [Node(word, label) for word, kind in enumerate(kinds) for label in kind.split()]

    def can_hold(at, home):
        own, other = nodes[at].label, "NOT" if home == ROOT else nodes[home].label
        if release == "2.2.0":
            return home != at or not is_box(own)
        return home != at and is_box(other) != is_argument(own)

    homes = [
        [
            -chance.expovariate(0.3) if can_hold(at, home) else IMPOSSIBLE
            for home in [*range(len(nodes)), ROOT]
        ]
        for at in range(len(nodes))
    ]
    referents = [at for at, node in enumerate(nodes) if is_referent(node.label)]
    links = [
        Link(chance.uniform(-3, 6), head, other, "Theme")
        for head in referents
        for other in referents
        if head != other and chance.random() < 0.25
    ]
    return nodes, homes, links


@pytest.mark.parametrize("release", TEMPLATES)
def test_any_scores_give_a_well_formed_drs_with_accessible_referents(release):
    words, is_sbn = split_words("a " * 13), release == "5.1.0"
    for seed in range(1500):
        nodes = assembled(*random_scores(release, random.Random(seed)), release)
        scopes = Scopes(nodes, is_sbn)
        assert all(
            scopes.can_link(at, to) for at, node in enumerate(nodes) for _, to in node.links
        ), seed
        drs = decode(nodes, words, release)
        assert check(drs, release) is None, seed
        if is_sbn:
            assert check(sbn.decode(sbn.encode(drs)), release) is None, seed


def test_a_constant_belongs_to_its_own_word():
    [drs] = loads(
        'b1 REF e1\nb1 leave "v.01" e1\nb1 Theme e1 "speaker"\nb1 Time e1 t1\n'
        'b1 REF t1\nb1 time "n.08" t1\nb1 TPR t1 "now"\nb1 DayOfWeek t1 "monday"'
    )
    words, nodes = encoded("I left on Monday", drs, "2.2.0")
    assert [words[node.word].text for node in nodes if node.label == VALUE] == ["I", "Monday"]
    assert set(round_trip("I left on Monday", drs, "2.2.0").clauses) == set(drs.clauses)


def test_a_box_of_conditions_alone_keeps_them():
    [drs] = loads(
        'b1 REF x1\nb1 Name x1 "ida"\nb1 female "n.02" x1\nb2 REF e1\nb2 sing "v.01" e1\n'
        "b2 NOT b3\nb3 Co-Agent e1 x1"
    )
    graph = round_trip("Sing without Ida", drs, "2.2.0").graph
    [(_, _, [negated], _)] = graph.links
    assert sorted(role.name for role in negated.roles) == ["Co-Agent", "EQU"]


def test_a_pronoun_takes_its_own_roles_and_gives_them_back():
    text = "Ida sang and she lost her hat."
    [drs] = loads(
        """b1 REF x1 % Ida [0...3]
        b1 female "n.02" x1 % Ida [0...3] she [13...16] her [22...25]
        b2 REF e1 % sang [4...8]
        b2 sing "v.01" e1 % sang [4...8]
        b2 Agent e1 x1
        b2 REF e2 % lost [17...21]
        b2 lose "v.01" e2 % lost [17...21]
        b2 Agent e2 x1
        b2 Theme e2 x2
        b3 REF x2 % hat [26...29]
        b3 hat "n.01" x2 % hat [26...29]
        b3 User x2 x1"""
    )
    words, nodes = encoded(text, drs, "2.2.0")
    links = {
        f"{words[node.word].text} {role} {words[nodes[to].word].text}"
        for node in nodes
        for role, to in node.links
    }
    assert links == {
        *("sang Agent Ida", "lost Agent she", "lost Theme hat", "hat User her"),
        *("she ANA Ida", "her ANA Ida"),
    }
    decoded = round_trip(text, drs, "2.2.0")
    assert score([decoded], [drs]).f1 == 1
    assert decoded.mentions["x1"] == [(0, 3), (13, 16), (22, 25)]
