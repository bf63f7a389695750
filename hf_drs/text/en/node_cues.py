"""The English words that give nodes which are not their own senses."""

from hf_drs.text.en.anchor_cues import ANCHOR_CUES
from hf_drs.text.en.word_classes import FINITE_AUXILIARIES, POSSESSIVES
from hf_drs.text.language import NodeCues
from hf_drs.text.words import word_set

_UNIVERSAL = word_set(
    "every each all any everyone everybody everything everywhere anyone anybody anything always "
    "whoever whatever whenever wherever both daily hourly weekly monthly yearly annually per"
)
_NEGATIVE = word_set(
    "not n't no never nobody nothing none nowhere neither nor without hardly unless noone"
)
_CONDITIONAL = word_set("if unless provided when whenever")
_POSSIBLE = word_set("can ca could may might maybe perhaps possibly probably able")
_NECESSARY = word_set("must should ought have has had need needs got better shall necessarily")
_OR = word_set("or")

_OPERATORS = {
    "NOT": _NEGATIVE,
    "NEGATION": _NEGATIVE | _UNIVERSAL | _OR | word_set("if only but"),
    **dict.fromkeys(["IMP", "DUP"], _UNIVERSAL | _CONDITIONAL),
    **dict.fromkeys(["CONDITION", "PRECONDITION"], _CONDITIONAL),
    "CONSEQUENCE": _CONDITIONAL | word_set("so"),
    **dict.fromkeys(["POS", "POSSIBILITY"], _POSSIBLE),
    **dict.fromkeys(["NEC", "NECESSITY"], _NECESSARY),
    **dict.fromkeys(["DIS", "ALTERNATION"], _OR),
    "CONTRAST": word_set("but although though however yet whereas despite"),
    "EXPLANATION": word_set("because since as"),
    "RESULT": word_set("so therefore thus"),
    "CONTINUATION": word_set("and as when while"),
}
_MORE_CONCEPTS = {
    "entity.n.01": "his hers ours theirs one some none both and lot",
    "weather.n.01": "it",
    "measure.n.02": "how",
    "quantity.n.01": "many much how few several a an",
    "time.n.08": "yesterday today tomorrow tonight last next it",
}

NODE_CUES = NodeCues(
    operators=_OPERATORS,
    negations=dict.fromkeys(_UNIVERSAL | {"if"}, 2) | {"or": 3},
    concepts={
        concept: word_set(_MORE_CONCEPTS.get(concept, "")).union(
            ANCHOR_CUES.concepts.get(concept, ())
        )
        for concept in {*ANCHOR_CUES.concepts, *_MORE_CONCEPTS}
    },
    constants={
        '"speaker"': word_set("i me my mine myself we us our ours ourselves 's"),
        '"hearer"': word_set("you your yours yourself yourselves"),
        '"?"': word_set("who whom whose what which where when why how"),
    },
    possessives=POSSESSIVES | {"'s"},
    tense=FINITE_AUXILIARIES | word_set("been let going gonna now"),
)
