"""A corpus of a few sentences, and settings for models that learn it in seconds."""

import pytest

from hf_drs.drs import loads

_PEOPLE = {"Ida": "female", "Bram": "male", "Noor": "female"}
_DEEDS = {"sings": "sing", "swims": "swim", "cooks": "cook"}
SETTINGS = {
    "paper": {"embedding_size": 32, "hidden_size": 32},
    "anchored": {"word_size": 8, "sense_size": 8, "hidden_size": 32, "readout_size": 32},
    "graph": {"word_size": 8, "sense_size": 8, "hidden_size": 16, "node_size": 32, "pair_size": 8},
}
step_by_step = pytest.mark.parametrize("architecture", ["paper", "anchored"], indirect=True)


def _document(name, verb, negated):
    box = "b3" if negated else "b2"
    clauses = f"""
        b1 REF x1
        b1 Name x1 "{name.lower()}"
        b1 {_PEOPLE[name]} "n.02" x1
        {"b2 NOT b3" if negated else "% not negated"}
        {box} REF e1
        {box} Agent e1 x1
        {box} {_DEEDS[verb]} "v.01" e1
    """
    return f"{name} {'never ' * negated}{verb}.", loads(clauses)[0]


DOCUMENTS = [_document(name, verb, no) for name in _PEOPLE for verb in _DEEDS for no in (0, 1)]
TEXTS, DRSS = map(list, zip(*DOCUMENTS, strict=True))


def write_corpus(path, documents=DOCUMENTS):
    path.write_text("".join(f"{drs}\n\n" for _, drs in documents))
    path.with_name(f"{path.name}.raw").write_text("".join(f"{text}\n" for text, _ in documents))
    return str(path)


def recipe_settings(architecture, train_file, **changes):
    anchored = {"muon": True, "schedule": "linear"} if architecture == "anchored" else {}
    return {
        "architecture": architecture,
        "model": SETTINGS[architecture],
        "train_file": train_file,
        "dev_file": train_file,
        "batch_size": 6,
        "learning_rate": 0.02,
        "decay_start": 100,
        "evaluate_every": 100,
        **anchored,
        **changes,
    }
