"""Discourse Representation Structures in clause form: the type, its files and the Referee."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hf_drs.drs.faults import Fault
from hf_drs.drs.referee import check, check_any, infer_releases, main_box, possible_releases
from hf_drs.drs.release import Release, get_release
from hf_drs.drs.signatures import (
    ALL_RELEASES,
    RELEASES,
    SBN_RELEASES,
    Kind,
    operator_kinds,
    signature,
)
from hf_drs.drs.structure import DRS, Clause, Token, is_concept, is_constant

if TYPE_CHECKING:
    from hf_drs.drs.graph import Box, Concept, Constant, Graph, Link, Referent, Role
    from hf_drs.formats.clause_file import ClauseFile, dump, dumps, load, loads

__all__ = [
    "ALL_RELEASES",
    "DRS",
    "RELEASES",
    "SBN_RELEASES",
    "Box",
    "Clause",
    "ClauseFile",
    "Concept",
    "Constant",
    "Fault",
    "Graph",
    "Kind",
    "Link",
    "Referent",
    "Release",
    "Role",
    "Token",
    "check",
    "check_any",
    "dump",
    "dumps",
    "get_release",
    "infer_releases",
    "is_concept",
    "is_constant",
    "load",
    "loads",
    "main_box",
    "operator_kinds",
    "possible_releases",
    "signature",
]


def __getattr__(name: str) -> Any:
    # Reading and writing live in `formats`, which imports this package. Scoring needs no graph.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    is_of_files = name.islower() or name == "ClauseFile"
    home = "hf_drs.formats.clause_file" if is_of_files else "hf_drs.drs.graph"
    return getattr(import_module(home), name)
