"""The anchored notation: a DRS as steps that point at the sentence.

Three parts follow one another (docs/anchored-model.md has an example):

1. Referents, in sentence order: word, concept, box.
2. For each referent, its conditions: argument, then role. `<in>` and a box come first where the
   condition sits outside the referent's box. `<next>` ends part 1 and each referent's conditions.
3. The remaining clauses, mostly links between boxes: operator, box, arguments.

Referents and boxes are numbered as they first occur.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from hf_drs.drs import DRS, Clause, Token, is_concept, is_constant
from hf_drs.drs.signatures import EMPTY_BOX
from hf_drs.drs.structure import concept_of
from hf_drs.notation.common import NotationError, boxes_for_roles
from hf_drs.notation.steps import (
    END,
    IN,
    INVERSE,
    NEXT,
    NO_CONCEPT,
    REF,
    TO_BOX,
    Step,
    StepKind,
    step_for,
)
from hf_drs.text import Word

_ARGUMENT_COUNTS = {StepKind.CONCEPT: 1, StepKind.LINK_TO_BOX: 1}


def _concept_step(clause: Clause) -> Step:
    return Step(StepKind.CONCEPT, concept_of(clause))


def encode(drs: DRS, anchors: Mapping[str, int], release: str) -> list[Step]:
    """The steps of a well-formed DRS, given the index of each referent's word."""
    homes: dict[str, str] = {}
    concepts: dict[str, Step] = {}
    rest = []
    for clause in sorted(dict.fromkeys(drs.clauses), key=lambda clause: clause[1] != "REF"):
        box, last = clause[0], clause[-1]
        if clause[1] == "REF" and last not in homes:
            homes[last] = box
        elif is_concept(clause) and homes.get(last) == box and last not in concepts:
            concepts[last] = _concept_step(clause)
        else:
            rest.append(clause)

    # Referents of one word need a fixed order, or the model would have to learn a coin toss.
    order = sorted(homes, key=lambda name: (anchors[name], _order_within_word(concepts.get(name))))
    referents = {name: index for index, name in enumerate(order)}
    boxes: dict[str, int] = {}

    def pointer(name: str) -> Step:
        if is_constant(name):
            return Step(StepKind.CONSTANT, name)
        if name in referents:
            return Step(StepKind.REFERENT, referents[name])
        return Step(StepKind.BOX, boxes.setdefault(name, len(boxes)))

    steps: list[Step] = []
    for name in order:
        steps += (
            Step(StepKind.WORD, anchors[name]),
            concepts.get(name, NO_CONCEPT),
            pointer(homes[name]),
        )
    steps.append(NEXT)

    conditions: dict[str, list[tuple[list[Step], str]]] = {name: [] for name in order}
    links = []
    box_arguments = boxes_for_roles(drs, release)
    for clause in rest:
        box = clause[0]
        if clause[1:] == (EMPTY_BOX,):
            raise NotationError(f"The box {box} is empty, and nothing opens it.")
        operator = _concept_step(clause) if is_concept(clause) else step_for(clause[1], release)
        if operator.kind == StepKind.ROLE and clause[-1] in box_arguments:
            operator = step_for(clause[1] + TO_BOX, release)
        terms = clause[-1:] if operator.kind == StepKind.CONCEPT else clause[2:]
        owners = [term for term in terms if term in homes]
        if not owners or operator.kind not in (StepKind.ROLE, StepKind.CONCEPT, StepKind.REF):
            links.append((operator, (box, *terms)))
            continue
        owner = min(owners, key=lambda name: homes[name] != box)
        if operator.kind != StepKind.ROLE:
            body = [operator]
        elif owner == terms[0]:
            body = [pointer(terms[1]), operator]
        else:
            body = [pointer(terms[0]), Step(StepKind.INVERSE_ROLE, clause[1] + INVERSE)]
        conditions[owner].append((body, box))

    for name in order:
        for body, box in sorted(conditions[name], key=lambda entry: _condition_order(entry[0])):
            steps += body if box == homes[name] else [IN, pointer(box), *body]
        steps.append(NEXT)

    def link_order(link: tuple[Step, tuple[str, ...]]) -> tuple[int, StepKind, str, list[int]]:
        known = [boxes[name] for name in link[1] if name in boxes]
        return max(known, default=len(boxes)), link[0].kind, str(link[0].value), known

    for operator, names in sorted(links, key=link_order):
        steps += operator, *map(pointer, names)
    return [*steps, END]


def _order_within_word(concept: Step | None) -> tuple[bool, bool, str]:
    """Concepts that a word only implies, such as a verb's time, come before its own."""
    text = str(concept.value) if concept else ""
    return text not in ("time.n.08", "person.n.01"), text[-4:-3] != "n", text


