import threading

import pytest
from huggingface_hub import constants
from loopback_hub import TOKEN, Hub


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    """A Hub on loopback. This process and its children talk to no other, with a dummy token."""
    server = Hub()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    home = tmp_path / "hf_home"
    for name in "HF_HUB_CACHE", "HF_MODULES_CACHE", "HF_TOKEN_PATH", "HUGGING_FACE_HUB_TOKEN":
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "HF_ENDPOINT": server.url,
        "HF_TOKEN": TOKEN,
        "HF_HOME": home,
        "HF_HUB_OFFLINE": 0,
        "HF_HUB_DISABLE_XET": 1,
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, str(value))
    # The library read those variables when it was imported.
    for name, value in {
        "ENDPOINT": server.url,
        "HUGGINGFACE_CO_URL_TEMPLATE": server.url + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_XET": True,
        "HF_TOKEN_PATH": str(home / "token"),
    }.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", server.url)
    monkeypatch.setattr("transformers.utils.hub._hf_api", None, raising=False)
    yield server
    server.shutdown()
    server.server_close()
