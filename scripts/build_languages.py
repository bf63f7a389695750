"""Builds the tables of hf_drs/lexicon/tables that other languages need.

python scripts/build_languages.py words de de-wiktionary.tsv.gz
python scripts/build_languages.py usages --semcor-file semcor.tsv --wordnet-dir dict
python scripts/build_languages.py offensive dict
python scripts/build_languages.py centre de sentences.txt

A file of words has a lemma, a tab and a concept on each line. A centre needs a thousand sentences.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from build_wordnet import write_lines, write_numbers, write_word_lists
from safetensors.numpy import load_file, save_file
from transformers import AutoTokenizer

from hf_drs._util.files import read_lines, read_text_or_gzip, split_lines
from hf_drs.data.senses import read_semcor
from hf_drs.lexicon import _tables, database, glosses, usages, wordnet
from hf_drs.lexicon.examples import read_examples
from hf_drs.lexicon.usages import unit_length
from hf_drs.model.words.pretrained import shared_from_hub
from hf_drs.model.words.retrieval import Spans, span_states
from hf_drs.text import get_language
from hf_drs.text.language import LANGUAGES
from hf_drs.text.words import normal_form

TABLES = Path(_tables.FOLDER)
OFFENSIVE = "disparagement.n.01", "ethnic_slur.n.01", "obscenity.n.02"
DIMENSIONS, USES_OF_A_SENSE, LONGEST_SENTENCE = 192, 3, 200


def words(arguments: argparse.Namespace) -> None:
    table: dict[tuple[str], list[str]] = {}
    for file in arguments.files:
        for line in split_lines(read_text_or_gzip(file)):
            if "\t" in line and not line.startswith("#"):
                lemma, concept = line.split("\t")
                if wordnet.synset_of(concept) is not None:
                    key = "_".join(map(normal_form, lemma.replace("_", " ").split()))
                    table.setdefault((key,), []).append(concept)
    write_word_lists(TABLES / f"{arguments.language}.txt", table)


def offensive(arguments: argparse.Namespace) -> None:
    synsets = database.read_synsets(Path(arguments.wordnet_dir))
    domains = {synsets[wordnet.synset_of(one) or 0].address for one in OFFENSIVE}
    marked = (
        number
        for number, synset in enumerate(synsets)
        if any(one.symbol == ";u" and one.target in domains for one in synset.pointers)
    )
    write_numbers(TABLES / "offensive.bin", marked, "<u4")


def states(texts: Sequence[tuple[str, Spans]]) -> np.ndarray:
    found = dict(span_states(texts))
    return np.concatenate([found[index] for index in range(len(texts))])


def count(name: str) -> int:
    """How often SemCor has a concept or a lemma."""
    if usages.is_concept(name):
        return wordnet.senses(name[:-5], name[-4])[int(name[-2:]) - 1].semcor_count
    return sum(sense.semcor_count for pos in "nvar" for sense in wordnet.senses(name, pos))


def common_lemmas() -> list[str]:
    """Those that SemCor or the encoder has, or that two tables translate, and phrasal verbs."""
    pieces = shared_from_hub(AutoTokenizer, usages.ENCODER).vocab
    translated = Counter(
        lemma
        for language in LANGUAGES[1:]
        for lemma in {c[:-5] for one in _tables.read_word_lists(language).values() for c in one}
    )
    return sorted(
        {
            lemma
            for lemma, pos in wordnet.lemmas_starting("")
            if (lemma in pieces and lemma.isalpha() and len(lemma) > 1)
            or translated[lemma] > 1
            or count(lemma)
            or (pos == "v" and lemma.count("_") == 1)
        }
    )


def tagged(arguments: argparse.Namespace, lemmas: Sequence[str]) -> tuple[list, list[str]]:
    """Texts with spans, and each span's concept. Of SemCor, short sentences with new senses."""
    texts, concepts, seen, known = [], [], Counter[str](), set(lemmas)
    for text, senses in sorted(read_semcor(arguments.semcor_file), key=lambda one: len(one[0])):
        senses = [one for one in senses if wordnet.synset_of(one.concept) is not None]
        new = sum(seen[sense.concept] < USES_OF_A_SENSE for sense in senses)
        if len(text) < LONGEST_SENTENCE and new > len(text) / 60:
            texts.append((text, [sense[:2] for sense in senses]))
            concepts += (sense.concept for sense in senses)
            seen.update(sense.concept for sense in senses)
    for text, start, end, concept in read_examples(arguments.wordnet_dir):
        if concept[:-5] in known:
            texts.append((text, [(start, end)]))
            concepts.append(concept)
    return texts, concepts


def build_usages(arguments: argparse.Namespace) -> None:
    lemmas = common_lemmas()
    texts, concepts = tagged(arguments, lemmas)
    alone = states([(lemma.replace("_", " "), [(0, len(lemma))]) for lemma in lemmas])
    alone, uses = (unit_length(one - one.mean(0)) for one in (alone, states(texts)))
    senses, owners = np.unique(concepts, return_inverse=True)
    of_lemma = dict(zip(lemmas, alone, strict=True))
    sums = np.array([of_lemma.get(sense[:-5], 0 * alone[0]) for sense in senses])
    np.add.at(sums, owners, uses)
    vectors = np.concatenate([unit_length(sums), alone])

    # Half whitened, the largest components no longer drown the others.
    variances, axes = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    projection = (axes / variances**0.25)[:, -DIMENSIONS:]
    steps, levels = glosses.four_bits(vectors @ projection)
    names = [*senses.tolist(), *lemmas]
    weights = np.repeat([0.015, 0.0075], [len(senses), len(lemmas)])
    table = {
        "levels": levels[:, : DIMENSIONS // 2] << 4 | levels[:, DIMENSIONS // 2 :],
        "steps": steps,
        "priors": (weights * np.log1p(list(map(count, names)))).astype(np.float16),
        "projection": np.ascontiguousarray(projection, np.float16),
    }
    write_lines(TABLES / "usages.txt", names)
    save_file(table, usages.FILE)


def centre(arguments: argparse.Namespace) -> None:
    split = get_language(arguments.language).split_words
    texts = [
        (text, spans)
        for text in read_lines(arguments.file)
        if (spans := [word[1:] for word in split(text) if word.text.isalpha()])
    ]
    mean = states(texts).mean(0).astype(np.float16)
    save_file(load_file(usages.FILE) | {arguments.language: mean}, usages.FILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_subparsers(required=True).add_parser
    for name, run, options in (
        ("words", words, {"language": {}, "files": {"nargs": "+"}}),
        (
            "usages",
            build_usages,
            {f"--{o}": {"required": True} for o in ("semcor-file", "wordnet-dir")},
        ),
        ("offensive", offensive, {"wordnet_dir": {}}),
        ("centre", centre, {"language": {}, "file": {}}),
    ):
        command = add(name)
        command.set_defaults(run=run)
        for option, settings in options.items():
            command.add_argument(option, **settings)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
