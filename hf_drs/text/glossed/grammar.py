"""The tables that describe a language."""

from dataclasses import dataclass
from functools import cached_property

from hf_drs.text.en.word_classes import MONTH_NAMES, WEEK


@dataclass(frozen=True, eq=False)
class Grammar:
    code: str
    """Of two letters, as simplemma and text2num know it."""
    name: str
    closed_words: str
    """Entries such as ``sie|ihr=she,they``: normal forms, then English words, the usual one first.

    They cover function words, abbreviations with their stops, and words of time and amount.
    """
    months: str
    weekdays: str
    """From Monday."""
    name_links: frozenset[str]
    """Small words inside names."""
    conjunctions: str
    """Words that have a gloss such as "if" or "but". A subordinating one has a star."""
    moves_verbs: bool = False
    particles: frozenset[str] = frozenset()
    """Those that stand apart from their verb, and before it in its lemma."""
    joints: tuple[str, ...] = ()
    """What may stand between the parts of a compound. Without any, no word is split."""
    enclitics: tuple[str, ...] = ()
    """Pronouns that are written onto the end of a verb."""
    endings: tuple[tuple[str, str], ...] = ()
    """Of plurals, each with that of its singular, for the words that simplemma lacks."""
    elides: bool = False
    """Whether an apostrophe ends a word, as in "l'uomo"."""
    capitalises_nouns: bool = False
    has_ordinal_stop: bool = False
    counts_to_half: bool = False
    """Whether "half three" is 2:30."""
    has_genitive_s: bool = False
    has_negative_concord: bool = False

    @cached_property
    def glosses(self) -> dict[str, tuple[str, ...]]:
        entries = (entry.split("=") for entry in self.closed_words.split())
        table = {form: tuple(to.split(",")) for forms, to in entries for form in forms.split("|")}
        names = zip(f"{self.months} {self.weekdays}".split(), MONTH_NAMES + WEEK, strict=True)
        return table | {form: (name,) for form, name in names}
