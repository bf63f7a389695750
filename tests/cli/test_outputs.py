"""No command destroys, unasked, a file that it did not write or that has been changed since."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import tiny

from hf_drs._util.files import atomic_write, guarding_outputs, refuse_to_replace
from hf_drs.cli.main import main
from hf_drs.errors import FileError

COMMANDS = [
    "show gold -o out",
    "report gold gold -o out",
    "score gold gold -ms_file out",
    "baseline spar gold.raw -o out",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's permissions")


@pytest.fixture(autouse=True)
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiny.write_corpus(tmp_path / "gold", tiny.DOCUMENTS[:2])
    return tmp_path / "out"


def run(command):
    return main(command.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_replaces_only_its_own_untouched_output(command, out, capsys):
    assert (run(command), run(command)) == (0, 0)
    written = out.read_bytes()
    out.write_bytes(corrected := b"#" + written[1:])
    assert run(command) == 2
    assert "out: it has been changed since" in capsys.readouterr().err
    assert out.read_bytes() == corrected
    assert (run(f"{command} --overwrite"), run(command)) == (0, 0)
    assert out.read_bytes() == written


@pytest.mark.parametrize("command", [*COMMANDS, "parse gold.raw --model nowhere/at/all -o out"])
def test_anothers_file_is_refused_before_the_work(command, out, capsys):
    out.write_text("mine")
    assert run(command) == 2
    assert "add --overwrite" in capsys.readouterr().err
    assert out.read_text() == "mine"


def test_the_output_of_another_command_is_kept_but_an_empty_file_is_not(out):
    out.touch()
    assert [run(command) for command in COMMANDS[:2]] == [0, 2]


def test_an_input_is_never_replaced(out, capsys):
    out.hardlink_to("gold")
    assert run("show gold -o out --overwrite") == 2
    assert "an input file" in capsys.readouterr().err
    with Path("gold.raw").open() as source:
        command = [sys.executable, *"-m hf_drs parse --overwrite -o gold.raw".split()]
        done = subprocess.run(command, stdin=source, capture_output=True, text=True)
    assert (done.returncode, "an input file" in done.stderr) == (2, True)


def test_an_empty_input_does_not_empty_the_output(out, capsys):
    Path("empty").touch()
    assert [run(f"baseline spar {name} -o out") for name in ("gold.raw", "empty")] == [0, 2]
    assert "the result is empty" in capsys.readouterr().err
    assert tiny.TEXTS[0] in out.read_text()


def test_a_file_that_is_saved_during_the_work_is_kept_and_so_is_the_result(out):
    with guarding_outputs("parse", overwrite=False):
        refuse_to_replace(out)
        with pytest.raises(FileError, match="the result is in"), atomic_write(out) as file:
            file.write("result")
            out.write_text("mine")
    assert [path.read_text() for path in sorted(out.parent.glob("out*"))] == ["mine", "result"]


def test_a_commands_own_files_are_replaced_freely(out):
    out.write_text("checkpoint 1")
    with guarding_outputs("train", overwrite=False), atomic_write(out) as file:
        file.write("checkpoint 2")
    assert out.read_text() == "checkpoint 2"


def test_a_state_folder_that_cannot_be_written_only_makes_a_rerun_ask(monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", "gold")
    assert (run(COMMANDS[0]), run(COMMANDS[0])) == (0, 2)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_permissions_are_kept(out, mode):
    assert run(COMMANDS[0]) == 0
    assert out.stat().st_mode == Path("gold").stat().st_mode
    out.chmod(mode)
    assert run(COMMANDS[0]) == 0
    assert out.stat().st_mode & 0o777 == mode


def test_a_killed_writer_leaves_nothing(tmp_path):
    before = set(tmp_path.iterdir())
    program = """
from hf_drs._util.files import atomic_write
with atomic_write("out") as file:
    print("half", file=file, flush=True)
    input("ready\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as writer:
        assert writer.stdout.readline().strip() == b"ready"
        writer.kill()
    assert set(tmp_path.iterdir()) == before


def test_only_abandoned_drafts_are_removed():
    old, new, other = map(Path, (".0123456789ab.part", ".ba9876543210.part", ".film.part"))
    for path in old, new, other:
        path.touch()
    for path in old, other:
        os.utime(path, (0, 0))
    assert run(COMMANDS[0]) == 0
    assert (old.exists(), new.exists(), other.exists()) == (False, True, True)


def test_a_failed_draft_is_closed_before_it_is_removed(out, monkeypatch):
    """Windows refuses to remove an open file."""
    drafts, unlink, closed = [], Path.unlink, []

    def fail(source, draft):
        drafts.append(draft)
        raise OSError(28, "No space left on device")

    def remove(path, **options):
        closed.append(drafts[0].closed)
        unlink(path, **options)

    monkeypatch.setattr("shutil.copyfileobj", fail)
    monkeypatch.setattr(Path, "unlink", remove)
    with pytest.raises(FileError, match="No space"), atomic_write(out) as file:
        file.write("result")
    assert (closed, list(out.parent.glob(".*"))) == ([True], [])
