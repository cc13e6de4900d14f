"""What the commands write, when the disk is full or the code page narrow."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from knockback._services.roster import keep_in_roster
from knockback._store.drafts import drafting
from knockback._store.store import Store
from tests.fight.table import duel
from tests.store.test_processes import on_a_full_disk, posix_only


def run(line, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "knockback", *line.split()]
    return subprocess.run(
        command, input=b"{}", stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


def keep(name):
    keep_in_roster(Store.usual(), [{"game": "mm3", "name": name}], False)


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["roster export --force", "fight export test --force", "sweep mm3 --vary mass=1 -o"]
)
def test_a_failed_export_leaves_the_last_one(tmp_path, line):
    duel()
    keep("Moth")
    (folder := tmp_path / "backups").mkdir()
    (file := folder / "last").write_text("last week")
    assert "disk" in on_a_full_disk(10, *line.split(), file)
    assert list(folder.iterdir()) == [file]
    assert file.read_text() == "last week"


@posix_only
def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    with drafting(link, replace=True) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with drafting(pipe, replace=True) as draft:
        draft.write_text("new")
    assert (pipe.is_fifo(), os.read(reader, 9)) == (True, b"new")
    os.close(reader)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["roster export", "hit mm3 --seed 1 --target-name Łukasz --markdown"]
)
def test_redirected_csv_and_markdown_are_utf8(line):
    keep("Łukasz")
    assert "Łukasz".encode() in run(line, PYTHONIOENCODING="cp1252").stdout


def test_a_printed_roster_cannot_steer_a_terminal(cli):
    keep("Moth\x1b]0;title\x07\x9b2J")
    assert all(line.isprintable() for line in cli("roster export").stdout.split("\n"))


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["hit mm3", "roster export", "resolve", "--help"])
def test_output_to_a_full_disk_is_explained(line):
    with Path("/dev/full").open("w") as full:
        result = run(line, stdout=full)
    assert result.returncode == 2
    assert result.stderr.startswith(b"Error: Cannot write the output: No space left")
    assert b"Exception" not in result.stderr
