"""What the graph parser should say of a training text, before it is put in numbers."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from hf_drs.drs import check, get_release
from hf_drs.errors import HfDrsError
from hf_drs.model.graph import translations
from hf_drs.model.processing import SpanLabel, TrainingText
from hf_drs.model.words.processing import labelled_senses
from hf_drs.notation.graph.anchors import Anchoring
from hf_drs.notation.graph.encoding import encode
from hf_drs.notation.graph.nodes import ROOT, TIME, VALUE, Node, is_box, renumbered
from hf_drs.notation.graph.values import PERSONS
from hf_drs.runtime.graph_codec import GraphCodec
from hf_drs.runtime.sentence import Sentence
from hf_drs.runtime.tokens import CLOSED, COPY, OWN
from hf_drs.text import Language


class Targets(NamedTuple):
    item: TrainingText
    """With its text tidied, as for parsing."""
    sentence: Sentence
    senses: dict[int, int]
    """The right candidate of each word that has one."""
    nodes: list[Node]
    kinds: list[str]
    values: list[tuple[int, str, int]]
    """Each a node, a rule, and the candidate that it copies or -1."""

    def templates(self) -> list[str]:
        kinds: list[list[str]] = [[] for _ in self.sentence.words]
        for node, kind in zip(self.nodes, self.kinds, strict=True):
            kinds[node.word].append(kind)
        return [" ".join(one) for one in kinds]


@dataclass(frozen=True)
class Analysed(TrainingText):
    targets: Targets = field(kw_only=True)


def targets_of(item: TrainingText, codec: GraphCodec) -> Targets:
    """`codec` is for the item's language."""
    if isinstance(item, Analysed):
        return item.targets
    language, release = codec.text_rules, codec.release
    item = _tidied(item, language)
    sentence = codec.looked_up(item.text)
    if (drs := item.drs or item.other_drs) is None:
        senses = labelled_senses(item, sentence)
        return Targets(item, sentence, senses, [], [], [])
    source = release if item.drs else drs.release or release
    if fault := check(drs, source):
        raise HfDrsError(f"ill-formed: {fault}")
    anchoring = Anchoring(
        *sentence[1:4],
        get_release(source).is_sbn,
        language,
        partial(translations.likenesses, sentence, language) if sentence.lookups else None,
        item.projected,
    )
    nodes = encode(drs, source, anchoring)
    if item.other_drs and not get_release(release).is_sbn:
        nodes = _as_in_clauses(nodes)
    if not nodes:
        raise HfDrsError("The DRS has no referent.")
    senses = {}
    if sentence.lookups:
        if not item.gold or item.projected:
            translations.refuse_unfit(nodes, sentence, anchoring)
        owned = translations.own_concepts(nodes, sentence, language)
        sentence, senses = translations.with_concepts(sentence, owned)
    kinds, values = [], []
    for index, node in enumerate(nodes):
        if is_box(node.label) or node.label in (TIME, VALUE):
            kinds.append(node.label)
        elif sentence.lookups:
            kinds.append(OWN if owned.get(node.word) == node.label else CLOSED)
        else:
            candidate = anchoring.own_candidate(node)
            is_own = candidate is not None and senses.setdefault(node.word, candidate) == candidate
            kinds.append(OWN if is_own else CLOSED)
        for constant in node.constants:
            copied = anchoring.copied_candidate(constant.value, node.word)
            rule = f"{constant.role} {constant.value if copied is None else COPY}"
            values.append((index, rule, -1 if copied is None else copied))
    return Targets(replace(item, drs=None), sentence, senses, nodes, kinds, values)


def _as_in_clauses(nodes: list[Node]) -> list[Node]:
    """The referents of SBN, much as release 2.2.0 has them, with only their verbs' roles."""
    for node in nodes:
        if any(one.role in ("EQU", "Sub") and one.value in PERSONS for one in node.constants):
            node.label = VALUE
        node.home, node.links = ROOT, node.links if node.label[-4:-3] == "v" else []
    kept = [index for index, node in enumerate(nodes) if not is_box(node.label)]
    return renumbered(nodes, sorted(kept, key=lambda at: (nodes[at].word, nodes[at].label != TIME)))


def _tidied(item: TrainingText, language: Language) -> TrainingText:
    tidied = language.tidy(item.text)
    if tidied.text == item.text:
        return item
    labels = (SpanLabel(*tidied.span(one.start, one.end), *one[2:]) for one in item.labels)
    drs, other_drs = (one and tidied.apply(one) for one in (item.drs, item.other_drs))
    return replace(item, text=tidied.text, drs=drs, other_drs=other_drs, labels=tuple(labels))
