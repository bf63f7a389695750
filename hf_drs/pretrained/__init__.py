"""The models that ship in the package."""

from pathlib import Path

from hf_drs.errors import HfDrsError

SHIPPED = "small", "base", "paper"
DEFAULT = SHIPPED[0]


def model_path(name: str = DEFAULT) -> Path:
    """A shipped model's folder, for `AutoModel.from_pretrained`."""
    if name not in SHIPPED:
        raise HfDrsError(f"No model called {name!r} ships. Choose from {', '.join(SHIPPED)}.")
    return Path(__file__).with_name(name)
