"""Loops that Numba compiles on first use, and keeps on disk.

A stored loop is renewed when its own file changes. After changing a constant that it takes from
another file, delete the `__pycache__` folders.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that they vectorise. Infinities keep their meaning: they mask choices.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}


def compiled(function: Function) -> Function:
    dispatcher = numba.njit(function, nogil=True, fastmath=_FAST_MATH, error_model="numpy")
    # With neither the package nor a cache folder writable, each process compiles for itself.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Function, dispatcher)
