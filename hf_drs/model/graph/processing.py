"""The graph parser's processor: words and their candidates in, nodes out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from hf_drs.errors import HfDrsError
from hf_drs.model.graph.targets import Analysed, Targets, targets_of
from hf_drs.model.graph.translations import with_concepts
from hf_drs.model.processing import Survey, TrainingText, by_frequency
from hf_drs.model.words import retrieval
from hf_drs.model.words.processing import WordProcessor
from hf_drs.notation.graph.nodes import VALUE, is_second
from hf_drs.runtime.codec import IGNORED, Example
from hf_drs.runtime.graph_codec import ALWAYS, GraphCodec
from hf_drs.runtime.sentence import Sentence
from hf_drs.runtime.tokens import CLOSED, OWN
from hf_drs.runtime.translation import EVIDENCE, Pairs, Retrieved
from hf_drs.runtime.word_codec import concept_starts
from hf_drs.text.concepts import is_false_sense


def _names(survey: Survey) -> dict[str, str]:
    """What gold data most often calls each candidate."""
    return dict(pair.split() for pair in reversed(by_frequency(survey, "called")))


def _paired(targets: Targets) -> dict[int, str]:
    """What each foreign word gives: a concept or, where the sense is in doubt, only a lemma."""
    sentence, is_sure = targets.sentence, not targets.item.weak_labels
    return {
        word: sentence.concepts[word][candidate].concept[: None if is_sure else -3]
        for word, candidate in targets.senses.items()
        if sentence.lookups
    }


def _pairs(survey: Survey, known: Pairs) -> Pairs:
    pairs = {key: dict(counts) for key, counts in known.items()}
    for pair in by_frequency(survey, "pair"):
        key, _, name = pair.rpartition(" ")
        counts = pairs.setdefault(key, {})
        counts[name] = counts.get(name, 0) + survey["pair", pair]
    return pairs


class GraphProcessor(GraphCodec, WordProcessor):
    _is_extended = False

    def prepare(self, texts: Iterable[str], corpus: bool = False) -> None:
        if self.retrieves and self.text_rules.entries:
            rules = self.text_rules
            # A corpus's texts are not split into sentences.
            texts = [rules.tidy(text).text for text in texts] if corpus else texts
            split = (text[slice(*span)] for text in texts for span in rules.split_sentences(text))
            retrieval.prepare(texts if corpus else split, rules)

    def retrieved(self, sentence: Sentence) -> Retrieved | None:
        return retrieval.retrieved(sentence.text, self.text_rules) if self.retrieves else None

    def analysed(self, item: TrainingText) -> TrainingText:
        """With the work done that `survey` and `example` share."""
        targets = targets_of(item, self.in_language(item.language))
        return Analysed(item.text, language=item.language, targets=targets)

    def survey(self, item: TrainingText) -> Survey:
        own = self.in_language(item.language)
        targets = targets_of(item, own)
        item, lookups = targets.item, targets.sentence.lookups
        if item.dictionary:
            return Counter()
        counts = own.survey_words(targets.item, targets.sentence, targets.senses)
        # A sentence that was made from gold ones pairs no word anew.
        for word, name in () if item.weak_senses else _paired(targets).items():
            lemmas = {entry.lemma for entry in lookups[word].entries}
            counts.update(("pair", f"{own.language} {lemma} {name}") for lemma in lemmas)
        if targets.nodes and not item.other_drs:
            counts.update(("templates", template) for template in targets.templates())
            counts.update(("rules", rule) for _, rule, _ in targets.values)
        counts.update(("kinds", kind) for kind in targets.kinds)
        for node, kind in zip(targets.nodes, targets.kinds, strict=True):
            counts.update(("roles", role) for role, _ in node.links)
            if kind == CLOSED:
                counts["closed", node.label] += 1
            elif kind == OWN and item.gold and self._is_sbn and not lookups:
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
            vocabularies={name: [*dict.fromkeys(ALWAYS[name] + found[name])] for name in ALWAYS},
            synonyms={concept: name for concept, name in _names(survey).items() if concept != name},
            languages=self.languages,
            pairs=_pairs(survey, {}),
            retrieves=self.retrieves,
            **self.fitted_words(survey, words, senses, tags),
        )

    def extended(self, survey: Survey) -> Self:
        """This processor, with all that the surveyed data holds added to its vocabularies."""

        def more(entries: Sequence[str], name: str) -> list[str]:
            return [*dict.fromkeys([*entries, *by_frequency(survey, name)])]

        counts = Counter({concept: survey["gold", concept] for concept in more((), "gold")})
        synonyms = {**self.synonyms, **_names(survey)}
        extended = type(self)(
            self.release,
            {name: more(entries, name) for name, entries in self.vocabularies.items()},
            {concept: name for concept, name in synonyms.items() if concept != name},
            more(self.words, "word"),
            more(self.senses, "sense"),
            self.tags,
            dict(counts + Counter(self.gold_counts)),
            self.pretrained_encoder,
            self.language,
            self.languages,
            _pairs(survey, self.pairs),
            self.retrieves,
        )
        extended._is_extended = True
        return extended

    def config_sizes(self) -> dict[str, Any]:
        named = {name: list(self.vocabularies[name]) for name in ALWAYS if name != "closed"}
        sizes = {"release": self.release, "vocab_size": len(self.vocabularies["closed"])}
        foreign = {"evidence_size": EVIDENCE * bool(self.languages), "retrieves": self.retrieves}
        return super().config_sizes() | named | sizes | foreign

    def _with_offers(self, targets: Targets) -> tuple[Targets, Example]:
        """Foreign words get the candidates that they would have in a new sentence.

        A concept that is not among them is added, for its node, but is no label to learn from.
        Fine-tuning is meant to fit its own sentences, so there a word keeps its own pair.
        """
        sentence, senses = targets.sentence, targets.senses
        concepts = {word: sentence.concepts[word][at].concept for word, at in senses.items()}
        offered = self.translated(sentence, {} if self._is_extended else _paired(targets))
        sentence, senses = with_concepts(offered, concepts)
        labelled = {word: at for word, at in senses.items() if at < len(offered.concepts[word])}
        example = self.word_example(targets.item, sentence, labelled)
        return targets._replace(sentence=sentence, senses=senses), example

    def example(self, item: TrainingText) -> Example:
        own, ids = self.in_language(item.language), self._ids
        targets = targets_of(item, own)
        if targets.sentence.lookups:
            targets, example = own._with_offers(targets)
        else:
            example = own.word_example(targets.item, targets.sentence, targets.senses)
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

    def _node_labels(self, targets: Targets) -> Sequence[tuple[int, ...]]:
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
