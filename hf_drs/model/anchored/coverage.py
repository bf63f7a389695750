"""Keeps the search from passing over a stretch of the sentence.

A model that has seen mostly short sentences tends to stop early on a long one, and its DRS would
silently leave out the rest.
"""

from torch import Tensor
from torch.nn import functional

from hf_drs.model.anchored.grammar import Grammar, Phase, State
from hf_drs.notation.anchored import Kind

# Of the 4,597 gold training DRSs, two go five such words without a referent, and none goes six.
MOST_SKIPPED = 4


class Coverage:
    """Counts words that have a candidate concept. `words` and `concepts` are their positions."""

    def __init__(self, grammar: Grammar, words: Tensor, concepts: Tensor) -> None:
        self.grammar = grammar
        marks = words.new_zeros(len(words), words.shape[1] + 1).scatter_(1, concepts + 1, 1)
        self.before = functional.pad(marks[:, 1:].cumsum(1), (1, 0))
        self.next_column = int((grammar.kinds == Kind.NEXT).nonzero())

    def restrict(self, legal: Tensor, state: State, owners: Tensor) -> None:
        """Forbid, in place, the next words that lie too far on, and stopping too early."""
        phase, focus, referents, _ = state.counters.unbind(-1)
        declaring = phase == Phase.WORD
        if not declaring.any():
            return
        first_word, before = self.grammar.first_item, self.before[owners]
        last = (state.slots[:, 0].gather(1, focus[:, None]) - first_word).clamp(min=-1)
        near = before - before.gather(1, last + 1) <= MOST_SKIPPED
        legal[:, first_word : first_word + before.shape[1] - 1] &= near[:, :-1]
        full = referents == self.grammar.capacities[owners]
        legal[:, self.next_column] &= near[:, -1] | full | ~declaring
