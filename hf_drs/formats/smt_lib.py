"""Whether one DRS entails another, as a problem in SMT-LIB for a prover such as Z3 or cvc5."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from hf_drs.drs import DRS, Constant, Referent, is_constant
from hf_drs.drs.boxes import nest
from hf_drs.drs.nester import Atom
from hf_drs.errors import HfDrsError
from hf_drs.formats.logic import FormulaWriter, spelled
from hf_drs.formats.scopes import Scoping, UntranslatableError
from hf_drs.lexicon import wordnet

_CONNECTIVES = {"&": "and", "|": "or", "->": "=>"}
_NOW = Constant("now")
# An operator, and whether the time comes before "now" in it.
_TENSES = {
    ("TPR", True): "Past",
    ("TSU", False): "Past",
    ("TPR", False): "Future",
    ("TSU", True): "Future",
    ("EQU", True): "Present",
    ("EQU", False): "Present",
}
_COPULA = """(assert (forall ((w U) (e U) (x U) (y U))
  (=> (and (|be.v| w e) (|Theme/2| w e x) (|Co-Theme/2| w e y)) (= x y))))"""


def entailment(premises: DRS | Iterable[DRS], conclusion: DRS) -> str:
    """A script whose answer is ``unsat`` if the premises entail the conclusion.

    docs/documents.md says how names, tenses, senses and the copula are treated.
    """
    drss = [*([premises] if isinstance(premises, DRS) else premises), conclusion]
    symbols = {"|actual|": 0, "|be.v|": 2, "|Theme/2|": 3, "|Co-Theme/2|": 3}
    *given, goal = (_formula(drs, symbols) for drs in drss)
    axioms = [*_hypernyms(drss, symbols)]
    lines = [
        "(set-logic UF)",
        "(declare-sort U 0)",
        *(
            f"(declare-fun {name} ({' '.join('U' * arity)}) {'Bool' if arity else 'U'})"
            for name, arity in symbols.items()
        ),
        _COPULA,
        *(f"(assert {formula})" for formula in (*axioms, *given, f"(not {goal})")),
        "(check-sat)",
    ]
    return "\n".join(lines) + "\n"


def _formula(drs: DRS, symbols: dict[str, int]) -> str:
    nesting = nest(drs)
    if problem := drs.placeholder or nesting.fault:
        raise HfDrsError(f"A placeholder or an ill-formed DRS has no logic: {problem}")
    try:
        scoping = Scoping(nesting)
    except UntranslatableError as error:
        raise HfDrsError(str(error)) from None
    return _SmtWriter(drs, scoping, symbols).exists(scoping.top, None).text


def _symbol(concept: str) -> str:
    """A lemma's senses share one, as a parser may choose otherwise in the next sentence."""
    return f"|{spelled(concept[:-5].lower())}.{concept[-4]}|"


def _hypernyms(drss: Sequence[DRS], symbols: dict[str, int]) -> Iterator[str]:
    synsets: dict[str, set[int]] = {}
    for concept in (str(concept) for drs in drss for concept in drs.graph.concepts):
        if _symbol(concept) in symbols and (synset := wordnet.synset_of(concept)) is not None:
            synsets.setdefault(_symbol(concept), set()).add(synset)
    above = {symbol: {*_lineages(own)} for symbol, own in synsets.items()}
    for lower, higher in permutations(synsets, 2):
        if above[lower] & synsets[higher]:
            yield f"(forall ((w U) (x U)) (=> ({lower} w x) ({higher} w x)))"


def _lineages(synsets: Iterable[int]) -> Iterator[int]:
    synset: int | None
    for synset in synsets:
        while synset is not None:
            yield synset
            synset = wordnet.hypernym(synset)


class _SmtWriter(FormulaWriter):
    """Every predicate takes a world first."""

    def __init__(self, drs: DRS, scoping: Scoping, symbols: dict[str, int]) -> None:
        super().__init__(scoping.homes)
        self.symbols, graph = symbols, drs.graph
        self.names: dict[str, str] = {}
        self.tenses: dict[str, str] = {}
        for role in graph.roles:
            ends = role.source, role.target
            if _NOW in ends and (tense := _TENSES.get((role.name, role.target == _NOW))):
                self.tenses |= {one.name: tense for one in ends if isinstance(one, Referent)}
            is_name = role.name == "Name" and role.target != Constant("?")
            if is_name and isinstance(role.source, Referent) and isinstance(role.target, Constant):
                self.names.setdefault(role.source.name, role.target.value)
        # A time of which more is said stays a referent.
        self.dated = {
            role.source.name
            for role in graph.roles
            if isinstance(role.source, Referent) and role.target != _NOW
        }

    def negated(self, text: str) -> str:
        return f"(not {text})"

    def joined(self, connective: str, texts: list[str]) -> str:
        texts = [text for text in texts if text != "true" or connective != "&"] or ["true"]
        return f"({_CONNECTIVES[connective]} {' '.join(texts)})" if texts[1:] else texts[0]

    def bound(self, quantifier: str, variables: Sequence[str], text: str) -> str:
        declared = " ".join(f"({variable} U)" for variable in variables)
        return f"({'forall' if quantifier == 'all' else quantifier} ({declared}) {text})"

    def applied(self, predicate: str, terms: Sequence[str], world: str | None) -> str:
        is_sense = predicate[-5:-4] == "." and len(terms) == 1
        name = (
            _symbol(predicate)
            if is_sense
            else f"|{spelled(predicate).replace('%2D', '-')}/{len(terms)}|"
        )
        self.symbols[name] = 1 + len(terms)
        return f"({name} {world or '|actual|'} {' '.join(terms)})"

    def equal(self, terms: Sequence[str], holds: bool) -> str:
        return f"({'=' if holds else 'distinct'} {' '.join(terms)})"

    def term(self, term: str) -> str:
        if not is_constant(term) and term not in self.names:
            return self.variables[term]
        value = term[1:-1] if is_constant(term) else self.names[term]
        self.symbols[name := f'|"{spelled(value.lower().replace(" ", "~"))}"|'] = 0
        return name

    def atom(self, atom: Atom, world: str | None) -> str:
        predicate, terms = atom.predicate, atom.arguments
        tenses = [self.tenses[term] for term in terms if term in self.tenses]
        if tenses and predicate == "Time":
            said = [self.applied(tenses[0], [self.term(terms[0])], world)]
            return self.joined("&", said + [super().atom(atom, world)] * (terms[1] in self.dated))
        if tenses and (len(terms) == 1 or '"now"' in terms):
            return "true"
        if terms[0] in self.names and predicate == "Name":
            return self.equal([*map(self.term, terms)], True)
        if terms[0] in self.names and len(terms) == 1:
            return "true"  # A name's kind is a guess.
        return super().atom(atom, world)
