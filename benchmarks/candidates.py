"""Measures the candidates' recall and speed, and how well anchors are inferred.

python benchmarks/candidates.py DATA_DIR
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from hf_drs.data import Document, read_split
from hf_drs.drs import DRS, is_concept, is_constant
from hf_drs.lexicon import wordnet
from hf_drs.notation.alignment import anchor_referents
from hf_drs.text import (
    ConceptCandidate,
    ConstantCandidate,
    Word,
    concept_candidates,
    constant_candidates,
    split_words,
)

RELEASE = "2.2.0"
# What the candidates miss this often in train belongs in a parser's closed vocabulary.
CLOSED_FROM = 5


def analyse(text: str) -> tuple[list[Word], list[list[ConceptCandidate]], list[ConstantCandidate]]:
    words = split_words(text)
    return words, concept_candidates(words), constant_candidates(words)


def gold_items(documents: Sequence[Document]) -> Iterator[tuple[str, bool]]:
    """Each gold concept and constant, and whether it is among its sentence's candidates."""
    for document in documents:
        _, concepts, constants = analyse(document.text)
        offered = {key for word in concepts for one in word for key in (one.concept, one.synset)}
        values = {constant.value for constant in constants}
        for clause in document.drs.clauses:
            if is_concept(clause):
                lemma, (pos, number) = clause[1], clause[2].strip('"').split(".")
                concept = f"{lemma}.{pos}.{number}"
                yield concept, bool({concept, wordnet.synset(lemma, pos, int(number))} & offered)
            else:
                yield from ((term, term in values) for term in clause[2:] if is_constant(term))


def report(split: str, documents: Sequence[Document], closed: set[str]) -> None:
    items = [(item, found) for item, found in gold_items(documents) if item not in closed]
    for name, constant in (("concepts", False), ("constants", True)):
        found = [found for item, found in items if is_constant(item) == constant]
        print(f"{split}: {name} found: {sum(found)}/{len(found)} = {sum(found) / len(found):.1%}")
    concepts = constants = agreeing = referents = 0
    for document in documents:
        sentence = analyse(document.text)
        concepts += sum(map(len, sentence[1]))
        constants += len(sentence[2])
        aligned = anchor_referents(document.drs, *sentence)
        inferred = anchor_referents(DRS(document.drs.clauses), *sentence)
        agreeing += sum(inferred[name] == word for name, word in aligned.items())
        referents += len(aligned)
    size = len(documents)
    print(
        f"{split}: a sentence has {concepts / size:.1f} concepts, {constants / size:.1f} constants"
    )
    print(f"{split}: anchors agree: {agreeing}/{referents} = {agreeing / referents:.1%}")


def report_time(label: str, texts: Sequence[str]) -> None:
    start = time.process_time()
    for text in texts:
        analyse(text)
    print(f"{label}: {1000 * (time.process_time() - start) / len(texts):.3f} ms each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_dir")
    data_dir = parser.parse_args().data_dir
    train, dev = (read_split(RELEASE, split, data_dir=data_dir) for split in ("train", "dev"))
    texts = [document.text for document in train]
    report_time("first sentence, which loads the tables", ["The Swedish cooks gave up at six."])
    report_time("train, first pass", texts)
    report_time("train, second pass", texts)
    for size in (400, 4000):
        report_time(f"one text of {size} sentences", [" ".join(texts[:size])])

    misses = Counter(item for item, found in gold_items(train) if not found)
    closed = {item for item, count in misses.items() if count >= CLOSED_FROM}
    print(f"closed vocabulary of {len(closed)}:", *sorted(closed))
    report("train", train, closed)
    report("dev", dev, closed)


if __name__ == "__main__":
    main()
