import json
import os
import shutil
import subprocess
import sys

import pytest
from tiny import TEXTS

from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model

LOAD_PARSE_SAVE = """
import sys
from transformers import AutoModel, AutoProcessor
source, copy, text = sys.argv[1:]
model = AutoModel.from_pretrained(source, trust_remote_code=True)
processor = AutoProcessor.from_pretrained(source, trust_remote_code=True)
print(processor.batch_decode(model.generate(**processor(text)), text)[0])
model.save_pretrained(copy)
processor.save_pretrained(copy)
"""


def run(script, *arguments, cwd):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, cwd=cwd
    )


def test_auto_classes_load_in_a_fresh_process_and_save_the_same_folder(
    trained, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
    model, processor = load_model(trained)
    [expected] = processor.batch_decode(model.generate(**processor(TEXTS[1])), TEXTS[1])
    result = run(LOAD_PARSE_SAVE, trained, "copy", TEXTS[1], cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout == f"{expected}\n"
    original, copy = (
        {path.name: path.read_bytes() for path in folder.glob("[!.]*")}
        for folder in (trained, tmp_path / "copy")
    )
    assert copy == original


def test_without_the_package_the_folder_says_how_to_get_it(trained):
    script = "import sys; sys.modules['hf_drs'] = None; exec(open('modeling_hf_drs.py').read())"
    assert "it is not on PyPI" in run(script, cwd=trained).stderr


def test_a_later_format_is_refused(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    assert config["format_version"] == 1
    (folder / "config.json").write_text(json.dumps({**config, "format_version": 2}))
    with pytest.raises(HfDrsError, match="Upgrade hf_drs"):
        load_model(folder)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "processor_config.json"])
def test_a_damaged_folder_gives_a_message(trained, tmp_path, name):
    folder = shutil.copytree(trained, tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:40])
    with pytest.raises(HfDrsError, match="Cannot load the model"):
        load_model(folder)


def test_the_weights_are_as_readable_as_the_other_files(trained, tmp_path):
    umask = os.umask(0o022)
    try:
        load_model(trained)[0].save_pretrained(tmp_path)
    finally:
        os.umask(umask)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o644}
