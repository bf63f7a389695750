"""The manual's examples run as they stand, a page at a time, in an empty folder.

A block after a `<!-- not run: why -->` line is only read, for its syntax and its options.
"""

import ast
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hf_drs.cli.main import read_arguments
from hf_drs.training.command import read_settings

ROOT = Path(__file__).parents[1]
PATTERNS = "*.md", "docs/*.md", "metrics/*/README.md", "model_cards/*.md"
PAGES = sorted(str(path.relative_to(ROOT)) for one in PATTERNS for path in ROOT.glob(one))
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?```(\w*)\n((?s:.*?))^```", re.MULTILINE)


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, tmp_path, monkeypatch):
    for name in "metrics", "train.py":
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "example"}
    for not_run, language, code in BLOCK.findall((ROOT / page).read_text("utf-8")):
        assert language in {"sh", "python", "console", "text", "yaml", "json"}, code
        if language == "python" and not_run:
            ast.parse(code)
        elif language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "sh" and not_run:
            check_options(code)
        elif language == "sh":
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", code], capture_output=True)
            assert done.returncode == 0, done.stderr.decode()


def check_options(code):
    for program, rest in re.findall(
        r"(?<!/)(hf-drs train|hf-drs|train\.py) ([^|>\n]*)", code.replace("\\\n", "")
    ):
        read = read_arguments if program == "hf-drs" else read_settings
        read(shlex.split(rest, comments=True))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", (ROOT / page).read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert anchor in slugs, f"{target}#{anchor}"
