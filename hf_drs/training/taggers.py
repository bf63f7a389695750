"""`python -m hf_drs.training.taggers`: train the tagger of semantic tags and supertags."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from hf_drs.data import drop_held_out, read_held_out, read_layers
from hf_drs.errors import FileError, HfDrsError
from hf_drs.features.tagger import Tagger
from hf_drs.training.recipe import RECIPES, read_settings
from hf_drs.training.tagger_fitting import (
    TaggerRecipe,
    accuracy,
    cross_validate,
    fit,
    retokenised,
    tag_sets,
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Train the tagger of semantic tags and supertags, and print its accuracy."
    )
    parser.add_argument("train", help="the PMB's token layers, in CoNLL")
    parser.add_argument("dev", help="the same, to measure accuracy on")
    parser.add_argument("-o", "--output", required=True, help="the .safetensors file to write")
    parser.add_argument("--recipe", default=RECIPES / "taggers" / "default.yaml", type=Path)
    parser.add_argument("--release", default="2.2.0", help="its dev and test texts are left out")
    parser.add_argument("--data-dir", help="that release; by default it is downloaded")
    return parser


def _recipe(path: Path) -> TaggerRecipe:
    try:
        return TaggerRecipe.model_validate(read_settings(path))
    except ValidationError as error:
        fault = error.errors()[0]
        raise FileError(path, f"{fault['loc'][0]}: {fault['msg'].lower()}.") from None


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        recipe = _recipe(arguments.recipe)
        corpus, dev = read_layers(arguments.train), read_layers(arguments.dev)
        held_out = read_held_out(arguments.release, arguments.data_dir)
        kept = drop_held_out(corpus, held_out.including(one.text for one in dev))
        print(f"dropped {len(corpus) - len(kept):,} dev and test sentences", file=sys.stderr)
        if len(kept) < recipe.folds:
            raise FileError(arguments.train, f"{recipe.folds} folds need as many sentences.")
        tags = tag_sets(kept)
        sentences = retokenised(kept, tags)
        tagger = fit(sentences, tags, recipe)
        tagger.cross_validated = cross_validate(sentences, tags, recipe)
        tagger.save(arguments.output)
        saved = Tagger.load(Path(arguments.output))
    except HfDrsError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(json.dumps({"dev": accuracy(saved, dev), "cross_validated": accuracy(saved, kept)}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
