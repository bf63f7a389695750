"""The batches of an epoch. They depend only on the seed, so a run can resume at any step."""

import math
from collections.abc import Callable

import numpy as np

from hf_drs.runtime.codec import Example
from hf_drs.training.preparation import Examples
from hf_drs.training.recipe import Stage

_BATCHES_IN_A_POOL = 100


def _length(example: Example) -> int:
    if "templates" in example:  # The graph parser pads both its words and its nodes.
        return 3 * len(example["templates"]) + len(example["labels"])
    # A pretrained encoder's work outweighs the decoder's, so its padding matters most.
    return 1000 * len(example.get("pieces", ())) + len(example.get("labels", example["input_ids"]))


def fitted_to_steps(stage: Stage, examples: Examples, report: Callable[[str], None]) -> Stage:
    """The stage with its passes scaled, so that it takes about `min_steps` to `max_steps`."""
    size = sum(passes * len(examples.get(name, ())) for name, passes in stage.data.items())
    steps = stage.epochs * size / stage.batch_size
    wanted = min(max(steps, stage.min_steps or 0), stage.max_steps or math.inf)
    if not size or wanted == steps:
        return stage
    setting, factor = "min_steps" if wanted > steps else "max_steps", wanted / steps
    report(f"{setting} is {wanted:,}: an epoch makes {factor:.3g} times its passes over the data")
    data = {name: passes * factor for name, passes in stage.data.items()}
    return stage.model_copy(update={"data": data})


def epoch_batches(
    examples: Examples, stage: Stage, seed: tuple[int, ...], epoch: int
) -> list[list[Example]]:
    """Batches cut from pools sorted by length, in random order. Every epoch has as many.

    A source with a fraction of a pass goes on where the last epoch stopped.
    """
    with_drs: list[Example] = []
    words_only: list[Example] = []
    for number, (name, passes) in enumerate(stage.data.items()):
        if source := examples.get(name):
            size = round(passes * len(source))
            order = np.random.default_rng([*seed, 0, number]).permutation(len(source))
            picks = order[np.arange(epoch * size, (epoch + 1) * size) % len(source)]
            (with_drs if "labels" in source[0] else words_only).extend(source[i] for i in picks)

    random = np.random.default_rng([*seed, 1, epoch])
    size, batches = stage.batch_size, []
    for group in with_drs, words_only:
        shuffled = [group[index] for index in random.permutation(len(group))]
        for start in range(0, len(shuffled), size * _BATCHES_IN_A_POOL):
            pool = sorted(shuffled[start : start + size * _BATCHES_IN_A_POOL], key=_length)
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return [batches[index] for index in random.permutation(len(batches))]
