"""What a fine-tuned model did not learn of the DRSs that it was given."""

from collections.abc import Sequence

from hf_drs.drs import DRS, is_concept, is_constant
from hf_drs.drs.structure import concept_of
from hf_drs.lexicon import wordnet
from hf_drs.model.processing import TrainingText
from hf_drs.parsing import Parser

_MOST_PARSED = 1000
_MOST_NAMED = 20


def describe_fit(parser: Parser, items: Sequence[TrainingText]) -> str:
    """Names each concept and constant of a text's DRS that the model's parse of it lacks."""
    sample = items[:_MOST_PARSED]
    lines = []
    for item, parse in zip(sample, parser.parse([one.text for one in sample]), strict=True):
        written = _symbols(parse)
        wanted = _symbols(item.drs) if item.drs and not item.drs.placeholder else {}
        if missing := [name for meaning, name in wanted.items() if meaning not in written]:
            lines.append(f"  {item.text[:60]!r}: {', '.join(missing)}")
    texts = f"the {'first ' * (len(sample) < len(items))}{len(sample):,} training texts"
    if not lines:
        return f"learnt every concept and constant of {texts}"
    title = f"not learnt: concepts or constants in {len(lines):,} of {texts}"
    return "\n".join([title + (", such as:" if lines[_MOST_NAMED:] else ":"), *lines[:_MOST_NAMED]])


def _symbols(drs: DRS) -> dict[int | str, str]:
    """Concepts and constants by their meaning, since a synonym is as good."""
    symbols: dict[int | str, str] = {}
    for clause in drs.clauses:
        if is_concept(clause):
            synset = wordnet.synset_of(concept := concept_of(clause))
            symbols[concept if synset is None else synset] = concept
        else:
            symbols |= {term: term for term in clause if is_constant(term)}
    return symbols
