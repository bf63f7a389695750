"""Text in, DRSs out: sentence splitting, worker processes and the choice among hypotheses."""

import multiprocessing
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

from hf_drs._util.batches import batches_by_length, each_text, even_chunks
from hf_drs._util.collection import collection_paused
from hf_drs._util.files import StrPath
from hf_drs._util.workers import ordered_map
from hf_drs.errors import UnreadableError
from hf_drs.notation.reference.entities import Entity, Question
from hf_drs.notation.reference.mentions import ParsedSentence
from hf_drs.parsing.documents import Document
from hf_drs.parsing.engines import Engine, load_engine
from hf_drs.parsing.results import Parse, SentenceResult, joined, refused
from hf_drs.pretrained import DEFAULT
from hf_drs.runtime.codec import Codec, Example
from hf_drs.runtime.hypotheses import Steering
from hf_drs.runtime.resolver import load_resolver
from hf_drs.text import Tidied, get_language

if TYPE_CHECKING:
    import torch

    from hf_drs.model.base import DrsModel
    from hf_drs.model.processing import DrsProcessor

MAX_CHARACTERS = 100_000
_WIDE_BEAMS = 16
# Positions of the first source in a batch, and texts that are sorted by length together.
_BATCH_POSITIONS = {"cpu": 1_200, "cuda": 40_000}
_CHUNK_TEXTS = {"cpu": 1_000, "cuda": 16_000}
_TEXTS_FOR_A_WORKER = 60  # Fewer are parsed before a process has paid for its start.


class Guide(Protocol):
    """What changes the ranking of a parser's hypotheses, as `hf_drs.guidance.Guidance` does."""

    def steering(self, codec: Codec, readings: Sequence[Any], texts: Sequence[str]) -> Steering:
        """For one batch, given each sentence's reading and the whole text that it is part of."""


class _Sentence(NamedTuple):
    text: str
    start: int
    reading: Any
    inputs: Example


