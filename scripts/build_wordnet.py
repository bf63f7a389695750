"""Builds the tables in hf_drs/lexicon/tables from a WordNet 3.0 dict folder.

apt-get install wordnet-base wordnet-sense-index
python scripts/build_wordnet.py lexicon
python scripts/build_wordnet.py names
python scripts/build_wordnet.py glosses
"""

import argparse
import gzip
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile
from pathlib import Path

import numpy as np

from hf_drs.errors import HfDrsError
from hf_drs.lexicon import database, glosses, wordnet
from hf_drs.lexicon._tables import FOLDER
from hf_drs.lexicon.tree import Tree
from hf_drs.lexicon.wordnet import ENTRIES_PER_LINE

GLOSS_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
GLOSS_TOKENS = 96
GLOSS_BATCH = 128
# adj.pert, and the nouns of communication, group, location, object and person.
NAME_FILES = (1, 10, 14, 15, 17, 18)
# Unpacking these would take a tenth of the time of `hf-drs score`.
READ_AT_ONCE = "lemmas", "first_senses", "synsets"


def write_table(path: Path, content: bytes) -> None:
    level = 0 if path.stem in READ_AT_ONCE else 9
    path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(content, level, mtime=0))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_table(path, "\n".join(lines).encode())


def write_numbers(path: Path, numbers: Iterable[int], dtype: str) -> None:
    write_table(path, np.fromiter(numbers, dtype).tobytes())


def write_word_lists(path: Path, lists: dict[tuple[str, str], list[str]]) -> None:
    rows = sorted(lists.items())
    write_lines(path, (f"{' '.join(key)}\t{' '.join(dict.fromkeys(words))}" for key, words in rows))


def licence(source: Path) -> str:
    """The notice that heads each data file, without its line numbers."""
    with (source / "data.adv").open(encoding="utf-8") as file:
        lines = takewhile(lambda line: line.startswith(" "), file)
        return "".join(line.strip().partition(" ")[2] + "\n" for line in lines)


def pertainyms(synsets: list[database.Synset]) -> dict[tuple[str, str], list[str]]:
    words = {synset.address: [word.lower() for word in synset.words] for synset in synsets}
    found: dict[tuple[str, str], list[str]] = {}
    for synset in synsets:
        for pointer in synset.pointers:
            if pointer.symbol == "\\" and pointer.source_word:
                key = (words[synset.address][pointer.source_word - 1], synset.address[0])
                found.setdefault(key, []).append(words[pointer.target][pointer.target_word - 1])
    return found


def hypernym_distances(
    synsets: list[database.Synset], numbers: dict[database.Address, int]
) -> list[int]:
    """How far before each synset its first hypernym is, or 0. Small numbers compress well."""
    parents = {
        number: next((numbers[p.target] for p in synset.pointers if p.symbol in ("@", "@i")), None)
        for number, synset in enumerate(synsets)
    }
    # A copy of WordNet with a cycle would make a table that cannot be walked.
    Tree({str(child): None if parent is None else str(parent) for child, parent in parents.items()})
    return [0 if parent is None else child - parent for child, parent in parents.items()]


def names(synsets: list[database.Synset]) -> Iterator[str]:
    """The lemmas whose first sense has a capital, and whose other senses are rarer in SemCor."""
    for lemma in {
        word.lower() for synset in synsets for word in synset.words if not word.islower()
    }:
        senses = [
            (next(word for word in synsets[number].words if word.lower() == lemma), number, count)
            for pos in "navr"
            for number, count in wordnet.senses(lemma, pos)
        ]
        spelling, number, _ = senses[0]
        common = [count for word, _, count in senses if word.islower()]
        proper = sum(count for word, _, count in senses if not word.islower())
        is_inflected = any(wordnet.base_forms(lemma, pos) for pos in "nva") and proper < 3
        if (
            re.fullmatch("[A-Z][A-Za-z_]{2,}", spelling)
            and not spelling.rpartition("_")[2].islower()
            and synsets[number].lexicographer_file in NAME_FILES
            and (not common or proper > sum(common))
            and not is_inflected
        ):
            yield spelling


