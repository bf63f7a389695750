import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data (the PMB, published outputs), which is not ours to ship."""
    folder = Path(os.environ.get("HF_DRS_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "pmb").is_dir():
        pytest.skip(f"no reference data in {folder}; set HF_DRS_SHARED to its folder")
    return folder.resolve()