class Parser:
    """A model, ready to parse.

    On Linux, a CPU parses a long list in forked processes: `processes` of them, or by default one
    for each core. That is faster than threads, which cannot share Python's work.
    """

    engine: Engine
    keep_tokens = False
    processes: int | None = None
    guidance: Guide | None = None

    def __init__(self, model: "DrsModel", processor: "DrsProcessor") -> None:
        """Parses in PyTorch, on the model's device, with its weights as they are at each call."""
        from hf_drs.parsing.torch_engine import TorchEngine

        self.engine = TorchEngine(model, processor)

    @classmethod
    def load(
        cls,
        name: StrPath = DEFAULT,
        device: "str | torch.device | None" = None,
        *,
        release: str | None = None,
        revision: str | None = None,
        language: str | None = None,
    ) -> Self:
        """A shipped model, a folder or a Hub repository.

        Unless `device` says otherwise, a graph parser with no pretrained encoder runs on the CPU,
        without PyTorch, and any other model on a GPU if there is one. `release` and `language`
        choose among the shipped models, and any other must have them. `revision` pins a Hub
        repository to a branch, tag or commit.
        """
        if language is not None:
            get_language(language)
        parser = cls.__new__(cls)
        parser.engine = load_engine(name, device, release, revision, language)
        return parser

    @property
    def codec(self) -> Codec:
        """Knows the model's `release` and `language`."""
        return self.engine.codec

    def parse(self, texts: Iterable[str], beams: int | None = None) -> list[Parse]:
        """One parse for each text, in order. A text that is refused does not stop the others."""
        return list(self.stream(texts, beams))

    def stream(self, texts: Iterable[str], beams: int | None = None) -> Iterator[Parse]:
        """As `parse`, holding only a few thousand texts at a time."""
        return self.map(lambda parse, _: parse, texts, beams)

    def map[Output](
        self, write: Callable[[Parse, int], Output], texts: Iterable[str], beams: int | None = None
    ) -> Iterator[Output]:
        """As `stream`, through `write`, which gets each parse and its index in the workers."""
        size, most = _CHUNK_TEXTS[self.engine.hardware], self._most_workers()
        remaining = enumerate(each_text(texts))
        head = list(islice(remaining, most * size))
        workers = max(1, min(most, len(head) // _TEXTS_FOR_A_WORKER))
        chunks = even_chunks(chain(head, remaining), workers, size)

        def work(chunk: list[tuple[int, str]]) -> list[Output]:
            indices, own = zip(*chunk, strict=True)
            with collection_paused():
                return list(map(write, self._parse_chunk(own, beams), indices, strict=True))

        if workers > 1:
            # The workers then share what is loaded on first use.
            self._parse_chunk(["Two Danish geese gave up."], beams)
        done = ordered_map(work, chunks, workers) if workers > 1 else map(work, chunks)
        for outputs in done:
            yield from outputs

    def _most_workers(self) -> int:
        can_fork = sys.platform == "linux" and not multiprocessing.current_process().daemon
        if not can_fork or self.engine.hardware != "cpu":
            return 1
        return self.processes or self.engine.workers()

    def documents(self, texts: Sequence[str]) -> list[tuple[Tidied, Document | None]]:
        """Each text with its sentences parsed, and nothing resolved. None is for a refusal."""
        return [
            (tidied, None if isinstance(results, str) else self._document(tidied, results))
            for tidied, results in self._parse_texts(texts, None)
        ]

    def _document(self, tidied: Tidied, results: list[SentenceResult]) -> Document:
        sentences = [ParsedSentence(one.start, one.words, one.decoded.drs) for one in results]
        return Document(tidied.text, sentences, self.codec.release, self.codec.text_rules)

    def _parse_chunk(self, texts: Sequence[str], beams: int | None) -> list[Parse]:
        release, parses = self.codec.release, []
        for tidied, results in self._parse_texts(texts, beams):
            if isinstance(results, str):
                parses.append(refused(tidied.source, results, release))
                continue
            is_whole = all(one.words and one.decoded.drs.alignments for one in results)
            choose = self._chooser(tidied.text, len(results)) if is_whole else None
            parses.append(
                joined(tidied, self._document(tidied, results).drs(choose), results, release)
            )
        return parses

    def _chooser(self, text: str, sentences: int) -> Callable[[Question], Entity | None]:
        resolver = load_resolver()
        # Within one sentence, the parser has had the encoder's help already.
        attention = self.engine.attention(text, resolver.encoder) if sentences > 1 else None
        return partial(resolver.choose, attention=attention)

    def _parse_texts(
        self, texts: Sequence[str], beams: int | None
    ) -> list[tuple[Tidied, list[SentenceResult] | str]]:
        """Each text with its sentences' results, or with why it is refused."""
        tidy = self.codec.text_rules.tidy
        tidied = [tidy(text if isinstance(text, str) else "", MAX_CHARACTERS) for text in texts]
        self.codec.prepare(one.text for one in tidied if len(one.source) <= MAX_CHARACTERS)
        split = [self._split(one.text, source) for one, source in zip(tidied, texts, strict=True)]
        sentences = [one for parts in split if not isinstance(parts, str) for one in parts]
        results = iter(self._parse_sentences(sentences, beams))
        return [
            (one, parts if isinstance(parts, str) else list(islice(results, len(parts))))
            for one, parts in zip(tidied, split, strict=True)
        ]

    def _split(self, text: str, source: object) -> list[_Sentence] | str:
        """The text's sentences, or why it is refused."""
        if not isinstance(source, str):  # A table's missing value, as a rule.
            return f"This is not a text, but {reprlib.repr(source)}."
        if not text.strip():
            return "The text is empty."
        if len(source) > MAX_CHARACTERS:
            return f"A text may have up to {MAX_CHARACTERS:,} characters, not {len(source):,}."
        split = self.codec.text_rules.split_sentences
        spans = [(0, len(text))]
        if self.codec.splits_sentences:
            # Bare punctuation says nothing.
            spans = [span for span in split(text) if any(map(str.isalnum, text[slice(*span)]))]
        if not spans:
            return "The text has no words."
        try:
            readings = [(start, self.codec.read(text[start:end])) for start, end in spans]
            return [
                _Sentence(source, start, one, self.codec.inputs(one)) for start, one in readings
            ]
        except UnreadableError as error:
            return str(error)

    def _parse_sentences(
        self, sentences: list[_Sentence], beams: int | None
    ) -> list[SentenceResult]:
        results = self._search(sentences, beams, prune=True)
        if self.engine.prunes:
            # The Referee has vetoed all that the narrow search found for these.
            vetoed = [i for i, one in enumerate(results) if one.is_vetoed]
            again = self._search([sentences[i] for i in vetoed], _WIDE_BEAMS, prune=False)
            for index, result in zip(vetoed, again, strict=True):
                if not result.is_vetoed:
                    results[index] = result
        return results

    def _search(
        self, sentences: list[_Sentence], beams: int | None, prune: bool
    ) -> list[SentenceResult]:
        results = {}
        # Padding costs most in a pretrained encoder, where there is one.
        lengths = [len(one.inputs.get("pieces", one.inputs["input_ids"])) for one in sentences]
        budget = _BATCH_POSITIONS[self.engine.hardware]
        for batch in batches_by_length(lengths, budget, self.engine.batch_overhead):
            inputs = self.codec.padded([sentences[index].inputs for index in batch])
            steering = None
            if self.guidance is not None:
                readings = [sentences[index].reading for index in batch]
                texts = [sentences[index].text for index in batch]
                steering = self.guidance.steering(self.codec, readings, texts)
            found = self.engine.search(inputs, beams, prune, steering)
            for index, hypotheses in zip(batch, found, strict=True):
                tokens = (hypothesis.tokens for hypothesis in hypotheses)
                decoded = self.codec.decode_hypotheses(tokens, sentences[index].reading)
                best = hypotheses[0].tokens, sentences[index].reading
                spelled = self.codec.spell(*best) if self.keep_tokens else []
                results[index] = SentenceResult(
                    sentences[index].start,
                    sentences[index].reading.words if self.codec.resolves else (),
                    decoded,
                    hypotheses[decoded.index].log_probability,
                    spelled,
                    self.codec.omissions(decoded.drs, sentences[index].reading),
                )
        return [results[index] for index in range(len(sentences))]
