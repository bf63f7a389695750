"""From the graph parser's tokens to a DRS."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from hf_drs.drs import DRS, Clause, get_release
from hf_drs.errors import HfDrsError
from hf_drs.notation.graph.decoding import decode
from hf_drs.notation.graph.nodes import ENTITY, VALUE, Constant, Node
from hf_drs.notation.repair import Decoded, first_well_formed
from hf_drs.notation.spelling import spelled
from hf_drs.runtime.codec import IGNORED, Example
from hf_drs.runtime.hypotheses import END, SPECIAL_TOKENS, UNKNOWN
from hf_drs.runtime.sentence import Sentence
from hf_drs.runtime.tokens import CLOSED, COPY, OWN, from_tokens
from hf_drs.runtime.translation import EVIDENCE, Pairs, Retrieved, Translator, lookups
from hf_drs.runtime.word_codec import WordCodec, concept_starts, index_of
from hf_drs.text.concepts import NO_SYNSET
from hf_drs.text.words import continues_word

# With these, any sentence can be given a DRS.
ALWAYS = {
    "kinds": [OWN, CLOSED, VALUE],
    "templates": ["", OWN, CLOSED],
    "closed": [SPECIAL_TOKENS[UNKNOWN], ENTITY],
    "roles": ["Theme"],
    "rules": [f"Name {COPY}"],
}


def _widen_to_compounds(nodes: list[Node], sentence: Sentence) -> None:
    """Where the first part of a word gives nothing, the last has given a concept for the whole."""
    giving = {node.word for node in nodes}
    for node in nodes:
        is_whole = node.word - 1 not in giving and continues_word(sentence.words, node.word)
        if is_whole and node.label[-4:-3] == "n":
            node.word, node.further_words = node.word - 1, node.further_words + 1


class GraphCodec(WordCodec):
    """Args:
    vocabularies: the kinds of node, templates, closed concepts, roles and rules for constants.
    synonyms: what training data mostly calls a candidate, where Smatch wants another name.
    languages: all that the model reads, if any of them is not English.
    pairs: what training data paired the words of those with.
    retrieves: whether such words also find concepts by their vectors.
    The others are those of `WordCodec`.
    """

    resolves = True
    paddings = WordCodec.paddings | dict.fromkeys(["templates", "links", "values"], IGNORED)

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
        languages: Sequence[str] = (),
        pairs: Pairs | None = None,
        retrieves: bool = True,
    ) -> None:
        super().__init__(release, words, senses, tags, gold_counts, pretrained_encoder, language)
        self._is_sbn = get_release(release).is_sbn
        if not (self._is_sbn or get_release(release).has_segments):
            raise HfDrsError(
                f"The graph parser cannot write release {release}. Use --recipe anchored."
            )
        self.vocabularies, self.synonyms = vocabularies or ALWAYS, synonyms or {}
        self._ids = {name: index_of(entries) for name, entries in self.vocabularies.items()}
        self.languages = list(languages or [language] * (language != "en"))
        self.pairs, self.retrieves = pairs or {}, retrieves and bool(self.languages)
        if self.languages:
            self.in_language(language)
            self._translator = Translator(self.pairs, self.gold_counts)

    def languages_read(self) -> Sequence[str]:
        return self.languages or [self.language]

    def retrieved(self, sentence: Sentence) -> Retrieved | None:
        """Only a processor can retrieve."""
        return None

    def looked_up(self, text: str) -> Sentence:
        """With only the candidates that no training has added to."""
        sentence = super().read(text)
        if (entries := self.text_rules.entries) is None:
            return sentence
        retrieved = self.retrieved(sentence)
        found = lookups(entries(sentence.words), sentence.concepts, retrieved, self.language)
        return sentence._replace(lookups=found)

    def read(self, text: str) -> Sentence:
        return self.translated(self.looked_up(text), {})

    def translated(self, sentence: Sentence, without: Mapping[int, str]) -> Sentence:
        """`without` has the pair that each word of a training text has added itself."""
        offers = [
            self._translator.offers(lookup, self.language, without.get(at))
            for at, lookup in enumerate(sentence.lookups)
        ]
        if not offers:
            return sentence
        concepts, evidence = zip(*offers, strict=True)
        return sentence._replace(concepts=list(concepts), evidence=evidence)

    def inputs(self, reading: Sentence) -> Example:
        inputs = super().inputs(reading)
        if self.languages:
            evidence = np.zeros((len(inputs["concepts"]), EVIDENCE), np.int32)
            for start, rows in zip(concept_starts(reading), reading.evidence, strict=False):
                evidence[start : start + len(rows)] = rows or 0
            inputs["concepts"] = np.concatenate([inputs["concepts"], evidence], 1)
        return inputs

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
        if sentence.lookups:
            _widen_to_compounds(nodes, sentence)
        else:
            self._name_bare_entities(nodes, sentence)
        return nodes

    def _name_bare_entities(self, nodes: list[Node], sentence: Sentence) -> None:
        """A capitalised noun that gives only an entity is its name."""
        for node in nodes:
            at, text = node.word, sentence.words[node.word].text
            if node.label != ENTITY or node.constants or not text.istitle():
                continue
            senses = sentence.concepts[at]
            is_noun = senses and all(one.synset == NO_SYNSET or not one.pos for one in senses)
            is_copied = any(at in one.words for other in nodes for one in other.constants)
            names = [one for one in sentence.constants if one.first == at == one.last]
            if is_noun and names and not is_copied:
                name = spelled(names[0], sentence.words, self._is_sbn)
                node.constants.append(Constant("Name", name, range(at, at + 1)))

    def _to_drs(self, token_ids: Sequence[int], sentence: Sentence) -> DRS:
        return decode(self._nodes(token_ids, sentence), sentence.words, self.release)

    def decode_hypotheses(self, hypotheses: Iterable[Sequence[int]], reading: Sentence) -> Decoded:
        return first_well_formed((self._to_drs(ids, reading) for ids in hypotheses), self.release)

    def spell(self, token_ids: Sequence[int], reading: Sentence) -> list[str]:
        tokens: list[str] = []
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
