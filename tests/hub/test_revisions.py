"""Loading a pinned revision, and the usual arguments of an upload."""

from copy import deepcopy

import loopback_hub
import pytest
import torch
from huggingface_hub import constants

from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model
from hf_drs.parsing import Parser

pytestmark = pytest.mark.parametrize("architecture", ["anchored"], indirect=True)


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def tag(hub, monkeypatch):
    """Gives a repository's present state a name, under which the Hub goes on serving it."""
    tagged = {}
    for action in "on_resolve", "on_revision", "on_tree":
        latest = getattr(loopback_hub._Handler, action)

        def serve(handler, name, repo, rest, body, latest=latest):
            return latest(handler, name, tagged.get(rest.partition("/")[0], repo), rest, body)

        monkeypatch.setattr(loopback_hub._Handler, action, serve)

    def add(name, label):
        tagged[label] = tagged[hub.repos[name].sha] = deepcopy(hub.repos[name])

    return add


def test_a_pinned_revision_outlives_later_uploads(hub, tag, trained, capsys):
    model, _ = load_model(trained)
    model.push_to_hub("ida/parser")
    tag("ida/parser", "v1")
    hub.repos["ida/parser"].files = dict.fromkeys(hub.repos["ida/parser"].files, b"damaged")
    pinned = Parser.load("ida/parser", "cpu", revision="v1")
    torch.testing.assert_close(pinned.engine.model.state_dict(), model.state_dict())
    with pytest.raises(HfDrsError, match="Cannot load"):
        Parser.load("ida/parser")
    with pytest.raises(HfDrsError, match="not on the Hub"):
        Parser.load(trained, revision="v1")


def test_shards_take_the_place_of_one_file_and_back(hub, trained):
    def weights():
        return {name for name in hub.repos["ida/parser"].files if "safetensors" in name}

    model, _ = load_model(trained)
    model.push_to_hub("ida/parser", safe_serialization=True, use_temp_dir=True)
    model.push_to_hub("ida/parser", max_shard_size="100KB")
    assert len(weights()) > 2 and "model.safetensors" not in weights()
    torch.testing.assert_close(load_model("ida/parser")[0].state_dict(), model.state_dict())
    model.push_to_hub("ida/parser")
    assert weights() == {"model.safetensors"}
    with pytest.raises(HfDrsError, match="never as a pickle"):
        model.push_to_hub("ida/parser", safe_serialization=False)
