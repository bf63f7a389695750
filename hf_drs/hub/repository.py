"""A repository on the Hub: making it, private unless asked, and filling it in one commit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import validate_repo_id

from hf_drs.errors import HfDrsError


@dataclass
class Repository:
    """With `private` left at None, a new repository is private and an old one stays as it is."""

    name: str
    private: bool | None = None
    token: str | bool | None = field(default=None, repr=False)
    kind: Literal["model", "dataset"] = "model"

    def __post_init__(self) -> None:
        try:
            validate_repo_id(self.name)
        except HFValidationError:
            raise HfDrsError(
                f"{self.name!r} cannot name a repository. Write owner/name or name, in letters, "
                "digits, '-', '_' and '.'."
            ) from None

    def require_token(self) -> None:
        if self.token is False or not (isinstance(self.token, str) or hub.get_token()):
            raise HfDrsError("An upload needs a token. Run `hf auth login`, or set HF_TOKEN.")

    def create(self) -> bool:
        """Make the repository if it is new. Returns whether it is private."""
        self.require_token()
        with self._api() as api:
            self.name = api.create_repo(
                self.name, private=self.private is not False, repo_type=self.kind, exist_ok=True
            ).repo_id
            is_private = bool(api.repo_info(self.name, repo_type=self.kind).private)
        if self.private and not is_private:
            raise HfDrsError(
                f"{self.name} exists and is public. Make it private in its settings, or choose "
                "another name."
            )
        return is_private

    def upload(
        self,
        files: Mapping[str, Path | bytes],
        is_ours: Callable[[str], bool],
        commit_message: str | None = None,
        commit_description: str | None = None,
        revision: str | None = None,
        create_pr: bool = False,
    ) -> hub.CommitInfo:
        """Upload `files`, and delete what an earlier upload left: all else that `is_ours`."""
        self.create()
        with self._api() as api:
            if revision and not (create_pr or revision.startswith("refs/pr/")):
                api.create_branch(self.name, branch=revision, repo_type=self.kind, exist_ok=True)
            present = api.list_repo_files(self.name, revision=revision, repo_type=self.kind)
            stale = [name for name in present if is_ours(name) and name not in files]
            return api.create_commit(
                self.name,
                [
                    *(hub.CommitOperationAdd(name, content) for name, content in files.items()),
                    *map(hub.CommitOperationDelete, stale),
                ],
                commit_message=commit_message or f"Upload the {self.kind} with hf_drs",
                commit_description=commit_description,
                repo_type=self.kind,
                revision=revision,
                create_pr=create_pr,
            )

    def describe(self) -> str:
        """Where an upload has gone, and who can see it."""
        visibility = "private" if self.create() else "public"
        return f"Uploaded to the {visibility} {self.kind} repository {self.name}"

    @contextmanager
    def _api(self) -> Iterator[hub.HfApi]:
        try:
            yield hub.HfApi(token=self.token)
        # The client lets through the errors of its HTTP library, which its versions differ in.
        except Exception as error:
            cause = str(error).strip() or type(error).__name__
            if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403):
                cause = "the Hub refused the token. It must be valid, and allowed to write there."
            raise HfDrsError(f"Cannot upload to {self.name}: {cause}") from error


class PrivateByDefault:
    """Goes before a base class whose own uploads would make a public repository."""

    def push_to_hub(self, *args: Any, private: bool | None = None, **kwargs: Any) -> Any:
        return super().push_to_hub(*args, private=private is not False, **kwargs)  # type: ignore[misc]

    def save_pretrained(self, save_directory: Any, push_to_hub: bool = False, **kwargs: Any) -> Any:
        if push_to_hub:
            kwargs["private"] = kwargs.get("private") is not False
        return super().save_pretrained(save_directory, push_to_hub, **kwargs)  # type: ignore[misc]
