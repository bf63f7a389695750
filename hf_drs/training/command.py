"""The command line of train.py and `hf-drs train`."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from hf_drs.errors import HfDrsError
from hf_drs.hub import Repository
from hf_drs.training.recipe import Recipe, from_yaml, load_recipe

_TEXT = (str, str | None)


def _parser(program: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program,
        description="Train a DRS parser. Run the same command again to resume. Any setting of the "
        "recipe can be given as an option, with its value in YAML.",
        allow_abbrev=False,
    )
    parser.add_argument("--recipe", required=True, help="a recipe's name, or a YAML file")
    parser.add_argument("--output-dir", required=True, help="for checkpoints and the model")
    parser.add_argument("--overwrite", action="store_true", help="replace the run in that folder")
    parser.add_argument(
        "--push-to-hub",
        nargs="?",
        const="",
        metavar="REPOSITORY",
        help="upload the finished model (default name: that of the output folder)",
    )
    parser.add_argument("--public", action="store_true", help="make a new repository public")
    parser.add_argument("--license", metavar="ID", help="of the uploaded weights, such as mit")
    for name, field in Recipe.model_fields.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=str if field.annotation in _TEXT else _value,
            default=argparse.SUPPRESS,
            metavar="VALUE",
            help=field.description,
        )
    return parser


def _value(text: str) -> Any:
    try:
        return from_yaml(text)
    except yaml.YAMLError:
        raise HfDrsError(f"The value {text!r} is not valid YAML.") from None


def nested_overrides(words: list[str]) -> dict[str, Any]:
    overrides = {}
    while words:
        name, equals, value = words.pop(0).partition("=")
        if not name.startswith("--") or not (equals or words):
            raise HfDrsError(f"Expected an option and its value at {name!r}.")
        overrides[name[2:].replace("-", "_")] = _value(value if equals else words.pop(0))
    return overrides


def _upload(folder: str, name: str | None, public: bool, license: str | None) -> dict[str, Any]:
    if name is None:
        if public or license:
            raise HfDrsError("--public and --license need --push-to-hub.")
        return {}
    repository = Repository(name or Path(folder).resolve().name, False if public else None)
    if os.environ.get("RANK", "0") == "0":  # The other processes upload nothing.
        repository.require_token()
    return {"push_to": repository, "license": license}


def read_settings(
    argv: Sequence[str] | None, program: str | None = None
) -> tuple[Recipe, dict[str, Any]]:
    """The recipe with the command line's changes, and the options that are not part of it."""
    arguments, others = _parser(program).parse_known_args(argv)
    settings = {**vars(arguments), **nested_overrides(others)}
    names = "output_dir", "overwrite", "push_to_hub", "public", "license"
    options = {name: settings.pop(name) for name in names}
    return load_recipe(settings.pop("recipe"), settings), options


def main(argv: Sequence[str] | None = None, program: str | None = None) -> int:
    try:
        recipe, options = read_settings(argv, program)
        output_dir, overwrite = options["output_dir"], options["overwrite"]
        upload = _upload(output_dir, options["push_to_hub"], options["public"], options["license"])

        from hf_drs.training.loop import train  # After the checks: torch is slow to import.

        train(recipe, output_dir, overwrite=overwrite, **upload)
    except (HfDrsError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to resume.", file=sys.stderr)
        return 130
    return 0
