"""Measures sentence splitting, the test for foreign text, and the speed of tidying.

python benchmarks/reading.py DATA_DIR en_ewt-ud-dev.conllu
"""

import argparse
import time
from itertools import accumulate
from pathlib import Path

from hf_drs.data import read_split
from hf_drs.text import get_language

english = get_language("en")


def read_paragraphs(path: Path) -> list[list[str]]:
    paragraphs: list[list[str]] = [[]]
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(("# newpar", "# newdoc")):
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = ").strip())
    return [sentences for sentences in paragraphs if sentences]


def report_splitting(paragraphs: list[list[str]]) -> None:
    right = found = gold = 0
    for sentences in paragraphs:
        starts = set(accumulate(len(sentence) + 1 for sentence in sentences[:-1]))
        guesses = {start for start, _ in english.split_sentences(" ".join(sentences))[1:]}
        right, found, gold = right + len(starts & guesses), found + len(guesses), gold + len(starts)
    f1 = 2 * right / (found + gold)
    print(f"splitting: precision {right / found:.1%}, recall {right / gold:.1%}, F {f1:.1%}")


def report_texts(name: str, texts: list[str]) -> None:
    foreign = sum(english.is_foreign(english.split_words(english.tidy(t).text)) for t in texts)
    start = time.process_time()
    for text in texts:
        english.tidy(text)
    each = 1000 * (time.process_time() - start) / len(texts)
    print(f"{name}: {foreign} of {len(texts)} are called foreign; tidying takes {each:.3f} ms each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_dir")
    parser.add_argument("treebank", type=Path)
    arguments = parser.parse_args()
    paragraphs = read_paragraphs(arguments.treebank)
    report_splitting(paragraphs)
    report_texts("treebank", [sentence for sentences in paragraphs for sentence in sentences])
    for release, language in [("2.2.0", "en"), ("5.1.0", "de"), ("5.1.0", "nl"), ("5.1.0", "it")]:
        documents = read_split(release, "dev", language=language, data_dir=arguments.data_dir)
        report_texts(f"{release} {language}", [document.text for document in documents])


if __name__ == "__main__":
    main()
