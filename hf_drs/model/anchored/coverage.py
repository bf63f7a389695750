"""Keeps the search from passing over a stretch of the sentence.

A model that has seen mostly short sentences tends to stop early on a long one, and its DRS would
silently leave out the rest.
"""

import numpy as np
from numpy import ndarray

from hf_drs.model.anchored.grammar import Phase
from hf_drs.model.anchored.states import COUNTERS, FOCUS, PHASE, REFERENTS, WORD, Columns
from hf_drs.model.compiled import compiled
from hf_drs.notation.steps import StepKind

# Of the 4,597 gold training DRSs, two go five such words without a referent, and none goes six.
MOST_SKIPPED = 4


def count_before(words: ndarray, concepts: ndarray) -> ndarray:
    """[sentences, words + 1]: how many words with a candidate concept come before each place."""
    marks = np.zeros((len(words), words.shape[1] + 1), np.int64)
    np.put_along_axis(marks, concepts + 1, 1, 1)
    marks[:, 0] = 0  # Padding.
    return marks.cumsum(1)


@compiled
def restrict(
    layout: Columns, before: ndarray, legal: ndarray, states: ndarray, owners: ndarray
) -> None:
    """Forbid, in place, the next words that lie too far on, and stopping too early."""
    words = before.shape[1] - 1
    for row, owner in enumerate(owners):
        if states[row, COUNTERS, PHASE] != Phase.WORD:
            continue
        last = max(states[row, WORD, states[row, COUNTERS, FOCUS]] - layout.first_item, -1)
        most = before[owner, last + 1] + MOST_SKIPPED
        for word in range(words):
            legal[row, layout.first_item + word] &= before[owner, word] <= most
        full = states[row, COUNTERS, REFERENTS] == layout.capacities[owner]
        if before[owner, words] > most and not full:
            for column in range(layout.vocab_size):
                legal[row, column] &= layout.kinds[column] != StepKind.NEXT
