"""The labels that a release's gold DRSs give most often."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hf_drs.drs import DRS, is_concept, is_constant
from hf_drs.drs.structure import concept_of
from hf_drs.lexicon import wordnet

PERSONS = ("male.n.02", "female.n.02", "person.n.01")
_PERSON_FILE = 18
_NO_FUNCTION = ("person", "people", "man", "woman", "boy", "girl", "guy", "lady", "folk", "human")
_SUBJECT_ROLES = ("Agent", "Experiencer", "Pivot", "Causer", "Stimulus", "Theme", "Patient")
_OBJECT_ROLES = (
    *("Theme", "Patient", "Stimulus", "Experiencer", "Topic", "Co-Theme", "Co-Agent"),
    *("Result", "Product", "Value", "Destination", "Source", "Recipient"),
)


def lemma_of(concept: str) -> str:
    return concept[:-5]


def file_of(concept: str) -> int | None:
    """The concept's broad class in WordNet."""
    synset = wordnet.synset_of(concept)
    return None if synset is None else wordnet.lexicographer_file(synset)


class Usage:
    """Counts of senses, roles and kinds of names."""

    def __init__(self, drss: Iterable[DRS]) -> None:
        self.concepts: Counter[str] = Counter()
        self._functions: Counter[str] = Counter()
        self._graded: Counter[str] = Counter()
        self._names: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By concept: all its roles, and those whose argument stands before it.
        self._roles: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for drs in drss:
            self._count(drs)
        kinds = Counter(kind for counts in self._names.values() for kind in counts)
        self._kinds = {wordnet.synset_of(kind): kind for kind, n in sorted(kinds.items()) if n > 2}

    def _count(self, drs: DRS) -> None:
        concepts = {clause[3]: concept_of(clause) for clause in drs.clauses if is_concept(clause)}
        places = {referent: place for place, referent in enumerate(concepts)}
        self.concepts.update(concepts.values())
        for clause in drs.clauses:
            if len(clause) != 4 or clause[2] not in concepts:
                continue
            _, role, head, argument = clause
            concept = concepts[head]
            self._roles[concept][role] += 1
            if is_constant(argument) or places.get(argument, len(places)) < places[head]:
                self._earlier[concept][role] += 1
            if role == "Role" and argument in concepts:
                self._functions[concepts[argument]] += 1
            elif (role, argument) == ("Value", '"+"'):
                self._graded[concept] += 1
            elif role == "Name" and argument != '"?"':
                name = argument.strip('"').lower()
                self._names[name][concept] += 1
                if concept in PERSONS and "~" in name:
                    self._names[name.partition("~")[0]][concept] += 1

    def role(self, concept: str, choices: Sequence[str]) -> str:
        """Of the choices, the one that the concept has most often, or else the first."""
        return max(choices, key=self._roles[concept].__getitem__)

    def subject_role(self, concept: str, *, transitive: bool) -> str:
        choices = _SUBJECT_ROLES[:-1] if transitive else _SUBJECT_ROLES
        # An agent is the subject even where the gold has mostly passives.
        if transitive and 4 * self._roles[concept]["Agent"] > self.concepts[concept]:
            return "Agent"
        return max(choices, key=self._earlier[concept].__getitem__)

    def object_role(self, concept: str) -> str:
        subject = self.subject_role(concept, transitive=True)
        return self.role(concept, [role for role in _OBJECT_ROLES if role != subject])

    def is_function(self, concept: str) -> bool:
        """Whether the noun is written as the Role of a person, as "teacher" is."""
        if self.concepts[concept]:
            return 2 * self._functions[concept] >= self.concepts[concept]
        return file_of(concept) == _PERSON_FILE and lemma_of(concept) not in _NO_FUNCTION

    def is_person(self, concept: str) -> bool:
        return concept in PERSONS or file_of(concept) == _PERSON_FILE

    def is_graded(self, concept: str) -> bool:
        """Whether the adjective has ``Value +``, as "big" has in release 5.1.0."""
        return 3 * self._graded[concept] > self.concepts[concept]

    def kind_of_name(self, name: str) -> str | None:
        """The concept of a name, given in lower case with `~` for a space."""
        words = name.split("~")
        if counts := self._names.get(name):
            return counts.most_common(1)[0][0]
        if (counts := self._names.get(words[0])) and (
            kind := counts.most_common(1)[0][0]
        ) in PERSONS:
            return kind
        for lemma in ("_".join(words), words[-1]):
            synset = next((sense.synset for sense in wordnet.senses(lemma, "n")), None)
            while synset is not None:
                if synset in self._kinds:
                    return self._kinds[synset]
                synset = wordnet.hypernym(synset)
        return None
