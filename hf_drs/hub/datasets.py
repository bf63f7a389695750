"""Uploading a folder that `hf-drs data` prepared."""

from pathlib import Path
from typing import Any

from huggingface_hub import CommitInfo

from hf_drs._util.files import StrPath
from hf_drs.data.prepared import CARD, is_data_file, listed_files
from hf_drs.hub.repository import Repository


def push_dataset(
    folder: StrPath,
    repo_id: str,
    *,
    private: bool | None = None,
    token: str | bool | None = None,
    **commit: Any,
) -> CommitInfo:
    """Upload the card and the Parquet files that it lists, and nothing else in the folder.

    A new repository is private unless `private` is False. `commit` takes `commit_message`,
    `commit_description`, `revision` and `create_pr`.
    """
    repository = Repository(repo_id, private, token, "dataset")
    files = {name: Path(folder, name) for name in (CARD, *listed_files(folder))}
    return repository.upload(files, is_data_file, **commit)
