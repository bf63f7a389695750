"""The operators of each PMB release, and the types of their arguments."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import MappingProxyType

from hf_drs.drs.structure import Clause, is_concept
from hf_drs.errors import HfDrsError

RELEASES = ("2.2.0", "3.0.0", "4.0.0")
"""The releases that are written as clauses, and scored by COUNTER."""
SBN_RELEASES = ("5.0.0", "5.0.1", "5.1.0")
ALL_RELEASES = RELEASES + SBN_RELEASES
EMPTY_BOX = "EMPTY"
"""``b2 EMPTY`` keeps the place of a box of SBN that has no concept and that nothing opens."""


class Kind(Enum):
    """What an operator does in a DRS."""

    REFERENT = "introduces a referent"
    EMBEDDING = "puts its boxes directly under the clause's box"
    CONDITIONAL = "embeds two boxes, the second also under the first"
    SEGMENT = "embeds a box that a discourse relation must name"
    RELATION = "a discourse relation"
    PRESUPPOSITION = "says that the clause's box is presupposed by another"
    COMPARISON = "compares two terms, in size, time or space"
    ROLE = "a thematic or other role"
    EMPTY = "names a box that holds nothing"


EMBEDDING_KINDS = Kind.EMBEDDING, Kind.CONDITIONAL, Kind.SEGMENT

_COMPARISONS = "APX EQU LEQ LES NEQ STI STO SXN SXP SXY SY1 SY2 SZN SZP TAB TIN TPR"
_RELATIONS = """BACKGROUND COMMENTARY CONTINUATION CONTRAST ELABORATION EXPLANATION INSTANCE
    NARRATION PARALLEL PRECONDITION RESULT TOPIC"""
_RELATIONS_SINCE_3 = "ALTERNATION ATTRIBUTION CONDITION CONSEQUENCE NECESSITY NEGATION POSSIBILITY"
_ROLES = """Affector Agent Asset Attribute Beneficiary Cause Causer ClockTime Co-Agent Co-Patient
    Co-Theme Colour Content ContentOf Context Creator DayOfMonth DayOfWeek Decade Destination
    Duration Equal Experiencer Extent Finish Frequency Goal Instrument Location MadeOf Manner
    Material Measure MonthOfYear Of Order Owner Part PartOf Participant Path Patient Pivot
    Precondition Product Quantity Recipient Result Role Source Start Stimulus Theme Time Title
    Topic Unit User Value YearOfCentury"""
_ROLES_SINCE_3 = "AttributeOf Bearer ColourOf Consumer Degree Instance Operand Player Sub SubOf"
_ROLES_SINCE_5 = "Affectee FeatureOf InstanceOf Name Proposition QuantityOf"
_COMPARISONS_SINCE_5 = "ANA BOT EPR ESU MOR TCT TOP TSU"
_BOX_OPERATORS = """ALTERNATION ATTRIBUTION COMMENTARY CONDITION CONJUNCTION CONSEQUENCE
    CONTINUATION CONTRAST ELABORATION EXPLANATION NECESSITY NEGATION POSSIBILITY PRECONDITION
    RESULT SOURCE"""

# Kind, types, the releases that have them, operators.
_OPERATORS = (
    (Kind.REFERENT, "bx", ALL_RELEASES, "REF"),
    (Kind.EMBEDDING, "bb", RELEASES, "NEC NOT POS"),
    (Kind.EMBEDDING, "bbb", RELEASES, "DIS"),
    (Kind.EMBEDDING, "bxb", RELEASES, "PRP"),
    (Kind.EMBEDDING, "bxb", RELEASES[2:], "Proposition"),
    (Kind.CONDITIONAL, "bbb", RELEASES, "DUP IMP"),
    (Kind.SEGMENT, "bb", RELEASES[:1], "DRS"),
    (Kind.RELATION, "bbb", RELEASES[:1], _RELATIONS),
    (Kind.RELATION, "bb", RELEASES[1:], f"{_RELATIONS} {_RELATIONS_SINCE_3}"),
    (Kind.RELATION, "bb", RELEASES[2:], "SOURCE"),
    (Kind.PRESUPPOSITION, "bb", RELEASES[1:], "PRESUPPOSITION"),
    (Kind.COMPARISON, "btt", RELEASES, _COMPARISONS),
    (Kind.ROLE, "btt", RELEASES, _ROLES),
    (Kind.ROLE, "btt", RELEASES[1:], _ROLES_SINCE_3),
    (Kind.ROLE, "btt", RELEASES[:1], "Name"),
    (Kind.ROLE, "btc", RELEASES[1:], "Name"),
    (Kind.RELATION, "bb", SBN_RELEASES, _BOX_OPERATORS),
    (Kind.COMPARISON, "bxt", SBN_RELEASES, f"{_COMPARISONS} {_COMPARISONS_SINCE_5}"),
    (Kind.ROLE, "bxt", SBN_RELEASES, f"{_ROLES} {_ROLES_SINCE_3} {_ROLES_SINCE_5}"),
    (Kind.EMPTY, "b", SBN_RELEASES, EMPTY_BOX),
)


def unknown_release(name: str) -> HfDrsError:
    return HfDrsError(f"Unknown release {name!r}. Choose from {', '.join(ALL_RELEASES)}.")


@cache
def operators(release: str) -> Mapping[str, tuple[Kind, str]]:
    """Each operator's kind and types."""
    if release not in ALL_RELEASES:
        raise unknown_release(release)
    table = {
        name: (kind, types)
        for kind, types, releases, names in _OPERATORS
        if release in releases
        for name in names.split()
    }
    if release == "4.0.0":
        for name, (kind, types) in list(table.items()):
            if kind is Kind.ROLE:
                table[name + "Of"] = (kind, types[0] + types[2] + types[1])
    return MappingProxyType(table)


@cache
def signature(release: str) -> Mapping[str, str]:
    """Each operator's types, the clause's own box first.

    ``b`` is a box, ``x`` a referent, ``c`` a constant and ``t`` a referent or a constant.
    From release 5.0.0, a role's ``t`` may also be a box.

    >>> signature("2.2.0")["PRP"]
    'bxb'
    """
    return MappingProxyType({name: types for name, (_, types) in operators(release).items()})


@cache
def operator_kinds(release: str) -> Mapping[str, Kind]:
    """Each operator's kind."""
    return MappingProxyType({name: kind for name, (kind, _) in operators(release).items()})


@cache
def kinds_by_shape() -> Mapping[tuple[str, int], Kind]:
    """Over all releases, by operator and number of fields, in which discourse relations differ."""
    return {
        (name, len(types) + 1): kind
        for release in SBN_RELEASES + RELEASES
        for name, (kind, types) in operators(release).items()
    }


def argument_types(clause: Clause, release: str) -> str | None:
    """A type for each field, with ``-`` for the operator. None if no operator has this shape."""
    if is_concept(clause):
        return "b-ct"
    types = signature(release).get(clause[1]) if len(clause) > 1 else None
    return f"b-{types[1:]}" if types and len(types) + 1 == len(clause) else None
