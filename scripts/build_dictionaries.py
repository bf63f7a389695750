"""Builds each language's table of English lemmas, by way of third languages.

apt-get install 'dict-freedict-*'
python scripts/build_dictionaries.py /usr/share/dictd

Only FreeDict's WikDict dictionaries are read: they come from Wiktionary, under CC BY-SA. None of
them pairs our languages with English, so a word's weight flows along two or three translations.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from build_wordnet import write_word_lists

from hf_drs.lexicon import _tables, wordnet
from hf_drs.text.words import normal_form

CODES = {"deu": "de", "nld": "nl", "ita": "it"}
PARTS_OF_SPEECH = {"n": "n", "pn": "n", "v": "v", "adj": "a", "adv": "r"}
HEAD = re.compile(r"(.+?)(?: /.*/)? <(\w+)[^<>]*>")
SENSE = re.compile(r"(\d+\. )?(.*?)(?: \d+\.)?")
PLAIN = re.compile(r"[\w'-]+")
MOST_KEPT, WORTH_OF_A_DETOUR = 5, 0.25

Node = tuple[str, str, str]
"""A language, a lemma and its part of speech."""


def key(lemma: str) -> str:
    return "_".join(map(normal_form, lemma.removeprefix("sich ").removeprefix("zich ").split()))


def translations(file: Path) -> Iterator[tuple[Node, Node]]:
    source, target = file.name.split(".")[0].split("-")[1:]
    lines = gzip.decompress(file.read_bytes()).decode().split("\n")
    if "WikDict" not in "".join(lines[:5]):
        return
    head, follows_head = None, False
    for line in lines:
        if entry := HEAD.fullmatch(line):
            pos = PARTS_OF_SPEECH.get(entry[2])
            head = (source, key(entry[1]), pos) if pos else None
        elif head and (sense := SENSE.fullmatch(line)) and (sense[1] or follows_head):
            yield from ((head, (target, key(one), head[2])) for one in sense[2].split(", ") if one)
        follows_head = bool(entry)


def step(weights: Counter[Node], graph: dict[Node, dict[str, set[Node]]]) -> Counter[Node]:
    """Each dictionary shares a word's weight among its translations."""
    reached: Counter[Node] = Counter()
    for node, weight in weights.items():
        for others in graph[node].values():
            for other in others:
                reached[other] += weight / len(others)
    return reached


def main(folder: str) -> None:
    graph: dict[Node, dict[str, set[Node]]] = defaultdict(lambda: defaultdict(set))
    for file in sorted(Path(folder).glob("freedict-*.dict.dz")):
        for one, other in translations(file):
            graph[one][other[0]].add(other)
            graph[other][one[0]].add(one)
    english = {
        node: Counter({one[1]: 1 / len(own["eng"]) for one in own["eng"]})
        for node, own in graph.items()
        if "eng" in own
    }
    for language, code in CODES.items():
        for lemma, concepts in _tables.read_word_lists(code).items():
            for concept in concepts:
                own = english.setdefault((language, lemma, concept[-4]), Counter())
                own[concept[:-5]] += 1 / len(concepts)

    for language, code in CODES.items():
        scores: dict[str, Counter[str]] = defaultdict(Counter)
        for node in [one for one in graph if one[0] == language and PLAIN.fullmatch(one[1])]:
            near = step(Counter([node]), graph)
            far = step(near, graph)
            total = far.total() / near.total()
            for weights, worth in (near, 1), (far, WORTH_OF_A_DETOUR / total**0.5):
                for pivot in weights:
                    for lemma, share in english.get(pivot, {}).items() if pivot != node else ():
                        scores[node[1]][f"{lemma}.{node[2]}"] += worth * weights[pivot] * share
        table = {}
        for lemma, own in scores.items():
            ranked = sorted(own, key=lambda name: (-round(own[name], 6), name))
            best = [name for name in ranked[:12] if wordnet.has_lemma(name[:-2], name[-1])]
            # A digit says how sure each is. Agreement between dictionaries counts most.
            digits = {name: round(9 * own[name] / (own[ranked[0]] + 0.3)) for name in best}
            if kept := [f"{digit}{name}" for name, digit in digits.items() if digit]:
                table[lemma,] = kept[:MOST_KEPT]
        write_word_lists(Path(_tables.FOLDER, f"{code}-lemmas.txt"), table)


if __name__ == "__main__":
    main(*sys.argv[1:])
