from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def wordnet_dir():
    folder = Path("/usr/share/wordnet")
    if not (folder / "data.noun").exists():
        pytest.skip("Debian's wordnet-base is not installed")
    return folder
