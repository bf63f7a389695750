"""Build a DRS by saying what each word gives, in the same calls for release 2.2.0 and 5.1.0.

`Builder` lists the calls. The DRS is well-formed and aligned, and has its release's conventions.

>>> from hf_drs.drs import Token
>>> tom, did, n_t, pay = (Token("Tom", 0, 3), Token("did", 4, 7), Token("n't", 7, 10),
...                       Token("pay", 11, 14))
>>> builder = new_builder("2.2.0")
>>> subject = builder.name(builder.top, "male.n.02", "Tom", tom)
>>> event = builder.referent(builder.negation(builder.top, n_t), "pay.v.01", pay)
>>> builder.role(event, "Agent", subject)
>>> time = builder.tense(event, "past", did)
>>> print(builder.finish("Tom didn't pay."))
b1 REF x1
b1 male "n.02" x1
b1 Name x1 "tom"
b2 REF t1
b2 time "n.08" t1
b2 TPR t1 "now"
b3 Time e1 t1
b2 NOT b3
b3 REF e1
b3 pay "v.01" e1
b3 Agent e1 x1
"""

from hf_drs.data.building.builder import Builder
from hf_drs.data.building.nested import NestedBuilder
from hf_drs.data.building.parts import (
    Anchor,
    Bound,
    Constant,
    DatePiece,
    Referent,
    Scope,
    Tense,
    Term,
    UnwritableError,
)
from hf_drs.data.building.sequential import SequentialBuilder
from hf_drs.errors import HfDrsError

__all__ = [
    "BUILDERS",
    "Anchor",
    "Bound",
    "Builder",
    "Constant",
    "DatePiece",
    "Referent",
    "Scope",
    "Tense",
    "Term",
    "UnwritableError",
    "new_builder",
]

BUILDERS: dict[str, type[Builder]] = {"2.2.0": NestedBuilder, "5.1.0": SequentialBuilder}


def new_builder(release: str) -> Builder:
    """An empty builder, for one DRS of that release."""
    if release not in BUILDERS:
        raise HfDrsError(f"DRSs can be built for {' and '.join(BUILDERS)}, not for {release!r}.")
    return BUILDERS[release]()
