"""The part of a text's DRS that one of its sentences gives."""

from hf_drs.drs import DRS, RELEASES, Clause, check_any, is_concept, possible_releases
from hf_drs.drs.structure import is_introduction
from hf_drs.notation.repair import repair


def excerpt(drs: DRS, start: int, end: int) -> DRS | None:
    """What the characters from `start` to `end` say, with the whole DRS's variables and offsets.

    A referent that they take from elsewhere comes with its concept and its name. None is for a
    span that gives no clause.
    """
    rows = list(zip(drs.clauses, drs.alignments, strict=False))
    own = {clause for clause, tokens in rows if tokens and start <= tokens[0].start < end}
    if not own:
        return None
    terms = {term for clause in own for term in clause}
    introduced = {clause[2] for clause in own if is_introduction(clause)}
    homes = {clause[2]: clause[0] for clause, _ in rows if is_introduction(clause)}
    borrowed = terms & homes.keys() - introduced

    def is_kept(clause: Clause) -> bool:
        if is_concept(clause):
            return clause[3] in borrowed
        if clause[1] in ("REF", "Name"):
            return clause[2] in borrowed
        return clause[1] in ("DRS", "CONJUNCTION") and {clause[0], clause[2]} <= terms

    clauses, alignments = zip(
        *(row for row in rows if row[0] in own or is_kept(row[0])), strict=True
    )
    text = drs.sentence and drs.sentence[start:end]
    part = DRS(clauses, alignments, sentence=text, release=drs.release)
    has_segments = any(clause[1] == "DRS" for clause in drs.clauses)  # The part may have none.
    releases = RELEASES[:1] if has_segments else possible_releases(drs)
    return repair(part, releases[0]) if check_any(part, releases) else part
