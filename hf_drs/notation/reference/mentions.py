"""The words of a parsed sentence that refer to something, with what the DRS says of each."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_drs.drs import DRS, Box, Constant, Referent, Role, get_release, main_box
from hf_drs.drs.boxes import nest
from hf_drs.formats.scopes import Scope, Scoping, UntranslatableError
from hf_drs.lexicon import wordnet
from hf_drs.text import Language, Word
from hf_drs.text.words import form_at

PRONOUN, NAME, DEFINITE, POSSESSED, OTHER = "pronoun", "name", "definite", "possessed", "other"
_NO_THINGS = "time", "measure", "quantity", "name"
_GENDERS = "male", "female"
_AGREEMENTS = {"person": "plural", "entity": "thing"}
# By WordNet's lexicographer files.
_SORTS = {5: "animal", 14: "group", 15: "place", 18: "person"}
_PARTICIPANTS = Constant("speaker"), Constant("hearer")
_LABELS = "Role", "Title"
_MEMBERS = "Sub", "Part"
_LONGEST_PHRASE = 4  # From a determiner to its noun.


class ParsedSentence(NamedTuple):
    """The offsets of its words and its DRS count from `start`."""

    start: int
    words: Sequence[Word]
    drs: DRS


@dataclass(eq=False, slots=True)
class Mention:
    sentence: int
    word: int
    """Counted through the text."""
    start: int
    end: int
    referent: str | None
    """None for a pronoun that the parser has replaced by its antecedent, or has left out."""
    kind: str = OTHER
    case: str = ""
    sort: str = "thing"
    gender: str = ""
    is_gender_sure: bool = False
    is_plural: bool = False
    lemma: str = ""
    name: tuple[str, ...] = ()
    function: str = "none"
    verbs: frozenset[str] = frozenset()
    """The events that it takes part in, or that what it belongs to does."""
    outer_verbs: frozenset[str] = frozenset()
    """The events that those depend on."""
    neighbours: frozenset[str] = frozenset()
    """The referents that one role joins it with."""
    linked: str | None = None
    """The antecedent that the parser gave it."""
    home: Scope | None = None
    """Where it is bound, unless that is outside every operator."""
    is_presupposed: bool = False
    sees: tuple[Scope, ...] = ()
    context: list[str] = field(default_factory=list)


class MentionFinder:
    def __init__(self, sentence: ParsedSentence, language: Language, release: str) -> None:
        self.sentence, self.cues = sentence, language.reference_cues
        self.is_sbn = get_release(release).is_sbn
        self.forms = language.glosses(sentence.words)
        self.graph, ends = sentence.drs.graph, [word.end for word in sentence.words]
        self.spans = {
            name: (bisect_right(ends, start), bisect_right(ends, end - 1))
            for name, (start, end) in sentence.drs.spans.items()
        }
        self.users: dict[object, list[Role]] = {}
        for role in self.graph.roles:
            self.users.setdefault(role.target, []).append(role)
        if language.entries:
            self._gloss_pronouns()
        self.presupposed: set[str] = set()
        self.homes: dict[str, list[Scope]] = {}
        if self.graph.links or any(isinstance(target, Box) for target in self.users):
            nesting = nest(sentence.drs)
            self.presupposed = {box.name for box in nesting.boxes if box.presupposed}
            with suppress(UntranslatableError):
                self.homes = Scoping(nesting).homes
        else:  # With no operator, every referent is within reach.
            self.presupposed = self.graph.boxes.keys() - {main_box(sentence.drs, release)}

    def _gloss_pronouns(self) -> None:
        """The parser has told "sie" for she from "sie" for they, and found Italian's subjects."""
        pronouns = self.cues.pronouns
        cases = [pronouns[form].case if form in pronouns else None for form in self.forms]
        self.forms = [form * (not case) for form, case in zip(self.forms, cases, strict=True)]
        for referent in filter(self._is_thing, self.graph.referents.values()):
            word, lemma = self.spans[referent.name][0], referent.concept and referent.concept.lemma
            is_bare = all(role.name in ("ANA", "EQU") for role in referent.roles)
            if is_bare and (lemma in _GENDERS or (cases[word] and lemma in _AGREEMENTS)):
                wanted = _AGREEMENTS.get(lemma or "", lemma), cases[word] or "subject"
                fitting = (form for form, one in pronouns.items() if one.agreement == wanted[0])
                self.forms[word] = max(fitting, key=lambda form: pronouns[form] == wanted)

    def mentions(self, index: int, first_word: int) -> list[Mention]:
        """Those of the sentence with this index, which starts with that word of the text."""
        owners: dict[int, Referent | None] = {}
        for referent in self.graph.referents.values():
            if self._is_thing(referent):
                word = self.spans[referent.name][0]
                rival = owners.get(word)
                if rival is None or _name(referent) or not (_name(rival) or rival.roles):
                    owners[word] = referent
        for word, form in enumerate(self.forms):
            if form in self.cues.pronouns:
                owners.setdefault(word, None)
        found: list[Mention] = []
        spans = self.sentence.drs.mentions if None in owners.values() else {}
        replaced = {start: name for name, own in spans.items() for start, _ in own}
        for word, owner in sorted(owners.items()):
            last = self.spans[owner.name][1] if owner else word
            offset, words = self.sentence.start, self.sentence.words
            span = offset + words[word].start, offset + words[last].end
            mention = Mention(index, first_word + word, *span, owner.name if owner else None)
            self._describe(mention, owner, word, last)
            if not owner:
                mention.linked = replaced.get(words[word].start)
            mention.context = [*self._context(word, last, is_first=not found)]
            found.append(mention)
        return found

    def _is_thing(self, referent: Referent) -> bool:
        concept = referent.concept
        if not concept or concept.pos != "n" or referent.name not in self.spans:
            return False
        is_participant = concept.lemma == "person" and any(
            role.target in _PARTICIPANTS and role.name != "User" for role in referent.roles
        )
        is_label = any(role.name in _LABELS for role in self.users.get(referent, ()))
        return not (concept.lemma in _NO_THINGS or is_participant or is_label)

    def _describe(self, mention: Mention, owner: Referent | None, word: int, last: int) -> None:
        if pronoun := self.cues.pronouns.get(self.forms[word]):
            mention.kind, mention.case = PRONOUN, pronoun.case
            mention.is_plural = pronoun.agreement == "plural"
            if pronoun.agreement in _GENDERS:
                mention.sort, mention.gender = "person", pronoun.agreement
                mention.is_gender_sure = True
        elif owner:
            self._describe_noun(mention, owner, word, last)
        if owner:
            self._place(mention, owner, word)

    def _describe_noun(self, mention: Mention, owner: Referent, word: int, last: int) -> None:
        cues, labels = self.cues, _targets(owner, _LABELS)
        concepts = [one.concept for one in (owner, *labels) if one.concept]
        synset = wordnet.synset_of(str(concepts[0]))
        sort = _SORTS.get(wordnet.lexicographer_file(synset) if synset else -1, "thing")
        mention.sort = "person" if concepts[0].lemma == "person" else sort
        mention.name, mention.lemma = _name(owner), concepts[-1].lemma
        genders = [cues.genders[one.lemma] for one in concepts if one.lemma in cues.genders]
        mention.is_gender_sure = bool(genders)
        mention.gender = [*genders, concepts[0].lemma * (concepts[0].lemma in _GENDERS)][0]
        mention.is_plural = len(_targets(owner, _MEMBERS)) > 1 or (
            not mention.name and cues.is_plural(self.forms[last], mention.lemma)
        )
        before = self.forms[max(0, word - _LONGEST_PHRASE) : word]
        determiner = next((one for one in reversed(before) if self._ends_phrase(one)), "")
        if mention.name:
            mention.kind = NAME
        elif determiner in cues.definite:
            mention.kind = DEFINITE
        elif determiner in cues.possessive:
            mention.kind = POSSESSED

    def _ends_phrase(self, form: str) -> bool:
        return form in self.cues.function_words or not form.replace("-", "a").isalnum()

    def _place(self, mention: Mention, owner: Referent, word: int) -> None:
        heads = [*self._heads(owner)]
        verbs = [head for head in heads if _is_event(head)]
        if verbs:
            is_subject = any(self.spans.get(verb.name, (-1,))[0] > word for verb in verbs)
            mention.function = "subject" if is_subject else "object"
        elif heads:
            mention.function = "part"
            verbs = [verb for head in heads for verb in self._heads(head) if _is_event(verb)]
        outer = [head for verb in verbs for head in (*self._heads(verb), *self._heads(verb.box))]
        mention.verbs, mention.outer_verbs = _names(verbs), _names(outer)
        mention.neighbours = _names([*heads, *_targets(owner)])
        mention.linked = next((one.name for one in _targets(owner, ["ANA"])), None)

        scopes = [
            self.homes[one.name][0] for one in (owner, *heads, *verbs) if one.name in self.homes
        ]
        mention.sees = max((scope.path for scope in scopes), key=len, default=())
        # SBN does not mark what is presupposed.
        projects = self.is_sbn and mention.kind != OTHER
        mention.is_presupposed = projects or bool(owner.box and owner.box.name in self.presupposed)
        if not projects and scopes and len(scopes[0].path) > 1:
            mention.home = scopes[0]

    def _heads(self, target: Referent | Box | None) -> Iterator[Referent]:
        for role in self.users.get(target, ()):
            if isinstance(role.source, Referent) and role.name != "ANA":
                yield from self._heads(role.source) if role.name == "PRP" else [role.source]

    def _context(self, word: int, last: int, is_first: bool) -> Iterator[str]:
        for side, at in ("before", word - 1), ("after", last + 1), ("earlier", word - 2):
            form = form_at(self.forms, at)
            yield f"{side} {form if self._ends_phrase(form) else 'word'}"
        head = self.forms[:word]
        yield f"first {is_first}"
        yield f"aside {head.count('(') > head.count(')')}"
        yield f"quoted {head.count(chr(34)) % 2}"
        yield f"length {len(self.forms).bit_length()}"
        yield f"oblique {any(form in self.cues.prepositions for form in head[-2:])}"


def _targets(referent: Referent, roles: Sequence[str] | None = None) -> list[Referent]:
    return [
        role.target
        for role in referent.roles
        if isinstance(role.target, Referent) and (roles is None or role.name in roles)
    ]


def _name(referent: Referent) -> tuple[str, ...]:
    for role in referent.roles:
        if role.name == "Name" and isinstance(role.target, Constant) and role.target.value != "?":
            return tuple(role.target.value.lower().split())
    return ()


def _is_event(referent: Referent) -> bool:
    """A verb, or an adjective with a tense."""
    pos = referent.concept.pos if referent.concept else "n"
    return pos == "v" or (pos != "n" and any(role.name == "Time" for role in referent.roles))


def _names(referents: Sequence[Referent]) -> frozenset[str]:
    return frozenset(one.name for one in referents)
