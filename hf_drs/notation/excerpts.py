"""The part of a text's DRS that one of its sentences gives."""

from bisect import bisect_left

from hf_drs.drs import DRS, RELEASES, check_any, is_concept, possible_releases
from hf_drs.drs.structure import is_introduction
from hf_drs.notation.repair import repair


class Excerpts:
    """Indexes a DRS, so that an excerpt costs no more than its own size."""

    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.starts = sorted((own[0].start, at) for at, own in enumerate(drs.alignments) if own)
        self.descriptions: dict[str, list[int]] = {}
        self.joints: dict[str, list[int]] = {}
        for at, clause in enumerate(drs.clauses):
            if is_concept(clause) or clause[1] in ("REF", "Name"):
                self.descriptions.setdefault(clause[2 + is_concept(clause)], []).append(at)
            elif clause[1] in ("DRS", "CONJUNCTION"):
                self.joints.setdefault(clause[2], []).append(at)
        has_segments = any(clause[1] == "DRS" for clause in drs.clauses)  # A part may have none.
        self.releases = RELEASES[:1] if has_segments else possible_releases(drs)

    def __call__(self, start: int, end: int) -> DRS | None:
        """What the characters from `start` to `end` say, with the whole's variables and offsets.

        A referent that they take from elsewhere comes with its concept and its name. None is for
        a span that gives no clause.
        """
        drs, starts = self.drs, self.starts
        own = [at for _, at in starts[bisect_left(starts, (start,)) : bisect_left(starts, (end,))]]
        if not own:
            return None
        terms = {term for at in own for term in drs.clauses[at]}
        introduced = {drs.clauses[at][2] for at in own if is_introduction(drs.clauses[at])}
        kept = {*own}.union(*(self.descriptions.get(term, ()) for term in terms - introduced))
        joints = (at for term in terms for at in self.joints.get(term, ()))
        rows = sorted(kept.union(at for at in joints if drs.clauses[at][0] in terms))
        part = DRS(
            tuple(drs.clauses[at] for at in rows),
            tuple(drs.alignments[at] for at in rows),
            sentence=drs.sentence and drs.sentence[start:end],
            release=drs.release,
        )
        return repair(part, self.releases[0]) if check_any(part, self.releases) else part
