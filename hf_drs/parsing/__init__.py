"""Parsing texts with a model. docs/parsing.md describes it."""

from hf_drs.parsing.function import parse
from hf_drs.parsing.parser import MAX_CHARACTERS, Guide, Parser
from hf_drs.parsing.results import Parse, Status

__all__ = ["MAX_CHARACTERS", "Guide", "Parse", "Parser", "Status", "parse"]
