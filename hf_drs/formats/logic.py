"""A DRS as a closed formula of first-order logic, in the syntax of NLTK's `LogicParser`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from hf_drs.drs import DRS, is_constant
from hf_drs.drs.boxes import nest
from hf_drs.drs.nester import Atom
from hf_drs.formats.scopes import Operation, Scope, Scoping, UntranslatableError

_TRUE = "all v.(v = v)"  # NLTK has no constant for it.
_EQUALITIES = {"EQU": True, "ANA": True, "NEQ": False}
_VARIABLE = re.compile(r"[a-z][0-9]*")
_RESERVED = re.compile(r"[^\w~:+/'@]")
# NLTK nests each conjunct and quantifier in the last, and walks a formula by recursion.
_LONGEST_CHAIN = 50


class _Formula(NamedTuple):
    text: str
    referents: set[str]
    """Those that are free in it."""


def formula(drs: DRS) -> str:
    """The formula. A DRS that has none gives an atom that says why.

    >>> formula(DRS((("b1", "NOT", "b2"), ("b2", "REF", "x1"), ("b2", "owl", '"n.01"', "x1"))))
    '-exists x1.owl_n_01(x1)'
    """
    if drs.status == "refused":
        return _marker("PLACEHOLDER", drs.placeholder)
    nesting = nest(drs)
    if nesting.fault:
        return _marker("ILL_FORMED", str(nesting.fault))
    try:
        scoping = Scoping(nesting)
    except UntranslatableError as error:
        return _marker("TOO_LARGE", str(error))
    text = FormulaWriter(scoping.homes).exists(scoping.top, None).text
    return f"({_marker('PLACEHOLDER', drs.placeholder)} & {text})" if drs.placeholder else text


def _marker(name: str, reason: str | None) -> str:
    words = re.findall(r"\w+", reason or "")
    return f'{name}("{"_".join(words)}")'


def spelled(text: str) -> str:
    """With the characters that NLTK reserves, and all other marks, encoded as in a URL."""
    return _RESERVED.sub(
        lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass")),
        unicodedata.normalize("NFC", text),
    )


@lru_cache(maxsize=1 << 14)
def _predicate(name: str) -> str:
    lemma, *sense = name.replace("-", "_").rsplit(".", 2)
    return "_".join([spelled(lemma), *sense])


def _independent(conjuncts: list[_Formula], bound: set[str]) -> list[list[_Formula]]:
    """Groups that share no bound referent, as the sentences of a long text do."""
    users: dict[str, list[int]] = {}
    for index, conjunct in enumerate(conjuncts):
        for name in conjunct.referents & bound:
            users.setdefault(name, []).append(index)
    groups, taken = [], set[int]()
    for first in range(len(conjuncts)):
        if first not in taken:
            taken.add(first)
            group = [first]
            for member in group:
                for name in conjuncts[member].referents:
                    fresh = set(users.pop(name, ())) - taken
                    taken |= fresh
                    group += fresh
            groups.append([conjuncts[index] for index in sorted(group)])
    return groups


class FormulaWriter:
    """A world is the name of a variable, or None for the actual one.

    The methods from `negated` to `atom` are the syntax, which a subclass can replace.
    """

    def __init__(self, referents: Iterable[str]) -> None:
        self.taken = set(referents)
        self.counters = {letter: count(1) for letter in "pwx"}
        self.variables = {
            name: name if _VARIABLE.fullmatch(name) else self._fresh("x") for name in referents
        }

    def negated(self, text: str) -> str:
        return f"-{text}"

    def joined(self, connective: str, texts: list[str]) -> str:
        while len(texts) > _LONGEST_CHAIN:
            starts = range(0, len(texts), _LONGEST_CHAIN)
            texts = [self.joined(connective, texts[at : at + _LONGEST_CHAIN]) for at in starts]
        return f"({f' {connective} '.join(texts)})" if texts[1:] else [*texts, _TRUE][0]

    def bound(self, quantifier: str, variables: Sequence[str], text: str) -> str:
        return f"{quantifier} {' '.join(variables)}.{text}"

    def applied(self, predicate: str, terms: Sequence[str], world: str | None) -> str:
        if world:
            return f"{_predicate(predicate)}_at({','.join([world, *terms])})"
        return f"{_predicate(predicate)}({','.join(terms)})"

    def equal(self, terms: Sequence[str], holds: bool) -> str:
        return f"({terms[0]} {'=' if holds else '!='} {terms[1]})"

    def term(self, term: str) -> str:
        return f'"{spelled(term[1:-1])}"' if is_constant(term) else self.variables[term]

    def atom(self, atom: Atom, world: str | None) -> str:
        terms = [self.term(term) for term in atom.arguments]
        if atom.predicate in _EQUALITIES:
            return self.equal(terms, _EQUALITIES[atom.predicate])
        return self.applied(atom.predicate, terms, world)

    def _fresh(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in self.counters[letter])
        return next(name for name in names if name not in self.taken)

    def exists(self, scope: Scope, world: str | None, *more: _Formula) -> _Formula:
        conjuncts = [*self._conjuncts(scope, world), *more]
        if len(conjuncts) <= _LONGEST_CHAIN:
            return self._quantified("exists", scope.bound, self._conjunction(conjuncts))
        bound = set(scope.bound)
        bodies = map(self._conjunction, _independent(conjuncts, bound))
        return self._conjunction(
            [self._quantified("exists", body.referents & bound, body) for body in bodies]
        )

    def _conjuncts(self, scope: Scope, world: str | None) -> list[_Formula]:
        return [
            _Formula(self.atom(part, world), self.variables.keys() & part.arguments)
            if isinstance(part, Atom)
            else self._operation(part, scope, world)
            for part in scope.conjuncts
        ]

    def _conjunction(self, parts: list[_Formula], connective: str = "&") -> _Formula:
        text = self.joined(connective, [part.text for part in parts])
        return _Formula(text, {name for part in parts for name in part.referents})

    def _quantified(self, quantifier: str, names: Iterable[str], body: _Formula) -> _Formula:
        variables = sorted(
            (self.variables[name] for name in names), key=lambda v: (v[0], len(v), v)
        )
        if not variables:
            return body
        text = self.bound(quantifier, variables, body.text)
        return _Formula(text, body.referents.difference(names))

    def _operation(self, operation: Operation, outer: Scope, world: str | None) -> _Formula:
        operator, scopes, _ = operation
        if operator == "NOT":
            text, referents = self.exists(scopes[0], world)
            return _Formula(self.negated(text), referents)
        if operator == "DIS":
            return self._conjunction([self.exists(scope, world) for scope in scopes], "|")
        if operator == "DUP":
            return self.exists(scopes[0], world, self.exists(scopes[1], world))
        if operator == "IMP":
            antecedent = self._conjunction(self._conjuncts(scopes[0], world))
            body = self._conjunction([antecedent, self.exists(scopes[1], world)], "->")
            return self._quantified("all", scopes[0].bound, body)
        return self._in_other_worlds(operation, outer, world)

    def _in_other_worlds(self, operation: Operation, outer: Scope, world: str | None) -> _Formula:
        operator, [scope], referent = operation
        other = self._fresh("w")
        content, referents = self.exists(scope, other)
        if operator in ("POS", "NEC"):
            quantifier, connective = ("exists", "&") if operator == "POS" else ("all", "->")
            body = self.joined(connective, [self.applied("ACCESSIBLE", [other], world), content])
            return _Formula(self.bound(quantifier, [other], body), referents)
        if operator == "ATTRIBUTION":
            referent = _only_proposition(outer)
        proposition = self.variables[referent] if referent else self._fresh("p")
        holds = self.applied("TRUE_IN", [proposition, other], None)
        text = self.bound("all", [other], self.joined("->", [holds, content]))
        if referent:
            return _Formula(text, referents | {referent})
        body = self.joined("&", [self.applied(operator, [proposition], world), text])
        return _Formula(self.bound("exists", [proposition], body), referents)


def _only_proposition(scope: Scope) -> str | None:
    """Release 3.0.0 does not say which referent an attributed box is, unless there is only one."""
    boxes = sum(part[0] == "ATTRIBUTION" for part in scope.conjuncts)
    names = [
        part.arguments[0]
        for part in scope.conjuncts
        if isinstance(part, Atom) and part.predicate == "proposition.n.01"
    ]
    return names[0] if len(names) == boxes == 1 and not is_constant(names[0]) else None
