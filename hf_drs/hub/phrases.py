"""What a model's card says of each kind of data and of model."""

PMB = "[Parallel Meaning Bank](https://pmb.let.rug.nl)"
SOURCES = {
    "gold": "Sentences with their gold DRSs",
    "silver": "Sentences with their partly checked DRSs",
    "bronze": "Sentences with their unchecked DRSs",
    "copper": "Translations with the DRSs of their English originals",
    "labelled": "Sentences with model-labelled DRSs",
    "composed": "Sentences and DRSs composed by program",
    "treebank": "Sentences with DRSs model-labelled under their gold trees",
    "samples": "Sentences with silver or bronze DRSs",
    "layers": "Sentences with no DRS, but with senses, roles and tags on their words",
    "wordnet": "Example sentences of ambiguous lemmas, each with one sense",
    "semcor": "Sentences with no DRS, but with senses on their words",
    "english": "English sentences with their gold DRSs",
    "projected": "Translations with the gold DRSs of their English originals",
    "joined": "Pairs of gold sentences, joined by program",
    "other_gold": "Sentences with the senses and roles of another release's gold DRSs",
}
ORIGINS = {
    "pmb": "The PMB",
    "own": "Files given to the run",
    "wordnet": "WordNet 3.0",
    "composed": "The PMB's gold DRSs",
    "treebank": "The English Web Treebank",
    "semcor": "SemCor",
}
CREDITS = {
    "treebank": "The [English Web Treebank](https://github.com/UniversalDependencies/UD_English-EWT)"
    " of Universal Dependencies, which it learnt from, is under "
    "[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/).",
    "semcor": "SemCor, which it learnt from, is the work of Princeton University.",
}
MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F", "official_f1": "official_f1"}
NETWORKS = {
    "drs-graph": "a graph parser that asks each word what it gives, and each pair how they link",
    "drs-anchored": "a bi-LSTM encoder-decoder that points at words and copies their senses",
    "drs-paper": "the character-level bi-LSTM of van Noord, Toral and Bos (2019)",
}
_LIMITS_OF_WORD_MODELS = (
    "It reads sentences of up to 300 words.",
    "A name's gender and kind are guesses that follow the training data.",
)
LIMITS = {
    "drs-graph": _LIMITS_OF_WORD_MODELS,
    "drs-anchored": ("Pronouns are not resolved across sentences.", *_LIMITS_OF_WORD_MODELS),
    "drs-paper": (
        "It reads texts of up to 2,000 characters, and gives no spans.",
        "It spells names, numbers, lemmas and senses, so it may misspell or invent them.",
    ),
}
TEXTS = {
    "en": "I am not working for Tom.",
    "de": "Ich arbeite nicht für Tom.",
    "nl": "Ik werk niet voor Tom.",
    "it": "Non lavoro per Tom.",
}
USAGE = """\
It needs the `hf_drs` package, which is not on PyPI: run `pip install .` in a clone of its Git
repository.

```sh
hf-drs parse --model {name} --release {release}{option} --text "{text}"
```"""
PIPELINE = """

```python
from transformers import pipeline

parse = pipeline("drs-parsing", model="{name}", trust_remote_code=True)
print(parse("{text}")["drs"])
```"""