def build_lexicon(source: Path, synsets: list[database.Synset], output: Path) -> None:
    numbers = {synset.address: number for number, synset in enumerate(synsets)}
    index = dict(sorted(database.read_index(source).items()))
    counts = database.read_counts(source)
    senses = [(lemma, address) for (lemma, _), addresses in index.items() for address in addresses]

    (output / "LICENSE.txt").write_text(licence(source), encoding="utf-8")
    entries = [f"\t{lemma} {pos}" for lemma, pos in index]
    lines = (entries[at : at + ENTRIES_PER_LINE] for at in range(0, len(entries), ENTRIES_PER_LINE))
    write_lines(output / "lemmas.txt", ("".join(line) + "\t" for line in lines))
    starts = accumulate(map(len, index.values()), initial=0)
    write_numbers(output / "first_senses.bin", starts, "<u4")
    write_numbers(output / "synsets.bin", (numbers[address] for _, address in senses), "<u4")
    write_numbers(output / "counts.bin", (counts.get(sense, 0) for sense in senses), "<u2")
    files = (synset.lexicographer_file for synset in synsets)
    write_numbers(output / "lexicographer_files.bin", files, "u1")
    write_numbers(output / "hypernyms.bin", hypernym_distances(synsets, numbers), "<i4")
    write_word_lists(output / "exceptions.txt", database.read_exceptions(source))
    write_word_lists(output / "pertainyms.txt", pertainyms(synsets))


def build_names(source: Path, synsets: list[database.Synset], output: Path) -> None:
    write_lines(output / "names.txt", sorted(names(synsets)))


def embed(texts: list[str]) -> np.ndarray:
    """Mean-pooled vectors of unit length."""
    import torch
    from tqdm import trange
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(GLOSS_ENCODER)
    model = AutoModel.from_pretrained(GLOSS_ENCODER, dtype=torch.bfloat16).eval()
    ids = tokenizer(texts, truncation=True, max_length=GLOSS_TOKENS)["input_ids"]
    by_length = sorted(range(len(texts)), key=lambda row: len(ids[row]))
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    for start in trange(0, len(texts), GLOSS_BATCH, desc="Glosses"):
        rows = by_length[start : start + GLOSS_BATCH]
        batch = tokenizer.pad({"input_ids": [ids[row] for row in rows]}, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch).last_hidden_state.float()
        sums = (states * batch["attention_mask"][..., None]).sum(1)
        vectors[rows] = torch.nn.functional.normalize(sums).numpy()
    return vectors


def principal_components(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    projected: np.ndarray = centred @ axes[:, ::-1][:, : glosses.DIMENSIONS]
    return projected / np.sqrt(np.mean(projected**2))


def build_glosses(source: Path, synsets: list[database.Synset], output: Path) -> None:
    # A word's candidates compete across parts of speech, so ambiguity is counted across them.
    meanings: dict[str, list[database.Address]] = {}
    for (lemma, _), addresses in database.read_index(source).items():
        meanings.setdefault(lemma, []).extend(addresses)
    ambiguous = {address for found in meanings.values() if len(found) > 1 for address in found}
    texts = [
        f"{', '.join(synset.words).replace('_', ' ')}: {synset.gloss}"
        for synset in synsets
        if synset.address in ambiguous
    ]
    present = np.array([synset.address in ambiguous for synset in synsets])
    write_table(output / "glosses.bin", glosses.pack(present, principal_components(embed(texts))))


def main() -> None:
    builders = {"lexicon": build_lexicon, "names": build_names, "glosses": build_glosses}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", choices=builders)
    parser.add_argument("--wordnet-dir", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--output-dir", type=Path, default=Path(FOLDER))
    arguments = parser.parse_args()
    try:
        synsets = database.read_synsets(arguments.wordnet_dir)
        arguments.output_dir.mkdir(parents=True, exist_ok=True)
        builders[arguments.tables](arguments.wordnet_dir, synsets, arguments.output_dir)
    except HfDrsError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
