"""The English words that tell where a referent belongs."""

from collections.abc import Sequence

from hf_drs.text.en.word_classes import FINITE_AUXILIARIES, FINITE_BE, PREPOSITIONS
from hf_drs.text.language import AnchorCues
from hf_drs.text.words import word_set

_THINGS = word_set(
    "it its itself this that these those what which whatever something anything everything "
    "nothing they them their all mine yours"
)
_CONCEPTS = {
    "male.n.02": word_set("he him his himself"),
    "female.n.02": word_set("she her hers herself"),
    "person.n.01": word_set(
        "they them their theirs themselves who whom whose whoever someone somebody anyone anybody "
        "everyone everybody nobody one none those people person"
    ),
    "entity.n.01": _THINGS,
    "thing.n.01": _THINGS,
    "thing.n.12": _THINGS,
    "location.n.01": word_set("where here there somewhere anywhere everywhere nowhere"),
    "measure.n.02": word_set("much many few bit little lot"),
    "group.n.01": word_set("and &"),
    "manner.n.01": word_set("how"),
    "reason.n.01": word_set("why"),
    "division.n.11": word_set("per"),
    "day.n.03": word_set("yesterday today tomorrow tonight"),
    "quantity.n.01": word_set(
        "about around approximately roughly nearly almost over under more less fewer at up some"
    ),
    "time.n.08": word_set("when now then always never ever ago since until before after"),
}
# The PMB puts the tense of "has left" on the participle, and gives these modals none.
_TENSELESS = word_set("has have 've can ca may might must")
_CARRY_TENSE = (FINITE_AUXILIARIES - _TENSELESS) | word_set("been let going gonna got")


def _carries_tense(forms: Sequence[str], at: int, before_verb: bool, has_subject: bool) -> bool:
    # In "Tom's dog barked" a noun stands between, as it does not in "Tom's barking".
    if forms[at] == "'s" and before_verb and (has_subject or forms[at - 1] == "let"):
        return False
    return forms[at] in _CARRY_TENSE or (forms[at] == "used" and forms[at + 1] == "to")


ANCHOR_CUES = AnchorCues(
    concepts=_CONCEPTS,
    spatial=(PREPOSITIONS | word_set("next close beneath underneath beyond")) - {"of", "to"},
    source="from",
    possessive="'s",
    coordinators=word_set("and or but then"),
    auxiliaries=FINITE_AUXILIARIES,
    auxiliary_participles=word_set("had"),
    finite_copulas=FINITE_BE,
    copulas=FINITE_BE | {"been"},
    carries_tense=_carries_tense,
)
