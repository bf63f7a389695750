"""The models that ship in the package."""

from pathlib import Path

from hf_drs.drs import ALL_RELEASES, get_release
from hf_drs.errors import HfDrsError

SHIPPED = "small", "base", "paper"
DEFAULT = SHIPPED[0]
DEFAULT_RELEASE = "2.2.0"
SBN_RELEASE = "5.1.0"
"""The release of the shipped models that write SBN."""
_HOME = Path(__file__).parent
MULTILINGUAL = _HOME / f"multilingual-{SBN_RELEASE}"


def _folder(name: str, release: str) -> Path:
    return _HOME / (name if release == DEFAULT_RELEASE else f"{name}-{release}")


def shipped_releases(name: str) -> list[str]:
    return [one for one in ALL_RELEASES if (_folder(name, one) / "config.json").exists()]


def model_path(
    name: str = DEFAULT, release: str | None = None, language: str | None = None
) -> Path:
    """A shipped model's folder, for `AutoModel.from_pretrained`. The default release is 2.2.0.

    For a `language` other than English, `small` and `base` are one model, of release 5.1.0.
    """
    if name not in SHIPPED:
        raise HfDrsError(f"No model called {name!r} ships. Choose from {', '.join(SHIPPED)}.")
    if language not in (None, "en") and name != "paper":
        if (release := get_release(release or SBN_RELEASE).name) != SBN_RELEASE:
            raise HfDrsError(
                f"For the language {language}, only a model of release {SBN_RELEASE} ships, not "
                f"one of {release}."
            )
        return MULTILINGUAL
    release = get_release(release or DEFAULT_RELEASE).name
    if release not in (shipped := shipped_releases(name)):
        raise HfDrsError(
            f"The model {name} ships for release {' and '.join(shipped)}, not for {release}. "
            f"Choose another, or train one with `hf-drs train --release {release}`."
        )
    return _folder(name, release)
