"""Notice, from the sentences in their headers, a prediction that is not for its gold DRS."""

import unicodedata

from hf_drs.drs import DRS
from hf_drs.scoring.fixed_answers import is_stand_in


def sentences_differ(predicted: DRS, gold: DRS) -> bool:
    """Whether both name a sentence, and not the same one, however each is tokenised."""
    ours, theirs = predicted.sentence, gold.sentence
    if not ours or not theirs or ours == theirs or _letters(ours) == _letters(theirs):
        return False
    return not is_stand_in(predicted)  # Boxer heads its stand-ins with a remark.


def _letters(sentence: str) -> str:
    text = "".join([word for word in sentence.split() if word != "ø"])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
