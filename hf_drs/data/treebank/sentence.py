"""What is known about a sentence while its DRS is built."""

from typing import NamedTuple

from hf_drs.data.building import Constant, Referent, Scope, Term, new_builder
from hf_drs.data.treebank.tree import Node, Tree
from hf_drs.data.treebank.usage import Usage
from hf_drs.data.treebank.wording import Sense, Wording
from hf_drs.drs import Token
from hf_drs.drs.release import get_release

ENTITY, PERSON, TIME, LOCATION = "entity.n.01", "person.n.01", "time.n.08", "location.n.01"


class Predication(NamedTuple):
    """What a clause gives to the clauses around it."""

    event: Referent | None = None
    subject: Term | None = None
    time: Referent | None = None


class Sentence:
    def __init__(self, tree: Tree, release: str, usage: Usage) -> None:
        self.builder = new_builder(release)
        self.is_sbn = get_release(release).is_sbn
        self.usage = usage
        self.wording = Wording(tree, usage)
        self.terms: dict[Node, Term] = {}
        """What each noun stands for, with any nouns that are coordinated with it."""
        self.heads: dict[Node, Referent] = {}
        """What each noun stands for alone."""
        self.events: dict[Node, Referent] = {}
        self.subjects: dict[Node, Term] = {}
        self.degrees: dict[Referent, Referent] = {}
        """The "more" or "as" of an adjective, in release 5.1.0."""
        self.mentions: dict[Referent, Node] = {}
        """What a pronoun may refer to."""
        self.scopes: dict[Node, Scope] = {}
        """For dependents that lie outside the scope of their head."""
        self.spent: set[Node] = set()
        """The words that have given what they give, as a cue or as part of another word."""
        self.denials: set[Node] = set()
        """The words that have given their negation."""
        self._presupposed: set[Scope] = set()

    def word(self, node: Node) -> Token:
        return self.wording.word(node)

    def cue(self, node: Node) -> Token:
        self.spent.add(node)
        return self.word(node)

    def deny(self, scope: Scope, cue: Node) -> Scope:
        self.denials.add(cue)
        return self.builder.negation(scope, self.cue(cue), holds_tense=cue.lemma == "never")

    def sense(self, node: Node, parts_of_speech: str) -> Sense | None:
        if sense := self.wording.sense(node, parts_of_speech):
            self.spent.update(sense.absorbed)
        return sense

    def unspent(self, node: Node, *relations: str) -> list[Node]:
        children = node.all(*relations) if relations else node.children
        return [child for child in children if child not in self.spent]

    def presupposed(self, scope: Scope) -> Scope:
        inner = self.builder.presupposed(scope)
        if inner is not scope:
            self._presupposed.add(inner)
        return inner

    def sees(self, scope: Scope, term: Term) -> bool:
        """Whether a condition in the scope could use the term where it now stands."""
        if isinstance(term, Constant) or term.scope in self._presupposed:
            return True
        return any(term.scope in (box, box.sees) for box in scope.outwards())

    def link(self, head: Referent, role: str, argument: Term) -> None:
        """Add a role, unless a referent would have to leave its scope for it."""
        if self.sees(head.scope, argument) or (
            isinstance(argument, Referent) and self.sees(argument.scope, head)
        ):
            self.builder.role(head, role, argument)

    def ask(self, referent: Referent, role: str, word: Node) -> Referent:
        """Mark what a question asks for."""
        self.builder.role(referent, role, Constant("?", self.word(word)))
        return referent
