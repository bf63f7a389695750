"""Parse English into Discourse Representation Structures."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from hf_drs._util.collection import collection_paused

if TYPE_CHECKING:
    from hf_drs.data import load_pmb
    from hf_drs.drs import DRS
    from hf_drs.parsing import parse

__version__ = "0.1.0"
__all__ = ["DRS", "__version__", "load_pmb", "parse"]

# Imported on first use, so that scoring a file does not wait for torch.
_HOMES = {"DRS": "hf_drs.drs", "load_pmb": "hf_drs.data", "parse": "hf_drs.parsing"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with collection_paused():
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})


class _Package(ModuleType):
    def __reduce__(self) -> tuple[Any, ...]:
        # `datasets.map` pickles each module that its function names. Outside site-packages, as in
        # an editable install, it would take all that the package holds, and fail.
        return import_module, (self.__name__,)


sys.modules[__name__].__class__ = _Package
