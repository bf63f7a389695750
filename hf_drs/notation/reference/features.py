"""What the resolver knows of an anaphor and a candidate. Its weights depend on these strings."""

from collections.abc import Iterator

from hf_drs.notation.reference.entities import Entity, Question, agreement, latest
from hf_drs.notation.reference.mentions import PRONOUN, Mention

_RECENT = 8  # Mentions of an entity that count towards its salience.


def features(question: Question) -> list[list[str]]:
    """A list for each candidate, and last one for leaving the anaphor alone."""
    anaphor, candidates = question
    kind = anaphor.case or anaphor.kind
    own = [
        f"anaphor {kind}",
        f"anaphor {kind} {anaphor.function}",
        f"anaphor has referent {bool(anaphor.referent)}, link {bool(anaphor.linked)}",
        f"anaphor in first sentence {not anaphor.sentence}",
        *(f"anaphor {one}" for one in anaphor.context),
    ]
    sort = "plural" if anaphor.is_plural else anaphor.sort
    alone = ["alone", f"alone {kind}", f"alone {anaphor.kind} {sort * (not anaphor.sentence)}"]
    rows, ranks = [], dict[str, int]()
    for entity in candidates:
        agrees = agreement(anaphor, entity) or ""
        rank = ranks.get(group := "weak" if agrees in _WEAK else "good", 0)
        ranks[group] = rank + 1
        rows.append(
            [*own, f"agrees {agrees}", f"rank {group} {min(rank, 4)}", *_of(anaphor, entity)]
        )
    return [*rows, [*own, *alone]]


_WEAK = "doubtful name", "other guess", "animal", "group"


def _of(anaphor: Mention, entity: Entity) -> Iterator[str]:
    last = latest(entity, anaphor)
    gap, words = min(anaphor.sentence - last.sentence, 4), anaphor.word - last.word
    yield f"{anaphor.kind} sentences {gap}"
    yield f"{anaphor.kind} words {min(abs(words).bit_length(), 9) * (1 if words > 0 else -1)}"
    yield f"{anaphor.case} after {last.function} {min(gap, 2)}"
    yield f"last {last.case or last.kind}"
    yield f"last {last.function} main {not last.outer_verbs}"
    yield f"head {entity.head.kind} {min(len(entity.head.name), 3)}"
    yield f"mentions {min(len(entity.mentions), 5)}"
    yield f"pronouns {min(entity.pronouns, 3)}"
    yield f"opens the text {not entity.head.word}"
    yield from (f"last {one}" for one in last.context)
    if anaphor.kind != PRONOUN:
        yield f"genders {anaphor.gender == entity.gender} {anaphor.is_gender_sure}"
        yield f"sorts {anaphor.sort == entity.head.sort}"
        yield f"modifiers {min(len(anaphor.neighbours - anaphor.verbs), 2)}"
    found = set()
    for mention in entity.mentions[-_RECENT:]:
        gap = min(anaphor.sentence - mention.sentence, 3)
        found.add(f"was {mention.function} {gap} {mention.kind == PRONOUN}")
        if "first True" in mention.context:
            found.add(f"was first {gap}")
        if not gap:
            found.update(_within_a_sentence(anaphor, mention))
    yield from sorted(found)


def _within_a_sentence(anaphor: Mention, mention: Mention) -> Iterator[str]:
    pair = f"{anaphor.function} {mention.function}"
    if anaphor.linked and anaphor.linked == mention.referent:
        yield "the parser's choice"
    if anaphor.verbs & mention.verbs:
        yield f"one verb {pair} {anaphor.case == 'reflexive'}"
    if anaphor.outer_verbs & mention.verbs:
        yield f"under its verb {mention.function}"
    if mention.referent in anaphor.neighbours - {anaphor.linked}:
        yield "neighbours"
    if (anaphor.neighbours & mention.neighbours) - anaphor.verbs:
        yield "one noun"
