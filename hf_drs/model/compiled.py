"""Loops that Numba compiles on first use, and keeps on disk."""

import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba

# Sums may be reordered, so that they vectorise. Infinities keep their meaning: they mask choices.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}
_IMPORT = re.compile(rb"^from ([\w.]+) import ([\w, ]*)", re.MULTILINE)


@cache
def _stamp(module: str) -> int:
    """A checksum of a module's source, and of all that it imports from its own package."""
    package, stamp, pending = module.partition(".")[0], 0, [module]
    for name in pending:
        source = Path(sys.modules[name].__file__ or "").read_bytes()
        stamp = zlib.crc32(source, stamp)
        for home, names in (map(bytes.decode, found) for found in _IMPORT.findall(source)):
            for other in home, *(f"{home}.{one}" for one in names.split(", ")):
                if other.startswith(f"{package}.") and other in sys.modules:
                    pending += [] if other in pending else [other]
    return stamp


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    # Numba renews a stored loop only when its own file changes, although the loop also holds
    # constants and loops of other files. It files loops under this name.
    function.__qualname__ += f"_{_stamp(function.__module__):08x}"
    dispatcher = numba.njit(function, nogil=True, fastmath=_FAST_MATH, error_model="numpy")
    # With neither the package nor a cache folder writable, each process compiles for itself.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Function, dispatcher)
