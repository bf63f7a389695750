"""From the DRSs of a text's sentences to one in which they refer to each other."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hf_drs.drs import DRS, Token, check
from hf_drs.notation.discourse import CONTINUATION, join
from hf_drs.notation.quotations import quotations
from hf_drs.notation.reference.entities import Entity, Question, entities
from hf_drs.notation.reference.mentions import Mention, MentionFinder, ParsedSentence
from hf_drs.notation.reference.merging import merged
from hf_drs.text import Language


class Document:
    def __init__(
        self, text: str, sentences: Sequence[ParsedSentence], release: str, language: Language
    ) -> None:
        self.text, self.sentences, self.release, self.language = text, sentences, release, language
        self.quotations = quotations(sentences) if len(sentences) > 1 else []
        self._quoted = {at: one for one in self.quotations for at in one.sentences}

    def may_refer_back(self) -> bool:
        if len(self.sentences) > 1:
            return True
        if self.language.entries:  # The English resolver only links their sentences.
            return False
        pronouns = self.language.reference_cues.pronouns
        return any(word.text in pronouns for word in self.sentences[0].words)

    def mentions(self) -> list[Mention]:
        found, words = [], 0
        for index, sentence in enumerate(self.sentences):
            found += MentionFinder(sentence, self.language, self.release).mentions(index, words)
            words += len(sentence.words)
        return found

    def reaches(self, anaphor: Mention, head: Mention) -> bool:
        """What is introduced under an operator is out of reach, and so is what is only quoted."""
        quotation = self._quoted.get(head.sentence)
        if not quotation:
            return head.home is None
        is_inside = (
            anaphor.sentence in quotation.sentences and anaphor.sentence != quotation.carrier
        )
        if head.sentence == quotation.carrier:
            box = self.sentences[head.sentence].drs.graph.referents[head.referent or ""].box
            return head.home is None or bool(is_inside and box and box.name == quotation.box)
        return head.home is None and (is_inside or head.is_presupposed)

    def drs(self, choose: Callable[[Question], Entity | None] | None) -> DRS:
        """`choose` resolves each anaphor. Without it, the sentences are only joined."""
        drss = [shifted(one.drs, one.start) for one in self.sentences]
        if choose and self.may_refer_back():
            found = entities(self.mentions(), self.reaches, choose)
            if any(len(entity.mentions) > 1 for entity in found):
                drs = merged(self.text, drss, found, self.release, self.joined)
                if check(drs, self.release) is None:
                    return drs
        return self.joined(drss)

    def joined(self, drss: Sequence[DRS]) -> DRS:
        relations = [self._relation(one) for one in self.sentences[1:]]
        return join(drss, self.release, relations, self.quotations) if relations else drss[0]

    def _relation(self, sentence: ParsedSentence) -> str:
        """No result opens "So many came", where "so" modifies a word."""
        first, second = [*(one for one in sentence.words[:3] if one.text != '"'), None, None][:2]
        openers = self.language.reference_cues.openers
        if not first or not (relation := openers.get(self.language.glosses([first])[0])):
            return CONTINUATION
        modifies = any(
            role.name in ("Degree", "Quantity")
            and sentence.drs.spans.get(getattr(role.target, "name", ""), (-1,))[0] == first.start
            for role in sentence.drs.graph.roles
        )
        return CONTINUATION if modifies and not (second and second.text == ",") else relation


def shifted(drs: DRS, offset: int) -> DRS:
    def shift(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(
            Token(token.text, token.start + offset, token.end + offset) for token in tokens
        )

    if not offset:
        return drs
    return replace(
        drs, alignments=tuple(map(shift, drs.alignments)), unaligned=shift(drs.unaligned)
    )
