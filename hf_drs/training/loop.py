"""The training loop, the same for a CPU, a GPU and several processes."""

import json
import shlex
import sys
import time
from dataclasses import astuple
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from tqdm import tqdm
from transformers.utils import logging

from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.hub import Repository
from hf_drs.hub.record import is_local, shareable_record, shareable_settings
from hf_drs.model.loading import load_model
from hf_drs.model.sharing import narrowed, push_model, training_record, weights_sha256
from hf_drs.parsing import Parser
from hf_drs.pretrained import SHIPPED
from hf_drs.scoring import Counts, score
from hf_drs.training.batches import epoch_batches
from hf_drs.training.corpus import origins, read_corpus
from hf_drs.training.gradients import Gradients
from hf_drs.training.optimiser import Optimiser, rate_factor
from hf_drs.training.preparation import build_model, encode_corpus, fingerprint
from hf_drs.training.recipe import Recipe, Stage
from hf_drs.training.run_folder import RunFolder

# These differ between machines, or leave the weights as they are. The data has a fingerprint.
_PLACES = {"data_dir", "train_file", "dev_file", "labelled_file", "layers_file", "wordnet_dir"}
_INCIDENTAL = _PLACES | {"log_with", "checkpoint_steps", "evaluate_every", "dev_beams"}


def train(
    recipe: Recipe,
    output_dir: StrPath,
    *,
    overwrite: bool = False,
    push_to: Repository | None = None,
    license: str | None = None,
) -> dict[str, Any]:
    """Train, or resume, and save the model. Returns the record that is saved as training.json.

    With `push_to`, the saved model is then uploaded, under that `license`.
    """
    logging.disable_progress_bar()
    run = _Run(recipe, RunFolder(output_dir, overwrite))
    if not (push_to and run.accelerator.is_main_process):
        return run.train()

    # Whatever would stop the upload should stop the run before its first step.
    shareable_settings(run.processor.to_dict())
    push_to.create()
    record = run.train()
    try:
        push_model(*load_model(run.folder.path), push_to, {"license": license})
        run.report(push_to.describe())
    except HfDrsError as error:
        command = ["hf-drs", "push", str(output_dir), push_to.name]
        command += ["--license", license] if license else []
        raise HfDrsError(
            f"{error}\nThe model is saved. To try the upload again: {shlex.join(command)}"
        ) from error
    return record


