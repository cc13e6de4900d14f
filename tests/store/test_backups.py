"""Everything as one file. Restoring it never replaces or loses anything."""

import json
import zipfile
from pathlib import Path

import pytest

from knockback._store import archive

SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture
def backup(cli, tmp_path):
    cli("fight new Docks --example diner")
    cli("fight attack Docks anvil baron --seed 1")
    cli("fight new Palace --example glasshouse")
    cli("import examples/mm3/goon.toml")
    cli("backup save", file := tmp_path / "all.knockback-backup")
    return file


@pytest.fixture
def move_house(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("KNOCKBACK_HOME", str(tmp_path / "elsewhere"))


def everything(cli):
    names = [each["name"] for each in json.loads(cli("fight list --json").stdout)]
    fights = {name: json.loads(cli("fight show --json", name).stdout) for name in names}
    return fights, json.loads(cli("roster list --json").stdout)


def rewrite(backup, **changes):
    with zipfile.ZipFile(backup) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(backup, "w") as new:
        for name, content in (files | changes).items():
            new.writestr(name, content)


def test_it_all_comes_back_once_however_often_it_is_restored(cli, backup, move_house):
    before = everything(cli)
    move_house()
    assert "Added to the roster: 1. Here already: 0" in cli("backup restore", backup).stdout
    assert "Added to the roster: 0. Here already: 3" in cli("backup restore", backup).stdout
    assert everything(cli) == before


def test_what_has_changed_since_is_kept_beside_the_backup(cli, backup, tmp_path):
    then = everything(cli)[0]["Docks"]
    cli("fight undo Docks")
    (goon := tmp_path / "goon.json").write_text('{"game": "mm3", "name": "goon", "strength": 9}')
    cli("import --force", goon)
    now = everything(cli)[0]
    for _ in range(2):
        cli("backup restore", backup)
    fights, _ = everything(cli)
    assert fights == now | {"Docks (copy)": then | {"name": "Docks (copy)"}}
    listed = cli("roster list").stdout
    assert ("goon" in listed, listed.count("Goon (copy)"), "copy 2" in listed) == (True, 1, False)


def test_two_copies_played_on_apart_for_as_long_are_both_kept(cli, backup, move_house, tmp_path):
    cli("fight attack Docks slipstream baron --seed 1")
    cli("backup save", later := tmp_path / "later")
    move_house()
    cli("backup restore", backup)
    cli("fight attack Docks slipstream baron --seed 2")
    assert "Restored Docks (copy)." in cli("backup restore", later).stdout


def test_a_damaged_fight_is_carried_along_and_stops_nothing(cli, backup, home, move_house):
    (home / "fights" / "torn.knockback").write_bytes(b"half a fight")
    assert "torn.knockback" in cli("backup save --force", backup).stdout.replace("\n", "")
    assert zipfile.ZipFile(backup).read("fights/torn.knockback") == b"half a fight"
    move_house()
    assert "fights/torn.knockback" in cli("backup restore", backup, status=2).stderr
    assert everything(cli)[0].keys() == {"Docks", "Palace"}


def test_files_of_the_first_format_are_upgraded(cli, backup, move_house):
    rewrite(
        backup,
        old=(SAVED / "format-1-played.knockback").read_bytes(),
        **{"roster.sqlite": (SAVED / "format-1-roster.sqlite").read_bytes()},
    )
    move_house()
    cli("backup restore", backup)
    fights, roster = everything(cli)
    assert len(fights) == 3
    assert roster


def test_a_name_in_the_file_is_never_a_place(cli, backup, move_house, tmp_path):
    rewrite(backup, **{"../../escaped": b"words"})
    move_house()
    cli("backup restore", backup, status=2)
    assert not [*tmp_path.rglob("escaped")]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "only partly copied"),
        (lambda file: zipfile.ZipFile(file, "w").close(), "no backup"),
        (lambda file: rewrite(file, **{"knockback-backup": b"2"}), "newer Knockback"),
    ],
)
def test_a_file_that_is_no_backup_is_explained(cli, backup, move_house, spoil, words):
    spoil(backup)
    move_house()
    assert words in " ".join(cli("backup restore", backup, status=2).stderr.split())
    assert everything(cli)[0] == {}


def test_a_backup_that_would_not_restore_is_not_written(cli, backup, monkeypatch, tmp_path):
    monkeypatch.setattr(archive, "FILE_LIMIT", 2)
    assert "at most" in cli("backup restore", backup, status=2).stderr
    assert "at most" in cli("backup save", tmp_path / "other", status=2).stderr
    assert not (tmp_path / "other").exists()
