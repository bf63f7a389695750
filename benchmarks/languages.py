"""The multilingual model on dev: its candidates' recall, its scores and its speed.

python benchmarks/languages.py DATA_DIR
"""

import argparse
import time

from hf_drs.data import read_split
from hf_drs.drs import Constant
from hf_drs.formats import render
from hf_drs.lexicon import wordnet
from hf_drs.parsing import Parser
from hf_drs.scoring import smatch
from hf_drs.text import get_language

# Pronouns, tenses and amounts give these in English too, where no word has them as a sense.
CLOSED = {*get_language("en").node_cues.concepts, "more.r.01", "most.r.01", "event.v.01"}


def open_concepts(drs):
    """A named thing's concept is closed too: it is chosen from a list."""
    named = {
        role.source
        for role in drs.graph.roles
        if role.name == "Name" and role.target != Constant("?")
    }
    concepts = (str(one) for one in drs.graph.concepts if one.referent not in named)
    return [concept for concept in concepts if concept not in CLOSED]


def recall(codec, documents):
    """The shares of open concepts that are offered by name, and as a synset; candidates a word."""
    tidied = [codec.text_rules.tidy(one.text).text for one in documents]
    codec.prepare(tidied)
    by_name, by_synset, sizes = [], [], []
    for text, document in zip(tidied, documents, strict=True):
        offers = codec.read(text).concepts
        offered = {key for word in offers for one in word for key in (one.concept, one.synset)}
        sizes += [len(word) for word in offers if word]
        for concept in open_concepts(document.drs):
            by_name.append(concept in offered)
            by_synset.append(concept in offered or wordnet.synset_of(concept) in offered)
    return [sum(one) / len(one) for one in (by_name, by_synset, sizes)]


def main():
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("data_dir")
    options.add_argument("--model", default="base")
    arguments = options.parse_args()
    engine = Parser.load(arguments.model, language="de").engine
    for language in "de", "nl", "it":
        dev = read_split("5.1.0", "dev", language=language, data_dir=arguments.data_dir)
        parser = Parser(engine.model, engine.codec.in_language(language))
        parser.parse(["Tom, Anna."])
        start = time.perf_counter()
        both = list(parser.map(lambda one, _: (one, render(one, "sbn")), (d.text for d in dev)))
        rate = len(dev) / (time.perf_counter() - start)
        result = smatch([parse for parse, _ in both], [one.drs for one in dev])
        by_name, by_synset, size = recall(parser.codec, dev)
        print(
            f"{language}: official_f1 {100 * result.official_f1:.1f}, f1 {100 * result.f1:.1f}, "
            f"{result.ill_formed} ill-formed, {rate:.0f} sentences/s; {size:.0f} candidates a word "
            f"hold {by_synset:.1%} of the open concepts, and {by_name:.1%} by name"
        )


if __name__ == "__main__":
    main()
