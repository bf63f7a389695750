"""What each word gives: its template and its own sense, and the next best readings."""

from typing import NamedTuple

import numpy as np

from hf_drs.notation.graph.assembly import IMPOSSIBLE
from hf_drs.runtime.network import WordScores

# In nats. Nothing so much less likely than the best choice is worth trying.
_FARTHEST = 7.0
_LEAST_COST = 1e-3  # So that the first reading stays the best.
_SURELY_NOTHING = 0.6


class Choices(NamedTuple):
    """One reading of a sentence in each row."""

    sentences: np.ndarray
    templates: np.ndarray  # [readings, words]
    senses: np.ndarray  # The same: a candidate of the batch, or -1.
    log_probabilities: np.ndarray


def choose(words: WordScores, own: np.ndarray, refers: np.ndarray, beams: int) -> Choices:
    """Each sentence's best reading, and then up to `beams - 1` that differ from it in one word.

    `own` and `refers` tell of each template whether it has its word's own sense, and any referent.
    """
    mask, of_templates, of_senses, owners, extents, is_compound, *_ = words
    senses: np.ndarray = np.full(mask.size, -1)
    ranked = np.lexsort((-of_senses, owners))
    is_best = np.diff(owners[ranked], prepend=-1) != 0
    senses[owners[ranked[is_best]]] = ranked[is_best]
    # Whether a word gives anything is settled first: the first template is the empty one.
    gives = of_templates[:, 0] < np.log(_SURELY_NOTHING)
    templates = (1 + of_templates[:, 1:].argmax(1)) * gives
    extents = np.append(extents, 0)
    is_covered = np.zeros(mask.size, bool)
    for word in np.flatnonzero(extents[senses]):
        if own[templates[word]]:  # "Ice cream" leaves no concept to "cream".
            inside = slice(word + 1, word + 1 + extents[senses[word]])
            of_templates[inside, own], is_covered[inside] = IMPOSSIBLE, True
            templates[inside] = of_templates[inside].argmax(1)
    # A compound that was not chosen leaves a concept to its last word: "nuclear power | plant".
    compounds = np.flatnonzero(is_compound & (own[templates] | is_covered)[owners])
    for word in owners[compounds] + extents[compounds]:
        if not (templates[word] or is_covered[word]) and senses[word] >= 0:
            templates[word] = np.where(own, of_templates[word], -np.inf).argmax()

    templates, senses = templates.reshape(mask.shape) * mask, senses.reshape(mask.shape)
    of_templates = of_templates.reshape(*mask.shape, -1)
    for sentence in np.flatnonzero(~refers[templates].any(1)):  # A DRS needs a referent.
        possible = np.where(refers & mask[sentence, :, None], of_templates[sentence], -np.inf)
        word, template = np.unravel_index(possible.argmax(), possible.shape)
        templates[sentence, word] = template
    chosen = np.take_along_axis(of_templates, templates[..., None], -1)[..., 0] * mask
    of_senses = np.append(of_senses, 0)
    totals = (chosen + of_senses[senses] * own[templates]).sum(1)
    best = Choices(np.arange(len(mask)), templates, senses, totals)
    if beams == 1:
        return best

    sense_costs = of_senses[senses.ravel()[owners]] - of_senses[:-1]
    sense_costs[
        ~own[templates.ravel()[owners]] | (senses.ravel()[owners] == np.arange(len(owners)))
    ] = np.inf
    template_costs = np.where(mask[..., None], chosen[..., None] - of_templates, np.inf)
    np.put_along_axis(template_costs, templates[..., None], np.inf, -1)
    return _with_alternatives(best, beams, template_costs, sense_costs, owners)


def _with_alternatives(
    best: Choices,
    beams: int,
    template_costs: np.ndarray,
    sense_costs: np.ndarray,
    owners: np.ndarray,
) -> Choices:
    changes: list[list[tuple[float, int, bool, int]]] = [[] for _ in best.sentences]
    for sentence, word, template in np.argwhere(template_costs < _FARTHEST).tolist():
        cost = max(template_costs[sentence, word, template], _LEAST_COST)
        changes[sentence].append((cost, word, False, template))
    for candidate in np.flatnonzero(sense_costs < _FARTHEST).tolist():
        sentence, word = divmod(owners[candidate], best.templates.shape[1])
        changes[sentence].append((sense_costs[candidate], word, True, candidate))
    taken = [(row, *one) for row, own in enumerate(changes) for one in sorted(own)[: beams - 1]]
    rows = [*best.sentences, *(one[0] for one in taken)]
    choices = Choices(*(column[rows] for column in best))
    for row, (_, cost, word, is_sense, value) in enumerate(taken, len(changes)):
        (choices.senses if is_sense else choices.templates)[row, word] = value
        choices.log_probabilities[row] -= cost
    return choices
