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


def _folder(name: str, release: str) -> Path:
    return _HOME / (name if release == DEFAULT_RELEASE else f"{name}-{release}")


def shipped_releases(name: str) -> list[str]:
    return [one for one in ALL_RELEASES if (_folder(name, one) / "config.json").exists()]


def model_path(name: str = DEFAULT, release: str | None = None) -> Path:
    """A shipped model's folder, for `AutoModel.from_pretrained`. The default release is 2.2.0."""
    if name not in SHIPPED:
        raise HfDrsError(f"No model called {name!r} ships. Choose from {', '.join(SHIPPED)}.")
    release = get_release(release or DEFAULT_RELEASE).name
    if release not in (shipped := shipped_releases(name)):
        raise HfDrsError(
            f"The model {name} ships for release {' and '.join(shipped)}, not for {release}. "
            f"Choose another, or train one with `hf-drs train --release {release}`."
        )
    return _folder(name, release)
