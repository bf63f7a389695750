"""Marian as the peer for speed: the paper's settings, our data, and our weights."""

import json
import subprocess
from pathlib import Path

import numpy as np

from hf_drs.model.paper.marian import weights_from_marian
from hf_drs.notation import paper

_NETWORK = (
    "--type s2s --dim-emb 300 --dim-rnn 300 --enc-cell lstm --dec-cell lstm --enc-depth 2 "
    "--dec-depth 2 --layer-normalization --skip"
)
_TRAINING = (
    "--dropout-rnn 0.2 --mini-batch 12 --maxi-batch 100 --maxi-batch-sort trg --learn-rate 0.002 "
    "--cost-type ce-mean --label-smoothing 0.1 --clip-norm 3 --after-epochs 1 --seed 1 --overwrite"
)
# The fastest of the batch sizes 1, 4 and 16.
_DECODING = "--beam-size 10 --normalize 0.9 --max-length-factor 12 --mini-batch 1 --maxi-batch 1"
# pymarian may be in another environment. Loading is not timed.
_SCRIPT = """
import json, sys, time, pymarian
options, lines = json.load(sys.stdin)
job = pymarian.Translator(options) if lines else pymarian.Trainer(options)
start = time.perf_counter()
outputs = job.translate(lines) if lines else job.train()
print(json.dumps([time.perf_counter() - start, outputs]))
"""


class Marian:
    def __init__(self, python, folder: Path, processor, threads):
        self.python, self.folder, self.processor = python, folder, processor
        vocabularies = {"source": processor.source_vocabularies[0], "target": processor.vocabulary}
        for name, tokens in vocabularies.items():
            lines = (
                f"{json.dumps(token, ensure_ascii=False)}: {n}\n" for n, token in enumerate(tokens)
            )
            (folder / f"{name}.yml").write_text("".join(lines), "utf-8")
        self.options = f"--cpu-threads {threads} --max-length 2000 --quiet -v source.yml target.yml"

    def _run(self, options, lines=None):
        job = json.dumps([f"{self.options} {options}", lines])
        command = [self.python, "-c", _SCRIPT]
        done = subprocess.run(
            command, input=job, text=True, cwd=self.folder, stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout.splitlines()[-1])

    def train(self, documents):
        """The seconds that one epoch takes."""
        sides = {
            "source": (paper.source_tokens(one.text) for one in documents),
            "target": (paper.encode(one.drs, "2.2.0", split_referents=True) for one in documents),
        }
        for name, rows in sides.items():
            (self.folder / name).write_text("".join(f"{' '.join(row)}\n" for row in rows), "utf-8")
        return self._run(f"{_NETWORK} {_TRAINING} -m model.npz -t source target")[0]

    def decode(self, model, texts):
        """The seconds and the outputs, with the weights of `model` in the trained checkpoint."""
        arrays = dict(np.load(self.folder / "model.npz"))
        names = [name for name in arrays if not name.startswith("special")]
        # Numbering Marian's weights and converting the numbers tells where each of ours belongs.
        # It has three biases where we have their sum, so two of them stay zero.
        flat, places, count = np.zeros(1 + sum(arrays[name].size for name in names), "f4"), {}, 1
        for name in names:
            places[name] = count + np.arange(arrays[name].size).reshape(arrays[name].shape)
            places[name] *= not name.endswith(("l1_b1", "l1_b2"))
            count += arrays[name].size
        for name, where in weights_from_marian(places, ["encoder"]):
            flat[where] = model.state_dict()[name].numpy()
        np.savez(self.folder / "ours.npz", **arrays | {name: flat[places[name]] for name in names})
        lines = [" ".join(paper.source_tokens(text)) for text in texts]
        return self._run(f"{_DECODING} -m ours.npz", lines)
