"""Parsing in the processes that `accelerate launch` has started: one for each GPU, or on CPUs."""

from collections.abc import Callable, Iterator, Sequence

import torch
from accelerate import PartialState
from accelerate.utils import gather_object

from hf_drs.parsing import Parse, Parser

_TEXTS_IN_A_TURN = 4_000


def device() -> torch.device:
    """This process's own."""
    state = PartialState(cpu=not torch.cuda.is_available())
    return state.device


def map_in_turns[Output](
    parser: Parser,
    write: Callable[[Parse, int], Output],
    texts: Sequence[str],
    beams: int | None = None,
) -> Iterator[Output]:
    """As `Parser.map`. Every process must run it to its end, and the main one gets the results."""
    state = PartialState()
    size = _TEXTS_IN_A_TURN * state.num_processes
    for start in range(0, len(texts), size):
        turn = range(start, min(start + size, len(texts)))
        # Every nth text, so that the shares are as hard as one another.
        own = turn[state.process_index :: state.num_processes]
        parses = parser.stream([texts[index] for index in own], beams)
        written = [(index, write(parse, index)) for index, parse in zip(own, parses, strict=True)]
        everything = dict(gather_object(written))
        if state.is_main_process:
            yield from (everything[index] for index in turn)
    state.destroy_process_group()
