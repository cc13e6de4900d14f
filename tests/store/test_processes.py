"""Real processes on one real file."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from knockback._store import fights_folder
from knockback._store.store import Store
from tests.fight.table import duel

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

PRELUDE = """
import os, signal, sys
from knockback._store.store import Store
from knockback._services.fights import act
from knockback._fight.history.perform import Guard
from knockback._errors import StaleError
from knockback._fight import action_types
"""


def child(script, *arguments):
    command = [sys.executable, "-B", "-c", PRELUDE + script, *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)


def race(script, count, *arguments):
    """What each of several processes printed, all let go at the same moment."""
    children = [child("print(flush=True); input()\n" + script, *arguments) for _ in range(count)]
    for each in children:
        each.stdout.readline()
    for each in children:
        print(file=each.stdin, flush=True)
    results = [each.communicate() for each in children]
    assert [each.returncode for each in children] == [0] * count, results
    return [out.strip() for out, _ in results]


def test_parallel_writers_lose_nothing():
    table = duel()
    first = table.view.version
    arrival = "act(Store.usual(), 'test', action_types.Add(characters=[{}]))"
    script = f"for _ in range(15): print({arrival}.logged.version)"
    versions = " ".join(race(script, 4)).split()
    assert sorted(map(int, versions)) == list(range(first + 1, first + 61))
    assert len({sheet.name for sheet in table.view.combatants}) == 62


def test_of_writers_who_saw_the_same_version_one_wins_and_the_rest_are_told():
    table = duel()
    script = """
try:
    act(Store.usual(), "test", action_types.Add(characters=[{}]), Guard(int(sys.argv[1])))
    print("done")
except StaleError:
    print("stale")
"""
    assert sorted(race(script, 3, table.view.version)) == ["done", "stale", "stale"]
    assert len(table.view.combatants) == 3


@posix_only
def test_a_writer_killed_in_mid_action_leaves_no_part_of_it():
    table = duel()
    before, path = table.view, fights_folder.path_of(Store.usual(), "test")
    size = path.stat().st_size
    writer = child("""
from knockback._store.fight_file import FightFile
append = FightFile.append

def append_and_die(file, *arguments):
    file._db.execute("PRAGMA cache_size = 1")  # so that the half-done action reaches the file
    append(file, *arguments)
    os.kill(os.getpid(), signal.SIGKILL)

FightFile.append = append_and_die
act(Store.usual(), "test", action_types.Add(characters=[{}] * 3, copies=100))
""")
    writer.communicate()
    assert writer.returncode == -signal.SIGKILL
    assert path.stat().st_size > size
    assert table.view == before
    assert table.punch().version == before.version + 1


@posix_only
def test_an_action_that_was_reported_survives_a_kill():
    table = duel()
    writer = child("""
act(Store.usual(), "test", action_types.Remove(who="Villain"))
os.kill(os.getpid(), signal.SIGKILL)
""")
    writer.communicate()
    assert writer.returncode == -signal.SIGKILL
    assert [sheet.name for sheet in table.view.combatants] == ["Hero"]


def rows_in(path):
    """Not its bytes: SQLite does not roll back what it wrote on a free page."""
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump()]


def on_a_full_disk(room, *arguments):
    script = """
import resource
from knockback._cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
main(sys.argv[2:])
"""
    process = child(script, room, *arguments)
    message = " ".join(process.communicate()[1].split())
    assert process.returncode == 2, message
    return message


@posix_only
@pytest.mark.parametrize("share", [0, 1], ids=["no room for a journal", "no room to grow"])
def test_a_full_disk_is_explained_and_the_fight_is_left_as_it_was(tmp_path, share):
    duel()
    (goon := tmp_path / "goon.toml").write_text('name = "Goon"\ngame = "mm3"')
    path = fights_folder.path_of(Store.usual(), "test")
    size, before = path.stat().st_size, rows_in(path)
    message = on_a_full_disk(share * size, "fight", "add", "test", goon, "--copies", 100)
    assert "full" in message
    assert (path.stat().st_size, rows_in(path)) == (size, before)


@posix_only
def test_a_full_disk_leaves_no_half_made_fight(home):
    assert "full" in on_a_full_disk(5000, "fight", "new", "test", "--example", "diner")
    assert list((home / "fights").iterdir()) == []
