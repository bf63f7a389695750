"""Discourse Representation Structures in clause form: the type, its files and the Referee."""

from hf_drs.drs.clause_file import ClauseFile, dump, dumps, load, loads
from hf_drs.drs.referee import Fault, check, check_any, infer_releases, main_box
from hf_drs.drs.signatures import RELEASES, Kind, operator_kinds, signature
from hf_drs.drs.structure import DRS, Clause, Token, is_concept, is_constant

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
