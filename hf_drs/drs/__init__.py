"""Discourse Representation Structures in clause form: the type, its files and the Referee."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hf_drs.drs.referee import Fault, check, check_any, infer_releases, main_box
from hf_drs.drs.signatures import RELEASES, Kind, operator_kinds, signature
from hf_drs.drs.structure import DRS, Clause, Token, is_concept, is_constant

if TYPE_CHECKING:
    from hf_drs.formats.clause_file import ClauseFile, dump, dumps, load, loads

__all__ = [
    "DRS",
    "RELEASES",
    "Clause",
    "ClauseFile",
    "Fault",
    "Kind",
    "Token",
    "check",
    "check_any",
    "dump",
    "dumps",
    "infer_releases",
    "is_concept",
    "is_constant",
    "load",
    "loads",
    "main_box",
    "operator_kinds",
    "signature",
]


def __getattr__(name: str) -> Any:
    # Reading and writing live in `formats`, which imports this package.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("hf_drs.formats.clause_file"), name)
