"""Loops that Numba compiles on first use, and keeps on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that they vectorise. Infinities keep their meaning: they mask choices.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}
OPTIONS: dict[str, Any] = {"fastmath": _FAST_MATH, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(function, cache=True, nogil=True, **OPTIONS))
