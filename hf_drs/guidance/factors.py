"""A library and an adjustment range: the factor that each predicate earns a hypothesis."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from hf_drs.errors import HfDrsError
from hf_drs.guidance.steering import PredicateSteering
from hf_drs.lexicon.ontologies import SENSE
from hf_drs.scoring.skeleton import Library, Predicate, adjustment
from hf_drs.scoring.skeleton.library import Examples
from hf_drs.scoring.skeleton.similarity import ADJUSTMENT_RANGE, check_guiding_range

_CACHED_PREDICATES = 200_000


class Guidance:
    """Multiplies a hypothesis's probability by the adjustment factor of each of its predicates.

    `library` is a `Library`, or what one is made of. With `leave_one_out`, a text is parsed
    without the predicates that the library has from that text alone.
    """

    def __init__(
        self,
        library: Library | Examples,
        adjustment_range: float = ADJUSTMENT_RANGE,
        *,
        leave_one_out: bool = False,
    ) -> None:
        check_guiding_range(adjustment_range)
        self.library = library if isinstance(library, Library) else Library(library, "wordnet")
        types = (name for predicate in self.library.predicates for name in predicate.types)
        if not any(SENSE.fullmatch(name) for name in types):
            raise HfDrsError(
                "The parsers write WordNet senses, such as eat.v.01, but the library has none."
            )
        self._range, self._leave_one_out = adjustment_range, leave_one_out
        self._log_factors: dict[tuple[Predicate, str | None], float] = {}

    def log_factor(self, predicate: Predicate, text: str | None = None) -> float:
        """The logarithm of the predicate's factor, in a parse of the text."""
        key = predicate, text if self._leave_one_out else None
        if (value := self._log_factors.get(key)) is None:
            if len(self._log_factors) >= _CACHED_PREDICATES:
                self._log_factors.clear()
            factor = adjustment(self.library.score(*key), self._range)
            value = self._log_factors[key] = math.log(factor)
        return value

    def steering(
        self, processor: Any, readings: Sequence[Any], texts: Sequence[str]
    ) -> PredicateSteering:
        """For one batch of `Parser`."""
        log_factors = [partial(self.log_factor, text=text) for text in texts]
        return PredicateSteering(processor, readings, log_factors)
