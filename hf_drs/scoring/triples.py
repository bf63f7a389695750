"""The triples that Smatch compares: a graph's own, and those that the PMB's script sees."""

from collections import Counter
from functools import lru_cache

from hf_drs.drs import SBN_RELEASES, Clause, Kind, get_release, is_concept, is_constant
from hf_drs.drs.sbn_rules import SbnStructure
from hf_drs.drs.structure import concept_of, is_introduction
from hf_drs.scoring.normalise import WORD_CLASSES, Atom

_RELEASE = get_release(SBN_RELEASES[-1])  # Those from 5.0.0 share their rules.


def triples(graph: SbnStructure) -> tuple[list[Atom], list[int | None]]:
    """The triples, and the index of each one's clause. REF gives ``member``; no clause a box."""
    counted = [index for index, clause in enumerate(graph.clauses) if len(clause) > 2]
    atoms = [_triple(graph.clauses[index]) for index in counted]
    atoms += [_box(name, None) for name in graph.boxes]
    return _told_apart(atoms), [*counted, *[None] * len(graph.boxes)]


def official_triples(graph: SbnStructure) -> list[Atom]:
    """What is left once the PMB's script has printed the graph as a tree, and read it back."""
    clauses, concepts, links = graph.clauses, graph.concepts, graph.links
    # A later edge to one node takes an earlier one's place. Each constant is a node of its own.
    edges: dict[str, dict[str | int, Clause]] = {}
    for index in graph.roles:
        _, _, source, target = clause = clauses[index]
        edges.setdefault(source, {})[index if target[0] == '"' else target] = clause
    for referent, index in concepts.items():
        box = clauses[index][0]
        edges.setdefault(box, {})[referent] = box, "REF", referent
    for box, index in links.items():
        edges.setdefault(clauses[index][0], {})[box] = clauses[index]

    labels: dict[str, Atom] = {}
    relations, attributes = [], []
    waiting = [(_root(graph), 0)]
    while waiting:
        node, depth = waiting.pop()
        if node in labels:
            continue
        outgoing = edges.get(node)
        indent = depth if outgoing else None
        if node in concepts:
            labels[node] = _concept(clauses[concepts[node]], indent)
        else:
            labels[node] = _box(node, indent)
        for reached, clause in reversed(outgoing.items()) if outgoing else ():
            if isinstance(reached, str):
                relations.append(_triple(clause))
                waiting.append((reached, depth + 1))
            elif attribute := _official_attribute(clause):
                attributes.append(attribute)
    return [*labels.values(), *relations, *_told_apart(attributes)]


def _root(graph: SbnStructure) -> str:
    """The first box that nothing leads to. An empty one may be named only by a later clause."""
    if len(graph.boxes) == 1:
        return next(iter(graph.boxes))
    reached = graph.links.keys() | {graph.clauses[index][3] for index in graph.roles}
    return min(graph.boxes.keys() - reached, key=lambda box: (len(box), box))


def _told_apart(atoms: list[Atom]) -> list[Atom]:
    """A triple that is written twice counts twice, and one triple must not match both."""
    if len(set(atoms)) < len(atoms):
        seen: Counter[Atom] = Counter()
        for place, atom in enumerate(atoms):
            if times := seen[atom]:
                atoms[place] = atom._replace(label=f"{times} {atom.label}")
            seen[atom] += 1
    return atoms


@lru_cache(maxsize=1 << 10)
def _box(name: str, indent: int | None) -> Atom:
    return Atom(f"box {indent}", (name,), None, (name,), "boxes", "box", "box")


@lru_cache(maxsize=1 << 16)
def _concept(clause: Clause, indent: int | None) -> Atom:
    name, referent = concept_of(clause).lower(), clause[3:]
    return Atom(f"{name} {indent}", referent, None, referent, WORD_CLASSES[name[-4]], name, name)


@lru_cache(maxsize=1 << 16)
def _triple(clause: Clause) -> Atom:
    if is_concept(clause):
        return _concept(clause, None)
    if len(clause) == 3:
        name, kind = ("member", "members") if is_introduction(clause) else (clause[1], "links")
        return Atom(name, clause[::2], None, clause[::2], kind, name, name)
    _, name, source, target = clause
    kind = "roles" if _RELEASE.operators[name] is Kind.ROLE else "operators"
    terms = source, f'"{_value(target)}"' if is_constant(target) else target
    if inverse := _RELEASE.inverse_of(name):
        name, terms = inverse, (terms[1], terms[0])
    if not is_constant(target):
        return Atom(name, terms, None, terms, kind, name, name)
    label = " ".join([name, *("_" if term == source else term for term in terms)])
    return Atom(label, (source,), None, terms, kind, name, name)


@lru_cache(maxsize=1 << 16)
def _official_attribute(clause: Clause) -> Atom | None:
    if _RELEASE.inverse_of(clause[1]):
        return None
    first_word = _value(clause[3]).partition("~")[0]
    return _triple((*clause[:3], f'"{first_word}"'))


def _value(constant: str) -> str:
    """Some constants are written in single quotes, as in ``YearOfCentury '197X'``."""
    value = constant[1:-1].lower()
    return value[1:-1] if len(value) > 1 and value[0] == "'" == value[-1] else value
