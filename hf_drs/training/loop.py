"""The training loop, the same for a CPU, a GPU and several processes."""

import json
import shlex
import sys
import time
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from tqdm import tqdm
from transformers.utils import logging

from hf_drs._util.collection import collection_paused
from hf_drs._util.files import StrPath
from hf_drs.errors import HfDrsError
from hf_drs.hub import Repository
from hf_drs.hub.record import SCORES, is_local, shareable_record, shareable_settings
from hf_drs.model.loading import load_model
from hf_drs.model.sharing import narrowed, push_model, training_record, weights_sha256
from hf_drs.parsing import Parser
from hf_drs.pretrained import SHIPPED
from hf_drs.scoring import score
from hf_drs.training.batches import epoch_batches, fitted_to_steps
from hf_drs.training.corpus import read_corpus
from hf_drs.training.fit import describe_fit
from hf_drs.training.gradients import Gradients
from hf_drs.training.optimiser import Optimiser, rate_factor
from hf_drs.training.preparation import (
    Material,
    blank_processor,
    build_model,
    fingerprint,
    grow,
    resolve,
)
from hf_drs.training.recipe import PLACES, Recipe, Stage
from hf_drs.training.run_folder import RunFolder, claimed
from hf_drs.training.sources import origins

# These leave the weights as they are, or show in the fingerprint of the examples.
_INCIDENTAL = PLACES | {"log_with", "checkpoint_steps", "evaluate_every", "dev_beams"}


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
    try:
        accelerator = Accelerator(log_with=recipe.log_with or None, project_dir=output_dir)
    except ValueError as error:
        raise HfDrsError(str(error)) from None
    if len(accelerator.log_with) < len(set(recipe.log_with) - {"all"}):
        raise HfDrsError(f"Install the trackers in --log-with first: {recipe.log_with}.")
    with claimed(output_dir) if accelerator.is_main_process else nullcontext():
        with collection_paused():
            run = _Run(recipe, RunFolder(output_dir, overwrite), accelerator)
        return _train_and_push(run, push_to, license)


def _train_and_push(run: "_Run", push_to: Repository | None, license: str | None) -> dict[str, Any]:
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
        command = ["hf-drs", "push", str(run.folder.path), push_to.name]
        command += ["--license", license] if license else []
        raise HfDrsError(
            f"{error}\nThe model is saved. To try the upload again: {shlex.join(command)}"
        ) from error
    return record


class _Run:
    def __init__(self, recipe: Recipe, folder: RunFolder, accelerator: Accelerator) -> None:
        recipe, parent = resolve(recipe)
        self.recipe, self.folder, self.accelerator = recipe, folder, accelerator
        corpus = read_corpus(recipe, self.report)
        languages = (one.language for items in corpus.sources.values() for one in items)
        reader = parent[1] if parent else blank_processor(recipe, filter(None, languages))
        material = Material(corpus, reader)
        torch.manual_seed(recipe.seed)
        if parent:
            self.model, self.processor = parent[0], grow(*parent, material)
        else:
            self.model, self.processor = build_model(recipe, reader, material.survey())
        self.lineage = {
            "dropped": corpus.dropped,
            "origins": origins(recipe, corpus.sources, bool(corpus.dev)),
            **self.parent(),
        }
        self.examples, self.dev = material.examples(self.processor, self.report), corpus.dev
        self.corrections = corpus.sources.get("gold") if parent and recipe.train_file else None
        identity = {
            **recipe.model_dump(exclude=_INCIDENTAL | ({"architecture"} if parent else set())),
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
        settings = recipe.model_dump(exclude=PLACES)
        accelerator.init_trackers("hf_drs", {key: json.dumps(settings[key]) for key in settings})
        self.report(
            f"{self.model.num_parameters():,} parameters on {accelerator.device.type}, in "
            f"{accelerator.num_processes} process(es)"
        )
        if self.folder.resumes:
            self.report(f"resuming stage {progress.stage + 1} after step {progress.step}")
        for stage in recipe.expanded_stages()[progress.stage :]:
            self.train_stage(fitted_to_steps(stage, self.examples, self.report))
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
            if self.corrections:
                self.report(describe_fit(Parser(self.model, self.processor), self.corrections))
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
        """The release's metric on dev, with any further language's under `other_languages`."""
        scores = {language: self.score(language, beams) for language in self.dev}
        figures = scores.pop(self.recipe.language, {})
        return figures | ({"other_languages": scores} if scores else {})

    def score(self, language: str, beams: int | None) -> dict[str, Any]:
        """Each process parses its own sentences."""
        accelerator = self.accelerator
        share = self.dev[language][accelerator.process_index :: accelerator.num_processes]
        parser = Parser(self.model, self.processor.in_language(language))
        parses = parser.parse([one.text for one in share], beams)
        pairs = gather_object([(parse, one.drs) for parse, one in zip(parses, share, strict=True)])
        predicted, gold = zip(*pairs, strict=True)
        result = score(predicted, gold, release=self.recipe.release).to_dict()
        figures = {"sentences": len(pairs), **{key: result[key] for key in result if key in SCORES}}
        if beams is None:  # This is the final score, which the model's card quotes.
            beams = self.model.generation_config.num_beams
            figures |= {"beams": beams, "signature": result["signature"]}
        return figures


def _describe(figures: Any) -> str:
    names = {"f1": "dev F", "official_f1": "official_f1"}
    own = "".join(f", {names[key]} {100 * figures[key]:.2f}" for key in names if key in figures)
    others = figures.get("other_languages", {}).items()
    return own + "".join(f"; {language}{_describe(scores)}" for language, scores in others)
