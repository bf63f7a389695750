"""How the paper's three set-ups lay out a text and its features for the encoders."""

from collections.abc import Sequence

from hf_drs.features import Columns, feature_tokens
from hf_drs.notation.paper import CLAUSE_SEPARATOR, FIELD_SEPARATOR, source_tokens

SET_UPS = "one", "two", "each"


def feature_groups(features: Sequence[str], encoders: str) -> list[list[str]]:
    """The features of each encoder. The first one also reads the characters."""
    if encoders == "one" or not features:
        return [list(features)]
    return [[], list(features)] if encoders == "two" else [[], *([name] for name in features)]


def sources(text: str, columns: Columns, groups: Sequence[Sequence[str]]) -> list[list[str]]:
    """The tokens of each encoder.

    >>> columns = {"words": ["I", "ran"], "lemma": ["I", "run"], "pos": ["PRP", "VBD"]}
    >>> for encoders in "one", "two":
    ...     for tokens in sources("I ran", columns, feature_groups(["lemma", "pos"], encoders)):
    ...         print(encoders, *tokens)
    one ^^^ i ||| I PRP *** r a n ||| r u n VBD
    two ^^^ i ||| r a n
    two I PRP *** r u n VBD
    """
    first, *others = groups
    characters = _interleaved(columns, first, with_words=True) if first else source_tokens(text)
    return [characters, *(_interleaved(columns, group, with_words=False) for group in others)]


def _interleaved(columns: Columns, features: Sequence[str], with_words: bool) -> list[str]:
    tokens = []
    for index, word in enumerate(columns["words"]):
        tokens.append(CLAUSE_SEPARATOR)
        if with_words:
            tokens += [*source_tokens(word), FIELD_SEPARATOR]
        for name in features:
            tokens += feature_tokens(name, columns[name][index])
    return tokens[1:]
