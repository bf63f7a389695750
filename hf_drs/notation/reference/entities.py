"""Groups a text's mentions into entities, from left to right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_drs.notation.reference.mentions import DEFINITE, NAME, PRONOUN, Mention

_MOST_CANDIDATES = 12
_MENTIONS_BACK, _WORDS_AHEAD = 80, 12
_SENTENCES_FOR_A_PERSON, _SENTENCES_FOR_A_THING = 5, 2


@dataclass(eq=False)
class Entity:
    mentions: list[Mention]
    """In the order of the text."""
    head: Mention
    """The mention whose referent the others share."""
    gender: str = ""
    is_gender_sure: bool = False
    names: set[tuple[str, ...]] = field(default_factory=set)
    pronouns: int = 0

    def add(self, mention: Mention) -> None:
        is_early = self.mentions and mention.word < self.mentions[-1].word
        self.mentions.insert(len(self.mentions) - bool(is_early), mention)
        if mention.gender and (mention.is_gender_sure or not self.gender):
            self.gender, self.is_gender_sure = mention.gender, mention.is_gender_sure
        self.names |= {mention.name} - {()}
        self.pronouns += mention.kind == PRONOUN


class Question(NamedTuple):
    anaphor: Mention
    candidates: list[Entity]
    """The nearest first."""


Reach = Callable[[Mention, Mention], bool]
"""Whether an anaphor in a later sentence can use the referent of a mention."""


def entities(
    mentions: Sequence[Mention], reaches: Reach, choose: Callable[[Question], Entity | None]
) -> list[Entity]:
    """Agreement and accessibility leave each anaphor some candidates, and `choose` takes one."""
    owners: dict[Mention, Entity] = {}
    by_word: dict[str, dict[Entity, None]] = {}

    def owner(mention: Mention) -> Entity:
        if mention not in owners:
            owners[mention] = Entity([], mention)
            owners[mention].add(mention)
        return owners[mention]

    for at, mention in enumerate(mentions):
        keys = mention.name or (f"the {mention.lemma}",)
        near: list[Entity] = []
        if mention.kind == PRONOUN:
            near = [owner(one) for one in _around(mentions, at)]
        elif mention.kind in (NAME, DEFINITE):
            near = [one for key in keys for one in reversed(by_word.get(key, {}))]
        own = owners.get(mention)  # A pronoun before it may have made it an entity.
        candidates = [
            entity
            for entity in dict.fromkeys(near)
            if entity.head.referent
            and agreement(mention, entity)
            and _is_accessible(mention, entity, reaches)
        ]
        chosen = None
        # The parser gives no referent to the "it" of "It is clear that ...".
        if candidates and (mention.referent or (mention.gender and not mention.linked)):
            chosen = choose(Question(mention, candidates[:_MOST_CANDIDATES]))
        if not chosen and (antecedent := _parsers_choice(mentions, at)):
            chosen = owner(antecedent)
        if chosen and chosen is not own:
            for one in own.mentions if own else [mention]:
                chosen.add(one)
                owners[one] = chosen
        entity = owner(mention)
        for key in keys if mention.kind != PRONOUN else ():
            known = by_word.setdefault(key, {})
            known.pop(entity, None)
            known[entity] = None
            if len(known) > _MOST_CANDIDATES:
                del known[next(iter(known))]
    return list(dict.fromkeys(owners.values()))


def _parsers_choice(mentions: Sequence[Mention], at: int) -> Mention | None:
    anaphor = mentions[at]
    near = mentions[max(0, at - _MENTIONS_BACK) : at + _WORDS_AHEAD] if anaphor.linked else ()
    place = anaphor.sentence, anaphor.linked
    return next((one for one in near if (one.sentence, one.referent) == place), None)


def _around(mentions: Sequence[Mention], at: int) -> Iterator[Mention]:
    pronoun = mentions[at]
    back = _SENTENCES_FOR_A_PERSON if pronoun.gender else _SENTENCES_FOR_A_THING
    for mention in reversed(mentions[max(0, at - _MENTIONS_BACK) : at]):
        if pronoun.sentence - mention.sentence <= back * (pronoun.case != "reflexive"):
            yield mention
    for mention in mentions[at + 1 : at + _WORDS_AHEAD]:
        is_near = (
            mention.sentence == pronoun.sentence and mention.word - pronoun.word <= _WORDS_AHEAD
        )
        if is_near and mention.kind == NAME and mention.function == "subject":
            yield mention  # As in "When she came, Ida sang."


def latest(entity: Entity, anaphor: Mention) -> Mention:
    """Its last mention before the anaphor, or else the one after."""
    recent = entity.mentions[-3:]
    return next((one for one in reversed(recent) if one.word < anaphor.word), recent[-1])


def _is_accessible(anaphor: Mention, entity: Entity, reaches: Reach) -> bool:
    head = entity.head
    if head.sentence != anaphor.sentence:
        return reaches(anaphor, head)
    return head.home is None or head.home in anaphor.sees or not anaphor.referent


def agreement(anaphor: Mention, entity: Entity) -> str | None:
    """How well the two agree, or None if they cannot be the same."""
    head = entity.head
    if anaphor is head:
        return None
    differs = bool(anaphor.gender and entity.gender) and anaphor.gender != entity.gender
    if differs and anaphor.is_gender_sure and entity.is_gender_sure:
        return None
    if anaphor.kind == NAME:
        return _name_agreement(anaphor.name, entity.names)
    if anaphor.kind == DEFINITE:
        return "noun" if anaphor.is_plural == head.is_plural else None
    if anaphor.is_plural:
        return "sure" if head.is_plural else "group" if head.sort == "group" else None
    if head.is_plural:
        return None
    if not anaphor.gender:
        return None if head.sort == "person" or entity.is_gender_sure else "sure"
    if entity.is_gender_sure:
        return "sure"
    if head.sort == "person":
        return "open" if not entity.gender else "other guess" if differs else "guess"
    # The parser may have taken a person's name for something else's.
    return "doubtful name" if entity.names else "animal" if head.sort == "animal" else None


def _name_agreement(name: tuple[str, ...], known: set[tuple[str, ...]]) -> str | None:
    if name in known:
        return "same name"
    for other in sorted(known):
        if set(name) < set(other):
            return "last name" if name[-1] == other[-1] else "first name"
    if any(set(other) < set(name) for other in known):
        return "longer name"
    return None
