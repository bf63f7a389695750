"""What the paper's notation and the anchored one share."""

from hf_drs.drs import DRS, get_release
from hf_drs.errors import HfDrsError


class NotationError(HfDrsError):
    """The notation cannot hold a DRS."""


def boxes_for_roles(drs: DRS, release: str) -> set[str]:
    """The boxes that a role may point at: all of them in SBN, and none in an earlier release."""
    if not get_release(release).is_sbn:
        return set()
    opened = {clause[2] for clause in drs.clauses if len(clause) == 3 and clause[1] != "REF"}
    return opened | {clause[0] for clause in drs.clauses}
