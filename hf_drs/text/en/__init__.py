"""English."""

from hf_drs.text.en.anchor_cues import ANCHOR_CUES
from hf_drs.text.en.concepts import concept_candidates
from hf_drs.text.en.constants import constant_candidates
from hf_drs.text.en.cues import cues
from hf_drs.text.en.foreign import is_foreign
from hf_drs.text.en.node_cues import NODE_CUES
from hf_drs.text.en.reference_cues import REFERENCE_CUES
from hf_drs.text.en.sentences import split_sentences
from hf_drs.text.en.tidying import is_plain, mend
from hf_drs.text.en.words import split_words
from hf_drs.text.language import Language
from hf_drs.text.words import normal_form

LANGUAGE = Language(
    code="en",
    name="English",
    is_plain=is_plain,
    mend=mend,
    split_sentences=split_sentences,
    split_words=split_words,
    concept_candidates=concept_candidates,
    constant_candidates=constant_candidates,
    cues=cues,
    is_foreign=is_foreign,
    anchor_cues=ANCHOR_CUES,
    node_cues=NODE_CUES,
    reference_cues=REFERENCE_CUES,
    glosses=lambda words: [normal_form(word.text) for word in words],
)
