"""Gives ordinary case to a sentence in capitals or in lower case, where no capital marks a name."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from hf_drs.text.concepts import ConceptKind
from hf_drs.text.draft import Draft
from hf_drs.text.en.lemmas import known_lemmas, lemmas
from hf_drs.text.en.names import is_name, known_name, known_names
from hf_drs.text.en.sentences import split_sentences
from hf_drs.text.en.word_classes import FUNCTION_WORDS, POSSESSIVES, PREPOSITIONS, TITLES
from hf_drs.text.en.words import split_words
from hf_drs.text.words import CACHED_FORMS, normal_form, word_set

_DETERMINERS = POSSESSIVES | word_set("a an the this that these those some no any every of")
_CHATTER = word_set(
    "lol lmao omg btw tbh imo imho fyi haha hahaha hmm ugh yeah yep nope oh ah um uh hey gonna "
    "wanna gotta ur ya im ok oops wow etc else"
)


@lru_cache(CACHED_FORMS)
def _is_unknown(form: str) -> bool:
    """Whether a word in lower case is neither a common word nor a slip for one."""
    is_slip = len(form) > 5 and any(one.kind == ConceptKind.RESPELLED for one in lemmas(form))
    return (
        len(form) > 2
        and form.isalpha()
        and form not in _CHATTER
        and not is_slip
        and is_name(form)
        and not known_lemmas(form)
    )


def _capitals_in_lower_case(forms: Sequence[str]) -> Iterator[int]:
    """Most unknown words of chat are no names, so one must also stand where a name would."""
    last = -2
    for at, form in enumerate(forms):
        before = forms[at - 1] if at else ""
        is_placed = last == at - 1 or not (before in _DETERMINERS or before[:1].isdigit())
        if known_name(form) or (is_placed and _is_unknown(form)):
            last = at if form != "i" else last
            yield at
        elif form in ("may", "march") and before in PREPOSITIONS - {"to"}:
            yield at


def _recased(sentence: str, was_upper: bool) -> str:
    letters = list(sentence)
    words = split_words(sentence)
    forms = [normal_form(word.text) for word in words]
    capitals = {next((at for at, form in enumerate(forms) if form[:1].isalnum()), 0)}
    if was_upper:
        capitals.update(at for at, form in enumerate(forms) if is_name(form))
    else:
        capitals.update(_capitals_in_lower_case(forms))
    for at, form in enumerate(forms[:-1]):
        # After a number, "ft" and "ms" are units.
        if form.removesuffix(".") in TITLES and not (at and forms[at - 1][0].isdigit()):
            capitals |= {at, at + 1} if forms[at + 1] not in FUNCTION_WORDS else set()
    spellings = {at: words[at].text.capitalize() for at in capitals}
    for first, spelt in known_names(forms):
        spellings |= {at: one for at, one in enumerate(spelt, first) if not one.islower()}
    for at, (text, start, end) in enumerate(words):
        new = spellings.get(at, text.lower())
        if len(new) == len(text) and new.lower() == text.lower():
            letters[start:end] = new
    return "".join(letters)


def mend_case(draft: Draft, own_words: Callable[[str], str]) -> None:
    """`own_words` leaves of a sentence what its author wrote. One word, such as NASA, stays."""
    text, done = draft.text, 0
    pieces: list[str] = []
    for start, end in split_sentences(text):
        own = own_words(sentence := text[start:end])
        # In "5 kg." and "3 cats sleep" nothing called for a capital.
        is_lower = own.lstrip("\"'( ")[:1].islower() and f" {own} ".replace(" I ", " ").islower()
        if (own.isupper() or is_lower) and len(sentence.split()) > 1:
            pieces += text[done:start], _recased(sentence, not is_lower)
            done = end
    draft.text = "".join(pieces) + text[done:]
