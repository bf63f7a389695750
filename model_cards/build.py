"""Write the shipped models' cards, by the code that writes the card of any uploaded model.

What a card says beyond that is under "card" in the model's training.json. With --data-dir, each
model is first scored again on the PMB's dev set, and its training.json gets the new figures.
"""

import argparse
import json
from pathlib import Path

from hf_drs._util.files import atomic_write
from hf_drs.data import read_split
from hf_drs.hub.record import RECORD, SCORES
from hf_drs.model.loading import load_model
from hf_drs.model.sharing import shared_files, training_record, weights_sha256
from hf_drs.parsing import Parser
from hf_drs.pretrained import SBN_RELEASE, SHIPPED, model_path, shipped_releases
from hf_drs.scoring import score

MODELS = [(name, release, "en") for name in SHIPPED for release in shipped_releases(name)]
MODELS.append(("base", SBN_RELEASE, "de"))


def scores(name: str, release: str, language: str, data_dir: str) -> dict:
    dev = read_split(release, "dev", language=language, data_dir=data_dir)
    parser = Parser.load(name, "cpu", release=release, language=language)
    parses = parser.parse(one.text for one in dev)
    result = score(parses, [one.drs for one in dev], release=release).to_dict()
    figures = {key: result[key] for key in result if key in SCORES}
    return {"sentences": len(dev), **figures, "signature": result["signature"]}


def score_again(name: str, release: str, language: str, data_dir: str) -> None:
    model, _ = load_model(name, release=release, language=language)
    record, beams = training_record(model), {"beams": model.generation_config.num_beams}
    record["weights_sha256"] = weights_sha256(model)
    record["dev"] = scores(name, release, language, data_dir) | beams
    if others := record["recipe"].get("other_languages"):
        each = {one: scores(name, release, one, data_dir) | beams for one in others}
        record["dev"]["other_languages"] = each
    with atomic_write(model_path(name, release, language) / RECORD) as file:
        print(json.dumps(record, indent=2), file=file)
    print(name, record["dev"])


def card(name: str, release: str, language: str) -> bytes:
    loaded = load_model(name, release=release, language=language)
    return shared_files(*loaded, name, manual="../docs")["README.md"]


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data-dir", help="the PMB")
    arguments = options.parse_args()
    for model in MODELS:
        if arguments.data_dir:
            score_again(*model, arguments.data_dir)
        Path(__file__).with_name(f"{model_path(*model).name}.md").write_bytes(card(*model))
