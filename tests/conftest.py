import os
import socket
import sys
from pathlib import Path

import pytest
import tiny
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


@pytest.fixture(scope="session", autouse=True)
def no_pmb_downloads(tmp_path_factory):
    """A test that gives no data folder fails at once, and never reaches the PMB's servers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_DRS_PMB_URL", tmp_path_factory.mktemp("no_pmb").as_uri())
        yield


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """Commands keep their receipts out of the home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def launch_two(monkeypatch):
    """The start of a command that runs a program in two CPU processes, which talk on loopback."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    for name, value in (
        ("ACCELERATE_USE_CPU", "1"),
        ("CUDA_VISIBLE_DEVICES", ""),
        ("OMP_NUM_THREADS", "1"),
    ):
        monkeypatch.setenv(name, value)
    launch = "-m accelerate.commands.launch --multi_gpu --num_processes 2"
    address = f"--main_process_ip 127.0.0.1 --main_process_port {port}"
    return [sys.executable, *launch.split(), *address.split()]


@pytest.fixture(scope="session", params=["paper", "anchored", "graph"])
def architecture(request):
    return request.param


@pytest.fixture(scope="session")
def tiny_corpus(tmp_path_factory):
    return tiny.write_corpus(tmp_path_factory.mktemp("corpus") / "train.txt")


@pytest.fixture(scope="session")
def trained(architecture, tiny_corpus, tmp_path_factory):
    """The folder of a model that has learnt the tiny corpus."""
    from hf_drs.training.loop import train
    from hf_drs.training.recipe import Recipe

    folder = tmp_path_factory.mktemp(architecture)
    settings = tiny.recipe_settings(architecture, tiny_corpus, epochs=2)
    settings |= {"schedule": "linear", "learning_rate": 0.015}
    settings["model"] = {**settings["model"], "dropout": 0.0}
    for passes in 25, 50, 100:  # How many it takes depends on the CPU's arithmetic.
        record = train(Recipe(**settings, data={"gold": passes}), folder, overwrite=True)
        if record["dev"]["f1"] == 1:
            break
    return folder


@pytest.fixture(scope="session")
def adapted(tiny_corpus, tmp_path_factory):
    """The folder of an anchored model over a tiny BERT, whose upper layer it has adapted."""
    from transformers import BertConfig, BertModel, BertTokenizer

    from hf_drs.training.loop import train
    from hf_drs.training.recipe import Recipe

    encoder, folder = tmp_path_factory.mktemp("encoder"), tmp_path_factory.mktemp("adapted")
    pieces = "[PAD] [UNK] [CLS] [SEP] [MASK] . ida bram noor never sing swim cook ##s".split()
    BertTokenizer({piece: index for index, piece in enumerate(pieces)}).save_pretrained(encoder)
    sizes = {"hidden_size": 16, "intermediate_size": 64, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=14, num_hidden_layers=3, **sizes)).save_pretrained(encoder)
    settings = tiny.recipe_settings("anchored", tiny_corpus, epochs=2, data={"gold": 3})
    settings["model"] = {**settings["model"], "pretrained_layers": 2, "adapted_layers": 1}
    train(Recipe(**settings, processor={"pretrained_encoder": str(encoder)}), folder)
    return folder
