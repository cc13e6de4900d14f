"""Damaged, newer and older files, and fights that travel."""

import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from random import Random

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError, StorageError
from knockback._services import fights
from knockback._store import database, fights_folder, roster
from knockback._store.fight_format import FIGHT_FORMAT
from knockback._store.store import Store
from tests.fight.table import Table, duel


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def exported(name):
    with fights_folder.scratch(Store.usual()) as copy:
        fights_folder.export(Store.usual(), name, copy)
        return copy.read_bytes()


def next_format(*statements):
    return replace(FIGHT_FORMAT, migrations=[*FIGHT_FORMAT.migrations, statements])


@pytest.fixture
def table():
    return duel()


@pytest.fixture
def path(table):
    return fights_folder.path_of(Store.usual(), table.name)


def assert_refused_untouched(table, path, message):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message):
        table.punch()
    assert path.read_bytes() == before
    with pytest.raises(KnockbackError, match=message):
        fights_folder.restore(Store.usual(), [before], "copy")
    assert not fights_folder.path_of(Store.usual(), "copy").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"Dear diary",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
    ids=["empty", "text", "cut short", "zeroed"],
)
def test_a_damaged_file_is_explained_and_left_as_it_was(table, path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(table, path, "damaged")


@pytest.mark.parametrize(
    "statement",
    [
        "PRAGMA application_id = 7",
        "DROP TABLE records",
        "UPDATE fight SET game = 'chess'",
        "UPDATE parts SET body = '{' WHERE part = 'combatants'",
        "UPDATE parts SET part = 'dragons' WHERE part = 'settings'",
        "UPDATE parts SET body = 'null' WHERE part = 'settings'",
        """REPLACE INTO parts VALUES ('turns', 0, '{"round": 1, "order": [9], "current": 9}')""",
    ],
    ids=["foreign", "no log", "game", "cut sheet", "unknown part", "null part", "stray turn"],
)
def test_a_sound_database_with_wrong_contents_counts_as_damaged(table, path, statement):
    sql(path, statement)
    assert_refused_untouched(table, path, "damaged")


def test_a_damaged_record_is_explained_when_undo_reaches_it(table, path):
    table.punch()
    sql(path, "UPDATE records SET changes = replace(changes, 'combatants', 'dragons')")
    with pytest.raises(StorageError, match="damaged"):
        table.do("amend")
    with pytest.raises(StorageError, match="damaged"):
        table.do("undo")
    assert table["Villain"].at == (52.5, 2.5)


def test_flipped_bytes_give_only_our_own_errors(table, path):
    table.punch()
    sound, random, refused = path.read_bytes(), Random(1), 0
    places = [place for place, byte in enumerate(sound) if byte]
    for _ in range(100):
        data = bytearray(sound)
        data[random.choice(places)] ^= 1 << random.randrange(8)
        path.write_bytes(data)
        try:
            table.do("undo")
            assert table.view.can_redo
        except KnockbackError:
            refused += 1
    assert refused


def test_a_file_from_a_newer_version_is_explained_and_left_as_it_was(table, path):
    sql(path, f"PRAGMA user_version = {FIGHT_FORMAT.version + 1}")
    assert_refused_untouched(table, path, "newer Knockback")


def test_a_damaged_fight_is_listed_beside_the_others_and_can_be_deleted(path):
    Table(name="sound")
    path.write_bytes(b"Dear diary")
    assert [(each.name, bool(each.problem)) for each in fights_folder.listings(Store.usual())] == [
        ("sound", False),
        ("test", True),
    ]
    fights_folder.delete(Store.usual(), "test")
    assert not path.exists()


def test_a_damaged_fight_is_not_exported_as_if_it_were_a_good_copy(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + bytes(len(data) - 4096))
    with pytest.raises(StorageError, match="damaged"):
        exported("test")


def test_a_damaged_roster_is_explained_and_left_as_it_was(home):
    home.mkdir()
    (file := home / "roster.sqlite").write_bytes(b"Dear diary")
    with pytest.raises(StorageError, match="damaged"):
        roster.keep(Store.usual(), [], replace=True)
    assert file.read_bytes() == b"Dear diary"


def test_a_migration_backs_up_first(table, path):
    before, old = table.view, FIGHT_FORMAT.version
    with database.opened(path, next_format("DELETE FROM parts")):
        pass
    assert sql(path, "PRAGMA user_version") == [(old + 1,)]
    assert sql(path, "SELECT * FROM parts") == []
    path.with_name(f"{path.name}.format-{old}.backup").replace(path)
    assert table.view == before


def test_a_migration_that_fails_changes_nothing(path):
    before, broken = path.read_bytes(), next_format("DELETE FROM parts", "DROP TABLE missing")
    with pytest.raises(StorageError), database.opened(path, broken):
        pass
    assert path.read_bytes() == before


def test_an_export_comes_back_whole_in_another_home(tmp_path, monkeypatch):
    table = Table(example="diner")
    untouched = table.fight
    table.punch("Baron", by="Anvil", trade=6, seed=1)
    before, data = table.view, exported("test")
    picture = fights.picture(Store.usual(), "test", before.map.picture.id)

    monkeypatch.setenv("KNOCKBACK_HOME", str(tmp_path / "elsewhere"))
    assert fights_folder.restore(Store.usual(), [data], None) == "test"
    assert table.view == before
    assert fights.picture(Store.usual(), "test", before.map.picture.id) == picture
    table.do("undo")
    assert table.fight == untouched


def test_restoring_never_replaces_a_fight(table):
    data = exported("test")
    table.punch()
    with pytest.raises(KnockbackError, match="exists already"):
        fights_folder.restore(Store.usual(), [data], "TEST")
    assert table["Villain"].at == (52.5, 2.5)


@pytest.mark.parametrize("name", ["..\\up", "CON", "a?b#c%20", "<b>", "闘い", "x" * 200])
def test_an_odd_name_makes_one_file_in_the_data_folder(home, name):
    assert Table(name=name).view.name == name
    assert [file.parent for file in home.parent.rglob("*") if file.is_file()] == [home / "fights"]


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\a b"), "file:////nas/games/a%20b?mode=rw"),
        (PureWindowsPath(r"C:\Łuk\a"), "file:///C:/%C5%81uk/a?mode=rw"),
        (PurePosixPath("/a?b#c%"), "file:///a%3Fb%23c%25?mode=rw"),
    ],
)
def test_an_address_for_sqlite_never_has_a_host(path, address):
    assert database.address_of(path) == address


def test_a_data_folder_may_begin_with_two_slashes_as_a_share_does(home, monkeypatch):
    monkeypatch.setenv("KNOCKBACK_HOME", f"/{home}" if home.root == "/" else str(home))
    assert Table().view.name == "test"


def test_a_commit_is_flushed_past_the_drives_cache(path):
    with database.opened(path, FIGHT_FORMAT) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
