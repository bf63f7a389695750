"""Short model-labelled texts, with what any right DRS must say of them.

The English ones are for release 2.2.0, and the others for SBN.

| Check | Holds if |
| --- | --- |
| `pay`, `pay|cost` | A concept has such a lemma, or a referent such a name |
| `pay@IF.NOT`, `pay@` | It lies under just those operators. `THAT` counts only if asked for |
| `build->tom`, `thank->Agent:john` | A role links the two, also through a group or an equal |
| `"06:40"`, `+DayOfMonth` | That constant or role occurs |
| `x<=10`, `x>200` | Something is bounded by that number |
| `!CHECK` | The check does not hold |
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hf_drs.drs import DRS
from hf_drs.drs.graph import Box, Constant, Graph, Referent

FILES = {("en", "2.2.0"): ("probes.tsv", "more_probes.tsv")} | {
    (language, "5.1.0"): (f"probes_{language}.tsv",) for language in ("de", "nl", "it")
}
_PLACES = {"IMP": ("IF", "THEN"), "DIS": ("OR", "OR"), "DRS": ("",)}
_PLACES |= {operator: (operator,) for operator in ("NOT", "POS", "NEC")}
_PLACES |= {"NEGATION": ("NOT",), "POSSIBILITY": ("POS",), "NECESSITY": ("NEC",)}
_PLACES |= {"PRECONDITION": ("IF",), "CONSEQUENCE": ("THEN",), "CONJUNCTION": ("",)}
_SYMMETRIC = "EQU", "ANA"
Term = Referent | Constant | Box


class Probe(NamedTuple):
    kind: str
    text: str
    checks: str

    def failures(self, drs: DRS) -> list[str]:
        return [check for check in self.checks.split() if not _holds(check, drs)]


def read_probes(name: str) -> list[Probe]:
    _, *rows = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [Probe(*row.split("\t")) for row in rows]


def stand_ins(graph: Graph, terms: Iterable[Term], *more_roles: str) -> set[Term]:
    """The terms, with the groups that they are in, the holders of their roles, and their equals."""
    upwards = {"Part", "Sub", "Role", *_SYMMETRIC, *more_roles}
    steps = [(role.target, role.source) for role in graph.roles if role.name in upwards]
    steps += [(role.source, role.target) for role in graph.roles if role.name in _SYMMETRIC]
    found = set(terms)
    while new := {to for start, to in steps if start in found and isinstance(to, Referent)} - found:
        found |= new
    return found


def _mentions(graph: Graph, words: str) -> list[tuple[Term, Box]]:
    wanted = set(words.split("|"))
    named = [(role.target, role) for role in graph.roles if role.name == "Name"]
    return [
        (concept.referent, concept.box)
        for concept in graph.concepts
        if wanted & {concept.lemma, concept.lemma.partition("_")[0]}
    ] + [
        (role.source, role.box)
        for name, role in named
        if isinstance(name, Constant) and wanted & set(name.value.lower().split())
    ]


def _operators_over(graph: Graph, box: Box) -> list[str]:
    for role in graph.roles:
        if role.target is box:
            return [*_operators_over(graph, role.box), "THAT"]
    for link in graph.links:
        for place, target in zip(_PLACES.get(link.operator, ()), link.targets, strict=False):
            if target is box:
                return [*_operators_over(graph, link.box), *place.split()]
    return []


def _holds(check: str, drs: DRS) -> bool:
    graph = drs.graph
    if check[0] == "!":
        return not _holds(check[1:], drs)
    if check[0] in '+"':
        return any(check.removeprefix("+") in clause for clause in drs.clauses)
    if bound := re.fullmatch(r"x([<>])(=?)(.+)", check):
        operator, number = "LEQ" if bound[2] else "LES", stand_ins(graph, [Constant(bound[3])])
        roles = [role for role in graph.roles if role.name == operator]
        return any((role.target if bound[1] == "<" else role.source) in number for role in roles)
    if link := re.fullmatch(r"(.+)->(?:(\w+):)?(.+)", check):
        heads = {term for term, _ in _mentions(graph, link[1])}
        others = stand_ins(graph, (term for term, _ in _mentions(graph, link[3])))
        ends = [{role.source, role.target} for role in graph.roles if link[2] in (None, role.name)]
        return any(pair & heads and pair & others for pair in ends)
    words, at, operators = check.partition("@")
    wanted = operators.replace(".", " ").split()
    places = (_operators_over(graph, box) for _, box in _mentions(graph, words))
    return any(
        not at or wanted == [one for one in place if one != "THAT" or one in wanted]
        for place in places
    )
