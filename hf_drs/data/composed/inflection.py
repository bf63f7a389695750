"""The forms of English nouns and verbs, from WordNet's exceptions and the regular endings."""

import re
from functools import cache
from typing import NamedTuple

from hf_drs.lexicon import wordnet


class VerbForms(NamedTuple):
    base: str
    third: str
    past: str
    participle: str
    ing: str


# WordNet lists no form that equals its lemma, and does not say which forms are archaic.
_UNCHANGED = frozenset(
    """bet broadcast burst cast cost cut forecast hit hurt let put quit read set shed shut slit
    split spread thrust upset""".split()
)
_PASTS = {
    "be": ("was", "been"), "do": ("did", "done"), "go": ("went", "gone"), "get": ("got", "got"),
    "come": ("came", "come"), "become": ("became", "become"), "run": ("ran", "run"),
    "overcome": ("overcame", "overcome"), "beat": ("beat", "beaten"), "work": ("worked", "worked"),
    "learn": ("learned", "learned"), "pen": ("penned", "penned"), "bear": ("bore", "borne"),
}  # fmt: skip
_PLURALS = {"person": "people", "brother": "brothers", "fish": "fish", "sheep": "sheep"}
_PARTICIPLE = re.compile(r"(en|wn|rn|ain|gone|done)$|u(n[gk]?|m)$")


def _with_s(lemma: str) -> str:
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if re.search(r"(s|x|z|ch|sh)$", lemma) else "s")


@cache
def plural(lemma: str) -> str:
    """
    >>> plural("city"), plural("mouse"), plural("fireman")
    ('cities', 'mice', 'firemen')
    """
    if lemma in _PLURALS:
        return _PLURALS[lemma]
    if lemma.endswith("man") and lemma != "human":
        return lemma[:-2] + "en"
    return next(iter(wordnet.irregular_forms(lemma, "n")), _with_s(lemma))


@cache
def verb_forms(lemma: str) -> VerbForms:
    """
    >>> tuple(verb_forms("swim"))
    ('swim', 'swims', 'swam', 'swum', 'swimming')
    """
    irregular = [form for form in wordnet.irregular_forms(lemma, "v") if form != lemma]
    thirds = [form for form in irregular if form.endswith("s") and form != "was"]
    ings = [form for form in irregular if form.endswith("ing")]
    others = [form for form in irregular if form not in thirds + ings]
    regular = re.sub(r"(?<=[^aeiou])y$", "i", lemma).removesuffix("e") + "ed"
    participles = [form for form in others if _PARTICIPLE.search(form)]
    pasts = [form for form in others if form not in participles]
    pasts += [form for form in participles if not re.search(r"[ew]n$", form)] + [regular]
    past, participle = _PASTS.get(lemma, (pasts[0], (participles + pasts)[0]))
    if lemma in _UNCHANGED:
        past = participle = lemma
    third = lemma + "es" if lemma.endswith("o") else _with_s(lemma)
    ing = "being" if lemma == "be" else re.sub(r"(?<=[^eoy])e$", "", lemma) + "ing"
    return VerbForms(lemma, (*thirds, third)[0], past, participle, (*ings, ing)[0])
