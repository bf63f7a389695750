"""Sentences composed by a grammar, whose DRSs are right by construction.

Gold sentences are short, and few have a conditional, a list or two negations. These take their
words from the gold DRSs and WordNet, and put them into such constructions.
"""

from collections.abc import Iterable, Iterator
from random import Random

from hf_drs.data.building import UnwritableError, new_builder
from hf_drs.data.composed import clauses
from hf_drs.data.composed.mining import mine
from hf_drs.data.composed.sentence import Sentence
from hf_drs.data.composed.widening import widen
from hf_drs.data.documents import Document, loose_text
from hf_drs.drs import DRS

__all__ = ["compose"]

LONGEST = 30
"""In words."""
_BUDGETS = {1: 20, 2: 36, 3: 28, 4: 11, 6: 5}


def compose(
    release: str, gold: Iterable[Document], *, seed: int = 0, held_out: Iterable[str] = ()
) -> Iterator[DRS]:
    """Aligned DRSs without end, each of a new sentence that is none of `held_out`."""
    vocabulary = mine(gold)
    wider = widen(vocabulary, new_builder(release).ATTRIBUTE)
    random, seen, count = Random(seed), set(map(loose_text, held_out)), 0
    while True:
        (budget,) = random.choices(list(_BUDGETS), list(_BUDGETS.values()))
        sentence = Sentence(release, vocabulary, wider, random, budget)
        text = sentence.lay_out(clauses.sentence(sentence))
        # The gold data has enough sentences without any construction.
        is_plain = sentence.budget >= budget and not text.endswith("?") and random.random() < 0.85
        if is_plain or len(text.split()) > LONGEST or loose_text(text) in seen:
            continue
        try:
            drs = sentence.builder.finish(text, f"composed:{seed}:{count + 1}")
        except UnwritableError:
            continue
        seen.add(loose_text(text))
        count += 1
        yield drs