def _condition_order(body: list[Step]) -> tuple[int, int, str, str]:
    first, last = body[0], body[-1]
    position = first.value if isinstance(first.value, int) else 0
    return -first.kind, position, str(last.value), str(first.value)


@dataclass(slots=True)
class _Referent:
    name: str
    home: str
    words: range
    clauses: list[Clause]


Progress = tuple[list[_Referent], int]
"""The declared referents, and how many of them have had their conditions."""


def decode(steps: Iterable[Step], words: Sequence[Word]) -> DRS:
    """The DRS of grammatical steps, each clause aligned to its referent's words.

    Steps that were cut short give the clauses that they complete.
    """
    remaining = iter(steps)
    referents: list[_Referent] = []
    links: list[Clause] = []
    with suppress(StopIteration):
        _read_referents(remaining, referents)
        for referent in referents:
            _read_conditions(remaining, referents, referent)
        _read_links(remaining, referents, links)
    clauses: dict[Clause, tuple[Token, ...]] = {}
    for referent in referents:
        tokens = tuple(Token(*words[index]) for index in referent.words)
        for clause in referent.clauses:
            clauses.setdefault(clause, tokens)
    for clause in links:
        clauses.setdefault(clause, ())
    return DRS(tuple(clauses), tuple(clauses.values()))


def decode_part(steps: Sequence[Step], progress: Progress | None) -> tuple[list[Clause], Progress]:
    """The clauses of the steps up to one `<next>` or `</s>`, given what came of those before."""
    clauses: list[Clause] = []
    if progress is None:
        referents: list[_Referent] = []
        _read_referents(iter(steps), referents)
        return [clause for referent in referents for clause in referent.clauses], (referents, 0)
    referents, done = progress
    if len(steps) == 1:
        pass  # Half of all parts hold only their end.
    elif done == len(referents):
        _read_links(iter(steps), referents, clauses)
    else:
        # Hypotheses share their progress, so it is a copy that takes the conditions.
        focus = referents[done]
        copy = _Referent(focus.name, focus.home, focus.words, clauses)
        _read_conditions(iter(steps), referents, copy)
    return clauses, (referents, done + 1)


@lru_cache(maxsize=1 << 16)
def _concept_fields(concept: str) -> tuple[str, str]:
    return concept[:-5], f'"{concept[-4:]}"'


@lru_cache(maxsize=1 << 16)
def _letter(concept: str) -> str:
    """The PMB's habit: e for events, s for states, t for times, p for propositions."""
    special = {"time.n.08": "t", NO_CONCEPT.value: "p"}
    return special.get(concept) or {"v": "e", "a": "s", "r": "s"}.get(concept[-4], "x")


def _term(step: Step, referents: list[_Referent]) -> str:
    if isinstance(step.value, str):
        return step.value
    return referents[step.value].name if step.kind == StepKind.REFERENT else f"b{step.value + 1}"


def _read_referents(steps: Iterator[Step], referents: list[_Referent]) -> None:
    counts = dict.fromkeys("xestp", 0)
    while (step := next(steps)).kind == StepKind.WORD:
        concept, box = next(steps), _term(next(steps), referents)
        letter = _letter(concept.value)
        counts[letter] += 1
        name = f"{letter}{counts[letter]}"
        clauses: list[Clause] = [(box, "REF", name)]
        if concept.kind == StepKind.CONCEPT:
            clauses.append((box, *_concept_fields(concept.value), name))
        words = concept.words or range(int(step.value), int(step.value) + 1)
        referents.append(_Referent(name, box, words, clauses))


def _read_conditions(steps: Iterator[Step], referents: list[_Referent], focus: _Referent) -> None:
    name = focus.name
    while (step := next(steps)) != NEXT:
        box = focus.home
        if step == IN:
            box, step = _term(next(steps), referents), next(steps)
        if step == REF:
            clause: Clause = box, "REF", name
        elif step.kind == StepKind.CONCEPT:
            clause = box, *_concept_fields(step.value), name
        elif (role := next(steps)).kind == StepKind.ROLE:
            clause = box, str(role.value), name, _term(step, referents)
        else:
            clause = box, str(role.value).removesuffix(INVERSE), _term(step, referents), name
        focus.clauses.append(clause)
        if clause[1] == "Name" and focus.words.start in step.words:
            focus.words = step.words


def _read_links(steps: Iterator[Step], referents: list[_Referent], links: list[Clause]) -> None:
    while (step := next(steps)).kind != StepKind.END:
        operator = (
            _concept_fields(step.value)
            if step.kind == StepKind.CONCEPT
            else (str(step.value).removesuffix(TO_BOX),)
        )
        count = 1 + _ARGUMENT_COUNTS.get(step.kind, 2)
        box, *arguments = [_term(next(steps), referents) for _ in range(count)]
        links.append((box, *operator, *arguments))
