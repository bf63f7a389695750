"""The English words that refer back, or that tie a sentence to the one before."""

from hf_drs.lexicon import wordnet
from hf_drs.text.en.word_classes import FUNCTION_WORDS, POSSESSIVES, PREPOSITIONS
from hf_drs.text.language import Pronoun, ReferenceCues
from hf_drs.text.words import word_set

_CASES = "subject", "object", "possessive", "possessive", "reflexive"
_PRONOUNS = {
    "male": "he him his his himself",
    "female": "she her her hers herself",
    "thing": "it it its its itself",
    "plural": "they them their theirs themselves",
}
_GENDERS = {
    "male": """man boy guy gentleman father dad brother son husband uncle nephew grandfather
        grandson boyfriend king prince duke emperor lord sir mr monk widower""",
    "female": """woman girl lady mother mom mum sister daughter wife aunt niece grandmother
        granddaughter girlfriend queen princess duchess empress madam mrs ms miss nun widow
        actress waitress""",
}
_PLURALS = word_set("people police men women children folk cattle")


def _is_plural(form: str, lemma: str) -> bool:
    noun = lemma.rpartition("_")[2]
    return form in _PLURALS or (form != noun and noun in wordnet.possible_base_forms(form, "n"))


REFERENCE_CUES = ReferenceCues(
    pronouns={
        form: Pronoun(agreement, case)
        for agreement, forms in _PRONOUNS.items()
        for form, case in zip(forms.split(), _CASES, strict=True)
    },
    genders={noun: gender for gender, nouns in _GENDERS.items() for noun in nouns.split()},
    definite=word_set("the this that these those"),
    possessive=POSSESSIVES | {"'s", "'"},
    prepositions=PREPOSITIONS,
    function_words=FUNCTION_WORDS,
    is_plural=_is_plural,
    openers={
        **dict.fromkeys(word_set("but however yet nevertheless nonetheless"), "CONTRAST"),
        **dict.fromkeys(word_set("so therefore thus hence consequently"), "RESULT"),
    },
)
