"""Notice, from the sentences in their headers, predictions that are not for their gold DRSs."""

import unicodedata
from collections.abc import Sequence

from hf_drs.drs import DRS
from hf_drs.scoring.results import Score


def sentences_differ(predicted: DRS, gold: DRS) -> bool:
    """Whether both name a sentence, and not the same one, however each is tokenised."""
    if not predicted.sentence or not gold.sentence or predicted.sentence == gold.sentence:
        return False
    return _letters(predicted) != _letters(gold)


def misplaced(result: Score, predicted: Sequence[DRS], gold: Sequence[DRS]) -> list[int]:
    """The indices of the predictions that were made for other sentences than the gold ones."""
    suspects = {at: predicted[at] for at, pair in enumerate(result.pairs) if pair.sentences_differ}
    if not any(drs.id for drs in suspects.values()):
        return list(suspects)
    # A baseline may answer with a document of the training set, id and sentence included.
    ids = {drs.id for drs in gold}
    return [at for at, drs in suspects.items() if not drs.id or drs.id in ids]


def _letters(drs: DRS) -> str:
    words = (word for word in (drs.sentence or "").split() if word != "ø")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", "".join(words)).casefold()))
