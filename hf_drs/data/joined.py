"""Pairs of gold sentences under a conjunction, for languages whose gold has few such sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from hf_drs.data.documents import Document
from hf_drs.drs import DRS, Constant, Referent, check
from hf_drs.notation.discourse import join
from hf_drs.text import Language, Word, get_language
from hf_drs.text.en.word_classes import FINITE_AUXILIARIES, POSSESSIVES
from hf_drs.text.language import Conjunction
from hf_drs.text.words import word_set

_LONGEST = 8  # words
_RENAMED, _ALONE = 0.8, 0.7  # The chances of a new name, and of its sentence coming alone too.
_PRONOUNS = word_set("i you he she it we they")
_DETERMINERS = POSSESSIVES | word_set("the a this")
_OPERATORS = word_set("NEGATION POSSIBILITY NECESSITY")
_SEPARATED = word_set("on in at from with to off")


class _Clause(NamedTuple):
    subject: list[str]
    verb: str
    rest: list[str]
    drs: DRS


def _clause(document: Document, language: Language) -> _Clause | None:
    """A statement of one clause. Where the finite verb must move, it follows a plain subject."""
    words, drs = document.text.removesuffix(".").split(), document.drs
    is_plain = all(word.replace("'", "").isalnum() for word in words)
    if not (drs and is_plain and 1 < len(words) <= _LONGEST) or check(drs, drs.release or ""):
        return None
    if not _OPERATORS.issuperset(link.operator for link in drs.graph.links):
        return None
    glosses = language.glosses([Word(word, 0, 0) for word in words])
    names = {getattr(role.target, "value", "") for role in drs.graph.roles if role.name == "Name"}
    is_name = any(name.split()[:1] == words[:1] for name in names)
    if not is_name:
        words[0] = words[0].lower()
    at = 1 if words[0] in names or glosses[0] in _PRONOUNS else 2 * (glosses[0] in _DETERMINERS)
    if not language.moves_verbs:
        return _Clause([], words[0], words[1:], drs)
    is_found = 0 < at < len(words) and words[at].islower() and glosses[-1] not in _SEPARATED
    if not is_found or FINITE_AUXILIARIES.intersection(glosses[at + 1 : at + 2] + glosses[1:at]):
        return None
    return _Clause(words[:at], words[at], words[at + 1 :], drs)


def _renamed(clause: _Clause, names: Mapping[str, Sequence[str]], random: Random) -> _Clause:
    """With other names of the same kinds. Most gold sentences are about Tom."""
    new = {
        old: random.choice(names[kind])
        for old, kind in _names(clause.drs).items()
        if kind in names and random.random() < _RENAMED
    }
    quoted = {f'"{old}"': f'"{name}"' for old, name in new.items()}
    clauses = tuple(tuple(quoted.get(term, term) for term in one) for one in clause.drs.clauses)
    subject, [verb], rest = (
        [new.get(one, one) for one in part] for part in (clause.subject, [clause.verb], clause.rest)
    )
    return _Clause(subject, verb, rest, replace(clause.drs, clauses=clauses))


def _names(drs: DRS) -> dict[str, str]:
    """The names of one word, each with its concept."""
    return {
        role.target.value: str(role.source.concept)
        for role in drs.graph.roles
        if role.name == "Name" and isinstance(role.target, Constant)
        if isinstance(role.source, Referent) and role.target.value.isalpha()
    }


def _sentence(
    first: _Clause, second: _Clause, conjunction: Conjunction, is_fronted: bool, moves_verbs: bool
) -> list[str]:
    def said(clause: _Clause, is_subordinate: bool, is_inverted: bool = False) -> list[str]:
        subject, verb, rest, _ = clause
        if moves_verbs and is_subordinate:
            return [*subject, *rest, verb]
        return [verb, *subject, *rest] if moves_verbs and is_inverted else [*subject, verb, *rest]

    if is_fronted:
        return [conjunction.word, *said(first, True), ",", *said(second, False, True)]
    return [*said(first, False), ",", conjunction.word, *said(second, bool(conjunction.fronted))]


def joined(
    gold: Sequence[Document], code: str, count: int, seed: int, named: Iterable[Document] = ()
) -> Iterator[Document]:
    """Each has the ids of its parts, and their order in its DRS. `named` supplies new names."""
    kinds = {
        name: kind
        for one in named
        if one.drs and not check(one.drs, one.drs.release or "")
        for name, kind in _names(one.drs).items()
    }
    names = {
        kind: own
        for kind in ("male.n.02", "female.n.02")
        if (own := [name for name in kinds if kinds[name] == kind and name.istitle()])
    }
    language, random = get_language(code), Random(seed)
    clauses = [(one.id, clause) for one in gold if (clause := _clause(one, language))]
    # Negations are where scope goes wrong, so they come up more often.
    weights = [2 if clause.drs.graph.links else 1 for _, clause in clauses]
    for _ in range(count if len(clauses) > 1 and language.conjunctions else 0):
        (one, first), (other, second) = random.choices(clauses, weights, k=2)
        if first == second:
            continue
        alone, first, second = (
            first,
            _renamed(first, names, random),
            _renamed(second, names, random),
        )
        if first != alone and random.random() < _ALONE:
            yield _document(one, [*first.subject, first.verb, *first.rest], first.drs)
        conjunction = random.choice(language.conjunctions)
        is_fronted = bool(conjunction.fronted) and random.random() < 0.5
        words = _sentence(first, second, conjunction, is_fronted, language.moves_verbs)
        if random.random() > 0.5 + 0.4 * is_fronted:
            words.remove(",")
        relation = conjunction.fronted if is_fronted else conjunction.relation
        drs = join([first.drs, second.drs], first.drs.release or "", [relation])
        yield _document(f"{one} {other}", words, drs)


def _document(id: str, words: Sequence[str], drs: DRS) -> Document:
    text = " ".join(words).replace(" ,", ",")
    return Document(id, f"{text[0].upper()}{text[1:]}.", drs)
