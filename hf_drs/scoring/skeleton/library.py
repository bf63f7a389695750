"""A library of gold predicates, in which a predicate scores as its nearest one does."""

import os
from collections.abc import Iterable, Iterator

from hf_drs._util.files import StrPath
from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.lexicon.tree import Ontology
from hf_drs.scoring.skeleton.index import Index
from hf_drs.scoring.skeleton.predicates import Predicate, as_predicate
from hf_drs.scoring.skeleton.reading import Item, drs_item, load_items, read_items, refuse
from hf_drs.scoring.skeleton.similarity import (
    SIMILARITY,
    THRESHOLD,
    UNKNOWN_TYPE,
    Match,
    Scorer,
    fitting_ontology,
)

Examples = StrPath | DRS | Iterable[Item | Predicate | DRS | str]
"""A file, or predicates and DRSs, each as an object or as text."""


def example_items(examples: Examples) -> Iterator[Item]:
    if isinstance(examples, str | os.PathLike):
        yield from load_items(examples)
        return
    if isinstance(examples, DRS | Predicate):
        examples = [examples]
    if not isinstance(examples, Iterable):
        raise HfDrsError(f"A library is a file or a list of examples, not {examples!r:.80}.")
    for index, example in enumerate(examples):
        if isinstance(example, Item):
            yield example
        elif isinstance(example, Predicate):
            yield Item((example,))
        elif isinstance(example, DRS):
            yield drs_item(example, f"library[{index}]", refuse)
        elif isinstance(example, str):
            yield from read_items(example, f"library[{index}]", refuse)
        else:
            raise HfDrsError(f"library[{index}] is not a predicate or a DRS: {example!r:.80}.")


class Library:
    """Without an `ontology`, it is WordNet for types such as ``eat.v.01``, and else TRIPS.

    >>> library = Library(["(eat.v.01 :patient fish.n.02)", "(play.v.03 :theme guitar.n.01)"])
    >>> print(library.lookup("(play.v.03 :theme banjo.n.01)").nearest)
    (play.v.03 :theme guitar.n.01)
    """

    def __init__(
        self,
        examples: Examples,
        ontology: StrPath | Ontology | None = None,
        similarity: str = SIMILARITY,
        threshold: float = THRESHOLD,
    ) -> None:
        # The one sentence that each predicate comes from, or None.
        sources: dict[Predicate, str | None] = {}
        for item in example_items(examples):
            sentence = item.sentence and _spaceless(item.sentence)
            for predicate in item.predicates:
                if sources.setdefault(predicate, sentence) != sentence:
                    sources[predicate] = None
        if not sources:
            raise HfDrsError("A library needs at least one predicate, or a DRS with a role.")
        self.predicates, self._sources = tuple(sources), sources
        ontology = ontology or fitting_ontology(self.predicates, similarity)
        self.scorer = Scorer(ontology, similarity, threshold)
        self._index = Index(self.predicates, self.scorer)
        self._own: dict[str, list[int]] = {}
        for place, sentence in enumerate(sources.values()):
            if sentence:
                self._own.setdefault(sentence, []).append(place)

    def __len__(self) -> int:
        return len(self.predicates)

    def score(self, predicate: Predicate | str, without: str | None = None) -> float:
        """The score alone of `lookup`."""
        predicate = as_predicate(predicate)
        if not without and predicate in self._sources and UNKNOWN_TYPE not in predicate.types:
            return 1.0
        return self._nearest(predicate, without)[0]

    def lookup(self, predicate: Predicate | str, without: str | None = None) -> Match:
        """The nearest gold predicate, or the first of several, with its score and alignment.

        Those that come only from the sentence `without` are left out.
        """
        predicate = as_predicate(predicate)
        score, place = self._nearest(predicate, without)
        return self.scorer.compare(predicate, self.predicates[place]) if score else Match(0.0)

    def _nearest(self, predicate: Predicate, without: str | None) -> tuple[float, int]:
        left_out = self._own.get(_spaceless(without), ()) if without else ()
        return self._index.nearest(predicate, left_out)


def _spaceless(sentence: str) -> str:
    """What a sentence shares with its tokenised form, in which the PMB joins words with ~."""
    return "".join(sentence.replace("~", "").replace("ø", "").split())
