"""English's cues, for the words that its cue words gloss."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from hf_drs.text.en.anchor_cues import ANCHOR_CUES
from hf_drs.text.en.node_cues import NODE_CUES
from hf_drs.text.en.numbers import read_numbers
from hf_drs.text.glossed.grammar import Grammar
from hf_drs.text.glossed.lemmas import is_word
from hf_drs.text.glossed.words import glosses, meanings
from hf_drs.text.language import AnchorCues, Cue, NodeCues
from hf_drs.text.words import Word, continues_word, form_at, word_set

_NEGATIONS = word_set("not never no nobody nothing nowhere neither")
_MODALS = word_set("can could may must should")
_LEAST_UNKNOWN = 3


def _forms(english: Iterable[str], grammar: Grammar) -> frozenset[str]:
    wanted = frozenset(english)
    return frozenset(form for form, own in grammar.glosses.items() if wanted.intersection(own))


def _each(table: Mapping[str, frozenset[str]], grammar: Grammar) -> dict[str, frozenset[str]]:
    return {key: _forms(english, grammar) for key, english in table.items()}


def anchor_cues(grammar: Grammar) -> AnchorCues:
    classes = {name: one for name, one in vars(ANCHOR_CUES).items() if isinstance(one, frozenset)}
    auxiliaries = _forms(ANCHOR_CUES.finite_copulas | {"will", "would"}, grammar)
    return replace(
        ANCHOR_CUES,
        **_each(classes, grammar),  # type: ignore[arg-type]
        concepts=_each(ANCHOR_CUES.concepts, grammar),
        carries_tense=lambda forms, at, *_: forms[at] in auxiliaries,
    )


def node_cues(grammar: Grammar) -> NodeCues:
    return NodeCues(
        operators=_each(NODE_CUES.operators, grammar),
        negations={
            form: count
            for word, count in sorted(NODE_CUES.negations.items(), key=lambda pair: pair[1])
            for form in _forms([word], grammar)
        },
        concepts=_each(NODE_CUES.concepts, grammar),
        constants=_each(NODE_CUES.constants, grammar),
        possessives=_forms(NODE_CUES.possessives, grammar),
        # The tense of a perfect is on its participle.
        tense=_forms(NODE_CUES.tense - word_set("has have had"), grammar),
    )


def cues(words: Sequence[Word], grammar: Grammar) -> list[Cue]:
    """Only words with one reading count."""
    forms = [own[0] if len(own) == 1 else "" for own in meanings(words, grammar)]
    found, numbers, covered = [], read_numbers(forms), -1
    for at, (word, form) in enumerate(zip(words, forms, strict=True)):
        is_idiom = form_at(forms, at + 1) == "only" or form_at(forms, at - 1) == "or"
        if form in _NEGATIONS and not is_idiom:
            found.append(Cue("negation", at, at))
        elif form in _MODALS and word.text.lower() not in grammar.months.split():
            found.append(Cue("modal", at, at))
        elif at > covered and (number := numbers.get(at)) and not number.is_ordinal:
            covered = number.last
            if number.value > 1 or word.text[0].isdigit():
                found.append(Cue("number", at, covered))
        elif at and word.text.istitle() and not grammar.capitalises_nouns:
            is_other = form or is_word(word.text.lower(), grammar) or continues_word(words, at + 1)
            found += [] if is_other else [Cue("name", at, at)]
    return found


def is_foreign(words: Sequence[Word], grammar: Grammar) -> bool:
    """Whether most words in lower case are unknown, and they are not just a few."""
    glossed = glosses(words, grammar)
    known = [
        is_word(word.text, grammar)
        for word, gloss in zip(words, glossed, strict=True)
        if word.text.islower() and word.text.isalpha() and not gloss[0].isdigit()
    ]
    return known.count(False) >= max(_LEAST_UNKNOWN, known.count(True))
