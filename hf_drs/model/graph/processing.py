"""The graph parser's processor: words and their candidates in, nodes out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from hf_drs.drs import DRS, Clause
from hf_drs.drs.release import get_release
from hf_drs.errors import HfDrsError
from hf_drs.model.base import IGNORED
from hf_drs.model.graph.configuration import CLOSED, COPY, OWN
from hf_drs.model.graph.targets import Analysed, Targets, targets_of
from hf_drs.model.graph.tokens import from_tokens
from hf_drs.model.processing import Example, Survey, TrainingText, by_frequency
from hf_drs.model.search import END
from hf_drs.model.words.processing import WordProcessor, concept_starts, index_of
from hf_drs.model.words.sentence import Sentence
from hf_drs.notation.graph.decoding import decode
from hf_drs.notation.graph.nodes import ENTITY, VALUE, Constant, Node, is_second
from hf_drs.notation.repair import Decoded, first_well_formed
from hf_drs.notation.spelling import spelled
from hf_drs.text.concepts import is_false_sense

_UNKNOWN = "<unk>"
# With these, any sentence can be given a DRS.
_ALWAYS = {
    "kinds": [OWN, CLOSED, VALUE],
    "templates": ["", OWN, CLOSED],
    "closed": [_UNKNOWN, ENTITY],
    "roles": ["Theme"],
    "rules": [f"Name {COPY}"],
}


def _names(survey: Survey) -> dict[str, str]:
    """What gold data most often calls each candidate."""
    return dict(pair.split() for pair in reversed(by_frequency(survey, "called")))


class GraphProcessor(WordProcessor):
    """Args:
    vocabularies: the kinds of node, templates, closed concepts, roles and rules for constants.
    synonyms: what training data mostly calls a candidate, where Smatch wants another name.
    The others are those of `WordProcessor`.
    """

    paddings = WordProcessor.paddings | dict.fromkeys(["templates", "links", "values"], IGNORED)

    def __init__(
        self,
        release: str = "2.2.0",
        vocabularies: Mapping[str, Sequence[str]] | None = None,
        synonyms: Mapping[str, str] | None = None,
        words: Sequence[str] = (),
        senses: Sequence[str] = (),
        tags: Sequence[str] = (),
        gold_counts: Mapping[str, int] | None = None,
        pretrained_encoder: str | None = None,
        language: str = "en",
    ) -> None:
        super().__init__(release, words, senses, tags, gold_counts, pretrained_encoder, language)
        self._is_sbn = get_release(release).is_sbn
        if not (self._is_sbn or get_release(release).has_segments):
            raise HfDrsError(
                f"The graph parser cannot write release {release}. Use --recipe anchored."
            )
        self.vocabularies, self.synonyms = vocabularies or _ALWAYS, synonyms or {}
        self._ids = {name: index_of(entries) for name, entries in self.vocabularies.items()}

    def analysed(self, item: TrainingText) -> TrainingText:
        """With the work done that `survey` and `example` share."""
        targets = targets_of(item, self.release, self.text_rules)
        return Analysed(item.text, targets=targets)

    def survey(self, item: TrainingText) -> Survey:
        targets = targets_of(item, self.release, self.text_rules)
        item = targets.item
        if item.dictionary:
            return Counter()
        counts = self.survey_words(targets.item, targets.sentence, targets.senses)
        if targets.nodes and not item.other_drs:
            counts.update(("templates", template) for template in targets.templates())
            counts.update(("rules", rule) for _, rule, _ in targets.values)
        counts.update(("kinds", kind) for kind in targets.kinds)
        for node, kind in zip(targets.nodes, targets.kinds, strict=True):
            counts.update(("roles", role) for role, _ in node.links)
            if kind == CLOSED:
                counts["closed", node.label] += 1
            elif kind == OWN and item.gold and self._is_sbn:
                candidate = targets.sentence.concepts[node.word][targets.senses[node.word]]
                counts["called", f"{candidate.concept} {node.label}"] += 1
        return counts

    def fitted(  # type: ignore[override]
        self,
        survey: Survey,
        words: int = 12_000,
        senses: int = 8_000,
        tags: int = 500,
        templates: int = 250,
        closed: int = 800,
        roles: int = 150,
        rules: int = 100,
    ) -> Self:
        limits = {"templates": templates, "closed": closed, "roles": roles, "rules": rules}
        found = {name: by_frequency(survey, name, 2)[:limit] for name, limit in limits.items()}
        found["kinds"] = by_frequency(survey, "kinds")
        found["closed"] = [concept for concept in found["closed"] if not is_false_sense(concept)]
        return type(self)(
            vocabularies={name: [*dict.fromkeys(_ALWAYS[name] + found[name])] for name in _ALWAYS},
            synonyms={concept: name for concept, name in _names(survey).items() if concept != name},
            **self.fitted_words(survey, words, senses, tags),
        )

    def extended(self, survey: Survey) -> Self:
        """This processor, with all that the surveyed data holds added to its vocabularies."""

        def more(entries: Sequence[str], name: str) -> list[str]:
            return [*dict.fromkeys([*entries, *by_frequency(survey, name)])]

        counts = Counter({concept: survey["gold", concept] for concept in more((), "gold")})
        synonyms = {**self.synonyms, **_names(survey)}
        return type(self)(
            self.release,
            {name: more(entries, name) for name, entries in self.vocabularies.items()},
            {concept: name for concept, name in synonyms.items() if concept != name},
            more(self.words, "word"),
            more(self.senses, "sense"),
            self.tags,
            dict(counts + Counter(self.gold_counts)),
            self.pretrained_encoder,
            self.language,
        )

    def config_sizes(self) -> dict[str, Any]:
        named = {name: list(self.vocabularies[name]) for name in _ALWAYS if name != "closed"}
        sizes = {"release": self.release, "vocab_size": len(self.vocabularies["closed"])}
        return super().config_sizes() | named | sizes

    def example(self, item: TrainingText) -> Example:
        targets, ids = targets_of(item, self.release, self.text_rules), self._ids
        example = self.word_example(targets.item, targets.sentence, targets.senses)
        if not targets.nodes:
            return example
        if unknown := set(targets.kinds) - ids["kinds"].keys():
            raise HfDrsError(f"The model has no operator {min(unknown)}.")
        item, is_whole = targets.item, targets.item.other_drs is None
        trust = item.weak_labels, item.weak_labels or item.weak_senses, is_whole
        templates = [
            (ids["templates"].get(template, IGNORED) if is_whole else IGNORED, *trust)
            for template in targets.templates()
        ]
        links = [
            (head, other, ids["roles"].get(role, IGNORED))
            for head, node in enumerate(targets.nodes)
            for role, other in node.links
        ]
        rules = ids["rules"]
        values = [
            (node, rules[rule], at) for node, rule, at in targets.values if rule in rules
        ] * is_whole
        return example | {
            "labels": np.array(self._node_labels(targets), np.int32),
            "templates": np.array(templates, np.int32),
            "links": np.array(links, np.int32).reshape(-1, 3),
            "values": np.array(values, np.int32).reshape(-1, 3),
        }

    def _node_labels(self, targets: Targets) -> list[tuple[int, ...]]:
        starts, rows, slots = concept_starts(targets.sentence), [], Counter[int]()
        for node, kind in zip(targets.nodes, targets.kinds, strict=True):
            if kind == OWN:
                concept = starts[node.word] + targets.senses[node.word]
            else:
                concept = self._ids["closed"].get(node.label, 0)
            is_named = any(constant.role == "Name" for constant in node.constants)
            is_sure = concept > 0 and not (is_named and targets.item.weak_labels)
            home = IGNORED if is_second(node.label) or kind == VALUE else node.home
            if targets.item.other_drs:
                is_sure, home = is_sure and is_named, IGNORED
            rows.append(
                (node.word, self._ids["kinds"][kind], slots[node.word], concept, is_sure, home)
            )
            slots[node.word] += 1
        return rows

    def _nodes(self, token_ids: Sequence[int], sentence: Sentence) -> list[Node]:
        names, starts, nodes = self.vocabularies, concept_starts(sentence), []
        for word, kind, concept, home, values, links in from_tokens(token_ids):
            node = Node(word, names["kinds"][kind], home)
            if node.label == CLOSED:
                node.label = names["closed"][concept]
            elif node.label == OWN:
                candidate = sentence.concepts[word][concept - starts[word]]
                node.label = self.synonyms.get(candidate.concept, candidate.concept)
                node.further_words = candidate.last_word
            for rule, copied in values:
                role, value = names["rules"][rule].split()
                if copied < 0:
                    node.constants.append(Constant(role, value))
                else:
                    found = sentence.constants[copied]
                    value = spelled(found, sentence.words, self._is_sbn)
                    node.constants.append(Constant(role, value, range(found.first, found.last + 1)))
            node.links = [(names["roles"][role], other) for role, other in links]
            nodes.append(node)
        return nodes

    def _to_drs(self, token_ids: Sequence[int], sentence: Sentence) -> DRS:
        return decode(self._nodes(token_ids, sentence), sentence.words, self.release)

    def decode_hypotheses(self, hypotheses: Iterable[Sequence[int]], reading: Sentence) -> Decoded:
        return first_well_formed((self._to_drs(ids, reading) for ids in hypotheses), self.release)

    def spell(self, token_ids: Sequence[int], reading: Sentence) -> list[str]:
        tokens = []
        for node in self._nodes(token_ids, reading):
            tokens += f"word:{node.word}", node.label, f"home:{node.home}"
            tokens += (f"{constant.role}:{constant.value}" for constant in node.constants)
            tokens += (f"{role}:{other}" for role, other in node.links)
        return tokens

    def part_ends(self) -> set[int]:
        """Guidance sees a hypothesis whole."""
        return {END}

    def decode_part(
        self, token_ids: Sequence[int], reading: Sentence, progress: None
    ) -> tuple[list[Clause], None]:
        return list(self._to_drs(token_ids, reading).clauses), None
