"""`hf-drs push`: upload a model or a prepared dataset to the Hugging Face Hub."""

import argparse
import sys
from pathlib import Path

from hf_drs.data.prepared import is_prepared
from hf_drs.errors import HfDrsError
from hf_drs.pretrained import SHIPPED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="FOLDER",
        help=f"a model's folder, {', '.join(SHIPPED)}, or a folder that `hf-drs data` wrote",
    )
    add("repository", metavar="REPOSITORY", help="owner/name, or a name in your own account")
    visibility = parser.add_mutually_exclusive_group()
    visibility.add_argument(
        "--public",
        action="store_const",
        dest="private",
        const=False,
        help="make a new repository public (default: private)",
    )
    visibility.add_argument(
        "--private",
        action="store_const",
        const=True,
        help="refuse a repository that exists and is public",
    )
    add("--license", metavar="ID", help="of a model's weights, as the Hub names it: mit, cc-by-4.0")
    add("--description", metavar="TEXT", help="a paragraph for a model's card")
    add("-m", "--message", metavar="TEXT", help="of the commit")


def run(arguments: argparse.Namespace) -> None:
    from hf_drs.hub import Repository, push_dataset

    source, name, private = arguments.source, arguments.repository, arguments.private
    card = {"license": arguments.license, "description": arguments.description}
    if source not in SHIPPED and not Path(source).is_dir():
        raise HfDrsError(f"There is no folder {source}.")
    is_dataset = source not in SHIPPED and is_prepared(source)
    repository = Repository(name, private, kind="dataset" if is_dataset else "model")
    repository.require_token()
    if is_dataset:
        if any(card.values()):
            raise HfDrsError(f"For a dataset's licence or description, edit {source}/README.md.")
        push_dataset(source, name, private=private, commit_message=arguments.message)
    else:
        from hf_drs.model.loading import load_model
        from hf_drs.model.sharing import push_model

        push_model(*load_model(source), repository, card, commit_message=arguments.message)
    print(repository.describe(), file=sys.stderr)
