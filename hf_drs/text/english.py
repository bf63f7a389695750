"""The closed classes of English words that other packages use."""

from hf_drs.text.en.word_classes import *  # noqa: F403
