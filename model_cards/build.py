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
from hf_drs.pretrained import SHIPPED, model_path, shipped_releases
from hf_drs.scoring import score

MODELS = [(name, release) for name in SHIPPED for release in shipped_releases(name)]


def score_again(name: str, release: str, data_dir: str) -> None:
    model, _ = load_model(name, release=release)
    dev = read_split(release, "dev", data_dir=data_dir)
    parses = Parser.load(name, "cpu", release=release).parse(one.text for one in dev)
    result = score(parses, [one.drs for one in dev], release=release).to_dict()
    record = training_record(model)
    record["weights_sha256"] = weights_sha256(model)
    record["dev"] = {
        "sentences": len(dev),
        **{key: result[key] for key in result if key in SCORES},
        "beams": model.generation_config.num_beams,
        "signature": result["signature"],
    }
    with atomic_write(model_path(name, release) / RECORD) as file:
        print(json.dumps(record, indent=2), file=file)
    print(name, record["dev"])


def card(name: str, release: str) -> bytes:
    return shared_files(*load_model(name, release=release), name, manual="../docs")["README.md"]


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data-dir", help="the PMB")
    arguments = options.parse_args()
    for name, release in MODELS:
        if arguments.data_dir:
            score_again(name, release, arguments.data_dir)
        path = Path(__file__).with_name(f"{model_path(name, release).name}.md")
        path.write_bytes(card(name, release))