class _Run:
    def __init__(self, recipe: Recipe, folder: RunFolder) -> None:
        self.recipe, self.folder = recipe, folder
        try:
            self.accelerator = Accelerator(
                log_with=recipe.log_with or None, project_dir=folder.path
            )
        except ValueError as error:
            raise HfDrsError(str(error)) from None
        if len(self.accelerator.log_with) < len(set(recipe.log_with) - {"all"}):
            raise HfDrsError(f"Install the trackers in --log-with first: {recipe.log_with}.")
        corpus = read_corpus(recipe, self.report)
        torch.manual_seed(recipe.seed)
        self.model, self.processor = build_model(recipe, corpus)
        self.lineage = {"origins": origins(recipe, corpus), **self.parent()}
        self.examples, self.dev = encode_corpus(self.processor, corpus, self.report), corpus.dev
        identity = {
            **recipe.model_dump(exclude=_INCIDENTAL),
            "examples": fingerprint(self.examples),
        }
        self.progress, self.optimiser_state = folder.resume(identity, self.model)
        self.model.to(self.accelerator.device)
        self.gradients = Gradients(self.model, self.processor, self.accelerator, recipe.bfloat16)

    def parent(self) -> dict[str, Any]:
        """What is known of the model that is fine-tuned, whose data the card must credit too."""
        if not (name := self.recipe.init_from):
            return {}
        record = training_record(self.model)
        known = shareable_record(record, None) if record else {}
        return {"parent": known | ({"name": name} if name in SHIPPED or not is_local(name) else {})}

    def report(self, message: str) -> None:
        if self.accelerator.is_main_process:
            tqdm.write(message, file=sys.stderr)

    def train(self) -> dict[str, Any]:
        recipe, progress, accelerator = self.recipe, self.progress, self.accelerator
        settings = recipe.model_dump(exclude=_PLACES)
        accelerator.init_trackers("hf_drs", {key: json.dumps(settings[key]) for key in settings})
        self.report(
            f"{self.model.num_parameters():,} parameters on {accelerator.device.type}, in "
            f"{accelerator.num_processes} process(es)"
        )
        if self.folder.resumes:
            self.report(f"resuming stage {progress.stage + 1} after step {progress.step}")
        for stage in recipe.expanded_stages()[progress.stage :]:
            self.train_stage(stage)
            progress.stage, progress.step, self.optimiser_state = progress.stage + 1, 0, {}

        weights = narrowed(self.model.state_dict(), recipe.saved_bits)
        self.model.load_state_dict(weights)  # The final score is that of the saved weights.
        record = {
            "recipe": settings,
            "examples": {name: len(examples) for name, examples in self.examples.items()},
            **self.lineage,
            "processes": accelerator.num_processes,
            "history": progress.history,
            "weights_sha256": weights_sha256(self.model),
            "dev": self.evaluate(beams=None),
        }
        if accelerator.is_main_process:
            self.folder.finish(self.model, self.processor, record, weights)
        self.report(f"saved in {self.folder.path}{_describe(record['dev'])}")
        accelerator.end_training()
        return record

    def train_stage(self, stage: Stage) -> None:
        progress, accelerator = self.progress, self.accelerator
        seed = self.recipe.seed, progress.stage
        optimiser = Optimiser(self.model, stage)
        optimiser.restore(self.optimiser_state)
        steps = len(epoch_batches(self.examples, stage, seed, 0))
        if not steps:
            raise HfDrsError(f"Stage {progress.stage + 1} has nothing to train on.")

        def checkpoint(epoch_loss: float) -> None:
            progress.epoch_loss = epoch_loss
            if accelerator.is_main_process:
                self.folder.save(progress, self.model, optimiser.state())

        for epoch in range(progress.step // steps, stage.epochs):
            started, done = time.perf_counter(), progress.step % steps
            batches = epoch_batches(self.examples, stage, seed, epoch)[done:]
            loss = torch.tensor(progress.epoch_loss, device=accelerator.device)
            title = f"stage {progress.stage + 1}, epoch {epoch + 1}/{stage.epochs}"
            hidden = None if accelerator.is_main_process else True
            self.model.train()
            for batch in tqdm(batches, title, steps, False, initial=done, disable=hidden):
                # Seeded anew at each step, dropout needs no state in the checkpoint.
                entropy = np.random.SeedSequence([*seed, progress.step, accelerator.process_index])
                torch.manual_seed(int(entropy.generate_state(1)[0]))
                loss += self.gradients.compute(batch, stage.clip_norm)
                optimiser.step(rate_factor(stage, progress.step, steps))
                progress.step += 1
                if progress.step % self.recipe.checkpoint_steps == 0 and progress.step % steps:
                    checkpoint(loss.item())

            if not loss.isfinite():
                raise HfDrsError(f"The loss diverged in {title}. Lower --learning-rate.")
            figures = {"loss": loss.item() / steps, "seconds": time.perf_counter() - started}
            if (epoch + 1) % stage.evaluate_every == 0:
                figures |= self.evaluate(self.recipe.dev_beams)
            progress.history.append({"stage": progress.stage + 1, "epoch": epoch + 1, **figures})
            accelerator.log(figures, step=len(progress.history))
            summary = f"loss {figures['loss']:.3f}, {figures['seconds']:.1f} s"
            self.report(f"{title}: {summary}{_describe(figures)}")
            checkpoint(0.0)

    def evaluate(self, beams: int | None) -> dict[str, Any]:
        """COUNTER on dev. Each process takes its own sentences, and the counts are summed."""
        if not self.dev:
            return {}
        accelerator = self.accelerator
        share = self.dev[accelerator.process_index :: accelerator.num_processes]
        parses = Parser(self.model, self.processor).parse([one.text for one in share], beams)
        gold = [one.drs for one in share if one.drs is not None]
        result = score(parses, gold, release=self.recipe.release)
        counts = Counts.total(result.pairs)
        local = torch.tensor([len(share), *astuple(counts)], device=accelerator.device)
        sentences, *totals = accelerator.reduce(local, "sum").tolist()
        figures = {"sentences": sentences, **Counts(*totals).to_dict()}
        if beams is None:  # This is the final score, which the model's card quotes.
            beams = self.model.generation_config.num_beams
            figures |= {"beams": beams, "signature": result.signature}
        return figures


def _describe(figures: Any) -> str:
    return f", dev F {100 * figures['f1']:.2f}" if "f1" in figures else ""
