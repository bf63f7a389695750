"""Reading and writing DRSs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hf_drs.formats.logic import formula
    from hf_drs.formats.rendering import FORMATS, Format, format_of, render
    from hf_drs.formats.smt_lib import entailment

__all__ = ["FORMATS", "Format", "entailment", "format_of", "formula", "render"]


def __getattr__(name: str) -> Any:
    # A command that only reads DRSs should not wait for the pictures to be imported.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "smt_lib" if name == "entailment" else "rendering"
    return getattr(import_module(f"hf_drs.formats.{home}"), name)
