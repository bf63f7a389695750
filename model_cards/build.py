"""Write the shipped models' cards, by the code that writes the card of any uploaded model.

What a card says beyond that is under "card" in the model's training.json. With --data-dir, each
model is first scored again on the PMB's dev set, and its training.json gets the new figures.
"""

import argparse
import json
from pathlib import Path

from hf_drs._util.files import atomic_write
from hf_drs.data import read_split
from hf_drs.hub.record import RECORD
from hf_drs.model.loading import load_model
from hf_drs.model.sharing import shared_files, training_record, weights_sha256
from hf_drs.parsing import Parser
from hf_drs.pretrained import SHIPPED, model_path
from hf_drs.scoring import Counts, score


def score_again(name: str, data_dir: str) -> None:
    parser = Parser.load(name, "cpu")
    release = parser.processor.release
    dev = read_split(release, "dev", data_dir=data_dir)
    parses = parser.parse(one.text for one in dev)
    result = score(parses, [one.drs for one in dev], release=release)
    record = training_record(parser.model)
    record["weights_sha256"] = weights_sha256(parser.model)
    record["dev"] = {
        "sentences": len(dev),
        **Counts.to_dict(result),
        "beams": parser.model.generation_config.num_beams,
        "signature": result.signature,
    }
    with atomic_write(model_path(name) / RECORD) as file:
        print(json.dumps(record, indent=2), file=file)
    print(f"{name}: F {100 * result.f1:.2f}")


def card(name: str) -> bytes:
    return shared_files(*load_model(name), name, manual="../docs")["README.md"]


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data-dir", help="the PMB")
    arguments = options.parse_args()
    for name in SHIPPED:
        if arguments.data_dir:
            score_again(name, arguments.data_dir)
        Path(__file__).with_name(f"{name}.md").write_bytes(card(name))
