"""Writes a text's entities into its DRS: as one referent in release 2.2.0, and by ANA in SBN.

A sentence is changed while it stands alone, and the change is kept only if it stays well-formed.
A referent that an earlier sentence has keeps its ``REF`` clause until the sentences are joined.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from hf_drs.drs import DRS, Clause, Token, check, get_release, is_concept, main_box
from hf_drs.drs.structure import is_introduction
from hf_drs.notation.reference.entities import Entity
from hf_drs.notation.reference.mentions import Mention

_Rows = list[tuple[Clause, tuple[Token, ...]]]
_Place = tuple[int, str]
"""A sentence, and one of its referents."""


def merged(
    text: str,
    drss: Sequence[DRS],
    entities: Sequence[Entity],
    release: str,
    join: Callable[[Sequence[DRS]], DRS],
) -> DRS:
    """The text's DRS. `join` must keep the sentences' clauses, in order, at its start."""
    merger = _Merger(drss, release)
    anaphors = [
        (one, entity) for entity in entities for one in entity.mentions if entity.head.referent
    ]
    for mention, entity in sorted(anaphors, key=lambda pair: pair[0].word):
        if mention is entity.head:
            merger.set_gender(entity)
        elif not mention.referent or merger.resolve(mention, entity.head):
            token = Token(text[mention.start : mention.end], mention.start, mention.end)
            merger.words.setdefault(_place(entity.head), []).append(token)
    return merger.finish(join)


def _place(mention: Mention) -> _Place:
    return mention.sentence, mention.referent or ""


def _renamed(rows: _Rows, names: dict[str, str]) -> _Rows:
    return [
        ((clause[0], clause[1], *(names.get(one, one) for one in clause[2:])), tokens)
        for clause, tokens in rows
    ]


class _Merger:
    def __init__(self, drss: Sequence[DRS], release: str) -> None:
        self.drss, self.release, self.is_sbn = drss, release, get_release(release).is_sbn
        self.rows = [list(zip(drs.clauses, drs.alignments, strict=True)) for drs in drss]
        self.words: dict[_Place, list[Token]] = {}
        self.earlier: dict[_Place, _Place] = {}
        """For a referent that an earlier sentence has, which that is."""

    def set_gender(self, entity: Entity) -> None:
        """A pronoun knows better than the guess from a name."""
        head = entity.head
        if entity.is_gender_sure and head.gender not in ("", entity.gender):
            self.rows[head.sentence] = [
                ((clause[0], entity.gender, *clause[2:]), tokens)
                if clause[1:] == (head.gender, '"n.02"', head.referent)
                else (clause, tokens)
                for clause, tokens in self.rows[head.sentence]
            ]

    def resolve(self, anaphor: Mention, head: Mention) -> bool:
        rows = (self._linked if self.is_sbn else self._united)(anaphor, head)
        if check(DRS(tuple(clause for clause, _ in rows)), self.release):
            return False
        self.rows[anaphor.sentence] = rows
        if head.sentence != anaphor.sentence:
            self.earlier[_place(anaphor)] = _place(head)
        return True

    def _linked(self, anaphor: Mention, head: Mention) -> _Rows:
        own, rows = anaphor.referent or "", self.rows[anaphor.sentence]
        rows = [row for row in rows if row[0][1:3] != ("ANA", own)]
        at = next(at for at, (one, _) in enumerate(rows) if is_concept(one) and one[3] == own)
        # A constant keeps the place of an earlier sentence's referent.
        target = head.referent if head.sentence == anaphor.sentence else '""'
        rows.insert(at + 1, ((rows[at][0][0], "ANA", own, target or ""), rows[at][1]))
        return rows

    def _united(self, anaphor: Mention, head: Mention) -> _Rows:
        own, other, rows = anaphor.referent or "", head.referent or "", self.rows[anaphor.sentence]
        there = [clause for clause, _ in self.rows[head.sentence]]
        home = next(clause[0] for clause in there if clause[1:] == ("REF", other))
        is_presupposed = home in self._presupposed(head.sentence)
        presupposed, host = self._presupposed(anaphor.sentence), self._main(anaphor.sentence)
        known = {
            (*one[1:2], *(own if term == other else term for term in one[2:]))
            for one in there
            if other in one
        }
        box = next(clause[0] for clause, _ in rows if clause[1:] == ("REF", own))

        def is_repeated(clause: Clause) -> bool:
            if is_concept(clause):
                return clause[3] == own
            return clause[1] in ("REF", "Name") and clause[2] == own and clause[1:] in known

        rows = [row for row in rows if not is_repeated(row[0])]
        if head.sentence == anaphor.sentence:
            host = host if is_presupposed else home
            rows, own = _renamed(rows, {own: other}), other
        else:
            rows.append(((f"{own}'s" if is_presupposed else host, "REF", own), ()))
        # What depends on an asserted referent cannot be presupposed.
        moved, asserted = {box} & presupposed, set() if is_presupposed else {own}
        while True:
            asserted |= {one[2] for one, _ in rows if one[0] in moved and is_introduction(one)}
            users = {one[0] for one, _ in rows if not asserted.isdisjoint(one[2:])} & presupposed
            if users <= moved:
                return [
                    ((host, *one[1:]) if one[0] in moved else one, tokens) for one, tokens in rows
                ]
            moved |= users

    def _drs(self, sentence: int) -> DRS:
        clauses, alignments = zip(*dict(self.rows[sentence]).items(), strict=True)
        return replace(self.drss[sentence], clauses=clauses, alignments=alignments)

    def _main(self, sentence: int) -> str:
        return main_box(self._drs(sentence), self.release)

    def _presupposed(self, sentence: int) -> set[str]:
        clauses = [clause for clause, _ in self.rows[sentence]]
        embedded = {term for clause in clauses for term in clause[2:]}
        return {clause[0] for clause in clauses} - embedded - {self._main(sentence)}

    def finish(self, join: Callable[[Sequence[DRS]], DRS]) -> DRS:
        drss = [self._drs(sentence) for sentence in range(len(self.drss))]
        whole = join(drss)
        starts = accumulate((len(drs.clauses) for drs in drss), initial=0)
        names = {
            (sentence, clause[2]): whole.clauses[start + at][2]
            for sentence, (drs, start) in enumerate(zip(drss, starts, strict=False))
            for at, clause in enumerate(drs.clauses)
            if is_introduction(clause)
        }
        earlier = {names[one]: names[other] for one, other in self.earlier.items()}
        words = {names[place]: tokens for place, tokens in self.words.items()}
        rows: _Rows = []
        for clause, tokens in zip(whole.clauses, whole.alignments, strict=True):
            if is_concept(clause):
                tokens = tuple(dict.fromkeys([*tokens, *words.pop(clause[3], ())]))
            if self.is_sbn and clause[1::2] == ("ANA", '""'):
                clause = (*clause[:3], earlier[clause[2]])
            if self.is_sbn or not (is_introduction(clause) and clause[2] in earlier):
                rows.append((clause, tokens))
        clauses, alignments = zip(
            *dict(rows if self.is_sbn else _renamed(rows, earlier)).items(), strict=True
        )
        said = {token.start for tokens in self.words.values() for token in tokens}
        unaligned = tuple(token for token in whole.unaligned if token.start not in said)
        return replace(whole, clauses=clauses, alignments=alignments, unaligned=unaligned)
