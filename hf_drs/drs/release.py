"""What differs between the releases of the Parallel Meaning Bank."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from hf_drs.drs import signatures
from hf_drs.drs.signatures import ALL_RELEASES, SBN_RELEASES, Kind
from hf_drs.drs.structure import DRS

if TYPE_CHECKING:
    from hf_drs.drs.faults import Fault

_INVERSES_IN_SBN = {"AttributeOf", "ColourOf", "ContentOf", "InstanceOf", "PartOf", "SubOf"}


class Release(NamedTuple):
    """A release's operators and rules.

    >>> release = get_release("5.1.0")
    >>> release.notation, release.metric, release.inverse_of("PartOf")
    ('sbn', 'smatch', 'Part')
    """

    name: str

    @property
    def is_sbn(self) -> bool:
        """Whether it is written in the Simplified Box Notation."""
        return self.name in SBN_RELEASES

    @property
    def has_segments(self) -> bool:
        """Whether a discourse relation joins two boxes that a third lists with ``DRS``."""
        return "DRS" in self.operators

    @property
    def notation(self) -> Literal["clauses", "sbn"]:
        """The format that its files are in."""
        return "sbn" if self.is_sbn else "clauses"

    @property
    def metric(self) -> Literal["counter", "smatch"]:
        """What papers report on it."""
        return "smatch" if self.is_sbn else "counter"

    @property
    def operators(self) -> Mapping[str, Kind]:
        """Each operator's kind."""
        return signatures.operator_kinds(self.name)

    def inverse_of(self, role: str) -> str | None:
        """The role that the release's metric turns this one round into, if any."""
        if self.is_sbn and role not in _INVERSES_IN_SBN:
            return None
        return role[:-2] if role.endswith("Of") and role != "Of" else None

    def check(self, drs: DRS) -> "Fault | None":
        """The first fault found in a DRS, or None if it is well-formed."""
        from hf_drs.drs.referee import check

        return check(drs, self.name)

    def join(self, drss: Iterable[DRS]) -> DRS:
        """One DRS for a text, given a well-formed DRS for each of its sentences."""
        from hf_drs.notation.discourse import join

        return join(drss, self.name)


_RELEASES = {name: Release(name) for name in ALL_RELEASES}


def get_release(name: str) -> Release:
    """The release with this name, such as "2.2.0" or "5.1.0"."""
    if name not in _RELEASES:
        raise signatures.unknown_release(name)
    return _RELEASES[name]
