"""The DRSs that the SPAR baseline gives for every text, and that ``-ill spar`` puts in."""

from hf_drs.drs import DRS, Clause, get_release
from hf_drs.errors import HfDrsError

_TOM_VOTED_FOR_HIMSELF = """b1 REF x1; b1 Name x1 "tom"; b1 male "n.02" x1;
    b2 REF e1; b2 vote "v.01" e1; b2 Agent e1 x1; b2 Theme e1 x1; b2 Time e1 t1;
    b2 REF t1; b2 time "n.08" t1; b2 TPR t1 "now" """
_HE_SMILED = """b1 REF x1; b1 male "n.02" x1; b2 REF t1; b2 time "n.08" t1; b2 TPR t1 "now";
    b3 REF e1; b3 smile "v.01" e1; b3 Agent e1 x1; b3 Time e1 t1"""
_HE_BRAGGED_ABOUT_IT = """b1 REF x1; b1 male "n.02" x1; b1 PRESUPPOSITION b2;
    b2 REF e1; b2 brag "v.01" e1; b2 Agent e1 x1; b2 Theme e1 x2; b2 Time e1 t1;
    b2 REF t1; b2 time "n.08" t1; b2 TPR t1 "now";
    b3 REF x2; b3 entity "n.01" x2; b3 PRESUPPOSITION b2"""
_I_SACKED_HIM = """b1 REF x1; b1 person "n.01" x1; b1 EQU x1 "speaker";
    b1 REF e1; b1 sack "v.02" e1; b1 Agent e1 x1; b1 Theme e1 x2; b1 Time e1 t1;
    b1 REF t1; b1 time "n.08" t1; b1 TPR t1 "now";
    b2 REF x2; b2 male "n.02" x2; b2 PRESUPPOSITION b1"""

_SPAR = {"2.2.0": _TOM_VOTED_FOR_HIMSELF, "3.0.0": _HE_BRAGGED_ABOUT_IT, "4.0.0": _I_SACKED_HIM}


def spar_clauses(release: str) -> tuple[Clause, ...]:
    """The baseline's one answer."""
    if release not in _SPAR:
        raise HfDrsError(f"SPAR has an answer for releases {', '.join(_SPAR)}, not for {release}.")
    return _clauses(_SPAR[release])


def substitute_clauses(release: str) -> tuple[Clause, ...]:
    """What the official tool scores in place of an ill-formed DRS, which is not always SPAR."""
    return _clauses(_HE_SMILED if get_release(release).has_segments else _HE_BRAGGED_ABOUT_IT)


def is_stand_in(drs: DRS) -> bool:
    """Whether a parser wrote this well-formed DRS only because it had no other."""
    return bool(drs.placeholder) or any("alwayswrongconcept" in clause for clause in drs.clauses)


def _clauses(text: str) -> tuple[Clause, ...]:
    return tuple(tuple(clause.split()) for clause in text.split(";"))
