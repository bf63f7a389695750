"""Training, parsing and scoring a table's cells, several seeds each. A sweep can be resumed."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hf_drs._util.files import atomic_write, read_lines, read_text
from hf_drs.data import Document, read_documents, read_split
from hf_drs.drs import DRS
from hf_drs.errors import FileError, HfDrsError
from hf_drs.experiments import baselines
from hf_drs.experiments.tables import BASELINES, Cell
from hf_drs.features import annotate, check_features
from hf_drs.formats.clause_file import dumps, load
from hf_drs.hub.record import RECORD
from hf_drs.scoring import Score, score
from hf_drs.scoring.significance import Difference, SystemSummary, compare
from hf_drs.training.corpus import read_corpus
from hf_drs.training.devices import run_side_by_side, slots
from hf_drs.training.recipe import Recipe, load_recipe

_OF_THE_CELL = {"seed", "processor.features", "processor.encoders"}


@dataclass(frozen=True)
class Row:
    """`gain` is over the model that has the same data and no features, if that was run."""

    cell: Cell
    summary: SystemSummary
    gain: Difference | None


@dataclass(frozen=True)
class _Run:
    recipe: Recipe
    folder: Path
    parses: Path

    def is_trained(self) -> bool:
        """A finished model of other settings must not pass for this one."""
        if not (self.folder / "config.json").exists():
            return False
        record = self.folder / RECORD
        try:
            saved = dict(json.loads(read_text(record))["recipe"])
        except ValueError, KeyError, TypeError:
            raise FileError(record, "it is damaged. Delete this run's folder.") from None
        wanted = self.recipe.model_dump(mode="json")
        if changed := [name for name, value in saved.items() if wanted.get(name) != value]:
            raise FileError(
                self.folder,
                f"its finished run differs in {', '.join(changed)}. Use the same settings, or "
                "another output folder.",
            )
        return True

    def finish(self, texts: Sequence[str]) -> None:
        from hf_drs.parsing import Parser
        from hf_drs.training.loop import train

        if not self.is_trained():
            train(self.recipe, self.folder)
        parser = Parser.load(self.folder)
        parser.codec.prepare(texts, corpus=True)
        with atomic_write(self.parses) as file:
            file.write(dumps(parser.parse(texts)))


def sweep(
    cells: Sequence[Cell],
    output_dir: Path,
    report: Callable[[str], None],
    *,
    seeds: int = 5,
    split: str = "dev",
    overrides: Mapping[str, Any] | None = None,
    runs_per_device: int = 1,
    vectors: str = baselines.DEFAULT_VECTORS,
) -> list[Row]:
    """Do the runs that `output_dir` lacks, and score all. `overrides` change every recipe."""
    overrides = overrides or {}
    if fixed := _OF_THE_CELL & overrides.keys():
        raise HfDrsError(f"The sweep sets {min(fixed)} itself, for each run.")
    check_features(name for cell in cells for name in cell.features)
    shared = load_recipe("paper", overrides)
    documents = _read(shared, split, shared.dev_file if split == "dev" else None)
    texts = [one.text for one in documents]
    gold = [one.drs for one in documents if one.drs is not None]
    # Named after the texts, parses of another dev set are never taken for these.
    parses = f"{split}-{hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:8]}.txt"

    def scored(drss: Sequence[DRS]) -> Score:
        return score(drss, gold, release=shared.release)

    def run(cell: Cell, seed: int) -> _Run:
        settings = {**overrides, "seed": seed}
        if cell.features:
            settings["processor.features"] = list(cell.features)
            settings["processor.encoders"] = cell.encoders
        folder = output_dir / cell.name / f"seed-{seed}"
        return _Run(load_recipe(cell.recipe, settings), folder, folder / parses)

    scores = {
        cell: [scored(_baseline(cell.system, texts, shared, vectors))]
        for cell in cells
        if cell.system in BASELINES
    }
    models = [cell for cell in cells if cell not in scores]
    # Seed by seed, so that a sweep that is cut short has something for every cell.
    runs = [(cell, run(cell, seed)) for seed in range(1, seeds + 1) for cell in models]
    pending = [one for _, one in runs if not (one.is_trained() and one.parses.exists())]
    if runs:
        report(f"{len(runs) - len(pending)} of {len(runs)} runs are finished")
    if pending:
        _check_inputs([one.recipe for one in pending], texts)
        _finish(pending, texts, runs_per_device, report)
    for cell, one in runs:
        if len(drss := load(one.parses)) != len(gold):
            raise FileError(one.parses, f"it should hold {len(gold)} DRSs. Delete it.")
        scores.setdefault(cell, []).append(scored(drss))
    return [_row(cell, scores) for cell in cells]


def _read(recipe: Recipe, split: str, file: str | None) -> list[Document]:
    if file:
        return read_documents(file)
    return read_split(recipe.release, split, language=recipe.language, data_dir=recipe.data_dir)


def _baseline(name: str, texts: Sequence[str], recipe: Recipe, vectors: str) -> list[DRS]:
    if name == "spar":
        return baselines.spar(texts, recipe.release)
    return baselines.sim_spar(texts, _read(recipe, "train", recipe.train_file), vectors)


def _check_inputs(recipes: Sequence[Recipe], texts: Sequence[str]) -> None:
    """Missing data or tools must show now, and not hours into the sweep."""
    for recipe in {repr(recipe.stages): recipe for recipe in recipes}.values():
        read_corpus(recipe, lambda message: None)
    features = [name for recipe in recipes for name in recipe.processor.get("features", ())]
    settings = recipes[0].processor
    tools = {name: settings[name] for name in ("spacy_pipeline", "tagger") if name in settings}
    annotate(texts, features, cache=True, **tools)


def _finish(
    runs: Sequence[_Run], texts: Sequence[str], per_device: int, report: Callable[[str], None]
) -> None:
    environments = slots(per_device)
    if min(len(environments), len(runs)) == 1:
        for number, run in enumerate(runs, 1):
            report(f"run {number} of {len(runs)}: {run.folder}")
            run.finish(texts)
        return
    report(f"running {len(environments)} at a time; each run's folder has its log.txt")
    jobs = {run.folder / "log.txt": partial(run.finish, texts) for run in runs}
    failed = 0
    for number, (log, worked) in enumerate(run_side_by_side(jobs, environments), 1):
        last_words = "".join(read_lines(log)[-1:]) if log.exists() else ""
        report(f"run {number} of {len(runs)}: {log.parent}{'' if worked else ' FAILED'}")
        report(f"  {last_words}")
        failed += not worked
    if failed:
        raise HfDrsError(f"{failed} of {len(runs)} runs failed. The same command tries them again.")


def _row(cell: Cell, scores: Mapping[Cell, list[Score]]) -> Row:
    systems = {cell.name: scores[cell]}
    systems |= {one.name: runs for one, runs in scores.items() if one.name == cell.system}
    comparison = compare(systems)
    return Row(cell, comparison.systems[0], next(iter(comparison.differences), None))
