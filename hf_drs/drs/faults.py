"""Why a DRS is ill-formed."""

from typing import NamedTuple


class Fault(NamedTuple):
    """Why a DRS is ill-formed."""

    kind: str
    """A short name for the rule that it breaks, such as "unbound referent"."""
    detail: str
    clause: int | None = None
    """The index of the clause at fault, where there is one."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"


class IllFormedError(Exception):
    """Carries a fault out of the rules that found it."""

    def __init__(self, kind: str, detail: str, clause: int | None = None) -> None:
        self.fault = Fault(kind, detail, clause)
